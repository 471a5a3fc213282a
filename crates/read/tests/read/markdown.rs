//! Markdown, and what site generators add to it.

use crate::harness::{content, place, read};

#[test]
fn admonition_is_prose_on_its_own_lines() {
    for source in [
        "!!! danger \"Keep out\"\n\n    The gate is shut.\n",
        "???+ tip\n\n\tThe gate is shut.\n",
        "=== \"Linux\"\n    !!! note\n        The gate is shut.\n",
        ":::warning[Keep out]\n\nThe gate is shut.\n:::\n",
        "```{note}\n\nThe gate is shut.\n```\n",
        "{% hint style=\"info\" %}\n\nThe gate is shut.\n{% endhint %}\n",
        "> [!WARNING]\n>\n> The gate is shut.\n",
    ] {
        let document = read("a.md", format!("{source}\nIt held.\n\n```\n!!! code\n```"));
        assert_eq!(content(&document), ["The gate is shut.", "It held."], "{source}");
        assert_eq!(place(&document, "The gate").to_string(), "line 3", "{source}");
        assert!(document.text().contains("!!! code"));
    }
}

#[test]
fn text_between_rules_is_no_front_matter() {
    for source in [
        "---\nThe dam held.\n---\n",
        "---\nUpdate: The dam held.\n\n---\n",
        "One.\n\n---\nThe dam held.\n\n---\n",
    ] {
        assert!(read("a.md", source).text().contains("The dam held."));
        assert!(
            content(&read("a.md", source.replace(".\n---", ".\n\n---")))
                .concat()
                .contains("The dam held."),
            "{source}"
        );
    }
    for settings in [
        "title: Dam and\n  gate",
        "title: >\n  Dam and gate",
        "title = 'Dam and gate'",
        ".title = \"Dam and gate\",",
    ] {
        let document = read("a.md", format!("---\n{settings}\n---\nIt held."));
        assert_eq!(
            (document.title(), content(&document)),
            (Some("Dam and gate"), vec!["It held.".into()])
        );
    }
}

#[test]
fn open_item_of_a_checklist_keeps_its_box() {
    assert_eq!(
        content(&read("a.md", "- [x] The pond is drained.\n- [ ] The wall is mended.")),
        ["The pond is drained.", "[ ] The wall is mended."]
    );
}
