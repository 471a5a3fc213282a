//! One summary from the command line.

use crate::harness::{Folder, example, pipe};

const DAM: &str = "The dam held through the night despite record rain. Crews had piled sandbags on the dam.\n\
                   They went home at dawn. The river is expected to fall by Tuesday.";

#[test]
fn piped_output_is_one_bare_sentence_a_line() {
    let text = Folder::new().run(&[&example("article.txt"), "--method", "lead", "-n", "2"]).text();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines.len(), 2);
    assert!(lines[0].starts_with("The town of Wexmouth") && lines[0].ends_with("on Tuesday."));
}

#[test]
fn standard_input_and_a_file_give_the_same_summary() {
    let folder = Folder::new();
    folder.write("dam.txt", DAM);
    let expected = "The dam held through the night despite record rain.\n";
    assert_eq!(folder.run(&["dam.txt"]).text(), expected);
    assert_eq!(folder.run(&["summarize", "dam.txt"]).text(), expected);
    assert_eq!(pipe(&[], DAM).text(), expected);
    assert_eq!(pipe(&["-"], DAM).text(), expected);
}

#[test]
fn json_offsets_are_code_points_of_the_input() {
    let input = "Café 🦉 owls hunt at night.\r\nThe naïve fox\r\ndigs by day.";
    let json = pipe(&["--format", "json", "-n", "2", "-l", "en"], input).json();
    let passage = &json["passages"][1];
    let (start, end) = (passage["start"].as_u64().unwrap(), passage["end"].as_u64().unwrap());
    let span: String = input.chars().take(end as usize).skip(start as usize).collect();
    assert_eq!(span, "The naïve fox\r\ndigs by day.");
    assert_eq!(passage["text"], "The naïve fox digs by day.");
    assert_eq!(passage["location"]["line"], 2);
    assert_eq!((&json["language"], &json["method"]), (&"en".into(), &"auto".into()));
}

#[test]
fn markdown_output_cites_its_source_and_keeps_text_as_text() {
    let folder = Folder::new();
    folder.write("a.txt", "\nClick <b>[here](x)</b> for *all* prizes.");
    let expected = "- Click \\<b\\>\\[here\\](x)\\</b\\> for \\*all\\* prizes. *(a.txt, line 2)*\n";
    assert_eq!(folder.run(&["a.txt", "--format", "markdown"]).text(), expected);
}

#[test]
fn escape_codes_do_not_reach_the_terminal() {
    assert_eq!(pipe(&[], "The \x1b[2Jdam held.").text(), "The dam held.\n");
    assert_eq!(pipe(&[], "The \u{9b}2Jdam held.").text(), "The \u{fffd}2Jdam held.\n");
}

#[test]
fn headings_code_and_tables_are_read_only_with_all() {
    let read =
        |args: &[&str]| Folder::new().run(&[&["read", &example("notes.md")], args].concat()).text();
    for aside in ["Risks", "archive copy", "Stage"] {
        assert!(!read(&[]).contains(aside) && read(&["--all"]).contains(aside), "{aside}");
    }
    assert!(read(&[]).contains("\nUpload the verified files, oldest first.\n"));
}

#[test]
fn explain_says_why_each_sentence_was_chosen() {
    let text = pipe(&["--explain", "-n", "1"], DAM).text();
    assert!(text.contains("ranked 1 of 4") && text.contains("key words: dam"), "{text}");
    let json = pipe(&["--explain", "-n", "1", "--format", "json"], DAM).json();
    assert_eq!(json["passages"][0]["explanation"]["rank"], 1);
}

#[test]
fn parameters_change_the_ranking() {
    let best = |direction| {
        let args = ["-m", "textrank", "-n", "1", "--set", direction];
        pipe(&args, "Owls hunt mice. Owls hunt voles. Owls hunt bats.").text()
    };
    assert_eq!(best("direction=backward"), "Owls hunt mice.\n");
    assert_eq!(best("direction=forward"), "Owls hunt bats.\n");
}

#[test]
fn corpus_decides_which_words_are_common() {
    let folder = Folder::new();
    folder.write("owls/a.txt", "Owls hunt.").write("foxes.jsonl", r#"{"text": "Foxes dig."}"#);
    let best =
        |corpus| folder.pipe(&["-m", "tfidf", "--corpus", corpus], "Owls hunt. Foxes dig.").text();
    assert_eq!(best("owls"), "Foxes dig.\n");
    assert_eq!(best("foxes.jsonl"), "Owls hunt.\n");
}

#[test]
fn bad_file_gets_one_line_with_the_remedy() {
    let folder = Folder::new();
    folder
        .write("empty.txt", " \n")
        .write("binary.txt", b"\x01\x02\0\0\xff")
        .write("latin.txt", b"Caf\xe9 open.");
    let cases = [
        ("empty.txt", "no words"),
        ("binary.txt", "binary"),
        ("latin.txt", "--encoding"),
        ("missing.txt", "check the path"),
    ];
    for (name, phrase) in cases {
        let run = folder.run(&[name]);
        run.fails(1, &[name, phrase]);
        assert_eq!((run.stderr.lines().count(), &*run.stdout), (1, ""));
    }
    assert_eq!(folder.run(&["latin.txt", "--encoding", "windows-1252"]).text(), "Café open.\n");
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let run = Folder::new().write("dam.txt", DAM).run(&["missing.txt", "dam.txt"]);
    run.fails(1, &["missing.txt"]);
    assert!(run.stdout.starts_with("The dam held"));
}

#[test]
fn wrong_call_names_the_near_choices() {
    let cases: [(&[&str], &str); 9] = [
        (&["--method", "lexrnak"], "did you mean `lexrank`"),
        (&["--select", "covrage"], "`coverage`"),
        (&["--sentence", "3"], "--sentences"),
        (&["-m", "lexrank", "--set", "dampng=0.5"], "`damping`"),
        (&["-m", "lexrank", "--set", "damping=2"], "from 0 to just under 1"),
        (&["-m", "lexrank", "--set", "variant=x"], "thresholded"),
        (&["--language", "germn"], "`german`"),
        (&["-n", "2", "--words", "9"], "more than one budget"),
        (&["--ratio", "20"], "0.2 for 20%"),
    ];
    for (args, phrase) in cases {
        pipe(args, DAM).fails(2, &[phrase]);
    }
}

#[test]
fn methods_lists_every_method_with_its_parameters() {
    let text = pipe(&["methods"], "").text();
    assert!(gistmill::methods::METHODS.iter().all(|method| text.contains(method.about)));
    assert!(text.contains("damping=0.85"));
}
