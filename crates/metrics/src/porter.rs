//! Porter's stemmer (1980), in the two dialects that the reference tools use.
//!
//! Neither is the published algorithm or Snowball's, so no library gives their stems.

/// Whose stems to give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Porter {
    /// NLTK's default mode, which rouge-score and NLTK's METEOR use.
    Nltk,
    /// The one inside ROUGE-1.5.5.
    Perl,
}

/// Suffixes and their replacements. Only the first that a word ends with is considered.
type Rules = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const DOUBLE_SUFFIXES: Rules = &[
    ("ational", "ate"), ("tional", "tion"), ("enci", "ence"), ("anci", "ance"), ("izer", "ize"),
    ("bli", "ble"), ("alli", "al"), ("entli", "ent"), ("eli", "e"), ("ousli", "ous"),
    ("ization", "ize"), ("ation", "ate"), ("ator", "ate"), ("alism", "al"), ("iveness", "ive"),
    ("fulness", "ful"), ("ousness", "ous"), ("aliti", "al"), ("iviti", "ive"), ("biliti", "ble"),
];
#[rustfmt::skip]
const DERIVATIONS: Rules = &[
    ("icate", "ic"), ("ative", ""), ("alize", "al"), ("iciti", "ic"), ("ical", "ic"), ("ful", ""),
    ("ness", ""),
];
#[rustfmt::skip]
const ENDINGS: Rules = &[
    ("al", ""), ("ance", ""), ("ence", ""), ("er", ""), ("ic", ""), ("able", ""), ("ible", ""),
    ("ant", ""), ("ement", ""), ("ou", ""), ("ism", ""), ("ate", ""), ("iti", ""), ("ous", ""),
    ("ive", ""), ("ize", ""),
];

impl Porter {
    /// The stem of a lower-case word.
    pub fn stem(self, word: &str) -> String {
        let nltk = self == Self::Nltk;
        if let Some(stem) = irregular(word).filter(|_| nltk) {
            return stem.into();
        }
        let mut word = Word { letters: word.chars().collect(), nltk };
        if word.letters.len() > 2 {
            word.strip_plural();
            word.strip_participle();
            word.turn_y_to_i();
            word.strip_double_suffix();
            word.apply(DERIVATIONS, 1);
            word.strip_ending();
            word.tidy();
        }
        word.letters.into_iter().collect()
    }
}

fn irregular(word: &str) -> Option<&str> {
    Some(match word {
        "skies" => "sky",
        "dying" => "die",
        "lying" => "lie",
        "tying" => "tie",
        "innings" | "outings" | "cannings" => &word[..word.len() - 1],
        "sky" | "news" | "inning" | "outing" | "canning" | "howe" | "proceed" | "exceed"
        | "succeed" => word,
        _ => return None,
    })
}

struct Word {
    letters: Vec<char>,
    nltk: bool,
}

impl Word {
    /// What is left of the word's length without the suffix, if it ends so.
    fn before(&self, suffix: &str) -> Option<usize> {
        let stem = self.letters.len().checked_sub(suffix.len())?;
        let mut pairs = self.letters[stem..].iter().zip(suffix.as_bytes()).rev();
        pairs.all(|(&letter, &byte)| letter == char::from(byte)).then_some(stem)
    }

    fn replace(&mut self, stem: usize, suffix: &str) {
        self.letters.truncate(stem);
        self.letters.extend(suffix.chars());
    }

    /// Whether each of the first letters is a vowel. A `y` is one after a consonant.
    fn vowels(&self, stem: usize) -> impl Iterator<Item = bool> {
        self.letters[..stem].iter().scan(true, |vowel, letter| {
            *vowel = matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u') || *letter == 'y' && !*vowel;
            Some(*vowel)
        })
    }

    fn is_vowel(&self, at: usize) -> bool {
        self.vowels(at + 1).last() == Some(true)
    }

    /// Porter's m: how often a consonant follows a vowel.
    fn measure(&self, stem: usize) -> usize {
        let mut last = false;
        self.vowels(stem).filter(|&vowel| std::mem::replace(&mut last, vowel) && !vowel).count()
    }

    /// Whether the stem is one short syllable, as in "hop".
    fn is_short(&self, stem: usize) -> bool {
        let closed = self.measure(stem) == 1 && self.is_vowel(stem - 2) && !self.is_vowel(stem - 1);
        closed
            && match stem {
                2 => self.nltk,
                _ => !self.is_vowel(stem - 3) && !matches!(self.letters[stem - 1], 'w' | 'x' | 'y'),
            }
    }

    /// Applies the first rule that fits, if its stem has the least measure. Says whether one fitted.
    fn apply(&mut self, rules: Rules, least: usize) -> bool {
        let found = rules.iter().find_map(|(suffix, new)| Some((self.before(suffix)?, new)));
        if let Some((stem, new)) = found.filter(|&(stem, _)| self.measure(stem) >= least) {
            self.replace(stem, new);
        }
        found.is_some()
    }

    fn strip_plural(&mut self) {
        if !(self.nltk && self.letters.len() == 4 && self.apply(&[("ies", "ie")], 0)) {
            self.apply(&[("sses", "ss"), ("ies", "i"), ("ss", "ss"), ("s", "")], 0);
        }
    }

    fn strip_participle(&mut self) {
        let ied: Rules = if self.letters.len() == 4 { &[("ied", "ie")] } else { &[("ied", "i")] };
        if self.nltk && self.apply(ied, 0) || self.apply(&[("eed", "ee")], 1) {
            return;
        }
        let stem = self.before("ed").or_else(|| self.before("ing"));
        let Some(stem) = stem.filter(|&stem| self.vowels(stem).any(|vowel| vowel)) else { return };
        self.letters.truncate(stem);
        let last = self.letters[stem - 1];
        let doubled = stem > 1 && self.letters[stem - 2] == last && !self.is_vowel(stem - 1);
        if doubled && !matches!(last, 'l' | 's' | 'z') && (self.nltk || last != 'y') {
            self.letters.pop();
        } else if self.is_short(stem)
            || ["at", "bl", "iz"].iter().any(|end| self.before(end).is_some())
        {
            self.letters.push('e');
        }
    }

    fn turn_y_to_i(&mut self) {
        let turns = |&stem: &usize| match self.nltk {
            true => stem > 1 && !self.is_vowel(stem - 1),
            false => self.vowels(stem).any(|vowel| vowel),
        };
        if let Some(stem) = self.before("y").filter(turns) {
            self.replace(stem, "i");
        }
    }

    fn strip_double_suffix(&mut self) {
        if self.nltk {
            self.apply(&[("alli", "al")], 1);
        }
        if self.apply(DOUBLE_SUFFIXES, 1) || self.nltk && self.apply(&[("fulli", "ful")], 1) {
            return;
        }
        // NLTK measures the stem with its `l`, so that "geology" goes the way of "archaeology".
        if self.before("logi").is_some_and(|stem| self.measure(stem + usize::from(self.nltk)) > 0) {
            self.letters.pop();
        }
    }

    /// Porter takes one ending off; ROUGE-1.5.5 goes on to take up to three.
    fn strip_ending(&mut self) {
        for rules in [ENDINGS, &[("ment", "")]] {
            if self.apply(rules, 2) && self.nltk {
                return;
            }
        }
        if self.apply(&[("ent", "")], 2) {
            return;
        }
        let stem = self.before("sion").or_else(|| self.before("tion")).map(|stem| stem + 1);
        if let Some(stem) = stem.filter(|&stem| self.measure(stem) > 1) {
            self.letters.truncate(stem);
        }
    }

    fn tidy(&mut self) {
        if self.before("e").is_some_and(|stem| self.measure(stem) > 0 && !self.is_short(stem)) {
            self.letters.pop();
        }
        if self.before("ll").is_some_and(|stem| self.measure(stem + 1) > 1) {
            self.letters.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_dialect_gives_its_own_tools_stems() {
        #[rustfmt::skip]
        let stems = [
            ("dying", "die", "dy"), ("news", "news", "new"), ("says", "say", "sai"),
            ("using", "use", "us"), ("agreement", "agreement", "agreem"), ("ties", "tie", "ti"),
            ("accidental", "accident", "accid"), ("professional", "profession", "profess"),
            ("governmental", "government", "govern"), ("geology", "geolog", "geologi"),
            ("hopping", "hop", "hop"), ("hoping", "hope", "hope"), ("controlling", "control", "control"),
            ("hopefully", "hope", "hopefulli"), ("relational", "relat", "relat"),
        ];
        for (word, nltk, perl) in stems {
            assert_eq!([Porter::Nltk.stem(word), Porter::Perl.stem(word)], [nltk, perl]);
        }
    }
}
