//! Reading comprehension (Morris, Kasper and Adams 1992): how many questions can a reader answer from
//! the summary, between those who read nothing (the floor) and those who read it all (the ceiling)?
//!
//! A question counts once, however many answered it.

use gistmill_core::Language;

use super::averages::{mean, ratio};
use super::cloze;
use super::sliding_window::{MultipleChoice, SlidingWindow};
use super::words::words;
use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};
use crate::study::Study;

/// Who reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comprehension {
    /// The people of the item's study.
    People,
    /// A reader that matches words, in this language or the one that is detected. Where the study has no
    /// questions, it fills gaps in the references.
    Automatic(Option<Language>),
}

/// The share of right answers to each question: with nothing, the documents and the summary.
type Accuracies = [Vec<f64>; 3];

fn grade_people(study: &Study) -> Result<Accuracies, Error> {
    if study.questions.is_empty() {
        return Err(Error::missing("questions", "add them, or use comprehension-auto"));
    }
    if study.by_summary.answers.is_empty() {
        return Err(Error::missing("answers_by_summary", "add them, or use comprehension-auto"));
    }
    Ok([&study.by_nothing, &study.by_document, &study.by_summary].map(|responses| {
        let answered = study.questions.iter().zip(&responses.answers);
        let marks = answered.filter_map(|(question, answers)| {
            mean(answers.iter().map(|&answer| answer == Some(question.answer)))
        });
        marks.collect()
    }))
}

fn grade_reader(item: &Item, language: Language) -> Result<Accuracies, Error> {
    let (questions, source) = (&item.study.questions, words(item.documents, language));
    let tests: Vec<_> = match questions[..] {
        [] if item.references.is_empty() || item.documents.is_empty() => {
            let remedy = "add them, or both `references` and `documents` to make them from";
            return Err(Error::missing("questions", remedy));
        }
        [] => cloze::questions(&words(item.references, language), &source),
        _ => questions.iter().map(|question| MultipleChoice::new(question, language)).collect(),
    };
    let take = |text| {
        let reader = SlidingWindow::new(text, language);
        tests.iter().map(|test| reader.accuracy(test)).collect()
    };
    let ceiling = if item.documents.is_empty() { Vec::new() } else { take(source) };
    Ok([take(Vec::new()), ceiling, take(words(&[item.summary], language))])
}

impl Metric for Comprehension {
    fn measure(&self, item: &Item, _: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let marks = match *self {
            Self::People => grade_people(item.study)?,
            Self::Automatic(language) => grade_reader(item, item.language(language))?,
        };
        out.copy_from_slice(
            marks.map(|marks| [marks.iter().sum(), marks.len() as f64]).as_flattened(),
        );
        Ok(())
    }

    fn signature(&self) -> String {
        match self {
            Self::People => "reader:people".into(),
            Self::Automatic(language) => {
                format!(
                    "reader:word-window|language:{}",
                    language.map_or("detected", Language::code)
                )
            }
        }
    }

    fn needs(&self) -> Needs {
        if *self == Self::People { Needs::Responses } else { Needs::Study }
    }

    fn fields(&self) -> &'static [&'static str] {
        &["floor", "ceiling", "gain", "accuracy"]
    }

    fn width(&self) -> usize {
        6
    }

    fn aggregate(&self, sums: &[f64], _: f64, field: usize) -> f64 {
        let [floor, ceiling, accuracy] = [0, 2, 4].map(|at| ratio(sums[at], sums[at + 1]));
        [floor, ceiling, ratio(accuracy - floor, ceiling - floor), accuracy][field]
    }
}
