use gistmill_metrics::correlation::{kendall, pearson, spearman};
use gistmill_metrics::rouge::{Profile, Settings};
use gistmill_metrics::{Resampling, Sample, Suite};

use crate::{assert_near, rouge_suite};

fn sample(scores: impl IntoIterator<Item = f64>) -> Sample {
    let mut sample = Sample::default();
    scores.into_iter().for_each(|score| sample.push(&[score; 3]));
    sample
}

fn suite() -> Suite {
    rouge_suite("rouge1", &Settings::default())
}

#[test]
fn mean_is_exact_and_the_interval_depends_on_the_seed_alone() {
    let estimate = |seed, sample: &Sample| {
        Resampling { seed, ..Default::default() }.estimate(&suite(), sample)[2]
    };
    assert_eq!(estimate(0, &sample([1.0, 0.0, 0.5])).value, 0.5);
    let roots = sample((0..50).map(|i| f64::from(i).sqrt()));
    assert_eq!(estimate(0, &roots), estimate(0, &roots));
    assert_ne!(estimate(0, &roots).interval, estimate(1, &roots).interval);
}

#[test]
fn interval_has_the_normal_width_with_and_without_groups() {
    for count in [400, 40_000] {
        let coins = sample((0..count).map(|i| f64::from(i % 2)));
        let [low, high] = Resampling::default().estimate(&suite(), &coins)[0].interval.unwrap();
        let margin = 1.96 * 0.5 / f64::from(count).sqrt();
        assert_near(&[(0.5 - low) / margin, (high - 0.5) / margin], &[1.0; 2], 0.15);
    }
}

#[test]
fn perl_average_and_interval_equal_the_scripts() {
    let suite = rouge_suite("rouge1", &Settings { profile: Profile::Perl, ..Settings::default() });
    let tenths = sample((0..12).map(|i| f64::from(i * i % 11) / 10.0));
    let estimate = Resampling::default().estimate(&suite, &tenths)[1];
    assert_eq!((estimate.value, estimate.interval), (0.36682, Some([0.20833, 0.55])));
}

#[test]
fn paired_test_agrees_with_the_exact_sign_test() {
    let scores = |gain: f64| sample((0..6).map(|i| f64::from(i) / 10.0 + gain));
    let resampling = Resampling { resamples: 20_000, ..Default::default() };
    let difference = resampling.compare(&suite(), &scores(0.0), &scores(0.01))[2];
    // Of the 64 ways to swap six pairs, two keep all the differences on one side.
    assert_near(&[difference.p.unwrap()], &[2.0 / 64.0], 0.005);
    assert_near(&difference.estimate.interval.unwrap(), &[0.01; 2], 1e-12);
    assert_eq!(resampling.compare(&suite(), &scores(0.0), &scores(0.0))[2].p, Some(1.0));
}

#[test]
fn coefficients_equal_scipy_on_ties() {
    let (x, y) = ([1.0, 2.0, 2.0, 3.0, 5.0, 5.0, 9.0], [0.3, 0.1, 0.4, 0.4, 0.9, 0.4, 0.7]);
    let coefficients = [pearson, spearman, kendall];
    assert_near(
        &coefficients.map(|of| of(&x, &y).unwrap()),
        &[0.683618954384, 0.792593923901, 0.648885684523],
        1e-12,
    );
    assert_eq!(coefficients.map(|of| of(&x, &[0.1; 7])), [None; 3]);
}

#[test]
fn kendall_equals_a_count_over_all_pairs() {
    let mut rng = fastrand::Rng::with_seed(3);
    for length in 10..60 {
        let [x, y] = [(); 2].map(|_| Vec::from_iter((0..length).map(|_| f64::from(rng.u8(..7)))));
        let signs = |values: &[f64]| {
            Vec::from_iter(
                values.iter().flat_map(|a| values.iter().map(move |b| (a - b).clamp(-1.0, 1.0))),
            )
        };
        // Over both orders of each pair the signs have a mean of 0, so tau-b is their Pearson.
        assert_near(
            &[kendall(&x, &y).unwrap()],
            &[pearson(&signs(&x), &signs(&y)).unwrap()],
            1e-12,
        );
    }
}
