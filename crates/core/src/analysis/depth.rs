//! Where writers put their point: at the start, and under a few headings (Edmundson 1969).

use crate::document::{BlockKind, Document};
use crate::words::for_each_word;

const HEADINGS: &str = "summary results findings conclusion conclusions recommendation recommendations \
    decisions outcome outcomes verdict takeaways zusammenfassung ergebnisse fazit empfehlungen résultats \
    recommandations resultados conclusión conclusiones conclusão conclusões risultati conclusioni \
    resultaten conclusie результаты выводы заключение 结论 結論 まとめ 결론";
/// A longer heading names a subject, as `Election results divide the town` does.
const LONGEST: usize = 4;

/// Counts a document's sentences from the last such heading.
pub struct Depths<'a> {
    document: &'a Document,
    passed: usize,
    depth: usize,
}

impl<'a> Depths<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, passed: 0, depth: 0 }
    }

    /// The depth of the next sentence, which stands in this block.
    pub fn next(&mut self, block: usize) -> usize {
        let between = &self.document.blocks()[std::mem::replace(&mut self.passed, block)..block];
        let mut headings = between.iter().filter(|block| block.kind == BlockKind::Heading);
        let announces = headings.any(|it| announces(&self.document.text()[it.span]));
        // The document's own opening stays ahead of the section's.
        self.depth = if announces { 1 } else { self.depth + 1 };
        self.depth
    }
}

fn announces(heading: &str) -> bool {
    let mut words = Vec::new();
    for_each_word(heading, |word| words.push(heading[word].to_lowercase()));
    words.retain(|word| !word.starts_with(char::is_numeric));
    words.len() <= LONGEST
        && HEADINGS.split(' ').any(|known| words.iter().any(|word| word == known))
}
