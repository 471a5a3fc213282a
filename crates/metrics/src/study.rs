//! Human annotations of an input, and people's responses to a summary of it.

/// The material of the Pyramid method and of the extrinsic evaluations. Each metric reads its own part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Study {
    /// The summary content units of the references.
    pub units: Vec<Unit>,
    /// How many references they were drawn from; by default, as many as the item has.
    pub reference_count: Option<usize>,
    /// Whether the summary has each unit.
    pub present: Vec<bool>,
    /// How many units it has that no reference does.
    pub outside: usize,

    /// What the judges of relevance look for.
    pub topic: Option<String>,
    /// Whether the documents truly are about it.
    pub relevant: Option<bool>,
    /// The questions of a reading test.
    pub questions: Vec<Question>,
    /// What people did when they had read the summary.
    pub by_summary: Responses,
    /// What they did when they had read the documents.
    pub by_document: Responses,
    /// What they did with nothing to read.
    pub by_nothing: Responses,
}

/// One fact of the references.
#[derive(Debug, Clone, PartialEq)]
pub struct Unit {
    /// A short sentence that states it.
    pub text: String,
    /// How many references express it.
    pub weight: usize,
}

/// A question with one right answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    /// Its wording.
    pub text: String,
    /// The answers on offer.
    pub choices: Vec<String>,
    /// The index of the right one.
    pub answer: usize,
}

/// The work of those who read one version of a text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Responses {
    /// Whether each judge took it for relevant.
    pub relevant: Vec<bool>,
    /// How long each took to decide.
    pub seconds: Vec<f64>,
    /// For each question, each reader's choice, if they made one.
    pub answers: Vec<Vec<Option<usize>>>,
}
