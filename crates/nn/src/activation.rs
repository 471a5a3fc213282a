//! Activation functions, in plain arithmetic that vectorizes and is the same on every CPU.

/// e^x, accurate to a few parts in a million from -60 to 60. It is constant beyond, so never zero or
/// infinite.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding this leaves a number's nearest integer in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = x.clamp(-60.0, 60.0);
    let twos = x.mul_add(std::f32::consts::LOG2_E, ROUNDER);
    let rest = (twos - ROUNDER).mul_add(-std::f32::consts::LN_2, x);
    let series = rest.mul_add(1.0 / 720.0, 1.0 / 120.0).mul_add(rest, 1.0 / 24.0);
    let series = series.mul_add(rest, 1.0 / 6.0).mul_add(rest, 0.5).mul_add(rest, 1.0);
    series.mul_add(rest, 1.0) * f32::from_bits(twos.to_bits().wrapping_add(127) << 23)
}

/// An implementation of the two activations of a recurrent cell.
pub trait Activations {
    /// The logistic function.
    fn sigmoid(x: f32) -> f32;
    /// The hyperbolic tangent.
    fn tanh(x: f32) -> f32;
}

/// Both from [`exp`], for the sequence-to-sequence models.
pub struct Accurate;

impl Activations for Accurate {
    #[inline(always)]
    fn sigmoid(x: f32) -> f32 {
        1.0 / (1.0 + exp(-x))
    }

    #[inline(always)]
    fn tanh(x: f32) -> f32 {
        1.0 - 2.0 / (1.0 + exp(2.0 * x))
    }
}

/// A faster Padé approximant, within 0.025 of tanh, for the compressor.
pub struct Pade;

impl Activations for Pade {
    #[inline(always)]
    fn sigmoid(x: f32) -> f32 {
        0.5 + 0.5 * Self::tanh(0.5 * x)
    }

    #[inline(always)]
    fn tanh(x: f32) -> f32 {
        let x = x.clamp(-3.0, 3.0);
        x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
    }
}

/// The logistic function with e^x as (1 + x/256)^256, for the default ranker.
#[inline]
pub fn fast_sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (0..8).fold(1.0 - x.clamp(-20.0, 20.0) / 256.0, |power, _| power * power))
}

#[test]
fn each_approximation_is_near_the_standard_library() {
    for x in (-500..=500).map(|step| step as f32 / 10.0) {
        let sigmoid = 1.0 / (1.0 + (-x).exp());
        assert!((exp(x) / x.exp() - 1.0).abs() < 5e-6, "{x}");
        assert!(
            (Accurate::sigmoid(x) - sigmoid).abs().max((Accurate::tanh(x) - x.tanh()).abs()) < 1e-6
        );
        assert!((Pade::sigmoid(x) - sigmoid).abs().max((Pade::tanh(x) - x.tanh()).abs()) < 0.025);
        assert!((fast_sigmoid(x) - sigmoid).abs() < 1e-3, "{x}");
    }
}
