//! The fast forms against the definitions, on random texts of few words.

use std::collections::{BTreeSet, HashMap};

use gistmill_metrics::rouge::{Oracle, Settings, Tokenizer, Variant};
use gistmill_metrics::{Metric, Rouge, Suite};

use crate::{assert_near, rouge_suite, values};

type Sentences = Vec<Vec<u8>>;

/// Some sentences pass 64 and 128 words, where the subsequence takes another block.
fn random_text(rng: &mut fastrand::Rng) -> Sentences {
    let (longest, types) = (rng.choice([4, 20, 200]).unwrap(), rng.choice([2, 6, 40]).unwrap());
    (0..rng.usize(1..4))
        .map(|_| (0..rng.usize(..=longest)).map(|_| rng.u8(..types)).collect())
        .collect()
}

fn written(text: &[Vec<u8>]) -> String {
    let line =
        |words: &Vec<u8>| Vec::from_iter(words.iter().map(|word| format!("w{word}"))).join(" ");
    Vec::from_iter(text.iter().map(line)).join("\n")
}

fn shared<T: std::hash::Hash + Eq>(ours: Vec<T>, theirs: Vec<T>) -> [usize; 3] {
    let (mut remaining, totals) = (HashMap::<T, i32>::new(), [ours.len(), theirs.len()]);
    ours.into_iter().for_each(|unit| *remaining.entry(unit).or_default() += 1);
    let take = |unit| {
        let left = remaining.entry(unit).or_default();
        *left -= 1;
        usize::from(*left >= 0)
    };
    [theirs.into_iter().map(take).sum(), totals[0], totals[1]]
}

fn skip_bigrams(words: &[u8], gap: usize) -> Vec<[u8; 2]> {
    let seconds =
        |i: usize| words[i + 1..].iter().take(gap + 1).map(move |&second| [words[i], second]);
    (0..words.len()).flat_map(seconds).collect()
}

/// The reference's positions in the subsequence, from the whole table.
fn subsequence(reference: &[u8], summary: &[u8]) -> Vec<usize> {
    let mut table = vec![vec![0; summary.len() + 1]; reference.len() + 1];
    for (i, a) in reference.iter().enumerate() {
        for (j, b) in summary.iter().enumerate() {
            table[i + 1][j + 1] =
                if a == b { table[i][j] + 1 } else { table[i][j + 1].max(table[i + 1][j]) };
        }
    }
    let (mut i, mut j, mut found) = (reference.len(), summary.len(), Vec::new());
    while i > 0 && j > 0 {
        if reference[i - 1] == summary[j - 1] {
            (i, j) = (i - 1, j - 1);
            found.push(i);
        } else if table[i - 1][j] >= table[i][j - 1] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    found
}

#[test]
fn one_reused_suite_equals_the_definitions() {
    let names =
        ["rouge3", "rouge1", "rouge2", "rougeS2", "rougeS", "rougeL", "rougeWlin1", "rougeLsum"];
    let suite = Suite::new(names.map(|name| {
        let rouge = Rouge::new(Variant::from_name(name).unwrap().0, &Settings::default()).unwrap();
        (name.to_owned(), Box::new(rouge) as Box<dyn Metric>)
    }));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (summary, reference) = (random_text(&mut rng), random_text(&mut rng));
        let (ours, theirs) = (summary.concat(), reference.concat());
        let union = reference.iter().flat_map(|sentence| {
            let marked: BTreeSet<_> =
                summary.iter().flat_map(|ours| subsequence(sentence, ours)).collect();
            marked.into_iter().map(|at| sentence[at])
        });
        let grams =
            [3, 1, 2].map(|n| shared(ours.windows(n).collect(), theirs.windows(n).collect()));
        let skips =
            [2, 999].map(|gap| shared(skip_bigrams(&ours, gap), skip_bigrams(&theirs, gap)));
        let length = subsequence(&theirs, &ours).len();
        let sequences = [length, length, shared(ours.clone(), union.collect())[0]]
            .map(|hits| [hits, ours.len(), theirs.len()]);

        let found = values(&suite, &written(&summary), &[&written(&reference)]);
        for ([hits, ours, theirs], found) in
            grams.into_iter().chain(skips).chain(sequences).zip(found.chunks(3))
        {
            assert_near(
                found,
                &[ours, theirs].map(|total| hits as f64 / total.max(1) as f64),
                1e-12,
            );
        }
    }
}

#[test]
fn oracle_objective_is_the_rouge_of_its_sentences() {
    let settings = Settings::default();
    let (tokenizer, suites) = (
        Tokenizer::new(&settings).unwrap(),
        ["rouge1", "rouge2"].map(|name| rouge_suite(name, &settings)),
    );
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        // The last word keeps any bigram across sentences from matching.
        let sentences: Vec<_> =
            written(&random_text(&mut rng)).split('\n').map(|line| format!("{line} end")).collect();
        let references = [(); 2].map(|_| written(&random_text(&mut rng)));
        let references = references.each_ref().map(String::as_str);
        let mut oracle = Oracle::new(&tokenizer, sentences.iter().map(String::as_str), &references);
        for next in 0..sentences.len() {
            let scores = suites
                .iter()
                .map(|suite| values(suite, &sentences[..=next].join("\n"), &references)[2]);
            assert_near(&[oracle.score_with(next)], &[scores.sum()], 1e-12);
            oracle.add(next);
        }
    }
}
