//! The commands that the docs show give the output that they show.

use std::process::Command;

use crate::harness::example;

/// A command's words; a double-quoted stretch is one.
fn words(command: &str) -> Vec<&str> {
    let stretches = command.split('"').enumerate();
    stretches
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

#[test]
fn console_blocks_show_real_output() {
    for (page, folder) in [("../README.md", ".."), ("../docs/guide.md", "")] {
        let text = std::fs::read_to_string(example(page)).unwrap().replace('\r', "");
        let blocks: Vec<_> = text.split("```console\n$ gistmill ").skip(1).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            let (command, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let mut gistmill = Command::new(env!("CARGO_BIN_EXE_gistmill"));
            let output =
                gistmill.args(words(command)).current_dir(example(folder)).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stdout), shown, "{page}: {command}");
        }
    }
}
