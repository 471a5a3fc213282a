//! `gistmill train`: each kind of model has a command, in a file with those that share its flags.

mod neural;
mod ranker;
mod syntax;

use std::path::Path;

use gistmill::train::{Examples, Learner};

use crate::report::{self, Failure};
use crate::table::{self, TableFlags};

#[derive(clap::Subcommand)]
pub enum Kind {
    /// The best learner: what each word, and then each sentence, is worth
    Ranker(ranker::Args),
    /// Four SVMs, each without a quarter of the topics
    SvmEnsemble(ranker::Args),
    /// One SVM, to compare with the ensemble
    Svm(ranker::Args),
    /// Support vector regression on a sentence's likeness to the references
    Svr(ranker::Args),
    /// A CRF over each document's chain of sentences
    Crf(ranker::Args),
    /// A tagger and dependency parser, from a treebank
    Parser(syntax::ParserArgs),
    /// Which words a shortened sentence keeps
    Compressor(syntax::CompressorArgs),
    /// ABS or ABS+: a feed-forward network that writes headlines
    Abs(neural::AbsArgs),
    /// An encoder-decoder with attention, and Nallapati's additions
    Seq2seq(neural::Seq2seqArgs),
    /// The best of the neural models: it writes words or copies them, with coverage
    PointerGenerator(neural::PointerGeneratorArgs),
}

pub fn run(kind: Kind) -> Result<(), Failure> {
    match kind {
        Kind::Ranker(args) => ranker::run(Learner::Ranker, args),
        Kind::SvmEnsemble(args) => ranker::run(Learner::SvmEnsemble, args),
        Kind::Svm(args) => ranker::run(Learner::Svm, args),
        Kind::Svr(args) => ranker::run(Learner::Svr, args),
        Kind::Crf(args) => ranker::run(Learner::Crf, args),
        Kind::Parser(args) => syntax::parser(args),
        Kind::Compressor(args) => syntax::compressor(args),
        Kind::Abs(args) => neural::abs(args),
        Kind::Seq2seq(args) => neural::seq2seq(args),
        Kind::PointerGenerator(args) => neural::pointer_generator(args),
    }
}

/// Gives a table's rows to `add`, reports those that it could not use, and says whether it used all.
fn examples(
    path: &Path,
    table: &TableFlags,
    add: impl FnOnce(Examples) -> Result<Option<String>, gistmill::Error>,
) -> Result<bool, Failure> {
    let name = table::name(path);
    let progress = crate::progress::through(path, format!("reading {name}"));
    let rows = table.open(path, &progress)?;
    let unusable = add(&mut rows.map(|row| Ok(row.map(|row| (row.line, row.parse()))?)));
    progress.finish_and_clear();
    Ok(unusable?.inspect(|notice| report::error(format!("{name}: {notice}"))).is_none())
}
