//! The tagger, parser and lemmatizer, as one model.

mod accuracy;
mod beam;
mod labels;
mod lemmas;
mod state;
mod tagger;
mod token;
mod train;

use std::sync::LazyLock;

pub use accuracy::Accuracy;
use beam::Moves;
use gistmill_core::Language;
use gistmill_core::model_format::{FormatError, ModelFormat};
use gistmill_core::split::Splitter;
use lemmas::Edit;
use tagger::Pass;
use token::Token;
pub use token::UPOS;
pub use train::Trainer;

use crate::model::file::{self, Section};
use crate::model::{Table, best};
use crate::repeats::once_each;
use crate::tokenize;
use crate::tree::{Tree, Word};

const FORMAT: ModelFormat = ModelFormat { kind: "parser", version: 1 };

/// Turns sentences into trees. It can be shared between threads.
#[derive(Debug, Clone)]
pub struct Parser {
    language: Language,
    checksum: u32,
    classes: Classes,
    lexicon: Table,
    taggers: [Table; 2],
    moves: Moves,
    labeller: Table,
    lemmatizer: Table,
}

/// What the models choose among. Each list has from 1 to 255 entries.
#[derive(Debug, Clone, Default)]
struct Classes {
    /// Each tag's index in [`UPOS`], and the treebank's own name for it.
    upos: Vec<u8>,
    xpos: Vec<String>,
    relations: Vec<String>,
    edits: Vec<Edit>,
}

impl Parser {
    /// The bundled parser, trained on the English Web Treebank.
    pub fn english() -> &'static Self {
        static FILE: &[u8] = include_bytes!("../../models/english.parser");
        static PARSER: LazyLock<Parser> = LazyLock::new(|| {
            let parser = FORMAT
                .read_unchecked(FILE)
                .and_then(|(sum, body)| Parser::of(sum, file::borrowed(body)?));
            parser.expect("the bundled parser is in this format")
        });
        &PARSER
    }

    /// Whether a file that opens with these bytes is a parser's.
    pub fn opens(file: &[u8]) -> bool {
        FORMAT.opens(file)
    }

    /// The parser in a model's file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, FormatError> {
        let (checksum, body) = FORMAT.read(file)?;
        Self::of(checksum, file::copied(body)?)
    }

    fn of(checksum: u32, sections: [Section; 7]) -> Result<Self, FormatError> {
        let [names, lexicon, backward, forward, moves, labeller, lemmatizer] = sections;
        let (mut language, mut classes) = (None, Classes::default());
        for line in String::from_utf8_lossy(&names).lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["language", code] => language = Language::from_name(code),
                ["tag", upos, xpos] => {
                    classes.upos.push(token::upos_index(upos).ok_or(FormatError::Damaged)?);
                    classes.xpos.push(xpos.into());
                }
                ["relation", name] => classes.relations.push(name.into()),
                ["edit", case, old, new] => classes.edits.push(Edit {
                    cased: case == "cased",
                    old: old.into(),
                    new: new.into(),
                }),
                _ => return Err(FormatError::Damaged),
            }
        }
        let sizes = [classes.upos.len(), classes.relations.len(), classes.edits.len()];
        // Each name is a field of CoNLL-U.
        let is_field = |name: &String| !name.trim().is_empty() && !name.contains('\r');
        if !sizes.iter().all(|size| (1..256).contains(size))
            || !classes.xpos.iter().chain(&classes.relations).all(is_field)
        {
            return Err(FormatError::Damaged);
        }
        Ok(Self {
            language: language.unwrap_or(Language::UNDETERMINED),
            checksum,
            classes,
            lexicon: Table(lexicon),
            taggers: [Table(backward), Table(forward)],
            moves: Moves(moves),
            labeller: Table(labeller),
            lemmatizer: Table(lemmatizer),
        })
    }

    /// Its model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Classes { upos, xpos, relations, edits } = &self.classes;
        let mut names = format!("language\t{}\n", self.language.code());
        names.extend(
            upos.iter()
                .zip(xpos)
                .map(|(&upos, xpos)| format!("tag\t{}\t{xpos}\n", UPOS[usize::from(upos)])),
        );
        names.extend(relations.iter().map(|name| format!("relation\t{name}\n")));
        names.extend(edits.iter().map(|Edit { cased, old, new }| {
            format!("edit\t{}\t{old}\t{new}\n", if *cased { "cased" } else { "lower" })
        }));
        let [backward, forward] = &self.taggers;
        FORMAT.write(&file::join(&[
            names.as_bytes(),
            &self.lexicon.0,
            &backward.0,
            &forward.0,
            &self.moves.0,
            &self.labeller.0,
            &self.lemmatizer.0,
        ]))
    }

    /// The language of its treebank.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The checksum of its file, which tells it from other parsers.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The trees of a text's sentences, none of which crosses a line break.
    pub fn parse_text<'a>(&'a self, text: &'a str) -> Vec<Tree<'a>> {
        let (splitter, mut sentences) = (Splitter::new(text, self.language), Vec::new());
        for line in text.lines() {
            splitter.split(line, 0..line.len(), |span| sentences.push(&line[span]));
        }
        self.parse_each(sentences).collect()
    }

    /// The tree of each sentence, in order. One that recurs is parsed once.
    pub fn parse_each<'a>(
        &'a self,
        sentences: impl IntoIterator<Item = &'a str>,
    ) -> impl Iterator<Item = Tree<'a>> {
        once_each(sentences, |sentence| self.parse(sentence))
    }

    /// The tree of one sentence, in time linear in its length.
    pub fn parse<'a>(&'a self, sentence: &'a str) -> Tree<'a> {
        let spans = tokenize::tokens(sentence);
        let forms: Vec<_> = spans.iter().map(|span| &sentence[*span]).collect();
        self.parse_at(&forms, |i| spans[i].start)
    }

    /// The tree of a sentence that is tokenized already.
    pub fn parse_tokens<'a>(&'a self, forms: &[&'a str]) -> Tree<'a> {
        self.parse_at(forms, |_| 0)
    }

    fn parse_at<'a>(&'a self, forms: &[&'a str], start: impl Fn(usize) -> usize) -> Tree<'a> {
        let classes = &self.classes;
        let mut tokens = token::tokens(forms, &self.lexicon);
        Pass::Backward.tag(&self.taggers[0], &classes.upos, &mut tokens);
        Pass::Forward.tag(&self.taggers[1], &classes.upos, &mut tokens);
        let word = |(i, head): (usize, Option<usize>)| Word {
            form: forms[i],
            start: start(i),
            lemma: self.lemma(forms[i], &tokens[i]),
            upos: UPOS[usize::from(tokens[i].upos - 1)],
            xpos: &classes.xpos[usize::from(tokens[i].tag - 1)],
            head,
            relation: "root",
        };
        let mut tree =
            Tree::new(self.moves.heads(&tokens).into_iter().enumerate().map(word).collect());
        let mut named = Vec::with_capacity(forms.len());
        labels::run(&tree, &tokens, |i, keys| {
            let relation = best(&self.labeller.scores(keys)[..classes.relations.len()]);
            named.push((i, relation));
            relation
        });
        named.into_iter().for_each(|(i, relation)| tree.relate(i, &classes.relations[relation]));
        tree
    }

    /// The lemma by the best edit that fits the word.
    fn lemma<'a>(&self, form: &'a str, token: &Token) -> std::borrow::Cow<'a, str> {
        let scores = &mut self.lemmatizer.scores(&lemmas::keys(token))[..self.classes.edits.len()];
        let attempt = |_| {
            let edit = best(scores);
            scores[edit] = i32::MIN;
            self.classes.edits[edit].apply(form)
        };
        (0..4).find_map(attempt).unwrap_or(form.into())
    }
}
