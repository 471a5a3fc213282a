//! Training rankers, and using them.

use serde_json::json;

use crate::harness::Folder;

const LEARNERS: [&str; 5] = ["ranker", "svm-ensemble", "svm", "svr", "crf"];

/// A text of made-up words, and its summary: the one sentence with figures, wherever that stands.
fn example(seed: u64) -> (String, String) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let place = rng.usize(1..8);
    let sentence = |at| {
        let mut word = || (0..6).map(|_| rng.lowercase()).collect::<String>();
        let amount = if at == place {
            format!("{seed} or 9{seed}")
        } else {
            format!("{} or {}", word(), word())
        };
        format!("The {} of {} took {amount} from {}.", word(), word(), word())
    };
    let sentences: Vec<_> = (0..8).map(sentence).collect();
    (sentences.join(" "), sentences[place].clone())
}

pub fn rows(count: u64) -> String {
    let row = |(text, summary)| json!({ "text": text, "references": [summary], "language": "en" });
    (0..count).map(|seed| format!("{}\n", row(example(seed)))).collect()
}

#[test]
fn each_learner_finds_what_its_examples_value_and_says_why() {
    let (folder, (text, expected)) = (Folder::new(), example(777));
    folder.write("rows.jsonl", rows(40)).write("new.txt", text);
    for learner in LEARNERS {
        let report =
            folder.run(&["train", learner, "--data", "rows.jsonl", "--out", "model"]).text();
        let scores = report.lines().rfind(|line| line.starts_with(learner)).unwrap();
        assert!(
            scores.contains("100.00") && report.contains("\nlead ") && report.contains("\nauto "),
            "{report}"
        );
        let summary = folder
            .run(&["new.txt", "--model", "model", "-n", "1", "-l", "en", "--explain", "-f", "json"])
            .json();
        assert_eq!((&summary["summary"], &summary["method"]), (&json!(expected), &json!(learner)));
        let factors = summary["passages"][0]["explanation"]["factors"].as_array().unwrap();
        assert!(
            factors[..2]
                .iter()
                .any(|factor| factor["name"] == "numbers" || factor["name"] == "words"),
            "{factors:?}"
        );
    }
}

#[test]
fn same_seed_gives_the_same_file_on_any_threads() {
    let folder = Folder::new();
    folder.write("rows.jsonl", rows(20));
    let train = |seed, threads| {
        folder
            .run(&[
                "train",
                "ranker",
                "--data",
                "rows.jsonl",
                "--out",
                "model",
                "--seed",
                seed,
                "-j",
                threads,
            ])
            .text();
        std::fs::read(folder.path("model")).unwrap()
    };
    assert!(train("1", "1") == train("1", "3") && train("1", "1") != train("2", "1"));
}

#[test]
fn bad_examples_are_named_before_training_and_spoil_no_file() {
    let folder = Folder::new();
    folder
        .write("few.jsonl", rows(3))
        .write("model", "kept")
        .write("some.jsonl", rows(12) + "{\"text\": \"Owls hunt.\"}\n");
    let train = |data, out| folder.run(&["train", "crf", "--data", data, "--out", out]);
    train("few.jsonl", "model").fails(1, &["3 rows are too few"]);
    train("some.jsonl", "new").fails(1, &["some.jsonl: 1 of 13 rows", "line 13", "references"]);
    train("some.jsonl", "absent/model").fails(1, &["absent/model", "cannot be written"]);
    train("some.jsonl", "./some.jsonl").fails(2, &["overwrite the input"]);
    assert_eq!(std::fs::read(folder.path("model")).unwrap(), b"kept");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn damaged_newer_and_foreign_files_are_told_apart() {
    let folder = Folder::new();
    folder
        .write("rows.jsonl", rows(12))
        .run(&["train", "crf", "--data", "rows.jsonl", "--out", "model"])
        .text();
    let model = std::fs::read(folder.path("model")).unwrap();
    let changed = |at: usize| [&model[..at], &[model[at] + 1], &model[at + 1..]].concat();
    let files = [
        (changed(30), "damaged"),
        (model[..60].into(), "damaged"),
        (changed(16), "newer"),
        (changed(0), "not a gistmill"),
    ];
    for (bytes, cause) in files {
        folder
            .write("other", bytes)
            .pipe(&["--model", "other"], "Owls hunt.")
            .fails(1, &["other", cause]);
    }
    folder.pipe(&["--model", "model", "--method", "lead"], "Owls hunt.").fails(2, &["`crf`"]);
    folder.pipe(&["--method", "svr"], "Owls hunt.").fails(2, &["needs a model"]);
}

#[test]
fn model_records_that_it_needs_wordnet() {
    let folder = Folder::new();
    for name in ["verb", "adj", "adv", "noun"] {
        folder
            .write(&format!("wordnet/data.{name}"), "00000001 00 n 01 rare 0 000 | seldom seen\n");
        folder.write(&format!("wordnet/{name}.exc"), "geese goose\n");
    }
    let nouns = "00000001 05 n 01 bird 0 000 | an animal with feathers\n\
                 00000002 05 n 01 owl 0 001 @ 00000001 n 0000 | a bird of the night\n";
    let row = |seed| {
        let (text, summary) = example(seed);
        let wanted = summary.replace("The", "The owl");
        let text = text.replace(&summary, &wanted) + " Nobody saw the farm.";
        format!(
            "{}\n",
            json!({ "text": text, "references": [wanted], "query": "farm birds", "language": "en" })
        )
    };
    folder
        .write("wordnet/data.noun", nouns)
        .write("rows.jsonl", (0..20).map(row).collect::<String>());
    let train = [
        "train",
        "crf",
        "--data",
        "rows.jsonl",
        "--out",
        "model",
        "--features",
        "wordnet,position",
    ];
    let summarize = ["--model", "model", "-q", "farm birds", "-n", "1"];
    let text = "The farm lies beyond the hill. The fox slept all day. An owl sat on the barn.";
    folder.run(&[&train[..], &["--wordnet", "wordnet"]].concat()).text();
    folder.pipe(&summarize, text).fails(2, &["needs WordNet"]);
    assert_eq!(
        folder.pipe(&[&summarize[..], &["--wordnet", "wordnet"]].concat(), text).text(),
        "An owl sat on the barn.\n"
    );
    folder.run(&train).text();
    folder.pipe(&summarize, text).text();
}

/// These files were trained on rows like those above. Users have files like them, so they must never be
/// written again: a new format adds files of its own.
#[test]
fn models_of_format_1_still_load_and_rank() {
    let (text, expected) = example(777);
    for learner in LEARNERS {
        let model = format!("{}/tests/models/{learner}.1.model", env!("CARGO_MANIFEST_DIR"));
        let summary = Folder::new()
            .pipe(&["--model", &model, "-n", "1", "-l", "en", "-f", "json"], &text)
            .json();
        assert_eq!((&summary["summary"], &summary["method"]), (&json!(expected), &json!(learner)));
    }
}

#[test]
fn query_features_tell_what_a_sentence_shares_with_its_question() {
    let text = "The mayor closed the old harbour. The harbour closed to the mayor of Oxley. Nobody came to see it.";
    let row = json!({ "text": text, "references": ["The mayor closed it."], "query": "Who closed the old harbour in Oxley?" });
    let folder = Folder::new();
    folder.write("rows.jsonl", format!("{row}\n").repeat(10));
    let features = "query-unigrams,query-bigrams,query-names,query-basic-elements";
    folder
        .run(&[
            "train",
            "crf",
            "--data",
            "rows.jsonl",
            "-o",
            "model",
            "--features",
            features,
            "--export",
            "table.tsv",
        ])
        .text();
    let table = std::fs::read_to_string(folder.path("table.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().take(4).map(|line| line.split('\t').collect()).collect();
    let column = |name| {
        rows[0].iter().position(|head| *head == name).map(|at| [1, 2, 3].map(|row| rows[row][at]))
    };
    assert_eq!(column("query-unigrams"), Some(["1", "1", "0"]));
    assert_eq!(column("query-bigrams"), Some(["1", "0", "0"]));
    assert_eq!(column("query-names"), Some(["0", "1", "0"]));
    assert_eq!(
        column("query-basic-elements").map(|[first, _, last]| [first, last]),
        Some(["1", "0"])
    );
}
