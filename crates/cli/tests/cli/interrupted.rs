//! Runs that are killed, or that find the disk full. Nothing is lost, and nothing is half written.

use std::collections::BTreeMap;
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::process::Command;

use serde_json::json;

use crate::harness::{Folder, Run};

const TRAININGS: [&str; 7] = [
    "ranker --data texts.jsonl",
    "svm-ensemble --data texts.jsonl",
    "svm --data texts.jsonl",
    "svr --data texts.jsonl",
    "crf --data texts.jsonl",
    "compressor --data pairs.jsonl",
    "parser --data trees.conllu",
];

fn folder() -> Folder {
    let pair = json!({ "text": "The mayor, a teacher, closed the pool.", "references": ["The mayor closed the pool."] });
    let folder = Folder::new();
    folder
        .write("texts.jsonl", crate::train::rows(30))
        .write("pairs.jsonl", format!("{pair}\n").repeat(20))
        .write("trees.conllu", crate::syntax::treebank())
        .write("out", "An earlier file.");
    folder
}

fn words(call: &str) -> Vec<&str> {
    call.split(' ').collect()
}

/// The files in a folder, hidden ones too, with their contents.
fn files(folder: &std::path::Path) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.is_file())
        .map(|path| (path.clone(), std::fs::read(path).unwrap()))
        .collect()
}

/// A run for which the disk is full once a file has this many blocks of 512 bytes.
fn cramped(folder: &Folder, blocks: usize, call: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {call}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_gistmill")]).current_dir(folder.path(""));
    shell.output().unwrap().into()
}

/// Kills a run that has read this much from a pipe, and waits for more.
fn kill_after(folder: &Folder, call: &str, input: &[u8]) {
    let mut child = folder.command(&words(call)).spawn().unwrap();
    // A pipe holds 64 KiB, so the run has begun to read by the time that these are written.
    child.stdin.as_mut().unwrap().write_all(&[input, &[b'\n'; 1 << 18]].concat()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_training_that_is_killed_or_cannot_write_leaves_the_folder_as_it_was() {
    let folder = folder();
    let before = files(&folder.path(""));
    for training in TRAININGS {
        cramped(&folder, 0, &format!("train {training} --out out"))
            .fails(1, &["out: it cannot be written"]);
        let (call, data) = training.rsplit_once(' ').unwrap();
        kill_after(&folder, &format!("train {call} - --out out"), &before[&folder.path(data)]);
        assert!(files(&folder.path("")) == before, "{training}");
    }
}

#[test]
fn a_full_disk_keeps_the_last_checkpoint_of_each_neural_kind() {
    let folder = folder();
    for kind in ["abs", "seq2seq", "pointer-generator"] {
        let call = |steps| {
            format!(
                "train {kind} --data pairs.jsonl --held-out 0 --out {kind} --embedding 8 --hidden 8 --steps {steps}"
            )
        };
        folder.run(&words(&call(2))).text();
        let before = files(&folder.path(kind));
        folder.write(&format!("{kind}/.tmpAbCdEf.incomplete"), "What a killed run was writing.");
        cramped(&folder, 2, &call(4)).fails(1, &["cannot be written"]);
        assert!(files(&folder.path(kind)) == before, "{kind}");
    }
}

#[test]
fn a_batch_that_is_killed_or_cannot_write_keeps_whole_rows_and_goes_on() {
    let (folder, rows) = (Folder::new(), crate::train::rows(1500));
    folder.write("in.jsonl", &rows);
    for end in ["jsonl", "csv"] {
        let read =
            |name: &str| std::fs::read_to_string(folder.path(&format!("{name}.{end}"))).unwrap();
        folder.run(&words(&format!("batch in.jsonl -o whole.{end}"))).text();
        cramped(&folder, 150, &format!("batch in.jsonl -o full.{end}"))
            .fails(1, &["full.", "--resume"]);
        kill_after(
            &folder,
            &format!("batch -o killed.{end}"),
            &rows.as_bytes()[..=rows[..rows.len() / 2].rfind('\n').unwrap()],
        );
        for name in ["full", "killed"] {
            assert!(
                read(name).ends_with('\n') && read("whole").starts_with(&read(name)),
                "{name}.{end}"
            );
            folder.run(&words(&format!("batch in.jsonl -o {name}.{end} --resume"))).text();
            assert!(read(name) == read("whole"), "{name}.{end}");
        }
    }
}

#[test]
fn a_full_disk_spoils_no_earlier_chart_or_export_and_fails_any_other_output() {
    let folder = folder();
    let before = files(&folder.path(""));
    for call in
        ["eval texts.jsonl --chart out", "train crf --data texts.jsonl --out new --export out"]
    {
        cramped(&folder, 1, call).fails(1, &["out: it cannot be written"]);
    }
    folder.run(&words("eval texts.jsonl --chart texts.jsonl")).fails(2, &["overwrite the input"]);
    assert!(files(&folder.path("")) == before);
    for call in [
        "out",
        "out -f json",
        "out -f html",
        "out --each",
        "read out",
        "parse out",
        "batch texts.jsonl",
        "eval texts.jsonl",
        "methods",
    ] {
        cramped(&folder, 0, &format!("{call} > /dev/full")).fails(1, &["No space left"]);
    }
}

#[test]
fn a_file_is_replaced_behind_its_link_with_its_mode_and_a_pipe_is_not_replaced() {
    let folder = folder();
    std::fs::set_permissions(folder.path("out"), PermissionsExt::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("out", folder.path("link")).unwrap();
    folder.run(&words("eval texts.jsonl --chart link")).text();
    assert_eq!(folder.path("out").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let chart = std::fs::read_to_string(folder.path("out")).unwrap();
    assert!(chart.contains("<svg") && folder.path("link").is_symlink());

    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    folder.run(&words("eval texts.jsonl --chart pipe")).text();
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), chart);
}
