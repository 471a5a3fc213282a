//! Pretrained models: their download and cache against a mock hub, and real summaries from t5-small.

use std::path::{Path, PathBuf};

use crate::harness::{Folder, Run, example, pipe};
use crate::mock::{Mock, answer};
use crate::mutator::fuzz;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const TINY: [&str; 5] = ["--model", "someone/tiny", "--set", "grounding=false", "text.txt"];
const TEXT: &str = "The marsh cost less than a wall. Birds came back to the marsh.";

fn tiny(file: &str) -> PathBuf {
    example("../crates/neural/tests/models/tiny-bart").parse::<PathBuf>().unwrap().join(file)
}

/// A hub with the tiny BART. `spoil` may change the whole answer to a GET of its weights.
fn hub(tag: &'static str, spoil: fn(&mut Vec<u8>)) -> Mock {
    Mock::new(move |request, _| {
        let path = request.head.split(' ').nth(1).unwrap();
        let file =
            path.strip_prefix("/someone/tiny/resolve/").and_then(|rest| rest.split_once('/'));
        let Some(Ok(bytes)) = file.map(|(_, file)| std::fs::read(tiny(file))) else {
            return answer(404, "", "");
        };
        let tag = if path.ends_with("safetensors") { tag } else { "small" };
        let mut whole =
            answer(200, &format!("x-repo-commit: {COMMIT}\r\netag: \"{tag}\"\r\n"), &bytes);
        if request.head.starts_with("head") {
            whole.truncate(whole.len() - bytes.len());
        } else if path.ends_with("safetensors") {
            spoil(&mut whole);
        }
        whole
    })
}

/// A folder with a text and a cache of its own.
fn home(hub: &Mock) -> Folder {
    let own =
        [("HF_HUB_CACHE", ""), ("HF_ASSETS_CACHE", ""), ("HF_HUB_OFFLINE", ""), ("HF_TOKEN", "")];
    let folder = Folder::new().with(&own).with(&[("HF_HOME", "hf"), ("HF_ENDPOINT", &hub.url)]);
    folder.write("text.txt", TEXT);
    folder
}

/// The names of the files below a folder that hold weights, whole or not.
fn weights(folder: &Path) -> Vec<PathBuf> {
    let below = |entry: std::fs::DirEntry| match entry.path() {
        path if path.is_dir() => weights(&path),
        path => Vec::from_iter(
            path.extension()
                .is_some_and(|end| end == "safetensors" || end == "incomplete")
                .then_some(path),
        ),
    };
    std::fs::read_dir(folder).into_iter().flatten().flatten().flat_map(below).collect()
}

#[test]
fn a_model_is_downloaded_once_into_the_standard_cache_and_then_works_offline() {
    let hub = hub("large", |_| {});
    let folder = home(&hub);
    let (first, asked) = (folder.run(&TINY).text(), hub.requests().len());
    let cached = folder.path("hf/hub/models--someone--tiny");
    assert_eq!(std::fs::read_to_string(cached.join("refs/main")).unwrap(), COMMIT);
    assert_eq!(weights(&cached), [cached.join("snapshots").join(COMMIT).join("model.safetensors")]);
    assert_eq!((folder.run(&TINY).text(), hub.requests().len()), (first.clone(), asked));
    assert!(
        hub.requests()
            .iter()
            .all(|request| request.body.is_empty() && !request.head.contains("marsh"))
    );

    assert_eq!(folder.with(&[("HF_HUB_OFFLINE", "1")]).run(&TINY).text(), first);
}

#[test]
fn prepared_weights_that_are_damaged_are_made_anew() {
    let folder = home(&hub("large", |_| {}));
    let first = folder.run(&TINY).text();
    let [prepared] = &weights(&folder.path("hf/assets"))[..] else { panic!() };
    let whole = std::fs::read(prepared).unwrap();
    let run = |bytes: &[u8]| std::fs::write(prepared, bytes).map(|()| folder.run(&TINY)).unwrap();
    fuzz(12, &[&whole], &[], |bytes, _| assert_eq!(run(bytes).text(), first));

    // With sums that are right, wrong weights cannot be told from others. They still cause no panic.
    let start = 8 + u64::from_le_bytes(*whole.first_chunk().unwrap()) as usize;
    let tensors: serde_json::Map<_, _> = serde_json::from_slice(&whole[8..start]).unwrap();
    fuzz(12, &[&whole[start..]], &[], |changed, _| {
        let mut data = changed.to_vec();
        data.resize(whole.len() - start, 0);
        for map in tensors.keys().filter_map(|name| name.strip_suffix("crc32")) {
            let place = |part: &str, end: usize| {
                tensors[&format!("{map}{part}")]["data_offsets"][end].as_u64().unwrap() as usize
            };
            let mut sum = flate2::Crc::new();
            sum.update(&data[place("int8", 0)..place("terms", 1)]);
            data[place("crc32", 0)..][..4].copy_from_slice(&sum.sum().to_le_bytes());
        }
        let run = run(&[&whole[..start], &data].concat());
        assert!((0..=1).contains(&run.status) && !run.stderr.contains("panicked"), "{run:?}");
        assert!(std::fs::read(prepared).unwrap().ends_with(&data));
    });
}

#[test]
fn a_language_is_refused_before_any_weights_are_downloaded() {
    let hub = hub("large", |_| {});
    let folder = home(&hub);
    folder.write("text.txt", "Мост снова открыт после долгого ремонта, и жители очень этому рады.");
    folder.run(&TINY).fails(1, &["does not know", "russian"]);
    folder
        .run(&["batch", "--model", "someone/tiny", "--language", "ru"])
        .fails(1, &["does not know"]);
    folder.run(&["--to", "de", "text.txt"]).fails(1, &["cannot translate russian"]);
    folder.run(&["--model", "someone/tiny", "missing.txt"]).fails(1, &["no such file"]);
    assert!(hub.requests().iter().all(|request| !request.head.contains("safetensors")));
}

#[test]
fn a_broken_download_leaves_no_weights_behind() {
    let wrong_digest = "0000000000000000000000000000000000000000000000000000000000000000";
    for hub in [hub("large", |whole| whole.truncate(whole.len() - 999)), hub(wrong_digest, |_| {})]
    {
        let folder = home(&hub);
        folder
            .run(&TINY)
            .fails(1, &["someone/tiny", "model.safetensors could not be downloaded", "try again"]);
        assert!(
            weights(&folder.path("hf")).is_empty()
                && !folder.path("hf/hub/models--someone--tiny/refs").exists()
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_leaves_no_half_written_file() {
    let hub = hub("large", |_| {});
    let folder = home(&hub);
    let fill = |workshop: &Path| {
        std::fs::create_dir_all(workshop).unwrap();
        std::os::unix::fs::symlink("/dev/full", workshop.join("gistmill.incomplete")).unwrap();
        folder.run(&TINY).fails(1, &["cannot be written", "No space left", "HF_HOME"]);
        assert_eq!(weights(workshop), [] as [PathBuf; 0]);
        folder.run(&TINY).text();
    };
    fill(&folder.path("hf/hub/models--someone--tiny"));
    let prepared = weights(&folder.path("hf/assets")).remove(0);
    std::fs::remove_file(&prepared).unwrap();
    fill(prepared.parent().unwrap());
}

#[test]
fn a_model_that_cannot_be_used_is_refused_with_the_remedy() {
    let hub = hub("large", |_| {});
    let folder = home(&hub);
    folder
        .run(&["--model", "someone/else", "text.txt"])
        .fails(1, &["someone/else", "no such model", "HF_TOKEN"]);
    folder
        .write("gpt/config.json", r#"{"model_type": "gpt2"}"#)
        .write("bart/config.json", r#"{"model_type": "bart"}"#);
    folder
        .run(&["--model", "gpt", "text.txt"])
        .fails(1, &["\"gpt2\"", "bart or t5", "--method llm"]);
    folder
        .run(&["--model", "bart", "text.txt"])
        .fails(1, &["no model.safetensors", "save_pretrained"]);
    let asked = hub.requests().len();
    folder.run(&["--model", "bart", "--method", "lead"]).fails(2, &["`abstractive`"]);
    folder.run(&["-m", "abstractive", "--precision", "int4"]).fails(2, &["int8"]);
    folder.run(&["-m", "abstractive", "--words", "0"]).fails(2, &["budget"]);
    folder.run(&["--verify"]).fails(2, &["--verify"]);
    folder
        .run(&["--to", "japanese", "text.txt"])
        .fails(1, &["cannot translate english to japanese", "--endpoint"]);
    folder
        .with(&[("HF_HUB_OFFLINE", "1")])
        .run(&TINY)
        .fails(1, &["not in the cache", "HF_HUB_OFFLINE"]);
    assert_eq!(hub.requests().len(), asked);
}

fn t5(args: &[&str], text: &str) -> Run {
    pipe(&[&["--model", "google-t5/t5-small"], args].concat(), text)
}

fn article() -> String {
    std::fs::read_to_string(example("article.txt")).unwrap()
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn a_question_finds_its_answer_after_3000_words_of_filler() {
    let things = ["harbour", "orchard", "library", "railway", "kitchen", "glacier", "theatre"];
    let filler = |i: usize| {
        format!("The {} near the {} was quiet on day {i}. ", things[i % 7], things[i / 7 % 7])
    };
    let text = (0..300).map(filler).collect::<String>() + "The vote failed.";
    let run = t5(&["--query", "What happened to the vote?"], &text);
    assert!(run.stderr.contains("of the 301 sentences"), "{run:?}");
    assert!(run.text().to_lowercase().contains("vote failed"));
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn a_cap_of_20_tokens_gives_whole_sentences_or_says_that_it_cut() {
    for cap in [["--tokens", "20"], ["--set", "max_length=20"]] {
        let run = t5(&cap, &article());
        assert!(run.stdout.trim_end().ends_with('.') || run.stderr.contains("cut"), "{run:?}");
        assert!(run.text().split_whitespace().count() <= 20);
    }
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn unseen_names_are_copied_without_a_placeholder_or_a_loop() {
    let text = "Zorvath beat Quillmere 3-1. The win takes Zorvath to the top of the league. Fans sang in the \
                rain long after the match. Quillmere have now lost four games in a row. Their coach blamed \
                the wet pitch and a run of injuries. The two clubs meet again in the cup next month.";
    let run = t5(&["--set", "grounding=false"], text);
    let summary = run.text().to_lowercase();
    assert!(
        summary.contains("zorvath")
            && !summary.contains('<')
            && !summary.contains(" .")
            && summary.matches("zorvath").count() < 4,
        "{summary}"
    );
}

#[test]
#[ignore = "needs t5-small from Hugging Face"]
fn t5_translates_the_pairs_that_it_knows_and_refuses_other_languages() {
    let run = t5(&["--to", "de"], "The house is small.");
    assert_eq!(run.text().to_lowercase().trim(), "das haus ist klein.");
    let russian =
        "Мост снова открыт после долгого ремонта, и жители города очень рады этому событию.";
    t5(&[], russian).fails(1, &["does not know", "russian"]);
}

#[test]
#[ignore = "needs nli-MiniLM2-L6-H768 from Hugging Face"]
fn a_verifier_catches_what_the_words_cannot_show() {
    let reply = r#"{"choices": [{"message": {"content": "Insurers have since raised premiums for homes and shops. The marsh cost £1.8 million."}}]}"#;
    let mock = Mock::new(move |_, _| answer(200, "", reply));
    let verifier = ["--endpoint", &mock.url, "--verifier", "cross-encoder/nli-MiniLM2-L6-H768"];
    assert!(Folder::new().pipe(&verifier[..2], article()).text().contains("raised"));
    let run = pipe(&verifier, article());
    assert!(run.stderr.contains("does not follow"), "{run:?}");
    assert_eq!(
        run.text(),
        "Insurers have since cut premiums for 140 homes and shops near the harbour.\nThe marsh cost £1.8 million.\n"
    );
}

#[test]
#[ignore = "needs the default embedding model from Hugging Face"]
fn embeddings_answer_a_question_that_shares_no_word_with_the_text() {
    let text = "The museum opened a new wing in May. A physician treated the injured cyclist. Wheat prices fell sharply this autumn.";
    let run = pipe(&["--embeddings", "-n", "1", "-q", "doctor, hospital"], text);
    assert_eq!(run.text(), "A physician treated the injured cyclist.\n");
}
