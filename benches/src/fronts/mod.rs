//! Every method, reader and metric, through every front end, on inputs of three sizes.

mod calls;
mod formats;

use calls::{Fronts, Job, Task};
use gistmill::methods::METHODS;
use gistmill::score::METRICS;
use serde_json::{Value, json};

use crate::harness::{Bench, Result};

/// A time is the median over this many different inputs.
const INPUTS: usize = 7;
/// The words of a text, of a file and of a summary to score: small, usual, and ten times that.
const TEXTS: [usize; 3] = [70, 700, 7_000];
const FILES: [usize; 3] = [700, 7_000, 70_000];
const SUMMARIES: [usize; 3] = [15, 60, 600];

/// Files of each size.
type Inputs = [Vec<String>; 3];

/// For each size, files that `make` writes of different runs of this many times so many words.
fn inputs(
    bench: &Bench,
    (sizes, times): ([usize; 3], usize),
    extension: &str,
    make: impl Fn(&[String]) -> Result<Vec<u8>>,
) -> Result<Inputs> {
    // No method was tuned on this set.
    let texts = bench.texts("bbc-news/train")?;
    let paragraphs = texts.iter().flat_map(|text| text.lines()).filter(|line| !line.is_empty());
    let mut paragraphs = paragraphs.cycle();
    let mut file = |words: usize, number: usize| {
        let (mut run, mut left) = (Vec::new(), words * times);
        while let Some(paragraph) = paragraphs.next().filter(|_| left > 0) {
            let words: Vec<_> = paragraph.split_whitespace().take(left).collect();
            left -= words.len();
            run.push(words.join(" "));
        }
        bench.file(&format!("{words}-{number}.{extension}"), make(&run)?)
    };
    let [small, usual, large] =
        sizes.map(|words| (0..INPUTS).map(|number| file(words, number)).collect::<Result<_>>());
    Ok([small?, usual?, large?])
}

fn texts(bench: &Bench) -> Result<Inputs> {
    inputs(bench, (TEXTS, 1), "txt", formats::text)
}

/// Rows with all that any metric reads. The summary and the reference are parts of the document.
fn rows(bench: &Bench) -> Result<Inputs> {
    inputs(bench, (SUMMARIES, 10), "jsonl", |paragraphs| {
        let document = paragraphs.join("\n\n");
        let words: Vec<_> = document.split_whitespace().collect();
        let part = |start| words[start..][..words.len() / 10].join(" ").replace(". ", ".\n");
        let (summary, reference) = (part(0), part(words.len() / 20));
        let units: Vec<_> = reference.lines().collect();
        let question =
            json!({ "question": "Which comes first?", "choices": ["one", "two"], "answer": "one" });
        let row = json!({
            "summary": summary, "references": [reference], "documents": [document],
            "scus": units, "scus_present": vec![1; units.len()],
            "query": words[..4].join(" "), "relevant": true, "relevant_by_summary": [true],
            "questions": [question], "answers_by_summary": [["A"]],
        });
        Ok(row.to_string().into_bytes())
    })
}

/// A row of the table: each front end's milliseconds at each size, and how Rust's grow with the last step.
fn time(fronts: &Fronts, name: &str, task: Task, options: &Value, inputs: &Inputs) -> Result<()> {
    let [small, usual, large] =
        inputs.each_ref().map(|files| fronts.time(&Job { task, options, files }));
    let sizes = [small?, usual?, large?];
    let shown = |seconds: f64| {
        let decimals = (1.0 - (seconds * 1e3).log10().floor()).max(0.0) as usize;
        format!("{:.decimals$}", seconds * 1e3)
    };
    let cells = [0, 1, 2, 3].map(|front| sizes.map(|times| shown(times[front])).join(" / "));
    let growth = sizes[2][0] / sizes[1][0];
    fronts.bench.say(format!("| `{name}` | {} | {growth:.0}x |", cells.join(" | ")));
    Ok(())
}

fn start<'a>(bench: &'a Bench, what: &str, allowed: &[&str]) -> Result<Fronts<'a>> {
    let fronts = Fronts::start(bench, allowed)?;
    bench.table(&[what, "Rust", "Command", "Python", "HTTP", "Growth"]);
    Ok(fronts)
}

pub fn methods(bench: &Bench) -> Result<()> {
    let (texts, fronts) = (texts(bench)?, start(bench, "Method", &[])?);
    let method = |name| match name {
        "snippets" => (name, json!({ "method": name, "query": "government" })),
        _ => (name, json!({ "method": name })),
    };
    let names = METHODS.iter().filter(|method| !method.needs.generator).map(|it| it.name);
    let options = [
        ("--query", json!({ "query": "government" })),
        ("--compress", json!({ "compress": true, "words": 60 })),
        ("--tokens", json!({ "tokens": 80 })),
    ];
    names
        .map(method)
        .chain(options)
        .try_for_each(|(name, options)| time(&fronts, name, Task::Summarize, &options, &texts))
}

pub fn readers(bench: &Bench) -> Result<()> {
    let fronts = start(bench, "Format", &[])?;
    formats::ALL.iter().try_for_each(|&(extension, make)| {
        let files = inputs(bench, (FILES, 1), extension, make)?;
        time(&fronts, extension, Task::Summarize, &json!({}), &files)
    })
}

pub fn metrics(bench: &Bench) -> Result<()> {
    let (rows, fronts) = (rows(bench)?, start(bench, "Metric", &[])?);
    METRICS.iter().filter(|kind| !kind.is_pretrained).try_for_each(|kind| {
        time(&fronts, kind.name, Task::Score, &json!({ "metric": kind.name }), &rows)
    })
}

/// These take seconds, so each has one input of each size.
pub fn pretrained(bench: &Bench) -> Result<()> {
    let [texts, rows] =
        [texts(bench)?, rows(bench)?].map(|sizes| sizes.map(|files| files[..1].to_vec()));
    let metrics = METRICS.iter().filter(|kind| kind.is_pretrained).map(|kind| kind.name);
    let allowed: Vec<_> = metrics.clone().chain(["abstractive", "embeddings"]).collect();
    let fronts = start(bench, "Method or metric", &allowed)?;
    let summaries = [
        ("abstractive", json!({ "method": "abstractive" })),
        ("--embeddings", json!({ "method": "lexrank", "embeddings": true })),
    ];
    let summaries = summaries.map(|(name, options)| (name, Task::Summarize, options, &texts));
    let scores = metrics.map(|name| (name, Task::Score, json!({ "metric": name }), &rows));
    summaries.into_iter().chain(scores).try_for_each(|(name, task, options, inputs)| {
        // A process keeps its last models, so the first call alone would pay for loading them.
        fronts.time(&Job { task, options: &options, files: &inputs[0] })?;
        time(&fronts, name, task, &options, inputs)
    })
}
