//! `batch` on JSON Lines.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::harness::{Folder, pipe};

fn rows(count: usize) -> String {
    let row = |id: usize| {
        let filler = "Crews watched the river. ".repeat(id % 40);
        format!(
            "{}\n",
            json!({ "id": id, "text": format!("Dam {id} held the river back all night. {filler}") })
        )
    };
    (0..count).map(row).collect()
}

#[test]
fn output_is_in_order_and_the_same_at_any_thread_count() {
    let run = |threads| pipe(&["batch", "-", "--threads", threads], rows(600));
    let one = run("1");
    assert!(one.rows().iter().map(|row| row["id"].as_u64().unwrap()).eq(0..600));
    assert_eq!(one.stdout, run("2").text());
    assert_eq!(one.stdout, run("7").text());
}

#[test]
fn bad_row_gets_an_error_row_and_the_run_goes_on() {
    let input =
        b"{\"id\": \"a\", \"text\": \"The dam held.\"}\n{broken\n\n{\"id\": 7, \"body\": \"x\"}\n\
                  {\"text\": \"\"}\n{\"text\": \"\xff\"}\n{\"text\": \"Crews went home.\"}";
    let run = pipe(&["batch", "-"], input);
    run.fails(1, &["4 of 6 rows failed", "line 2"]);
    let rows = run.rows();
    assert_eq!(rows[0], json!({ "id": "a", "summary": "The dam held." }));
    assert_eq!(rows[2]["id"], 7);
    assert!(rows[1..5].iter().all(|row| row["error"].is_string() && row.get("summary").is_none()));
    assert_eq!(rows[5]["summary"], "Crews went home.");
}

#[test]
fn callers_sentences_are_not_split_again() {
    for row in [
        json!({ "sentences": ["Stop. Wait.", "Go."] }),
        json!({ "documents": [["Stop. Wait.", "Go."]] }),
    ] {
        assert_eq!(
            pipe(&["batch", "-", "-n", "5"], row.to_string()).json()["summary"],
            "Stop. Wait.\nGo."
        );
    }
}

#[test]
fn gzip_gives_the_same_rows_and_a_truncated_one_says_so() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(rows(50).as_bytes()).unwrap();
    let (zipped, folder) = (encoder.finish().unwrap(), Folder::new());
    folder.write("rows.jsonl.gz", &zipped).write("cut.jsonl.gz", &zipped[..zipped.len() / 2]);
    assert_eq!(
        folder.run(&["batch", "rows.jsonl.gz"]).text(),
        pipe(&["batch", "-"], rows(50)).text()
    );
    folder.run(&["batch", "cut.jsonl.gz"]).fails(1, &["cut.jsonl.gz"]);
}

#[test]
fn row_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    let mut child = folder.command(&["batch", "-"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for text in ["The dam held.", "Crews went home."] {
        writeln!(input, "{}", json!({ "text": text })).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert!(line.contains(text));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn closed_pipe_is_no_failure() {
    let folder = Folder::new();
    let mut child =
        folder.write("rows.jsonl", rows(4000)).command(&["batch", "rows.jsonl"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
