//! Runs of words to look for. Each word has one of 128 marks, which rule out most patterns for a sentence
//! before any text is compared.

/// Steps that follow one another. A step is choices of a word, which `|` separates; one that ends in `?`
/// may be absent.
pub struct Pattern {
    pub steps: &'static [&'static str],
    /// The marks of each step's choices.
    marks: [u128; 6],
}

impl Pattern {
    /// Each step's choices, their marks, and whether it may be absent.
    pub fn each(&self) -> impl Iterator<Item = (&'static str, u128, bool)> {
        self.steps.iter().zip(&self.marks).map(|(step, &marks)| match step.as_bytes() {
            [.., b'?'] => (&step[..step.len() - 1], marks, true),
            _ => (*step, marks, false),
        })
    }
}

/// The mark of a word in lower case.
pub const fn mark(word: &[u8]) -> u128 {
    let (mut hash, mut at) = (0_u32, 0);
    while at < word.len() {
        (hash, at) = ((hash ^ word[at] as u32).wrapping_mul(0x9e37_79b1), at + 1);
    }
    1 << (hash >> 25)
}

/// The marks of all these choices.
const fn marks(choices: &str) -> u128 {
    let (mut marks, mut rest, mut at) = (0, choices.as_bytes(), 0);
    while at < rest.len() {
        match rest[at] {
            b'?' => rest = rest.split_at(at).0,
            b'|' => {
                (marks, rest, at) = (marks | mark(rest.split_at(at).0), rest.split_at(at + 1).1, 0)
            }
            _ => at += 1,
        }
    }
    marks | mark(rest)
}

pub const fn pattern(steps: &'static [&'static str]) -> Pattern {
    let (mut pattern, mut at) = (Pattern { steps, marks: [0; 6] }, 0);
    while at < steps.len() {
        (pattern.marks[at], at) = (marks(steps[at]), at + 1);
    }
    pattern
}
