//! Extractive summaries, against the `lede` crate.
//!
//! The comparison favours lede: it is called on texts in memory, while gistmill is a whole process that
//! starts, reads and parses its file, detects the language and writes its output.

use std::hint::black_box;

use gistmill::{Options, Summarizer};
use serde_json::json;

use crate::harness::{Bench, Result, race};

/// Notes the ratios of `auto`, `lexrank` and `textrank`.
fn compare(bench: &Bench, job: &str, peer: f64, ours: [f64; 3]) {
    for (method, seconds) in ["auto", "lexrank", "textrank"].into_iter().zip(ours) {
        bench.ratio(&format!("{job}, `{method}`"), "lede", peer / seconds);
    }
}

/// Three sentences, at the 140 characters of a usual one.
fn lede(text: &str) {
    black_box(lede::summarize(text, 420, lede::Mode::Default));
}

/// Articles a second, on one thread.
pub fn batch(bench: &Bench) -> Result<()> {
    bench.table(&["Articles", "lede", "`auto`", "`lexrank`", "`textrank`"]);
    for set in
        ["cnndm/dev", "cnndm/dev-cased", "bbc-news/train", "orangesum-fr/dev", "papers-ru/dev"]
    {
        let texts = bench.texts(set)?;
        let rows: String =
            texts.iter().map(|text| format!("{}\n", json!({ "text": text }))).collect();
        let file = bench.file("rows.jsonl", rows)?;
        let ours = |method| {
            bench.run(&["batch", &file, "--method", method, "--sentences", "3", "--threads", "1"])
        };
        let peer = || texts.iter().for_each(|text| lede(text));
        let [peer, ours @ ..] =
            race(5, [&peer, &|| ours("auto"), &|| ours("lexrank"), &|| ours("textrank")]);
        compare(bench, "Many articles", peer, ours);
        let count = texts.len() as f64;
        let cells = ours.map(|seconds| format!("{:.0} ({:.1}x)", count / seconds, peer / seconds));
        bench.say(format!("| {set}, {count} | {:.0} | {} |", count / peer, cells.join(" | ")));
    }
    Ok(())
}

/// The whole process on one article.
pub fn start(bench: &Bench) -> Result<()> {
    let texts = bench.texts("cnndm/dev-cased")?;
    let words = |text: &str| text.split_whitespace().count();
    let article =
        texts.iter().min_by_key(|text| words(text).abs_diff(738)).ok_or("the data set is empty")?;
    let file = bench.file("article.txt", article)?;
    bench.table(&["Method", &format!("Whole process, {} words", words(article))]);
    for method in ["auto", "lexrank", "textrank"] {
        let [seconds] = race(101, [&|| bench.run(&[&file, "--method", method])]);
        bench.say(format!("| `{method}` | {:.1} ms |", seconds * 1e3));
    }
    Ok(())
}

/// One long text, made of the sentences of many articles.
pub fn scale(bench: &Bench) -> Result<()> {
    let summarizer = Summarizer::new(&Options::default())?;
    let mut sentences = Vec::new();
    for text in [
        bench.texts("cnndm/train")?,
        bench.texts("bbc-news/train")?,
        bench.texts("cnndm/dev-cased")?,
    ]
    .concat()
    {
        let documents = [gistmill::read::text::parse(text)];
        let analysis = summarizer.sentences(&documents, false);
        sentences.extend((0..analysis.len()).map(|i| analysis.text(i).to_owned()));
    }
    bench.table(&["Sentences", "lede", "`auto`", "`lexrank`", "`textrank`", "`lexrank` memory"]);
    for size in [2_000, 20_000, 200_000] {
        let sentences: Vec<_> = sentences.iter().cycle().take(size).map(String::as_str).collect();
        let text = sentences
            .chunks(8)
            .map(|paragraph| paragraph.join(" "))
            .collect::<Vec<_>>()
            .join("\n\n");
        let file = bench.file("long.txt", &text)?;
        let args = |method| [&file, "--method", method, "--sentences", "3"];
        let ours = |method| bench.run(&args(method));
        let [peer, ours @ ..] =
            race(5, [&|| lede(&text), &|| ours("auto"), &|| ours("lexrank"), &|| ours("textrank")]);
        compare(bench, "One long text", peer, ours);
        let cells = ours.map(|seconds| format!("{seconds:.3} s ({:.1}x)", peer / seconds));
        bench.say(format!(
            "| {size} | {peer:.3} s | {} | {} |",
            cells.join(" | "),
            bench.peak_memory(&args("lexrank"))
        ));
    }
    Ok(())
}

/// One question to many articles, each a file of a folder.
pub fn query(bench: &Bench) -> Result<()> {
    let texts = [bench.texts("cnndm/train")?, bench.texts("cnndm/dev")?].concat();
    bench.table(&["Articles", "`auto`", "`lexrank`", "`manifold`"]);
    for size in [1_000, 10_000] {
        // A stride takes both corpora at either size.
        let mut folder = String::new();
        for (number, text) in texts.iter().step_by(10_000 / size).take(size).enumerate() {
            folder = bench
                .file(&format!("{size}/{number}.txt"), text)?
                .replace(&format!("{number}.txt"), "");
        }
        let query = "What caused the plane crash, and who investigates it?";
        let ours =
            |method| bench.run(&[&folder, "--method", method, "--query", query, "--words", "250"]);
        let times = race(3, [&|| ours("auto"), &|| ours("lexrank"), &|| ours("manifold")]);
        bench.say(format!(
            "| {size} | {} |",
            times.map(|seconds| format!("{seconds:.2} s")).join(" | ")
        ));
    }
    Ok(())
}
