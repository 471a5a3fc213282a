//! JSON, whose offsets count code points as Python's do.

use gistmill_core::{
    Analysis, Aspect, BlockKind, Document, Explanation, Genre, Heading, Location, Passage,
    PassageKind, Replaced, Role, Span, Summary,
};
use schemars::JsonSchema;
use serde::Serialize;

/// A summary. Its offsets count code points.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Summary")]
pub struct SummaryJson<'a> {
    /// Its text, one passage a line.
    summary: String,
    passages: Vec<PassageJson<'a>>,
    /// The name of each input.
    sources: Vec<Option<&'a str>>,
    language: &'static str,
    genre: Genre,
    method: &'a str,
    warnings: Vec<String>,
    /// What a meeting or mail thread left to be done.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<ActionJson<'a>>,
    /// What it decided.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<PassageJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translated_to: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    aspects: &'a [Aspect],
}

/// One line of a summary, and where it came from.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Passage")]
struct PassageJson<'a> {
    text: &'a str,
    #[serde(flatten)]
    source: Source,
    score: f64,
    kind: PassageKind,
    location: &'a Location,
    /// Its speaker, or its aspect and side.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<&'a Heading>,
    /// What a compressed passage keeps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spans: Vec<Offsets>,
    /// The query's words in the document.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    matches: Vec<Offsets>,
    /// The query's words in `text`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    highlights: Vec<Offsets>,
    /// In an abstractive summary, how well its evidence supports it, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    support: Option<f64>,
    /// The source sentences that do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replaced: Option<&'a Replaced>,
    /// Its text before it was translated.
    #[serde(skip_serializing_if = "Option::is_none")]
    original: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a Explanation>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Action")]
struct ActionJson<'a> {
    #[serde(flatten)]
    passage: PassageJson<'a>,
    owner: Option<&'a str>,
    due: Option<&'a str>,
}

/// Offsets in code points.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Span")]
struct Offsets {
    start: usize,
    end: usize,
}

#[derive(Serialize, JsonSchema)]
struct Source {
    /// The index of its document among the inputs.
    document: usize,
    #[serde(flatten)]
    offsets: Offsets,
}

/// What was read.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Documents")]
pub struct DocumentsJson<'a> {
    language: &'static str,
    documents: Vec<DocumentJson<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Document")]
struct DocumentJson<'a> {
    name: Option<&'a str>,
    title: Option<String>,
    date: Option<&'a str>,
    genre: Genre,
    warnings: &'a [String],
    /// What offsets index.
    text: &'a str,
    /// Its headings and numbered clauses, in order.
    sections: Vec<SectionJson>,
    sentences: Vec<SentenceJson>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Section")]
struct SectionJson {
    /// What a citation calls it.
    name: String,
    level: u8,
    /// The index of the section that holds it.
    parent: Option<usize>,
    #[serde(flatten)]
    offsets: Offsets,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Sentence")]
pub(crate) struct SentenceJson {
    text: String,
    #[serde(flatten)]
    offsets: Offsets,
    kind: BlockKind,
    role: Role,
    location: Location,
}

/// Turns byte offsets into code points, in any order.
struct CodePoints<'a> {
    bytes: &'a [u8],
    /// The count before each stride, as far as has been asked.
    counts: Vec<usize>,
}

impl<'a> CodePoints<'a> {
    const STRIDE: usize = 256;

    fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), counts: vec![0] }
    }

    fn of(documents: &'a [Document]) -> Vec<Self> {
        documents.iter().map(|document| Self::new(document.text())).collect()
    }

    fn at(&mut self, byte: usize) -> usize {
        let starts = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let stride = byte / Self::STRIDE;
        for passed in self.counts.len() - 1..stride {
            self.counts.push(
                self.counts[passed] + starts(&self.bytes[passed * Self::STRIDE..][..Self::STRIDE]),
            );
        }
        self.counts[stride] + starts(&self.bytes[stride * Self::STRIDE..byte])
    }

    fn span(&mut self, span: Span) -> Offsets {
        Offsets { start: self.at(span.start), end: self.at(span.end) }
    }
}

fn passage<'a>(passage: &'a Passage, offsets: &mut [CodePoints]) -> PassageJson<'a> {
    let mut source =
        |document: usize, span| Source { document, offsets: offsets[document].span(span) };
    let mut in_text = CodePoints::new(&passage.text);
    PassageJson {
        text: &passage.text,
        source: source(passage.document, passage.span),
        score: passage.score,
        kind: passage.kind,
        location: &passage.location,
        label: passage.label.as_deref(),
        heading: passage.heading.as_ref(),
        spans: passage.spans.iter().map(|&span| source(passage.document, span).offsets).collect(),
        matches: passage
            .matches
            .iter()
            .map(|found| source(passage.document, found.in_source).offsets)
            .collect(),
        highlights: passage.matches.iter().map(|found| in_text.span(found.in_text)).collect(),
        support: passage.support,
        evidence: passage.evidence.iter().map(|found| source(found.document, found.span)).collect(),
        replaced: passage.replaced.as_ref(),
        original: passage.original.as_deref(),
        explanation: passage.explanation.as_ref(),
    }
}

/// A summary in the form that is serialized.
pub fn json<'a>(summary: &'a Summary, documents: &'a [Document]) -> SummaryJson<'a> {
    let offsets = &mut CodePoints::of(documents);
    let actions = summary.actions.iter().map(|action| ActionJson {
        passage: passage(&action.passage, offsets),
        owner: action.owner.as_deref(),
        due: action.due.as_deref(),
    });
    SummaryJson {
        actions: actions.collect(),
        summary: summary.to_string(),
        passages: summary.passages.iter().map(|each| passage(each, offsets)).collect(),
        sources: documents.iter().map(|document| document.name.as_deref()).collect(),
        language: summary.language.code(),
        genre: summary.genre(documents),
        method: &summary.method,
        warnings: super::warnings(summary, documents),
        decisions: summary.decisions.iter().map(|each| passage(each, offsets)).collect(),
        translated_to: summary.translated_to.map(|language| language.code()),
        aspects: &summary.aspects,
    }
}

/// Each of these sentences, after its index.
pub(crate) fn sentences(
    analysis: &Analysis,
    indices: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (usize, SentenceJson)> {
    let mut offsets = CodePoints::of(analysis.documents());
    let locators: Vec<_> = analysis.documents().iter().map(Document::locator).collect();
    indices.map(move |index| {
        let sentence = &analysis.sentences()[index];
        let json = SentenceJson {
            text: analysis.line(index),
            offsets: offsets[sentence.document].span(sentence.span),
            kind: analysis.kind(index),
            role: analysis.role(index),
            location: locators[sentence.document](sentence.span.start),
        };
        (index, json)
    })
}

fn sections(document: &Document) -> Vec<SectionJson> {
    let mut offsets = CodePoints::new(document.text());
    let json = |section: &gistmill_core::Section| SectionJson {
        name: document.section_name(section),
        level: section.level,
        parent: section.parent,
        offsets: offsets.span(section.span),
    };
    document.sections().iter().map(json).collect()
}

/// The documents and their sentences, in the form that is serialized.
pub fn sentences_json<'a>(analysis: &'a Analysis) -> DocumentsJson<'a> {
    let document = |document: &'a Document| DocumentJson {
        name: document.name.as_deref(),
        title: super::title(document),
        date: document.date.as_deref(),
        genre: Genre::detect(std::slice::from_ref(document), analysis.language()),
        warnings: &document.warnings,
        text: document.text(),
        sections: sections(document),
        sentences: Vec::new(),
    };
    let mut documents: Vec<_> = analysis.documents().iter().map(document).collect();
    for (index, json) in sentences(analysis, 0..analysis.len()) {
        documents[analysis.sentences()[index].document].sentences.push(json);
    }
    DocumentsJson { language: analysis.language().code(), documents }
}
