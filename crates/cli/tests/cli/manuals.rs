//! Completions and manual pages.

use crate::harness::{Folder, pipe};

#[test]
fn completions_offer_commands_flags_and_the_names_of_the_tables() {
    for shell in ["bash", "zsh", "Fish"] {
        let script = pipe(&["completions", shell], "").text();
        for word in ["pointer-generator", "sentences", "topic-signature", "kl-sum", "rougeLsum"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    let zsh = pipe(&["completions", "zsh"], "").text();
    assert!(zsh.contains(r#"("$words[1]" summarize"#) && zsh.contains("\n'*:paths"));
    pipe(&["completions", "sh"], "").fails(2, &["bash", "powershell"]);
}

#[test]
fn each_command_has_a_manual_page() {
    let folder = Folder::new();
    assert!(folder.run(&["man"]).text().contains(r"\-\-sentences"));
    folder.run(&["man", "--out", "man/man1"]).text();
    let page = |name| std::fs::read_to_string(folder.path(&format!("man/man1/{name}.1"))).unwrap();
    assert!(page("gistmill-batch").contains(r"\-\-resume"));
    assert!(page("gistmill-train-abs").contains(r"\-\-encoder"));
    folder.write("file", "").run(&["man", "--out", "file"]).fails(1, &["file", "another folder"]);
}

#[test]
fn help_of_each_command_opens_with_its_line_in_the_list() {
    let list = pipe(&["--help"], "").text();
    let commands = list
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.starts_with("  help"));
    let commands: Vec<_> = commands.map(|line| line.trim().split_once(' ').unwrap()).collect();
    assert!(commands.len() > 10);
    for (name, about) in commands {
        assert_eq!(pipe(&[name, "--help"], "").text().lines().next(), Some(about.trim()));
    }
}
