//! The variants of ROUGE, and their names.

/// What ROUGE counts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Variant {
    /// `rouge1` to `rouge9`: n-grams.
    N(usize),
    /// `rougeL`: the longest common subsequence of the whole texts.
    L,
    /// `rougeLsum`: for each reference sentence, the union of those with each summary sentence.
    Lsum,
    /// `rougeW`, or with another weight `rougeW1.5`: that union with runs rewarded, as ROUGE-1.5.5
    /// has it. A perfect copy has a recall under 1.
    W(f64),
    /// `rougeWlin`: the weighted subsequence of the whole texts, as the paper has it.
    WLin(f64),
    /// `rougeS4`, `rougeSU4`, `rougeSUlin4`, or with no number for any gap: ordered pairs of words.
    S {
        /// The most words between the two.
        gap: usize,
        /// The single words that count as well.
        unigrams: Unigrams,
    },
}

/// Which single words ROUGE-S counts besides the pairs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unigrams {
    /// None.
    None,
    /// All but the text's last, as in ROUGE-1.5.5.
    AllButLast,
    /// All, as in the paper.
    All,
}

impl Variant {
    /// The variant with this name, and the name's usual spelling. Letter case and hyphens are free.
    pub fn from_name(name: &str) -> Option<(Self, String)> {
        let name = name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let name = name.strip_prefix("rouge")?.trim_end_matches('*');
        let (letters, number) = name.split_at(name.find(char::is_numeric).unwrap_or(name.len()));
        let weight = || match number {
            "" => Some(1.2),
            _ => number.parse().ok().filter(|weight| (1.0..=5.0).contains(weight)),
        };
        let skip = |unigrams| {
            let gap = if number.is_empty() { usize::MAX } else { number.parse().ok()? };
            Some(Self::S { gap, unigrams })
        };
        let (variant, letters) = match (letters, number) {
            ("", _) => (Self::N(number.parse().ok().filter(|order| (1..=9).contains(order))?), ""),
            ("l", "") => (Self::L, "L"),
            ("lsum", "") => (Self::Lsum, "Lsum"),
            ("w", _) => (Self::W(weight()?), "W"),
            ("wlin", _) => (Self::WLin(weight()?), "Wlin"),
            ("s", _) => (skip(Unigrams::None)?, "S"),
            ("su", _) => (skip(Unigrams::AllButLast)?, "SU"),
            ("sulin", _) => (skip(Unigrams::All)?, "SUlin"),
            _ => return None,
        };
        Some((variant, format!("rouge{letters}{number}")))
    }
}
