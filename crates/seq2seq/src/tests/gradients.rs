use super::{examples, pair, reports, variants};
use crate::layers::{Dropout, Parameter};
use crate::tensor::{Device, Tensor};
use crate::text::Example;
use crate::{Kind, Model, Optimizer, Options, Pair, Settings, Trainer};

/// A model whose weights are all far from zero, so that every path carries a gradient.
fn randomized(
    kind: Kind,
    options: &Options,
    pairs: &[Pair],
    device: Device,
) -> (Model, Vec<Example>) {
    let settings = Settings { device, ..Settings::new(kind, options).unwrap() };
    let mut model = Trainer::new(&settings, pairs, pairs, 1).unwrap().model;
    model.config.covered = settings.coverage_steps > 0;
    let mut random = fastrand::Rng::with_seed(1);
    for parameter in &model.network.store.all {
        let values = (0..parameter.shape.0 * parameter.shape.1)
            .map(|_| (random.f32() - 0.5) * 1.5)
            .collect();
        set(parameter, values);
    }
    // Without the first pair, a shortlist leaves words out.
    let examples = examples(&model, &pairs[1..]);
    (model, examples)
}

fn set(parameter: &Parameter, values: Vec<f32>) {
    parameter.update(|old| old.copy_from_slice(&values));
}

fn loss(model: &Model, examples: &[Example]) -> Tensor {
    model.loss(&Vec::from_iter(examples), &mut Dropout::none())
}

fn gradients(model: &Model, examples: &[Example]) -> Vec<Vec<f32>> {
    let weights = &model.network.store;
    weights.backward(&loss(model, examples)).unwrap();
    weights.all.iter().map(|parameter| parameter.with_gradient(|all| all.to_vec())).collect()
}

fn few() -> Vec<Pair> {
    [reports(5, 3), vec![pair("Mills", "Mills, mills and 12 more mills")]].concat()
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn gradients_equal_finite_differences() {
    for (kind, options) in variants() {
        let (model, examples) = randomized(kind, &options, &few(), Device::Cpu);
        let mut random = fastrand::Rng::with_seed(2);
        for (parameter, gradient) in
            model.network.store.all.iter().zip(gradients(&model, &examples))
        {
            let name = format!("{} of {}", parameter.name, model.describe());
            let norm = gradient.iter().map(|value| value * value).sum::<f32>().sqrt();
            assert_eq!(
                norm == 0.0,
                name.contains(".coverage of") && !model.config.covered,
                "{name}"
            );
            let weights = parameter.tensor().values().to_vec();
            // Along the gradient an error of scale shows most; a random way shows a part that is missing.
            let along = gradient.iter().map(|value| value / norm.max(1e-9)).collect();
            let size = (weights.len() as f32).sqrt();
            let across =
                weights.iter().map(|_| if random.bool() { 1.0 } else { -1.0 } / size).collect();
            for way in [along, across] as [Vec<f32>; 2] {
                let at = |step: f32| {
                    set(parameter, weights.iter().zip(&way).map(|(w, d)| w + step * d).collect());
                    loss(&model, &examples).scalar().unwrap()
                };
                // A step may cross a kink of a maximum, and then a shorter one does not.
                let measured =
                    [0.004, 0.001, 0.0003].map(|step| (at(step) - at(-step)) / step / 2.0);
                let derived: f32 = gradient.iter().zip(&way).map(|(g, d)| g * d).sum();
                let agrees = |measured: &f32| (measured - derived).abs() < 0.02 * norm + 3e-4;
                assert!(measured.iter().any(agrees), "{name}: {measured:?}, {derived}");
            }
            set(parameter, weights);
        }
    }
}

/// candle's CPU back end stands in for a GPU, unless `cuda` is on.
#[cfg(feature = "gpu")]
#[test]
fn fused_layers_equal_those_for_gpus() {
    let gpu = Device::Gpu(candle_core::Device::cuda_if_available(0).unwrap());
    // Enough words and rows for several blocks of the softmax, and for products that do not wait.
    let long = |at: usize| {
        let word =
            |n: usize| String::from_iter([n / 26, n % 26].map(|n| char::from(b'a' + n as u8)));
        let text = Vec::from_iter((0..70).map(|n| word((at * 60 + n) % 676))).join(" ");
        pair(&text[..90], &text)
    };
    let wide = Options { embedding: Some(9), hidden: Some(20), ..Options::default() };
    let cases = variants().into_iter().map(|(kind, options)| (kind, options, few()));
    let large = (Kind::PointerGenerator, wide, (0..9).map(long).collect());
    for (kind, options, pairs) in cases.chain([large]) {
        let [(fused, examples), (plain, _)] =
            [Device::Cpu, gpu.clone()].map(|it| randomized(kind, &options, &pairs, it));
        let [a, b] = [&fused, &plain].map(|it| loss(it, &examples).scalar().unwrap());
        assert!((a - b).abs() < 1e-4, "{}: {a}, {b}", fused.describe());
        let both = gradients(&fused, &examples).into_iter().zip(gradients(&plain, &examples));
        for (parameter, (a, b)) in fused.network.store.all.iter().zip(both) {
            assert!(distance(&a, &b) < 2e-5, "{} of {}", parameter.name, fused.describe());
        }
    }
}

#[test]
fn each_optimizer_takes_its_textbook_first_step() {
    type Change = fn(f32) -> f32;
    let rules: [(Optimizer, Change); 4] = [
        (Optimizer::Sgd, |g| 0.1 * g),
        (Optimizer::Adagrad, |g| 0.15 * g / (0.1 + g * g).sqrt()),
        (Optimizer::Adadelta, |g| g * (1e-6 / (0.05 * g * g + 1e-6)).sqrt()),
        (Optimizer::Adam, |g| 0.003 * g / (g * g + 1e-13).sqrt()),
    ];
    for (optimizer, rule) in rules {
        let (kind, options) = variants().swap_remove(0);
        let settings =
            Settings::new(kind, &Options { optimizer: Some(optimizer), ..options }).unwrap();
        let start = || Trainer::new(&settings, &few(), &few(), 1);
        let (before, mut trainer) = (start().unwrap().model, start().unwrap());
        trainer.advance().unwrap();

        let gradient = gradients(&before, &examples(&before, &few())).pop().unwrap();
        let wanted: Vec<_> = gradient.iter().map(|&g| -rule(g)).collect();
        let after = &trainer.model.state_dict()["output.bias"];
        assert!(distance(&after.values, &wanted) < 1e-6, "{optimizer:?}");
    }
}
