//! JSON, whose offsets count code points as Python's do.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{Analysis, Document, Evidence, Passage, Span, Summary};
use serde_json::{Map, Value, json};

/// Turns byte offsets into code points, at the cost of the distance from the last.
struct CodePoints<'a> {
    text: &'a str,
    byte: usize,
    count: usize,
}

impl<'a> CodePoints<'a> {
    fn of(documents: &'a [Document]) -> Vec<Self> {
        documents.iter().map(|document| Self { text: document.text(), byte: 0, count: 0 }).collect()
    }

    fn at(&mut self, byte: usize) -> usize {
        let between = self.text[self.byte.min(byte)..self.byte.max(byte)].chars().count();
        self.count = if byte < self.byte { self.count - between } else { self.count + between };
        self.byte = byte;
        self.count
    }

    fn span(&mut self, span: &Span) -> Value {
        json!({ "start": self.at(span.start), "end": self.at(span.end) })
    }
}

fn passage(passage: &Passage, offsets: &mut [CodePoints]) -> Value {
    let evidence = passage.evidence.iter().map(|Evidence { document, span }| {
        let offsets = &mut offsets[*document];
        json!({ "document": document, "start": offsets.at(span.start), "end": offsets.at(span.end) })
    });
    let evidence = evidence.collect();
    let offsets = &mut offsets[passage.document];
    let mut fields = json!({
        "text": passage.text,
        "document": passage.document,
        "start": offsets.at(passage.span.start),
        "end": offsets.at(passage.span.end),
        "score": passage.score,
        "kind": passage.kind,
        "location": passage.location,
    });
    let mut in_text = CodePoints { text: &passage.text, byte: 0, count: 0 };
    let optional = [
        ("label", json!(passage.label)),
        ("heading", json!(passage.heading)),
        ("spans", passage.spans.iter().map(|span| offsets.span(span)).collect()),
        ("matches", passage.matches.iter().map(|found| offsets.span(&found.in_source)).collect()),
        ("highlights", passage.matches.iter().map(|found| in_text.span(&found.in_text)).collect()),
        ("support", json!(passage.support)),
        ("evidence", evidence),
        ("replaced", json!(passage.replaced)),
        ("original", json!(passage.original)),
        ("explanation", json!(passage.explanation)),
    ];
    optional.into_iter().filter(is_given).for_each(|(name, value)| fields[name] = value);
    fields
}

fn is_given((_, value): &(&str, Value)) -> bool {
    !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty())
}

/// The fields `summary`, `passages`, `sources`, `language`, `method` and `warnings`, and `decisions`,
/// `actions`, `aspects` and `translated_to` where there are any.
pub fn json(summary: &Summary, documents: &[Document]) -> Map<String, Value> {
    let offsets = &mut CodePoints::of(documents);
    let fields = [
        ("summary", summary.to_string().into()),
        ("passages", summary.passages.iter().map(|each| passage(each, offsets)).collect()),
        ("sources", documents.iter().map(|document| json!(document.name)).collect()),
        ("language", summary.language.code().into()),
        ("method", summary.method.as_str().into()),
        ("warnings", super::warnings(summary, documents).into()),
    ];
    let actions = summary.actions.iter().map(|action| {
        let mut fields = passage(&action.passage, offsets);
        (fields["owner"], fields["due"]) = (json!(action.owner), json!(action.due));
        fields
    });
    let lists = [
        ("actions", actions.collect()),
        ("decisions", summary.decisions.iter().map(|each| passage(each, offsets)).collect()),
        ("translated_to", json!(summary.translated_to.map(|language| language.code()))),
        ("aspects", json!(summary.aspects)),
    ];
    let all = fields.into_iter().chain(lists.into_iter().filter(is_given));
    all.map(|(name, value)| (name.into(), value)).collect()
}

/// Each of these sentences, with its `text`, offsets, `kind` and `location`.
pub(crate) fn sentences(
    analysis: &Analysis,
    indices: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (usize, Value)> {
    let mut offsets = CodePoints::of(analysis.documents());
    let locators: Vec<_> = analysis.documents().iter().map(Document::locator).collect();
    indices.map(move |index| {
        let sentence = &analysis.sentences()[index];
        let offsets = &mut offsets[sentence.document];
        let fields = json!({
            "text": fold_whitespace(analysis.text(index)),
            "start": offsets.at(sentence.span.start),
            "end": offsets.at(sentence.span.end),
            "kind": analysis.kind(index),
            "location": locators[sentence.document](sentence.span.start),
        });
        (index, fields)
    })
}

/// What was read: the `language`, and `documents`, each with the `text` that offsets index and its
/// `sentences`.
pub fn sentences_json(analysis: &Analysis) -> Value {
    let documents = analysis.documents();
    let mut lists = vec![Vec::new(); documents.len()];
    for (index, fields) in sentences(analysis, 0..analysis.len()) {
        lists[analysis.sentences()[index].document].push(fields);
    }
    let document = |(document, sentences): (&Document, Vec<Value>)| json!({ "name": document.name, "title": super::title(document), "date": document.date, "warnings": document.warnings, "text": document.text(), "sentences": sentences });
    json!({ "language": analysis.language().code(), "documents": documents.iter().zip(lists).map(document).collect::<Value>() })
}
