//! What holds for every network. These tests reach the layers and the scores, so they are inside the crate.

mod decoding;
mod gradients;
mod training;

use gistmill_core::Language;

use crate::text::Example;
use crate::{Encoder, Kind, Model, Options, Pair, Settings, Trainer};

/// Every network with every addition, each very small.
fn variants() -> Vec<(Kind, Options)> {
    let small =
        Options { embedding: Some(5), hidden: Some(6), dropout: Some(0.0), ..Options::default() };
    let abs = |encoder| (Kind::Abs, Options { encoder: Some(encoder), ..small.clone() });
    let seq2seq = |options| (Kind::Seq2seq, options);
    vec![
        abs(Encoder::BagOfWords),
        abs(Encoder::Convolutional),
        abs(Encoder::Attention),
        seq2seq(small.clone()),
        seq2seq(Options { feature_rich: true, ..small.clone() }),
        seq2seq(Options { switch: true, ..small.clone() }),
        seq2seq(Options { hierarchical: true, ..small.clone() }),
        seq2seq(Options { shortlist: Some(8), ..small.clone() }),
        (Kind::PointerGenerator, Options { coverage_steps: Some(0), ..small.clone() }),
        (Kind::PointerGenerator, small),
    ]
}

fn pair(source: &str, summary: &str) -> Pair {
    Pair { source: source.into(), summary: summary.into(), language: Language::ENGLISH }
}

/// Reports of unlike lengths, each about someone whose name is in no other.
fn reports(count: usize, seed: u64) -> Vec<Pair> {
    let mut random = fastrand::Rng::with_seed(seed);
    let report = |_| {
        let name =
            random.uppercase().to_string() + &String::from_iter((0..6).map(|_| random.lowercase()));
        let mut pick = |words: &[&'static str]| words[random.usize(..words.len())];
        let opening = pick(&["", "Today ", "It rained. Then "]);
        let (did, does) =
            pick(&["opened opens", "sold sells", "built builds"]).split_once(' ').unwrap();
        let thing = pick(&["mill", "bakery", "school", "fish farm"]);
        let ending = pick(&["", " in town", ", we hear"]);
        pair(
            &format!("{opening}{name} {did} a {thing}{ending}."),
            &format!("{name} {does} {thing}"),
        )
    };
    (0..count).map(report).collect()
}

fn trainer(kind: Kind, options: &Options, pairs: &[Pair]) -> Trainer {
    Trainer::new(&Settings::new(kind, options).unwrap(), pairs, pairs, 1).unwrap()
}

fn finish(mut trainer: Trainer) -> Trainer {
    while trainer.stop_reason().is_none() {
        trainer.advance().unwrap();
    }
    trainer
}

fn examples(model: &Model, pairs: &[Pair]) -> Vec<Example> {
    let example =
        |pair| Example::new(pair, &model.config.vocabulary, &model.config.architecture).unwrap();
    pairs.iter().map(example).collect()
}
