//! CoNLL-U, the format of Universal Dependencies: a line of ten fields for each word, and an empty
//! line after each sentence.

use std::fmt::Write;

use gistmill_core::document::fold_whitespace;

use crate::error::Error;
use crate::tree::{Tree, Word};

/// A sentence of a CoNLL-U file.
#[derive(Debug, Clone)]
pub struct Sentence<'a> {
    /// Its words. Multiword tokens and empty nodes are not among them.
    pub tree: Tree<'a>,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Whether it gives its words' heads.
    pub parsed: bool,
    lines: Vec<Line<'a>>,
}

#[derive(Debug, Clone)]
enum Line<'a> {
    /// A comment or a multiword token.
    Other(&'a str),
    Word {
        number: usize,
        features: &'a str,
        misc: &'a str,
    },
}

fn wrong<T>(line: usize, cause: String) -> Result<T, Error> {
    Err(Error::Conllu { line, cause })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim)
}

/// Whether a text starts as CoNLL-U does, be the rest well formed or not.
pub fn looks_like(text: &str) -> bool {
    lines(text).find(|line| !line.is_empty() && !line.starts_with('#')).is_some_and(|line| {
        let id = line.split_whitespace().next().unwrap_or_default();
        let blanks = line.split_whitespace().filter(|&field| field == "_").count();
        (id == "1" || id.starts_with("1-")) && (line.matches('\t').count() > 3 || blanks > 1)
    })
}

/// The sentences of a file.
pub fn read(text: &str) -> Result<Vec<Sentence<'_>>, Error> {
    let (mut sentences, mut words, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    let (mut start, mut headed) = (None, 0);
    for (number, line) in (1..).zip(self::lines(text).chain([""])) {
        if line.is_empty() {
            if let Some(line) = start.take_if(|_| !words.is_empty()) {
                let (words, lines) = (std::mem::take(&mut words), std::mem::take(&mut lines));
                sentences.push(sentence(words, lines, line, std::mem::take(&mut headed))?);
            }
            continue;
        }
        start.get_or_insert(number);
        if line.starts_with('#') {
            lines.push(Line::Other(line));
            continue;
        }
        let [id, form, lemma, upos, xpos, features, head, relation, _, misc] =
            fields(line, number)?;
        if let Some((a, b)) = id.split_once(['-', '.'])
            && a.parse::<usize>().and(b.parse::<usize>()).is_ok()
        {
            lines.extend(id.contains('-').then_some(Line::Other(line)));
            continue;
        }
        let next = words.len() + 1;
        if id.parse() != Ok(next) {
            let remedy = "number a sentence's words from 1, and end it with an empty line";
            return wrong(number, format!("the ID is `{id}` where {next} is due; {remedy}"));
        }
        headed += usize::from(head != "_");
        let head = match head.parse::<usize>() {
            Ok(head) => head.checked_sub(1),
            Err(_) if head == "_" => None,
            Err(_) => {
                return wrong(
                    number,
                    format!("the HEAD is `{head}`; give a word's ID, or 0 for the root"),
                );
            }
        };
        words.push(Word { form, start: 0, lemma: lemma.into(), upos, xpos, head, relation });
        lines.push(Line::Word { number, features, misc });
    }
    Ok(sentences)
}

/// An editor may have turned the tabs into spaces, which is harmless if no field has a space.
fn fields(line: &str, number: usize) -> Result<[&str; 10], Error> {
    let fields: Vec<_> = match line.contains('\t') {
        true => line.split('\t').map(str::trim).collect(),
        false => line.split_whitespace().collect(),
    };
    match <[&str; 10]>::try_from(&fields[..]) {
        Ok(fields) if fields.contains(&"") => {
            wrong(number, "a field is empty; write `_` in it".into())
        }
        Ok(fields) => Ok(fields),
        Err(_) => wrong(
            number,
            format!(
                "a word of CoNLL-U has 10 fields with tabs between them, and this has {}",
                fields.len()
            ),
        ),
    }
}

fn sentence<'a>(
    words: Vec<Word<'a>>,
    lines: Vec<Line<'a>>,
    line: usize,
    headed: usize,
) -> Result<Sentence<'a>, Error> {
    let line_of = |word: usize| {
        let mut numbers = lines.iter().filter_map(|line| match line {
            Line::Word { number, .. } => Some(*number),
            Line::Other(_) => None,
        });
        numbers.nth(word).unwrap_or(line)
    };
    let count = words.len();
    if let Some(word) = words.iter().position(|word| word.head >= Some(count)) {
        return wrong(
            line_of(word),
            format!(
                "the HEAD is past the sentence's {count} words; give a word's ID, or 0 for the root"
            ),
        );
    }
    let tree = Tree::new(words);
    let mut reached = vec![false; count];
    tree.top_down().into_iter().for_each(|word| reached[word] = true);
    if let Some(word) = reached.iter().position(|reached| !reached) {
        return wrong(
            line_of(word),
            "this word's heads go round in a circle; they must lead to the root, whose HEAD is 0"
                .into(),
        );
    }
    Ok(Sentence { tree, line, parsed: headed == count, lines })
}

impl<'a> Sentence<'a> {
    /// Its words as they are written.
    pub fn forms(&self) -> Vec<&'a str> {
        self.tree.iter().map(|word| word.form).collect()
    }

    /// Its CoNLL-U with another analysis of the same words. Comments, multiword tokens, FEATS and
    /// MISC stay.
    pub fn rewritten(&self, tree: &Tree) -> String {
        let (mut out, mut next, names) = (String::new(), 0, name_marks(tree));
        for line in &self.lines {
            match *line {
                Line::Other(line) => out.extend([line, "\n"]),
                Line::Word { features, misc, .. } => {
                    let kept =
                        misc.split('|').filter(|&note| note != "_" && !note.starts_with("Name="));
                    write_word(&mut out, tree, next, features, names[next].into_iter().chain(kept));
                    next += 1;
                }
            }
        }
        out + "\n"
    }
}

/// The CoNLL-U of a sentence that was parsed from this text.
pub fn write(id: usize, text: &str, tree: &Tree) -> String {
    let mut out = format!("# sent_id = {id}\n# text = {}\n", fold_whitespace(text));
    for (i, name) in name_marks(tree).into_iter().enumerate() {
        let joined = tree.get(i + 1).is_some_and(|next| next.start == tree[i].span().end);
        write_word(
            &mut out,
            tree,
            i,
            "_",
            name.into_iter().chain(joined.then_some("SpaceAfter=No")),
        );
    }
    out + "\n"
}

fn name_marks(tree: &Tree) -> Vec<Option<&'static str>> {
    let mut marks = vec![None; tree.len()];
    for name in tree.names() {
        marks[name.clone()].fill(Some("Name=I"));
        marks[name.start] = Some("Name=B");
    }
    marks
}

fn write_word<'a>(
    out: &mut String,
    tree: &Tree,
    i: usize,
    features: &str,
    notes: impl Iterator<Item = &'a str>,
) {
    let Word { form, lemma, upos, xpos, head, relation, .. } = &tree[i];
    let (id, head) = (i + 1, head.map_or(0, |head| head + 1));
    // A run of marks is one token, which may cross lines.
    let [form, lemma] = [form, &**lemma].map(|text| text.replace(['\t', '\n', '\r'], " "));
    let notes = notes.collect::<Vec<_>>().join("|");
    let misc = if notes.is_empty() { "_" } else { &notes };
    // Writing to a string cannot fail.
    let _ = writeln!(
        out,
        "{id}\t{form}\t{lemma}\t{upos}\t{xpos}\t{features}\t{head}\t{relation}\t_\t{misc}"
    );
}
