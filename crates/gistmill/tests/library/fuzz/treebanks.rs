//! CoNLL-U.

use gistmill::Language;
use gistmill::pipeline::document::fold_whitespace;
use gistmill::syntax::{Parser, Tree, conllu, parser};

use super::mutator::fuzz;

pub const TREEBANK: &str = "# text = Ann won't go.\n1\tAnn\tAnn\tPROPN\tNNP\t_\t4\tnsubj\t_\t_\n\
    2-3\twon't\t_\t_\t_\t_\t_\t_\t_\t_\n2\two\twill\tAUX\tMD\t_\t4\taux\t_\t_\n3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_\n\
    4\tgo\tgo\tVERB\tVB\tVerbForm=Inf\t0\troot\t_\tSpaceAfter=No\n4.1\tgo\t_\t_\t_\t_\t_\t_\t_\t_\n\n\
    1 Dams dam NOUN NNS _ 2 nsubj _ _\n2 hold hold VERB VBP _ 0 root _ _\n\n";

/// A parser that knows little, and so has a small file.
pub fn trained(sentences: &[conllu::Sentence]) -> Option<Parser> {
    let sentences: Vec<_> = sentences.iter().cycle().take(20).cloned().collect();
    let trainer = parser::Trainer { language: Language::ENGLISH, epochs: 1, seed: 0 };
    trainer.train(&sentences, |_, _| {}).ok()
}

fn assert_reads_as(written: &str, tree: &Tree) {
    let arcs = |tree: &Tree| {
        Vec::from_iter(
            tree.iter().map(|word| format!("{} {:?}", fold_whitespace(word.form), word.head)),
        )
    };
    let read = conllu::read(written).unwrap();
    assert_eq!(Vec::from_iter(read.iter().map(|sentence| arcs(&sentence.tree))), [arcs(tree)]);
}

#[test]
fn a_treebank_is_refused_or_else_is_rewritten_and_learned_from() {
    fuzz(3000, &[TREEBANK], &["_", "\t_", "root", "2-3", "1.1", "Name=B"], |bytes, _| {
        let text = String::from_utf8_lossy(bytes);
        let Ok(sentences) = conllu::read(&text) else { return };
        for sentence in &sentences {
            assert_eq!(sentence.tree.top_down().len(), sentence.tree.len());
            for tree in [&sentence.tree, &Parser::english().parse_tokens(&sentence.forms())] {
                assert_reads_as(&sentence.rewritten(tree), tree);
            }
        }
        if let Some(parser) = trained(&sentences) {
            let stored = Parser::from_bytes(&parser.to_bytes()).unwrap();
            assert_eq!(
                stored.accuracy(&sentences).to_string(),
                parser.accuracy(&sentences).to_string()
            );
        }
    });
}

#[test]
fn the_parse_of_any_text_reads_back() {
    fuzz(
        1000,
        &["Ann won't pay $1.5m (or 3,000 a day) at www.a.example, she said."],
        &["'s", "n't", "_"],
        |bytes, _| {
            let text = String::from_utf8_lossy(bytes);
            let tree = Parser::english().parse(&text);
            if !tree.is_empty() {
                assert_reads_as(&conllu::write(1, &text, &tree), &tree);
            }
        },
    );
}
