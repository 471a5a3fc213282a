//! Counting a language model's tokens.

use crate::error::Error;

/// The counter of the named tokenizer, whose vocabulary loads on first use.
#[cfg(feature = "tokens")]
pub fn counter(name: Option<&str>) -> Result<fn(&str) -> usize, Error> {
    use tiktoken_rs::{
        cl100k_base_singleton, o200k_base_singleton, p50k_base_singleton, r50k_base_singleton,
    };

    fn count(tokenizer: &tiktoken_rs::CoreBPE, text: &str) -> usize {
        // The tokenizer's pattern can overflow on a huge word. No token is less than a byte.
        const LONGEST_WORD: usize = 10_000;
        let huge = text.len() > LONGEST_WORD
            && text.split([' ', '\n']).any(|word| word.len() > LONGEST_WORD);
        if huge { text.len() } else { tokenizer.count_ordinary(text) }
    }

    let name = name.unwrap_or("o200k");
    Ok(match name.to_ascii_lowercase().trim_end_matches("_base") {
        "o200k" => |text| count(o200k_base_singleton(), text),
        "cl100k" => |text| count(cl100k_base_singleton(), text),
        "p50k" => |text| count(p50k_base_singleton(), text),
        "r50k" => |text| count(r50k_base_singleton(), text),
        _ => return Err(Error::unknown("tokenizer", name, ["o200k", "cl100k", "p50k", "r50k"])),
    })
}

#[cfg(not(feature = "tokens"))]
pub fn counter(_: Option<&str>) -> Result<fn(&str) -> usize, Error> {
    Err(Error::options("this build cannot count tokens; enable the `tokens` feature of gistmill"))
}
