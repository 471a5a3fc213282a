//! Packs each language's stop words into one string.
//!
//! The `stop-words` crate holds a pointer for each of its 19,000 words, and the loader would have to
//! relocate every one whenever the program starts.

use std::path::Path;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let arms = stop_words::available_languages()
        .iter()
        .map(|&code| format!("{code:?} => {:?},\n", stop_words::get(code).join("\n")));
    let table = format!("match code {{\n{}_ => \"\",\n}}", String::from_iter(arms));
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("stop_words.rs"), table)
}
