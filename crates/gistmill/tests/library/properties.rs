//! What holds for every ranker with every selector, on seeded random input.

use gistmill::methods::SELECTORS;
use gistmill::parallel::map_in_order;
use gistmill::pipeline::document::fold_whitespace;
use gistmill::pipeline::words;
use gistmill::{Document, Options, PassageKind, Summarizer, Summary, render};
use serde_json::json;

use crate::options;

fn random_documents(rng: &mut fastrand::Rng) -> Vec<Document> {
    const WORDS: &str = "the a of he but river dam dams crew Mayor bridge held rose failed night Dr. U.S. 3.5 café 🦉 大桥开放 \"yes\" well-known";
    const GAPS: [&str; 16] = [
        " ", " ", " ", " ", " ", " ", " ", " ", " ", "  ", ", ", ". ", ". ", "?\n", "\r\n", ".\n\n",
    ];
    let words: Vec<_> = WORDS.split(' ').collect();
    let mut document = |_| {
        let pieces = (0..rng.usize(..11).pow(2))
            .map(|_| [words[rng.usize(..words.len())], GAPS[rng.usize(..GAPS.len())]]);
        gistmill::read::text::parse(pieces.flatten().chain(["end"]).collect::<String>())
    };
    (0..1 + usize::from(document(0).text().len() % 3 == 0)).map(document).collect()
}

/// Each method with each selector, and each variant of a method.
fn recipes() -> Vec<Options> {
    let mut recipes = Vec::new();
    for method in crate::extractive() {
        recipes.extend(
            SELECTORS
                .iter()
                .map(|selector| json!({ "method": method.name, "select": selector.name })),
        );
    }
    for variant in ["pagerank", "authority", "hub", "power", "weakness"] {
        for direction in ["undirected", "forward", "backward"] {
            let set = |weighted| json!({ "variant": variant, "direction": direction, "weighted": weighted });
            recipes.extend(
                [true, false].map(|weighted| json!({ "method": "textrank", "set": set(weighted) })),
            );
        }
    }
    #[cfg(feature = "syntax")]
    for method in ["auto", "outline", "minutes", "lead", "ilp", "discourse"] {
        recipes.push(json!({ "method": method, "compress": true }));
    }
    let others = [
        ("lexrank", json!({ "variant": "thresholded" })),
        ("lexrank", json!({ "variant": "degree", "redundancy": "whole" })),
        ("topic-signature", json!({ "variant": "mutual-information" })),
        ("topic-signature", json!({ "variant": "pointwise" })),
        ("pacsum", json!({ "beta": 0.4 })),
    ];
    recipes.extend(others.map(|(method, set)| json!({ "method": method, "set": set })));
    recipes.into_iter().map(options).collect()
}

fn budgets(pipeline: &Options, rng: &mut fastrand::Rng) -> Vec<Options> {
    let query = rng
        .choice([None, Some("dam crew"), Some("Why did the café fail?"), Some("zebra")])
        .flatten();
    let base = || Options {
        query: query.map(String::from),
        language: Some("en".into()),
        ..pipeline.clone()
    };
    vec![
        base(),
        Options { sentences: Some(rng.usize(1..6)), ..base() },
        Options { words: Some(rng.usize(1..40)), ..base() },
        Options { chars: Some(rng.usize(4..200)), ..base() },
        Options { ratio: Some(0.05 + 0.95 * rng.f64()), ..base() },
        #[cfg(feature = "tokens")]
        Options { tokens: Some(rng.usize(6..50)), ..base() },
    ]
}

fn is_list(options: &Options) -> bool {
    matches!(options.method.as_deref(), Some("keyphrases" | "opinions"))
}

fn is_within_budget(summary: &Summary, options: &Options, documents: &[Document]) -> bool {
    let text = summary.to_string();
    let input: usize = documents.iter().map(|document| words::count(document.text())).sum();
    match *options {
        Options { sentences: Some(most), .. } => text.lines().count() <= most,
        Options { words: Some(most), .. } => words::count(&text) <= most,
        Options { chars: Some(most), .. } => text.chars().count() <= most,
        Options { ratio: Some(share), .. } => {
            words::count(&text) as f64 <= (share * input as f64).max(1.0)
        }
        #[cfg(feature = "tokens")]
        Options { tokens: Some(most), .. } => {
            tiktoken_rs::o200k_base_singleton().encode_ordinary(&text).len() <= most
        }
        _ if is_list(options)
            || matches!(summary.method.as_str(), "outline" | "snippets" | "compress") =>
        {
            true
        }
        _ => summary.passages.len() == 1 || words::count(&text) * 2 < input,
    }
}

#[test]
fn summary_is_within_budget_and_equals_its_source_spans() {
    let mut rng = fastrand::Rng::with_seed(11);
    for pipeline in recipes().iter().flat_map(|pipeline| [pipeline; 4]) {
        let documents = random_documents(&mut rng);
        for options in budgets(pipeline, &mut rng) {
            let context = format!(
                "{options:?} on {:?}",
                documents.iter().map(Document::text).collect::<Vec<_>>()
            );
            let summary = Summarizer::new(&options).unwrap().summarize(&documents).expect(&context);
            assert!(
                !summary.passages.is_empty() && is_within_budget(&summary, &options, &documents),
                "{context}"
            );
            for passage in &summary.passages {
                let source = documents[passage.document].text();
                let kept = if passage.spans.is_empty() {
                    std::slice::from_ref(&passage.span)
                } else {
                    &passage.spans
                };
                let parts: Vec<_> =
                    kept.iter().map(|span| fold_whitespace(&source[*span])).collect();
                let text = if passage.kind == PassageKind::Truncated {
                    passage.text.trim_matches('…')
                } else {
                    &passage.text
                };
                // A compressed passage closes up its marks, and may get a capital.
                let solid = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
                let compressed = passage.kind == PassageKind::Compressed
                    && solid(text) == solid(&parts.concat());
                assert!(
                    (text == parts.join(" ") || compressed) && passage.score.is_finite(),
                    "{context}"
                );
                for found in &passage.matches {
                    assert_eq!(
                        passage.text[found.in_text].to_lowercase(),
                        source[found.in_source].to_lowercase(),
                        "{context}"
                    );
                }
            }
            // Phrases and opinions are listed by their weight.
            for document in (0..documents.len()).filter(|_| !is_list(&options)) {
                let own = summary.passages.iter().filter(|passage| passage.document == document);
                assert!(own.is_sorted_by(|a, b| a.span.end <= b.span.start), "{context}");
            }
        }
    }
}

/// Each thread has a cache of stems, so this also shows that no result depends on what it holds.
#[test]
fn output_is_the_same_bytes_at_any_thread_count() {
    let mut rng = fastrand::Rng::with_seed(12);
    let jobs: Vec<_> =
        recipes().into_iter().map(|pipeline| (pipeline, random_documents(&mut rng))).collect();
    let work = |(pipeline, documents): &(Options, Vec<Document>)| {
        let summary = Summarizer::new(&Options {
            explain: true,
            language: Some("en".into()),
            ..pipeline.clone()
        })
        .unwrap()
        .summarize(documents);
        serde_json::to_string(&render::json(&summary.unwrap(), documents)).unwrap()
    };
    let run = |threads| {
        let mut output = Vec::new();
        map_in_order(jobs.iter(), threads, work, |row| {
            std::io::Write::write_all(&mut output, row.as_bytes())
        })
        .unwrap();
        output
    };
    assert!(run(1) == run(2) && run(1) == run(5));
}
