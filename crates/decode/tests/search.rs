//! The searches against each other and against brute force, on random toy models.

use std::hash::{DefaultHasher, Hash, Hasher};

use gistmill_decode::{BeamSearch, EarlyStopping, GreedySearch, Hypothesis, Search, SearchConfig};

const VOCABULARY: u32 = 5;
const END: u32 = 1;

/// Log-probabilities that depend on the seed and on everything written.
fn next(seed: u64, prefix: &[u32]) -> Vec<f32> {
    let mut hasher = DefaultHasher::new();
    (seed, prefix).hash(&mut hasher);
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
            let mut path = step.parent.map_or_else(Vec::new, |parent| paths[parent].clone());
            path.push(step.token);
            paths.push(path.clone());
            next(seed, &path)
        };
        steps.iter().flat_map(row).collect()
    });
    for output in &outputs {
        for (at, &step) in output.chosen_at.iter().enumerate() {
            assert!(paths[step].ends_with(&output.tokens[..at]));
        }
    }
    (outputs, passes)
}

fn config(seed: u64) -> SearchConfig {
    let mut random = fastrand::Rng::with_seed(seed);
    SearchConfig {
        start: vec![0; random.usize(1..3)],
        min_length: random.usize(0..12),
        force_end: random.bool(),
        no_repeat_ngram: [0, 3][random.usize(..2)],
        ..SearchConfig::new(0, Some(END), random.usize(4..16))
    }
}

#[test]
fn one_beam_is_greedy_search() {
    for seed in 0..300 {
        let greedy = run(&mut GreedySearch::new(config(seed), &[]), seed).0;
        assert_eq!(run(&mut BeamSearch::new(config(seed)), seed).0, greedy, "seed {seed}");
    }
}

#[test]
fn drafts_save_passes_and_change_nothing() {
    let (mut plain_passes, mut drafted_passes) = (0, 0);
    for seed in 0..300 {
        let (plain, passes) = run(&mut GreedySearch::new(config(seed), &[]), seed);
        let mut source = [&[0][..], &plain[0].tokens].concat();
        let changed = fastrand::Rng::with_seed(seed).usize(..source.len());
        source[changed] = 3;
        let (drafted, fewer) = run(&mut GreedySearch::new(config(seed), &source), seed);
        assert_eq!((&drafted[0].tokens, drafted[0].ended), (&plain[0].tokens, plain[0].ended));
        (plain_passes, drafted_passes) = (plain_passes + passes, drafted_passes + fewer);
    }
    assert!(drafted_passes * 3 < plain_passes * 2, "{drafted_passes} of {plain_passes}");
}

fn exhaustive(seed: u64, config: &SearchConfig, prefix: &[u32], sum: f32) -> (f32, Vec<u32>) {
    let outputs = next(seed, prefix).into_iter().zip(0..).map(|(score, token)| {
        let longer = [prefix, &[token]].concat();
        let whole = (sum + score) / (prefix.len() as f32).powf(config.length_penalty);
        match token {
            END => (whole, prefix[1..].to_vec()),
            _ if longer.len() == config.max_length => (whole, longer[1..].to_vec()),
            _ => exhaustive(seed, config, &longer, sum + score),
        }
    });
    outputs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn a_full_beam_is_exhaustive_search() {
    for seed in 0..30 {
        let config = SearchConfig {
            beams: 625,
            early_stopping: EarlyStopping::Never,
            length_penalty: (seed % 3) as f32,
            ..SearchConfig::new(0, Some(END), 5)
        };
        let best = run(&mut BeamSearch::new(config.clone()), seed).0.remove(0);
        assert_eq!((best.score, best.tokens), exhaustive(seed, &config, &[0], 0.0));
    }
}

#[test]
fn every_output_keeps_the_rules() {
    for seed in 0..200 {
        let bad_words = vec![vec![4], vec![2, 3]];
        let config = SearchConfig { beams: 3, no_repeat_ngram: 3, bad_words, ..config(seed) };
        for output in run(&mut BeamSearch::new(config.clone()), seed).0 {
            let prefix = [config.start.clone(), output.tokens].concat();
            assert!(prefix.len() <= config.max_length);
            assert!(!output.ended || prefix.len() >= config.min_length);
            assert!(!prefix.contains(&4) && !prefix.windows(2).any(|pair| pair == [2, 3]));
            let runs: Vec<_> = prefix.windows(3).collect();
            assert!(runs.iter().enumerate().all(|(at, run)| !runs[..at].contains(run)));
        }
    }
}
