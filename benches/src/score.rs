//! Scoring, against the crates `rougers` (rouge-score-rs) and `bleuscore`.
//!
//! "Library" is like for like: texts in memory, and a new scorer for each round. "Command" is a whole
//! process, which also reads and parses its file and makes the intervals.

use std::cell::RefCell;
use std::process::{Command, Stdio};

use gistmill::score::{Item, Options, Pair, Scorer};
use serde_json::json;

use crate::harness::{Bench, Result, race};

const ROUNDS: usize = 3;

/// Published outputs: short ones with one reference and with eleven; and long ones, two people's summaries.
pub fn sets(bench: &Bench) -> Result<Vec<(&'static str, Vec<Pair>)>> {
    let (mut news, mut summeval, mut stories) = (Vec::new(), Vec::new(), Vec::new());
    let labels = bench.rows("cnndm/dev.labels")?.into_iter().map(|mut row| row.take("systems"));
    let rows =
        bench.rows("cnndm/dev")?.into_iter().zip(labels).map(|(row, systems)| (row, systems, true));
    let judged = bench.rows("meta/summeval")?.into_iter().map(|mut row| (row.take("systems"), row));
    for (mut row, systems, is_news) in
        rows.chain(judged.map(|(systems, row)| (row, systems, false)))
    {
        let references: Vec<String> = serde_json::from_value(row.take("references").into())?;
        for system in systems
            .iter()
            .filter_map(|systems| systems.as_object())
            .flat_map(|systems| systems.values())
        {
            let summary =
                system.get("summary").unwrap_or(system).as_str().unwrap_or_default().into();
            let pair = Pair { summary, references: references.clone(), ..Pair::default() };
            if is_news { news.push(pair) } else { summeval.push(pair) }
        }
    }
    for mut row in [bench.rows("squality/train")?, bench.rows("squality/dev")?].concat() {
        let texts: Vec<String> = serde_json::from_value(row.take("references").into())?;
        let pair = |two: &[String]| Pair {
            summary: two[0].clone(),
            references: two[1..].into(),
            ..Pair::default()
        };
        stories.extend(texts.windows(2).map(pair));
    }
    Ok(vec![("cnndm/dev.labels", news), ("meta/summeval", summeval), ("squality", stories)])
}

/// The seconds that a peer says it took.
fn time_peer(peer: &str, file: &str, threads: usize) -> Result<f64> {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/scorers/Cargo.toml");
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--release", "--manifest-path", manifest, "--", peer, file]);
    let output =
        command.env("RAYON_NUM_THREADS", threads.to_string()).stderr(Stdio::inherit()).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// Races the peer on each set, on one thread and on two, and prints pairs a second.
fn compare(bench: &Bench, job: &str, peer: &str, metrics: &str) -> Result<()> {
    bench.table(&["Pairs a second", "Threads", peer, "Library", "Command"]);
    let options = Options {
        metrics: metrics.split(',').map(String::from).collect(),
        stem: true,
        ..Options::default()
    };
    for (set, pairs) in sets(bench)? {
        let row = |pair: &Pair| {
            format!("{}\n", json!({ "summary": pair.summary, "references": pair.references }))
        };
        let file = bench.file("pairs.jsonl", pairs.iter().map(row).collect::<String>())?;
        let count = pairs.iter().map(|pair| pair.references.len()).sum::<usize>() as f64;
        for threads in [1, 2] {
            let library = || {
                let scorer = Scorer::new(&options).expect("the options are right");
                std::thread::scope(|scope| {
                    for share in pairs.chunks(pairs.len().div_ceil(threads)) {
                        scope.spawn(|| {
                            assert!(share.iter().all(|pair| pair.score(&scorer).is_ok()))
                        });
                    }
                });
            };
            let command = || {
                bench.run(&[
                    "score",
                    &file,
                    "--stem",
                    "--metric",
                    metrics,
                    "--threads",
                    &threads.to_string(),
                ])
            };
            let theirs = RefCell::new(Vec::new());
            let run_peer = || theirs.borrow_mut().push(time_peer(peer, &file, threads));
            let [_, ours @ ..] = race(ROUNDS, [&run_peer, &library, &command]);
            let mut theirs = theirs.into_inner().into_iter().collect::<Result<Vec<_>>>()?;
            theirs.sort_by(f64::total_cmp);
            bench.ratio(job, peer, theirs[ROUNDS / 2] / ours[0]);
            let peer = theirs[ROUNDS / 2];
            let cells =
                ours.map(|seconds| format!("{:.0} ({:.1}x)", count / seconds, peer / seconds));
            bench.say(format!(
                "| {set}, {count} | {threads} | {:.0} | {} |",
                count / peer,
                cells.join(" | ")
            ));
        }
    }
    Ok(())
}

/// Stemmed ROUGE-1, -2, -L and -Lsum.
pub fn rouge(bench: &Bench) -> Result<()> {
    compare(bench, "ROUGE with stems", "rougers", "rouge1,rouge2,rougeL,rougeLsum")
}

/// Corpus BLEU.
pub fn bleu(bench: &Bench) -> Result<()> {
    compare(bench, "BLEU", "bleuscore", "bleu")
}

/// One pair of 50,000-word texts.
pub fn long(bench: &Bench) -> Result<()> {
    let text = bench.texts("cnndm/train")?.join(" ");
    let words: Vec<_> = text.split_whitespace().take(100_000).collect();
    bench.table(&["Two texts of 50,000 words", "`rouge2`", "`rougeL`", "`rougeLsum`"]);
    for line in [50_000, 25] {
        let lines =
            |half: &[&str]| Vec::from_iter(half.chunks(line).map(|line| line.join(" "))).join("\n");
        let [summary, reference] = [&words[..50_000], &words[50_000..]].map(lines);
        let mut cells = Vec::new();
        for metric in ["rouge2", "rougeL", "rougeLsum"] {
            let scorer = Scorer::new(&Options {
                metrics: vec![metric.into()],
                stem: true,
                ..Options::default()
            })?;
            let score = || assert!(scorer.score(&Item::new(&summary, &[&reference])).is_ok());
            cells.push(format!("{:.3} s", race(ROUNDS, [&score])[0]));
        }
        bench.say(format!("| {line} words a line | {} |", cells.join(" | ")));
    }
    Ok(())
}
