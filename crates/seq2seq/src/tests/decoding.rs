use gistmill_core::Language;
use gistmill_decode::{BeamSearch, EarlyStopping, GreedySearch, Search, SearchConfig, Step};

use super::{examples, finish, pair, reports, trainer, variants};
use crate::decode::Decoder;
use crate::layers::Dropout;
use crate::text::{END, START, Source};
use crate::{Kind, Model, Options};

/// Each network, a little trained, on a vocabulary of three words.
fn toy_models() -> impl Iterator<Item = Model> {
    let pairs =
        [pair("red fox. Zed", "red red hen"), pair("hen red", "fox"), pair("red Quo", "hen Quo")];
    variants().into_iter().map(move |(kind, options)| {
        let options =
            Options { steps: Some(14), rate: Some(0.03), output_vocabulary: Some(6), ..options };
        finish(trainer(kind, &options, &pairs)).model().unwrap()
    })
}

/// The scores of what may follow these words, from a decoder that has seen nothing else.
fn next(model: &Model, source: &Source, written: &[u32]) -> Vec<f32> {
    let source = [source];
    let mut decoder = Decoder::new(model, &source, None);
    let steps = [START].iter().chain(written).enumerate();
    let mut rows =
        steps.map(|(at, &token)| decoder.scores(&[Step { parent: at.checked_sub(1), token }]));
    let first = rows.next().unwrap();
    rows.fold(first, |_, row| row)
}

/// The best mean score and its words, of all that go on from `written` for `room` more.
fn exhaustive_search(
    model: &Model,
    source: &Source,
    written: &[u32],
    sum: f32,
    room: usize,
) -> (f32, Vec<u32>) {
    let scores = (0..).zip(next(model, source, written)).filter(|(_, score)| score.is_finite());
    let outcomes = scores.map(|(word, score)| {
        let (longer, mean) =
            ([written, &[word]].concat(), (sum + score) / (written.len() + 1) as f32);
        match (word, room) {
            (END, _) => (mean, written.to_vec()),
            (_, 1) => (mean, longer),
            _ => exhaustive_search(model, source, &longer, sum + score, room - 1),
        }
    });
    outcomes.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn one_beam_is_greedy_and_a_full_beam_is_exhaustive() {
    for model in toy_models() {
        let source = model.tokenize("hen Kim. fox", Language::ENGLISH).source;
        let run = |search: &mut dyn Search| {
            let source = [&source];
            let mut decoder = Decoder::new(&model, &source, None);
            search.run(|steps| decoder.scores(steps)).remove(0)
        };
        let config = SearchConfig::new(START, Some(END), 4);
        let greedy = run(&mut GreedySearch::new(config.clone(), &[]));
        assert_eq!(run(&mut BeamSearch::new(config.clone())).tokens, greedy.tokens);

        let full = run(&mut BeamSearch::new(SearchConfig {
            beams: 1000,
            early_stopping: EarlyStopping::Never,
            ..config
        }));
        let (score, words) = exhaustive_search(&model, &source, &[], 0.0, 3);
        assert_eq!(full.tokens, words, "{}", model.describe());
        assert!((full.score - score).abs() < 1e-4);
    }
}

#[test]
fn decoding_gives_the_probabilities_that_training_does() {
    // The switch and the shortlist each decode by another rule than they learn by.
    for model in toy_models()
        .filter(|it| !it.config.architecture.switch && it.config.architecture.shortlist.is_none())
    {
        let example = &examples(&model, &[pair("red Kim fox. hen Kim", "Kim fox Lee red")])[0];
        let (source, mut loss) = ([&example.source], 0.0);
        let mut decoder = Decoder::new(&model, &source, None);
        let mut coverage = vec![0.0; example.source.words.len()];
        for (at, (&token, &target)) in
            [START].iter().chain(&example.targets).zip(&example.targets).enumerate()
        {
            let row = decoder.probabilities(&[Step { parent: at.checked_sub(1), token }]);
            assert!((row.iter().map(|score| score.exp()).sum::<f32>() - 1.0).abs() < 1e-4);
            loss -= row[target as usize];
            for (covered, weight) in coverage.iter_mut().zip(&decoder.records[at].attention) {
                loss += if model.config.covered { weight.min(*covered) } else { 0.0 };
                *covered += weight;
            }
        }
        let trained = model.loss(&[example], &mut Dropout::none()).scalar().unwrap();
        assert!(
            (loss / example.targets.len() as f32 - trained).abs() < 1e-4,
            "{}",
            model.describe()
        );
    }
    assert!(toy_models().last().unwrap().config.covered);
}

#[test]
fn pointers_copy_unseen_names_as_they_are_spelled_and_no_placeholder() {
    for (kind, switch) in [(Kind::PointerGenerator, false), (Kind::Seq2seq, true)] {
        let sizes = Options {
            embedding: Some(16),
            hidden: Some(16),
            dropout: Some(0.0),
            ..Options::default()
        };
        let options =
            Options { switch, steps: Some(300), batch: Some(16), rate: Some(0.02), ..sizes };
        let model = finish(trainer(kind, &options, &reports(200, 1))).model().unwrap();
        let write = |text: &str| model.trace(text, Language::ENGLISH).unwrap();
        for unseen in reports(10, 99) {
            assert_eq!(write(&unseen.source).to_string(), unseen.summary);
        }
        let trace = write("Today McÉlroy sold a mill.");
        assert_eq!(trace.to_string(), "McÉlroy sells mill");
        assert!(trace.summary[0].copy > Some(0.5) && trace.summary[1].copy < Some(0.5));
        assert!(trace.summary[0].attention[1] > 0.5);
        assert_eq!(trace.summary[1].coverage, trace.summary[0].attention);
        assert_eq!(write("Today <unk> sold a mill.").to_string(), "Sells mill");
        assert_eq!(write(" ").to_string(), "");
    }
}

#[test]
fn a_source_is_spaced_as_it_was_written() {
    let mut model = toy_models().next().unwrap();
    model.config.window = 100;
    for text in [
        "Dr. Lee's (\"e-mail\") wasn't $1,200.50, or 5%; it was two-thirds!",
        "he wo n't , `` no '' .",
        "東京は晴れ。",
    ] {
        let trace = model.trace(text, Language::ENGLISH).unwrap();
        assert_eq!(String::from_iter(trace.source.iter().map(ToString::to_string)), text);
    }
}

#[test]
fn tuning_makes_abs_follow_its_source() {
    let (kind, options) = variants().swap_remove(0);
    let options = Options { steps: Some(20), rate: Some(0.02), ..options };
    let pairs = reports(20, 5);
    let mut model = finish(trainer(kind, &options, &pairs)).model().unwrap();
    let recall = |pair: &crate::Pair, summary: &str| {
        let found = pair.summary.split(' ').filter(|word| summary.split(' ').any(|it| it == *word));
        found.count() as f64
    };
    let [before, after] = model.tune(&pairs, &recall, 2).unwrap();
    assert!(after > before + 0.5, "{before}, {after}");

    let model = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();
    let written =
        |pair: &crate::Pair| model.trace(&pair.source, pair.language).unwrap().to_string();
    assert_eq!(pairs.iter().map(|pair| recall(pair, &written(pair))).sum::<f64>() / 20.0, after);
    assert_eq!(model.describe(), "abs+ with a bag of words");
}
