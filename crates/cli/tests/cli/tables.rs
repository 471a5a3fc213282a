//! `batch` on tables, and its output file.

use serde_json::json;

use crate::harness::{Folder, pipe};

fn table(rows: usize) -> String {
    let row = |id| format!("{id},\"Dam {id} held, just. Crews left site {id}.\"\n");
    "id,text\n".to_owned() + &(0..rows).map(row).collect::<String>()
}

#[test]
fn other_columns_are_kept_and_never_replaced() {
    let input = "url;Body;summary;year\n\nx;The dam held.;Ours.;2020\n";
    let row = pipe(&["batch", "--column", "text=body", "--keep"], input).json();
    assert_eq!(
        row,
        json!({ "id": 1, "url": "x", "input_summary": "Ours.", "year": "2020", "summary": "The dam held." })
    );
    pipe(&["batch"], input).fails(1, &["--column text=NAME", "url, Body"]);
    pipe(&["batch"], "[{\"text\": \"It held.\"}]").fails(1, &["one JSON array"]);
}

#[test]
fn cells_for_a_spreadsheet_stay_text() {
    let folder = Folder::new();
    folder
        .write("in.csv", "text,note,n\n\"=Rain, \"\"hail\"\".\",@all,-3\n")
        .run(&["batch", "in.csv", "--keep", "-o", "out.csv"])
        .text();
    let expected = "id,note,n,summary,warnings,error\n1,'@all,-3,\"'=Rain, \"\"hail\"\".\",,\n";
    assert_eq!(std::fs::read_to_string(folder.path("out.csv")).unwrap(), expected);
}

#[test]
fn run_resumes_from_wherever_it_was_cut() {
    let folder = Folder::new();
    folder.write("in.csv", table(40));
    for name in ["out.jsonl", "out.csv"] {
        let args = ["batch", "in.csv", "-n", "2", "--output", name, "--resume"];
        folder.run(&args).text();
        let whole = std::fs::read(folder.path(name)).unwrap();
        for cut in (0..whole.len()).step_by(97).chain([3, whole.len() - 1, whole.len()]) {
            folder.write(name, &whole[..cut]).run(&args).text();
            assert!(std::fs::read(folder.path(name)).unwrap() == whole, "{name} cut at {cut}");
        }
    }
}

#[test]
fn resuming_sees_an_edit_to_any_row() {
    let (folder, args) = (Folder::new(), ["batch", "in.csv", "--output", "out.jsonl", "--resume"]);
    folder.write("in.csv", table(40)).run(&args).text();
    let output = std::fs::File::options().write(true).open(folder.path("out.jsonl")).unwrap();
    output.set_modified(std::time::UNIX_EPOCH).unwrap();
    folder
        .write("in.csv", table(40).replace(" 20", " twenty"))
        .run(&args)
        .fails(2, &["--overwrite"]);
    folder.write("in.csv", table(50)).run(&args).text();
}

#[test]
fn no_file_is_replaced_unasked_and_the_input_never() {
    let folder = Folder::new();
    folder.write("in.csv", table(5)).write("other.csv", table(3)).write("notes.jsonl", "Mine.");
    let run = |args: &str| folder.run(&args.split(' ').collect::<Vec<_>>());
    run("batch in.csv -n 1 -o out.jsonl").text();
    let before = std::fs::read(folder.path("out.jsonl")).unwrap();
    run("batch in.csv -n 1 -o out.jsonl").fails(2, &["--resume", "--overwrite"]);
    run("batch in.csv -n 2 -o out.jsonl --resume").fails(2, &["not the output of this input"]);
    run("batch other.csv -n 1 -o out.jsonl --resume").fails(2, &["not the output of this input"]);
    run("batch in.csv -o notes.jsonl --resume").fails(2, &["not the output of this input"]);
    assert_eq!(std::fs::read(folder.path("out.jsonl")).unwrap(), before);

    std::fs::hard_link(folder.path("in.csv"), folder.path("link.csv")).unwrap();
    run("batch in.csv -o link.csv --overwrite").fails(2, &["overwrite the input"]);
    assert_eq!(std::fs::read_to_string(folder.path("in.csv")).unwrap(), table(5));
    run("batch other.csv -o out.jsonl --overwrite").text();
    assert_eq!(std::fs::read_to_string(folder.path("out.jsonl")).unwrap().lines().count(), 3);
}

#[test]
fn resumed_run_still_fails_for_an_earlier_bad_row() {
    let folder = Folder::new();
    folder.write("in.csv", "id,text\na,\nb,The dam held.\n");
    for name in ["out.csv", "out.csv", "out.jsonl", "out.jsonl"] {
        folder.run(&["batch", "in.csv", "-o", name, "--resume"]).fails(1, &["1 of 2 rows failed"]);
    }
}
