//! A training step of the pointer-generator, beside the same network in PyTorch (`benches/training.py`).
//!
//! `TORCH_PYTHON` names a Python that has it. The two start from the same weights, and must agree on the loss.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use gistmill::Language;
use gistmill::parallel::thread_count;
use gistmill::seq2seq::{Kind, Options, Pair, Preset, Settings, Trainer};

use crate::harness::{Bench, Result, race};

/// The batch, the tokens of a source and of a summary, the hidden size, the vocabulary, and the rounds.
const SHAPES: [[usize; 6]; 3] =
    [[16, 400, 100, 256, 50_000, 3], [16, 100, 25, 128, 10_000, 7], [64, 32, 10, 256, 10_000, 5]];

pub fn steps(bench: &Bench) -> Result<()> {
    bench.table(&["Batch, source/target, hidden, vocabulary", "Threads", "PyTorch", "gistmill"]);
    for [batch, source, target, hidden, vocabulary, rounds] in SHAPES {
        // Three ids are the unknown word, the start and the end.
        let pairs = pairs(batch, source, target - 1, vocabulary - 3);
        let options = Options {
            preset: Some(Preset::Paper),
            batch: Some(batch),
            hidden: Some(hidden),
            ..Options::default()
        };
        let (settings, threads) =
            (Settings::new(Kind::PointerGenerator, &options)?, thread_count(None));
        let trainer = RefCell::new(Trainer::new(&settings, &pairs, &pairs[..batch], threads)?);
        let weights = bench.file("weights", trainer.borrow().model()?.to_bytes()?)?;
        let texts = Vec::from_iter(pairs[..batch].iter().map(|pair| [&pair.source, &pair.summary]));
        let texts = bench.file("pairs.json", serde_json::to_string(&texts)?)?;

        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/training.py");
        let mut peer = Command::new(std::env::var_os("TORCH_PYTHON").unwrap_or("python3".into()))
            .args([script, &weights, &texts, &threads.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = peer.stdin.take().ok_or("no input")?;
        let lines = RefCell::new(BufReader::new(peer.stdout.take().ok_or("no output")?).lines());
        let first =
            lines.borrow_mut().next().ok_or("set TORCH_PYTHON to a Python with torch")??;
        let (version, loss) = first.split_once(' ').ok_or("no loss")?;
        let own = trainer.borrow().dev_loss()?;
        assert!((own - loss.parse::<f32>()?).abs() < 1e-4, "the losses are {own} and {loss}");

        let theirs = || {
            writeln!(&input).expect("PyTorch runs");
            lines.borrow_mut().next().expect("PyTorch runs").expect("PyTorch answers");
        };
        let ours = || assert!(!trainer.borrow_mut().advance().expect("the loss is finite"));
        // Each one's first step sets up its memory. A turn is several steps, as threads spin after their work.
        race(1, [&theirs, &ours]);
        let turn = if rounds > 3 { 3 } else { 1 };
        let [theirs, ours] = race(
            rounds,
            [&|| (0..turn).for_each(|_| theirs()), &|| (0..turn).for_each(|_| ours())],
        )
        .map(|seconds| seconds / f64::from(turn));
        bench.say(format!(
            "| {batch}, {source}/{target}, {hidden}, {vocabulary} | {threads} | {theirs:.3} s ({version}) | {ours:.3} s ({:.1}x) |",
            theirs / ours
        ));
        bench.ratio(
            &format!("A training step, {source}/{target} tokens"),
            "PyTorch",
            theirs / ours,
        );
        drop(input);
        peer.wait()?;
    }
    Ok(())
}

/// Enough whole batches of random sources that their summaries use every word.
fn pairs(batch: usize, source: usize, summary: usize, words: usize) -> Vec<Pair> {
    let word = |number: usize| {
        let letter = |place| char::from(b'a' + (number % words / 26usize.pow(place) % 26) as u8);
        String::from_iter((0..4).map(letter).chain(['q']))
    };
    let (mut random, mut written) = (fastrand::Rng::with_seed(0), 0..);
    let pair = |_| Pair {
        source: Vec::from_iter((0..source).map(|_| word(random.usize(..words)))).join(" "),
        summary: Vec::from_iter(written.by_ref().take(summary).map(word)).join(" "),
        language: Language::ENGLISH,
    };
    (0..(3 * words).div_ceil(summary).next_multiple_of(batch)).map(pair).collect()
}
