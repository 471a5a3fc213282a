//! The searches against each other and against brute force, on random toy models.

use std::hash::{DefaultHasher, Hash, Hasher};

use gistmill_decode::{Beam, Greedy, Hypothesis, Search, Settings, Stopping};

const VOCABULARY: u32 = 5;
const END: u32 = 1;

/// Log-probabilities that depend on the seed and on everything written.
fn next(seed: u64, written: &[u32]) -> Vec<f32> {
    let mut hasher = DefaultHasher::new();
    (seed, written).hash(&mut hasher);
    let mut random = fastrand::Rng::with_seed(hasher.finish());
    let weights: Vec<_> = (0..VOCABULARY).map(|_| random.f32().powi(2) + 0.01).collect();
    weights.iter().map(|weight| (weight / weights.iter().sum::<f32>()).ln()).collect()
}

/// The outputs, and how many passes they took.
fn run(search: &mut dyn Search, seed: u64) -> (Vec<Hypothesis>, usize) {
    let (mut paths, mut passes) = (Vec::<Vec<u32>>::new(), 0);
    let outputs = search.run(|steps| {
        passes += 1;
        let row = |step: &gistmill_decode::Step| {
            let mut path = step.after.map_or_else(Vec::new, |after| paths[after].clone());
            path.push(step.token);
            paths.push(path.clone());
            next(seed, &path)
        };
        steps.iter().flat_map(row).collect()
    });
    let outputs = outputs;
    for output in &outputs {
        for (at, &step) in output.chosen_at.iter().enumerate() {
            assert!(paths[step].ends_with(&output.tokens[..at]));
        }
    }
    (outputs, passes)
}

fn settings(seed: u64) -> Settings {
    let mut random = fastrand::Rng::with_seed(seed);
    Settings {
        start: vec![0; random.usize(1..3)],
        min_length: random.usize(0..12),
        force_end: random.bool(),
        no_repeat_ngram: [0, 3][random.usize(..2)],
        ..Settings::new(0, Some(END), random.usize(4..16))
    }
}

#[test]
fn one_beam_is_greedy_search() {
    for seed in 0..300 {
        let greedy = run(&mut Greedy::new(settings(seed), &[]), seed).0;
        assert_eq!(run(&mut Beam::new(settings(seed)), seed).0, greedy, "seed {seed}");
    }
}

#[test]
fn drafts_save_passes_and_change_nothing() {
    let (mut plain_passes, mut drafted_passes) = (0, 0);
    for seed in 0..300 {
        let (plain, passes) = run(&mut Greedy::new(settings(seed), &[]), seed);
        let mut source = [&[0][..], &plain[0].tokens].concat();
        let spoilt = fastrand::Rng::with_seed(seed).usize(..source.len());
        source[spoilt] = 3;
        let (drafted, fewer) = run(&mut Greedy::new(settings(seed), &source), seed);
        assert_eq!((&drafted[0].tokens, drafted[0].ended), (&plain[0].tokens, plain[0].ended));
        (plain_passes, drafted_passes) = (plain_passes + passes, drafted_passes + fewer);
    }
    assert!(drafted_passes * 3 < plain_passes * 2, "{drafted_passes} of {plain_passes}");
}

fn exhaustive(seed: u64, settings: &Settings, written: &[u32], sum: f32) -> (f32, Vec<u32>) {
    let outputs = next(seed, written).into_iter().zip(0..).map(|(score, token)| {
        let longer = [written, &[token]].concat();
        let whole = (sum + score) / (written.len() as f32).powf(settings.length_penalty);
        match token {
            END => (whole, written[1..].to_vec()),
            _ if longer.len() == settings.max_length => (whole, longer[1..].to_vec()),
            _ => exhaustive(seed, settings, &longer, sum + score),
        }
    });
    outputs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn a_full_beam_is_exhaustive_search() {
    for seed in 0..30 {
        let settings = Settings {
            beams: 625,
            stopping: Stopping::Never,
            length_penalty: (seed % 3) as f32,
            ..Settings::new(0, Some(END), 5)
        };
        let best = run(&mut Beam::new(settings.clone()), seed).0.remove(0);
        assert_eq!((best.score, best.tokens), exhaustive(seed, &settings, &[0], 0.0));
    }
}

#[test]
fn every_output_keeps_the_rules() {
    for seed in 0..200 {
        let barred = vec![vec![4], vec![2, 3]];
        let settings = Settings { beams: 3, no_repeat_ngram: 3, barred, ..settings(seed) };
        for output in run(&mut Beam::new(settings.clone()), seed).0 {
            let written = [settings.start.clone(), output.tokens].concat();
            assert!(written.len() <= settings.max_length);
            assert!(!output.ended || written.len() >= settings.min_length);
            assert!(!written.contains(&4) && !written.windows(2).any(|pair| pair == [2, 3]));
            let runs: Vec<_> = written.windows(3).collect();
            assert!(runs.iter().enumerate().all(|(at, run)| !runs[..at].contains(run)));
        }
    }
}
