//! From what a generator wrote to whole sentences.

use super::Completion;
use crate::analysis::Analysis;
use crate::budget::ELLIPSIS;
use crate::cues::needs_context;
use crate::document::{Block, BlockKind, Document, fold_whitespace};
use crate::language::Language;
use crate::split::is_punctuated;

/// A generated sentence.
pub struct GeneratedSentence {
    pub text: String,
    /// Whether it needs the one before it.
    pub leans: bool,
    /// Whether the generator ran out of room in it. Only a completion's first sentence is kept so.
    pub is_cut: bool,
}

pub fn sentences(completion: &Completion, language: Language) -> Vec<GeneratedSentence> {
    let (mut text, mut blocks) = (String::new(), Vec::new());
    for line in completion.text.lines() {
        blocks.push(Block::new(text.len()..text.len() + line.len(), BlockKind::Paragraph));
        text += line;
        text += "\n";
    }
    let document = [Document::verbatim(text, blocks)];
    let analysis = Analysis::new(&document, language);
    let sentence = |i| GeneratedSentence {
        text: fold_whitespace(analysis.text(i)),
        leans: needs_context(&analysis, i),
        is_cut: false,
    };
    let mut sentences: Vec<_> = (0..analysis.len()).map(sentence).collect();
    if let Some(last) = sentences.pop_if(|last| !completion.ended && !is_punctuated(&last.text))
        && sentences.is_empty()
    {
        sentences.push(GeneratedSentence {
            text: format!("{}{ELLIPSIS}", last.text),
            is_cut: true,
            ..last
        });
    }
    sentences
}
