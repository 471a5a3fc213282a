//! Training a parser on a treebank.
//!
//! Each stage must learn from input as faulty as it will get on new text. So the treebank is cut into
//! folds, and each fold's lexicon and tags come from the other folds. Some sentences are also learned
//! in lower case, as transcripts and many corpora have them.

use std::hash::Hash;

use foldhash::HashMap;
use gistmill_core::Language;

use super::lemmas::{self, Edit};
use super::tagger::Pass;
use super::token::{self, Token};
use super::{Classes, Parser, beam, labels};
use crate::conllu::Sentence;
use crate::error::Error;
use crate::model::{Perceptron, Table, shuffled};
use crate::tree::{Tree, Word};

const FOLDS: usize = 5;
/// Neighbouring sentences share rare words, so a fold takes them in runs of up to this many.
const RUN: usize = 40;
/// One sentence in this many is also learned in lower case.
const LOWERED: usize = 6;
/// Longer sentences are passed over: lifting their crossing arcs is slow.
const LONGEST: usize = 300;
/// The most weights of each part, which keep a model under 8 MB.
const TAGGER_WEIGHTS: usize = 190_000;
const MOVE_SLOTS: usize = 1_000_000;
const LABEL_WEIGHTS: usize = 150_000;
const LEMMA_WEIGHTS: usize = 40_000;

/// How to train a parser.
#[derive(Debug, Clone, Copy)]
pub struct Trainer {
    /// The treebank's language.
    pub language: Language,
    /// The passes over the treebank for heads. The other stages take half as many.
    pub epochs: usize,
    /// The seed of the order of sentences, and of dropout.
    pub seed: u64,
}

struct Example<'a> {
    tree: &'a Tree<'a>,
    fold: usize,
    tokens: Vec<Token>,
    tags: Vec<u8>,
    lowered: bool,
}

/// The distinct items with their counts, the commonest first.
fn commonest<T: Hash + Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = HashMap::<T, usize>::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    counts
}

fn upos(word: &Word) -> u8 {
    token::upos_index(word.upos).expect("the treebank was checked")
}

impl Classes {
    fn of<'a>(words: impl Iterator<Item = &'a Word<'a>> + Clone) -> Self {
        let mut tags = commonest(words.clone().map(|word| (upos(word), word.xpos)));
        // A tag that is very rare is learned as the commonest of its part of speech.
        let (mut seen, least) = ([false; token::UPOS.len()], words.clone().count() / 2000);
        tags.retain(|&((upos, _), count)| {
            !std::mem::replace(&mut seen[usize::from(upos)], true) || count > least
        });
        if tags.len() > 100 {
            tags = commonest(words.clone().map(|word| (upos(word), "_")));
        }
        let relations =
            commonest(words.clone().filter(|word| word.head.is_some()).map(|word| word.relation));
        let edits = commonest(words.map(|word| Edit::between(word.form, lemma(word))));
        Self {
            upos: tags.iter().map(|((upos, _), _)| *upos).collect(),
            xpos: tags.iter().map(|((_, xpos), _)| xpos.to_string()).collect(),
            relations: relations.into_iter().take(255).map(|(name, _)| name.into()).collect(),
            edits: edits.into_iter().take(255).map(|(edit, _)| edit).collect(),
        }
    }

    fn tag(&self, word: &Word) -> u8 {
        let upos = upos(word);
        let mut alike = (0..self.upos.len()).filter(|&tag| self.upos[tag] == upos);
        alike.clone().find(|&tag| self.xpos[tag] == word.xpos).or(alike.next()).unwrap_or(0) as u8
    }
}

fn lemma<'a>(word: &'a Word) -> &'a str {
    if word.lemma == "_" { word.form } else { &word.lemma }
}

fn check(sentence: &Sentence) -> Result<(), Error> {
    let unknown = sentence.tree.iter().find(|word| token::upos_index(word.upos).is_none());
    let cause = match unknown {
        Some(Word { form, upos, .. }) => format!(
            "`{form}` in this sentence has the UPOS `{upos}`; give one of {}",
            token::UPOS.join(", ")
        ),
        None if !sentence.parsed => {
            "this sentence lacks heads; train on a treebank that has them".into()
        }
        None if sentence.tree.roots().len() > 1 => {
            "this sentence has several roots; give one word the HEAD 0".into()
        }
        None => return Ok(()),
    };
    Err(Error::Conllu { line: sentence.line, cause })
}

impl Trainer {
    /// The usual number of epochs.
    pub const EPOCHS: usize = 12;

    /// Trains a parser. `progress` is told each stage's name as it goes, and the share that is done.
    pub fn train(
        &self,
        treebank: &[Sentence],
        mut progress: impl FnMut(&str, f64),
    ) -> Result<Parser, Error> {
        treebank.iter().try_for_each(check)?;
        let trees: Vec<_> = treebank
            .iter()
            .map(|sentence| &sentence.tree)
            .filter(|tree| tree.len() <= LONGEST)
            .collect();
        let usable = trees.iter().filter(|tree| tree.len() > 1).count();
        if usable < FOLDS {
            return Err(Error::Training(format!(
                "there are {usable} sentences of 2 to {LONGEST} words; give at least {FOLDS}, and thousands for a good parser"
            )));
        }
        let classes = Classes::of(trees.iter().flat_map(|tree| tree.iter()));
        let (lexicon, mut examples) = examples(&trees, &classes);

        let taggers = [(Pass::Backward, 0.0), (Pass::Forward, 0.15)].map(|(pass, done)| {
            progress("tags", done);
            self.tagger(pass, &classes, &mut examples)
        });
        let mut learner = beam::Learner::new(self.seed);
        let heads = |example: &Example| {
            beam::projective(example.tree.iter().map(|word| word.head).collect())
        };
        let headed: Vec<_> =
            examples.iter().map(|example| (&example.tokens, heads(example))).collect();
        for (step, (tokens, heads)) in shuffled(&headed, self.epochs, self.seed).enumerate() {
            progress("heads", 0.3 + 0.65 * step as f64 / (self.epochs * headed.len()) as f64);
            learner.learn(tokens, heads);
        }
        progress("relations and lemmas", 0.95);
        let parser = Parser {
            language: self.language,
            checksum: 0,
            lexicon,
            taggers,
            moves: learner.finish(MOVE_SLOTS),
            labeller: self.labeller(&classes, &examples),
            lemmatizer: self.lemmatizer(&classes, &examples),
            classes,
        };
        Parser::from_bytes(&parser.to_bytes()).map_err(|fault| Error::Training(fault.to_string()))
    }

    /// Trains one pass of the tagger, and tags each example with a tagger that has not seen it.
    fn tagger(&self, pass: Pass, classes: &Classes, examples: &mut [Example]) -> Table {
        let train = |without: usize, epochs: usize| {
            let mut perceptron = Perceptron::new(classes.upos.len(), self.seed);
            for example in
                shuffled(examples, epochs, self.seed).filter(|example| example.fold != without)
            {
                pass.learn(&mut perceptron, &classes.upos, &example.tokens, &example.tags);
            }
            perceptron.finish(TAGGER_WEIGHTS)
        };
        let folds: Vec<_> = (0..FOLDS).map(|fold| train(fold, self.epochs.div_ceil(4))).collect();
        let whole = train(FOLDS, self.epochs.div_ceil(2));
        for example in examples {
            pass.tag(&folds[example.fold], &classes.upos, &mut example.tokens);
        }
        whole
    }

    fn labeller(&self, classes: &Classes, examples: &[Example]) -> Table {
        let mut perceptron = Perceptron::new(classes.relations.len(), self.seed);
        for Example { tree, tokens, .. } in shuffled(examples, self.epochs.div_ceil(2), self.seed) {
            labels::run(tree, tokens, |i, keys| {
                let truth = classes.relations.iter().position(|name| name == tree[i].relation);
                truth.map_or(0, |truth| perceptron.learn(keys, truth))
            });
        }
        perceptron.finish(LABEL_WEIGHTS)
    }

    /// Each word counts a few times at most, since it is the rare ones that new words resemble.
    fn lemmatizer(&self, classes: &Classes, examples: &[Example]) -> Table {
        let (mut cases, mut uses) = (Vec::new(), HashMap::<_, usize>::default());
        for example in examples.iter().filter(|example| !example.lowered) {
            for ((word, token), &tag) in example.tree.iter().zip(&example.tokens).zip(&example.tags)
            {
                let uses = uses.entry((word.form, tag)).or_default();
                *uses += 1;
                if uses.is_power_of_two() {
                    let edit = Edit::between(word.form, lemma(word));
                    let edit = classes.edits.iter().position(|known| *known == edit);
                    cases.extend(
                        edit.map(|edit| (lemmas::keys(&Token { tag: tag + 1, ..*token }), edit)),
                    );
                }
            }
        }
        let mut perceptron = Perceptron::new(classes.edits.len(), self.seed);
        for (keys, edit) in shuffled(&cases, self.epochs, self.seed) {
            perceptron.learn(keys, *edit);
        }
        perceptron.finish(LEMMA_WEIGHTS)
    }
}

/// The whole treebank's lexicon, and its sentences as the other folds' lexicons see them.
fn examples<'a>(trees: &[&'a Tree<'a>], classes: &Classes) -> (Table, Vec<Example<'a>>) {
    let run = RUN.min(trees.len() / FOLDS);
    let fold = |index: usize| index / run % FOLDS;
    let lexicon = |without: usize| {
        let trees = trees.iter().enumerate().filter(|(index, _)| fold(*index) != without);
        token::lexicon(trees.flat_map(|(_, tree)| tree.iter()).map(|word| (word.form, upos(word))))
    };
    let lexicons: Vec<_> = (0..FOLDS).map(lexicon).collect();
    let mut examples = Vec::new();
    for (index, tree) in trees.iter().enumerate() {
        for lowered in [false, true].into_iter().filter(|&lowered| !lowered || index % LOWERED == 0)
        {
            let form =
                |word: &Word| if lowered { word.form.to_lowercase() } else { word.form.into() };
            let forms: Vec<_> = tree.iter().map(form).collect();
            let tokens = token::tokens(
                &Vec::from_iter(forms.iter().map(String::as_str)),
                &lexicons[fold(index)],
            );
            let tags = tree.iter().map(|word| classes.tag(word)).collect();
            examples.push(Example { tree, fold: fold(index), tokens, tags, lowered });
        }
    }
    (lexicon(FOLDS), examples)
}
