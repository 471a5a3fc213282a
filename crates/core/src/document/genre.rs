//! The kinds of document.

use schemars::JsonSchema;
use serde::Serialize;

/// What kind of document something is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Genre {
    /// News, an essay or a blog post.
    Article,
    /// An agreement between parties.
    Contract,
    /// A technical design or a request for comments.
    Design,
    /// Results, a filing or a statement on the economy.
    Financial,
    /// The report of an outage or an accident.
    Incident,
    /// Instructions or documentation.
    Manual,
    /// The written record of a meeting.
    Minutes,
    /// A research paper.
    Paper,
    /// An organization's rules.
    Policy,
    /// A request for funds or approval.
    Proposal,
    /// The findings of a review or a survey.
    Report,
    /// Customers' opinions.
    Reviews,
    /// The decision of a court or a tribunal.
    Ruling,
    /// A presentation.
    Slides,
    /// One speaker's address.
    Speech,
    /// Fiction.
    Story,
    /// Terms of service, or a privacy notice.
    Terms,
    /// Mail, or a discussion in messages.
    Thread,
    /// A conversation, word for word.
    Transcript,
    /// None of these.
    Other,
}

impl Genre {
    /// Every genre, in the order of their definition.
    #[rustfmt::skip]
    pub const ALL: [Self; 20] = {
        use Genre::*;
        [Article, Contract, Design, Financial, Incident, Manual, Minutes, Paper, Policy, Proposal, Report, Reviews,
         Ruling, Slides, Speech, Story, Terms, Thread, Transcript, Other]
    };

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        const NAMES: &str = "article contract design financial incident manual minutes paper policy proposal report \
            reviews ruling slides speech story terms thread transcript other";
        NAMES.split(' ').nth(self as usize).expect("each genre has a name")
    }

    /// The genre with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|genre| genre.name().eq_ignore_ascii_case(name))
    }
}
