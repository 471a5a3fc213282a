//! The files of models. Each is changed behind its checksum, since a file can be wrong and yet sum
//! correctly. It is then refused, or it still gives a summary.

use gistmill::model::Model;
use gistmill::{Summarizer, read};
use gistmill_core::model_format::ModelFormat;
use serde_json::json;

use super::file;
use super::mutator::fuzz;
use crate::options;

const TEXT: &str =
    "The mayor, a teacher, closed the pool on Monday. Ann sold a bakery in the town. It rained.";

/// Gives `check` whole files of this kind, with changed bodies.
fn fuzz_framed(rounds: u64, kind: &'static str, files: &[Vec<u8>], check: impl Fn(&[u8])) {
    let frame = ModelFormat { kind, version: 1 };
    let bodies: Vec<_> = files.iter().map(|file| frame.read(file).unwrap().1).collect();
    fuzz(rounds, &bodies, &["\0", "\u{1}", "\u{7f}"], |body, _| check(&frame.write(body)));
}

#[test]
fn any_change_to_a_file_is_noticed() {
    let whole = file("crates/cli/tests/models/crf.1.model");
    fuzz(1000, &[&whole], &[], |bytes, _| {
        assert_eq!(Model::from_bytes(bytes).is_ok(), bytes == whole)
    });
}

#[test]
fn a_wrong_ranker_is_refused_or_gives_finite_scores() {
    let files = ["ranker", "svm-ensemble", "svm", "svr", "crf"]
        .map(|kind| file(&format!("crates/cli/tests/models/{kind}.1.model")));
    // The stored ranker trusts itself only on a text like its examples.
    let text = String::from_iter(
        (0..8).map(|i| format!("The qa{i} of qb{i} took qc{i} or qd{i} from qe{i}. ")),
    );
    let (options, text) = (
        options(json!({ "sentences": 2, "explain": true, "language": "en" })),
        [read::text::parse(text)],
    );
    fuzz_framed(1500, "ranker", &files, |bytes| {
        let Ok(model) = Model::from_bytes(bytes) else { return };
        match Summarizer::with_model(&options, model.into()).unwrap().summarize(&text) {
            Ok(summary) => {
                assert_eq!(summary.passages.iter().filter(|it| it.score.is_finite()).count(), 2)
            }
            Err(error) => assert!(error.to_string().contains("damaged"), "{error}"),
        }
    });
}

#[cfg(feature = "syntax")]
#[test]
fn a_wrong_parser_is_refused_or_gives_a_tree() {
    use gistmill::syntax::{Parser, conllu};

    use super::treebanks::{TREEBANK, trained};

    let parser = trained(&conllu::read(TREEBANK).unwrap()).unwrap();
    fuzz_framed(1000, "parser", &[parser.to_bytes()], |bytes| {
        let Ok(parser) = Parser::from_bytes(bytes) else { return };
        let tree = parser.parse(TEXT);
        assert!(tree.roots().len() == 1 && tree.top_down().len() == tree.len());
        assert_eq!(conllu::read(&conllu::write(1, TEXT, &tree)).unwrap()[0].tree.len(), tree.len());
    });
}

#[cfg(feature = "syntax")]
#[test]
fn a_wrong_compressor_is_refused_or_only_leaves_words_out() {
    use gistmill::syntax::Parser;
    use gistmill::syntax::compress::{Compressor, Example, Style, Trainer};

    let (parser, sentence) = (Parser::english(), &TEXT[..48]);
    let examples = Vec::from_iter(
        (0..10).flat_map(|_| Example::new(parser, sentence, "The mayor closed the pool.")),
    );
    let compressor = Trainer { epochs: 1, seed: 0 }.train(&examples, |_| {}).unwrap();
    fuzz_framed(300, "compressor", &[compressor.to_bytes()], |bytes| {
        let Ok(compressor) = Compressor::from_bytes(bytes) else { return };
        for style in [Style::Sentence, Style::Headline] {
            let scored =
                gistmill::syntax::compress::SentenceCompressor { parser, compressor: &compressor }
                    .score(sentence, style);
            let (short, mut rest) =
                (scored.compress(scored.default_threshold()).text.to_lowercase(), sentence.chars());
            assert!(
                !short.is_empty()
                    && short.chars().all(|c| rest.any(|it| it.eq_ignore_ascii_case(&c))),
                "{short}"
            );
        }
    });
}

#[cfg(feature = "seq2seq")]
#[test]
fn a_wrong_checkpoint_is_refused_or_writes() {
    use gistmill::seq2seq::Model;
    use serde_json::Value;

    let whole = file("crates/cli/tests/models/pointer-generator.1/summarizer.safetensors");
    let (length, rest) = whole.split_first_chunk().unwrap();
    let (header, weights) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let header: Value = serde_json::from_slice(header).unwrap();
    let own: Value =
        serde_json::from_str(header["__metadata__"]["gistmill"].as_str().unwrap()).unwrap();
    let about = own["about"].as_str().unwrap();
    let summed = |about: &str, weights: &[u8]| {
        let checksum = crc32fast::hash(&[about.as_bytes(), weights].concat());
        let mut header = header.clone();
        header["__metadata__"]["gistmill"] =
            json!({ "version": 1, "checksum": checksum, "about": about }).to_string().into();
        let header = header.to_string();
        [&(header.len() as u64).to_le_bytes(), header.as_bytes(), weights].concat()
    };
    let check = |file: &[u8]| {
        let trace = Model::from_bytes(file)
            .and_then(|model| model.trace(TEXT, gistmill::Language::ENGLISH));
        trace.map(|trace| gistmill::render::attention(&trace, "a model")).is_ok()
    };
    assert!(check(&summed(about, weights)));
    fuzz(300, &[&whole], &[], |file, _| _ = check(file));
    fuzz(100, &[weights], &[], |weights, _| _ = check(&summed(about, weights)));
    fuzz(3000, &[about], &["true", "null", "[]"], |about, _| {
        _ = check(&summed(&String::from_utf8_lossy(about), weights))
    });
}
