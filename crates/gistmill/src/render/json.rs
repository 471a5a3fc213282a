//! JSON, whose offsets count code points as Python's do.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{Analysis, Document, Passage, Summary};
use serde_json::{Map, Value, json};

/// Turns byte offsets into code points, in one pass while they rise.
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
        if byte < self.byte {
            (self.byte, self.count) = (0, 0);
        }
        self.count += self.text[self.byte..byte].chars().count();
        self.byte = byte;
        self.count
    }
}

/// The fields `summary`, `passages`, `sources`, `language`, `method` and `warnings`.
pub fn json(summary: &Summary, documents: &[Document]) -> Map<String, Value> {
    let mut offsets = CodePoints::of(documents);
    let passage = |passage: &Passage| {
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
        if let Some(explanation) = &passage.explanation {
            fields["explanation"] = json!(explanation);
        }
        fields
    };
    let fields = [
        ("summary", summary.to_string().into()),
        ("passages", summary.passages.iter().map(passage).collect()),
        ("sources", documents.iter().map(|document| json!(document.name)).collect()),
        ("language", summary.language.code().into()),
        ("method", summary.method.as_str().into()),
        ("warnings", super::warnings(summary, documents).into()),
    ];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// What was read: the `language`, and `documents`, each with the `text` that offsets index and its
/// `sentences`.
pub fn sentences_json(analysis: &Analysis) -> Value {
    let documents = analysis.documents();
    let mut offsets = CodePoints::of(documents);
    let locators: Vec<_> = documents.iter().map(Document::locator).collect();
    let mut sentences = vec![Vec::new(); documents.len()];
    for (index, sentence) in analysis.sentences().iter().enumerate() {
        let offsets = &mut offsets[sentence.document];
        sentences[sentence.document].push(json!({
            "text": fold_whitespace(analysis.text(index)),
            "start": offsets.at(sentence.span.start),
            "end": offsets.at(sentence.span.end),
            "kind": analysis.kind(index),
            "location": locators[sentence.document](sentence.span.start),
        }));
    }
    let document = |(document, sentences): (&Document, Vec<Value>)| json!({ "name": document.name, "title": super::title(document), "date": document.date, "warnings": document.warnings, "text": document.text(), "sentences": sentences });
    json!({ "language": analysis.language().code(), "documents": documents.iter().zip(sentences).map(document).collect::<Value>() })
}
