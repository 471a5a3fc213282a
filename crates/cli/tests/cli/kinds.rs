//! Questions, updates, minutes and outlines, as the command line shows them.

use serde_json::json;

use crate::harness::{Folder, pipe};

const CALL: &str = "Zoë: Um, the café launch is late because the <oven> failed.\nRaj: We have agreed to open the café in June.\n\
    Zoë: I'll order the new oven by Friday.\nRaj: Okay.\n";

#[test]
fn action_lists_are_in_every_format_but_bare_text() {
    let run = |format| pipe(&["-n", "1", "-q", "launch", "-f", format], CALL).text();
    assert_eq!(run("text"), "Zoë: The café launch is late because the <oven> failed.\n");
    let general = |format| pipe(&["-n", "1", "-f", format], CALL).text();
    let lists = "## Decisions\n\n- Raj: We have agreed to open the café in June. *(standard input, line 2)*\n\n\
        ## Action items\n\n- Zoë: I'll order the new oven by Friday. **(owner: Zoë; due: Friday)** *(standard input, line 3)*\n";
    assert!(general("markdown").ends_with(lists), "{}", general("markdown"));
    assert!(
        general("html").contains(">Action items</h2>")
            && run("html").contains("<b>launch</b> is late because the &lt;oven&gt;")
    );
    let action = &pipe(&["-f", "json"], CALL).json()["actions"][0];
    assert_eq!((&action["owner"], &action["due"]), (&json!("Zoë"), &json!("Friday")));
}

#[test]
fn matches_count_code_points_in_the_source_and_in_the_passage() {
    let passage = &pipe(&["-n", "1", "-q", "launch", "-f", "json"], CALL).json()["passages"][0];
    assert_eq!(passage["matches"], json!([{ "start": 18, "end": 24 }]));
    assert_eq!(passage["highlights"], json!([{ "start": 9, "end": 15 }]));
}

#[test]
fn outline_is_listed_under_its_headings() {
    let folder = Folder::new();
    folder.write("plan.md", "# Plan\n\n## Costs\n\nThe bridge costs nine million.\n\n### Steel\n\nSteel is dear this year.\n");
    let expected = "# Plan\n\n## Costs\n\n- The bridge costs nine million. *(plan.md, line 5)*\n\n\
        ### Steel\n\n- Steel is dear this year. *(plan.md, line 9)*\n";
    assert_eq!(folder.run(&["plan.md", "-m", "outline", "-f", "markdown"]).text(), expected);
}

#[test]
fn what_is_known_comes_from_files_or_from_a_row() {
    let (old, text) = (
        "The dam failed on Monday night.",
        "The dam failed on Monday night. Crews reached the town by boat.",
    );
    let folder = Folder::new();
    folder.write("read/old.txt", old).write("read/empty.txt", "");
    assert_eq!(folder.pipe(&["--known", "read"], text).text(), "Crews reached the town by boat.\n");
    let rows = format!(
        "{}\n{}\n",
        json!({ "text": text, "background": [old] }),
        json!({ "text": text, "query": "boats" })
    );
    let summaries = pipe(&["batch", "-n", "1"], rows).rows();
    assert!(
        summaries.len() == 2
            && summaries.iter().all(|row| row["summary"] == "Crews reached the town by boat.")
    );
}

#[test]
fn unmet_query_warns_and_succeeds() {
    let run = pipe(&["--query", "volcano"], "The dam failed on Monday night.");
    assert!(
        run.status == 0
            && run.stdout.starts_with("The dam")
            && run.stderr.contains("warning: nothing in the text")
    );
}
