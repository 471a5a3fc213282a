//! Packs the word lists of `languages/`, and the standard stop words, into one string with an index.
//!
//! A table of pointers would have to be relocated whenever the program starts, and there are 25,000 entries.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

/// A list's description, and its entries by language.
#[derive(Default)]
struct List {
    about: String,
    entries: BTreeMap<String, String>,
}

fn read(lists: &mut BTreeMap<String, List>, code: &str, text: &str) -> Result<(), String> {
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    for paragraph in lines.split(|line| line.trim().is_empty()) {
        let [head, body @ ..] = paragraph else { continue };
        let head = head.strip_prefix('[').and_then(|head| head.split_once(']'));
        let (name, about) =
            head.ok_or(format!("{code}.txt: a list must open with its [name]: {}", paragraph[0]))?;
        let list = lists.entry(name.into()).or_default();
        list.about += about.trim();
        let entries = list.entries.entry(code.into()).or_default();
        for entry in body
            .iter()
            .flat_map(|line| line.split(','))
            .map(str::trim)
            .filter(|entry| !entry.is_empty())
        {
            entries.extend([entry, "\n"]);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=languages");
    let stop_words = stop_words::available_languages()
        .iter()
        .filter(|code| code.len() == 2)
        .map(|&code| (code.into(), stop_words::get(code).join("\n") + "\n"));
    let standard = List {
        about: "The standard list of function words.".into(),
        entries: stop_words.collect(),
    };
    let mut lists = BTreeMap::from([("standard-stop-words".into(), standard)]);
    for file in std::fs::read_dir("languages")? {
        let path = file?.path();
        if let Some(code) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) {
            read(&mut lists, code, &std::fs::read_to_string(&path)?)?;
        }
    }
    let (mut source, mut data, mut index) = (String::new(), String::new(), Vec::new());
    for (number, (name, List { about, entries })) in lists.iter().enumerate() {
        if about.is_empty() {
            return Err(format!(
                "no language describes the list [{name}]; is its name misspelled?"
            )
            .into());
        }
        let name = name.to_uppercase().replace('-', "_");
        writeln!(source, "#[doc = {about:?}]\npub const {name}: WordList = WordList({number});")?;
        for (code, entries) in entries {
            index.push(format!(
                "({number}, *b\"{code:3}\", {}, {})",
                data.len(),
                data.len() + entries.len()
            ));
            data += entries;
        }
    }
    writeln!(
        source,
        "pub(super) const COUNT: usize = {};\nstatic DATA: &str = {data:?};",
        lists.len()
    )?;
    writeln!(
        source,
        "static INDEX: [(usize, [u8; 3], usize, usize); {}] = [{}];",
        index.len(),
        index.join(",")
    )?;
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("lists.rs"), source)?)
}
