//! The parser beside spaCy, and the methods that parse.

use std::process::Command;

use gistmill::read::unpack;
use gistmill::syntax::{Parser, conllu};

use crate::harness::{Bench, Result, race};

/// Tagging, lemmas and parsing, given the tokens. `SPACY_PYTHON` names a Python with `en_core_web_sm`.
pub fn parse(bench: &Bench) -> Result<()> {
    let path = bench.data.join("ud/en-ewt/dev.conllu.gz");
    let text = String::from_utf8(unpack(std::fs::File::open(&path)?)?)?;
    let sentences: Vec<_> = conllu::read(&text)?.iter().map(conllu::Sentence::forms).collect();
    let tokens = sentences.iter().map(Vec::len).sum::<usize>() as f64;
    let lines = bench.file(
        "tokens.tsv",
        sentences.iter().map(|forms| forms.join("\t") + "\n").collect::<String>(),
    )?;
    let python = std::env::var_os("SPACY_PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/spacy_speed.py");
    let peer = String::from_utf8(Command::new(python).args([script, &lines]).output()?.stdout)?;
    let peer: f64 =
        peer.trim().parse().map_err(|_| "set SPACY_PYTHON to a Python that has en_core_web_sm")?;
    let library = || sentences.iter().for_each(|forms| drop(Parser::english().parse_tokens(forms)));
    let command = || bench.run(&["parse", "--threads", "1", &path.to_string_lossy()]);
    bench.table(&["Tokens/s, one thread", "spaCy", "Library", "Whole command"]);
    let times = race(5, [&library, &command]);
    bench.ratio("Tagging and parsing", "spaCy", peer / times[0]);
    let cells = times.map(|seconds| format!("{:.0} ({:.1}x)", tokens / seconds, peer / seconds));
    bench.say(format!(
        "| EWT dev, {tokens} tokens | {:.0} | {} |",
        tokens / peer,
        cells.join(" | ")
    ));
    Ok(())
}

/// The whole process, on articles and on one very long sentence.
pub fn methods(bench: &Bench) -> Result<()> {
    let row = |field: &str, text: serde_json::Value| {
        serde_json::json!({ field: text }).to_string() + "\n"
    };
    let texts = bench.texts("cnndm/dev-cased")?;
    let words: Vec<_> = texts.iter().flat_map(|text| text.split_whitespace()).collect();
    let sentence =
        |count: usize| row("sentences", [words[..count].join(" ").replace('.', ",")].into());
    let inputs = [
        (
            "100 articles",
            texts[..100].iter().map(|text| row("text", text.as_str().into())).collect(),
        ),
        ("One sentence of 5,000 words", sentence(5_000)),
        ("One of 50,000", sentence(50_000)),
    ];
    bench.table(&[
        "Input, one thread",
        "`--compress --words 60`",
        "`compress`",
        "`headline`",
        "`discourse`",
    ]);
    for (name, rows) in inputs {
        let file = bench.file("rows.jsonl", rows)?;
        let run =
            |flags: &[&str]| bench.run(&[&["batch", &file, "--threads", "1"], flags].concat());
        let method = |name| run(&["--method", name]);
        let times = race(
            3,
            [
                &|| run(&["--compress", "--words", "60"]),
                &|| method("compress"),
                &|| method("headline"),
                &|| method("discourse"),
            ],
        );
        bench.say(format!(
            "| {name} | {} |",
            times.map(|seconds| format!("{seconds:.3} s")).join(" | ")
        ));
    }
    Ok(())
}
