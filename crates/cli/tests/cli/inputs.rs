//! Folders, `--each`, parts of documents and the HTML page.

use crate::harness::{Folder, pipe};

fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("in/b.html", "<p>Foxes dig by day.")
        .write("in/a/owls.md", "# Owls\n\nOwls hunt by night.")
        .write("in/.hidden.txt", "Nobody reads this.")
        .write("in/logo.png", b"\x89PNG");
    folder
}

#[test]
fn folder_is_walked_in_order_and_what_is_passed_over_is_said() {
    let run = folder().run(&["read", "in"]);
    assert!(run.stderr.contains("logo.png"));
    assert_eq!(run.text(), "Owls hunt by night.\nFoxes dig by day.\n");
}

#[test]
fn each_file_gets_a_summary_under_its_name_and_a_bad_one_does_not_stop_the_rest() {
    let folder = folder();
    let run = folder.write("in/a/cut.pdf", "%PDF-1.4\n1 0 obj").run(&["--each", "in"]);
    run.fails(1, &["cut.pdf: it is truncated"]);
    let expected =
        "==> in/a/owls.md <==\nOwls hunt by night.\n\n==> in/b.html <==\nFoxes dig by day.\n";
    assert_eq!(run.stdout.replace('\\', "/"), expected);
    let json = folder.run(&["--each", "in/b.html", "-f", "json"]).json();
    assert_eq!(
        (&json[0]["name"], &json[0]["summary"]),
        (&"in/b.html".into(), &"Foxes dig by day.".into())
    );
}

#[test]
fn batch_summarizes_each_file_of_a_folder() {
    let rows = folder().run(&["batch", "in"]).rows();
    assert_eq!(rows[0], serde_json::json!({ "id": "a/owls.md", "summary": "Owls hunt by night." }));
    assert_eq!(rows.len(), 2);
}

#[test]
fn standard_input_is_text_unless_its_signature_or_the_caller_says_otherwise() {
    let page = crate::files::pdf(&["BT /F 10 Tf 60 700 Td (Foxes dig.) Tj ET"], "", "");
    for input in [page, b"<html><p>Foxes dig.".to_vec()] {
        assert_eq!(pipe(&[], input).text(), "Foxes dig.\n");
    }
    assert_eq!(pipe(&[], "<p>Foxes dig.").text(), "<p>Foxes dig.\n");
    assert_eq!(pipe(&["--input-format", "html"], "<p>Foxes dig.").text(), "Foxes dig.\n");
    assert_eq!(pipe(&["--input-format", "text"], "<html>Foxes dig.").text(), "<html>Foxes dig.\n");
}

#[test]
fn section_is_picked_and_the_title_is_not_cited_as_one() {
    let folder = Folder::new();
    folder.write("a.md", "# Plan\n\nWe move in May.\n\n## Risks\n\nIt may rain.");
    assert_eq!(folder.run(&["a.md", "--section", "risks"]).text(), "It may rain.\n");
    let expected =
        "# Plan\n\n- We move in May. *(a.md, line 3)*\n- It may rain. *(a.md, line 7, “Risks”)*\n";
    assert_eq!(folder.run(&["a.md", "-n", "2", "-f", "md"]).text(), expected);
}

#[test]
fn text_that_was_all_set_aside_is_summarized_anyway() {
    assert_eq!(pipe(&[], "Figure 1: The dam at dawn").text(), "Figure 1: The dam at dawn\n");
}

#[test]
fn page_links_summary_and_source_and_keeps_markup_as_text() {
    let page = pipe(
        &["-f", "html", "-n", "1", "-m", "lead"],
        "Owls <script>hunt</script> & \"fly\". Foxes dig.",
    )
    .text();
    let marked =
        "<mark>Owls &lt;script&gt;hunt&lt;/script&gt; &amp; &quot;fly&quot;.</mark></a> Foxes dig.";
    for part in [marked, "<li id=\"s1\"><a href=\"#p1\">", "<a id=\"p1\" href=\"#s1\""] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("src="));
}

#[test]
fn table_is_not_summarized_as_prose() {
    let folder = Folder::new();
    folder
        .write("a.csv", "id,text\n1,The dam held.\n")
        .run(&["a.csv"])
        .fails(1, &["a.csv", "gistmill batch"]);
    assert!(folder.run(&["a.csv", "--input-format", "text"]).text().contains("The dam held."));
}

#[test]
fn scan_without_tesseract_says_how_to_get_it_and_which_pages_were_lost() {
    let scan = "600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI";
    let pages = [scan, "BT /F 10 Tf 60 700 Td (The dam held.) Tj ET", scan, scan, ""];
    let folder = Folder::new().with(&[("PATH", "/nowhere")]);
    folder.write("whole.pdf", crate::files::pdf(&[scan], "", ""));
    folder.write("part.pdf", crate::files::pdf(&pages, "", ""));
    folder.run(&["whole.pdf"]).fails(1, &["whole.pdf", "apt install tesseract-ocr"]);
    let run = folder.run(&["part.pdf"]);
    assert_eq!(run.stdout, "The dam held.\n");
    assert!(run.stderr.contains("pages 1, 3-4 were not read, since a scan needs OCR; install"));
}

#[test]
fn folder_of_tables_alone_is_one_table() {
    let folder = Folder::new();
    folder.write("out/part-1.csv", "id,text\nb,It fell.\n").write("out/_SUCCESS", "");
    folder.write("out/part-0.csv", "id,text\na,It held.\n");
    let rows = folder.run(&["batch", "out"]).rows();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["summary"])), ["It held.", "It fell."]);
}
