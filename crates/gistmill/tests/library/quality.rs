//! The quality floor: in each of a few genres, the default summary has the sentence that matters most.

use gistmill::read::Reader;
use gistmill::{Options, Summarizer};

/// A document in `tests/documents`, and words of its decisive sentence, which is never its first.
const DECISIVE: &[(&str, &str)] = &[
    ("incident.md", "because an expired TLS certificate"),
    ("mail.eml", "pack your desk into a labelled crate by 5 pm on Friday"),
    ("meeting.txt", "decided to replace the whole roof"),
    ("paper.txt", "cuts the irrigation that dry orchards need by 31 percent"),
    ("results.txt", "rose 18 percent to $412 million"),
];

#[test]
fn default_summary_has_the_decisive_sentence() {
    let summarizer = Summarizer::new(&Options::default()).unwrap();
    for (name, decisive) in DECISIVE {
        let path = format!("{}/tests/documents/{name}", env!("CARGO_MANIFEST_DIR"));
        let documents = Reader::default().read_path(path).unwrap();
        let summary = summarizer.summarize(&documents).unwrap();
        assert!(summary.to_string().contains(decisive), "{name}:\n{summary}");
        assert!(summary.passages.len() <= 3, "{name}:\n{summary}");
    }
}
