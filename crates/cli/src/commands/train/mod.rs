//! `gistmill train`: each kind of model has a command, in a file with those that share its flags.

mod ranker;

use gistmill::train::Learner;

use crate::report::Failure;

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
}

pub fn run(kind: Kind) -> Result<(), Failure> {
    match kind {
        Kind::Ranker(args) => ranker::run(Learner::Ranker, args),
        Kind::SvmEnsemble(args) => ranker::run(Learner::SvmEnsemble, args),
        Kind::Svm(args) => ranker::run(Learner::Svm, args),
        Kind::Svr(args) => ranker::run(Learner::Svr, args),
        Kind::Crf(args) => ranker::run(Learner::Crf, args),
    }
}
