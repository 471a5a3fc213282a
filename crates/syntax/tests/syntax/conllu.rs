use gistmill_syntax::{Parser, conllu};

const FILE: &str = "# text = I can't.
1\tI\tI\tPRON\t_\tCase=Nom\t2\tnsubj\t_\t_
2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
2\tca\tcan\tAUX\t_\t_\t0\troot\t_\t_
3\tn't\tnot\tPART\t_\t_\t2\tadvmod\t_\t_
3.1\tgo\tgo\tVERB\t_\t_\t_\t_\t2:xcomp\t_
4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\tNote=end

";

#[test]
fn file_as_editors_save_it_reads_the_same() {
    let tree = conllu::read(FILE).unwrap().remove(0).tree;
    assert_eq!(tree.len(), 4);
    let variants = [
        FILE.replace('\n', "\r\n"),
        FILE.replace('\n', "\r"),
        FILE.replace('\t', "   "),
        FILE.replace('\n', " \n"),
        format!("\u{feff}\n\n{}", FILE.trim_end()),
    ];
    for variant in &variants {
        assert!(conllu::looks_like(variant));
        assert_eq!(
            Vec::from_iter(conllu::read(variant).unwrap().into_iter().map(|s| s.tree)),
            std::slice::from_ref(&tree)
        );
    }
    assert!(!conllu::looks_like("# Notes\n\n1 cup of flour, and 2 eggs."));
}

#[test]
fn malformed_line_is_named() {
    for (old, new, message) in [
        ("\tCase=Nom", "", "line 2: a word of CoNLL-U has 10 fields"),
        ("Case=Nom", "", "line 2: a field is empty"),
        ("3\tn't", "5\tn't", "line 5: the ID is `5` where 3 is due"),
        ("2\tadvmod", "x\tadvmod", "line 5: the HEAD is `x`"),
        ("2\tpunct", "9\tpunct", "line 7: the HEAD is past"),
        ("0\troot", "1\troot", "line 2: this word's heads go round in a circle"),
    ] {
        let error = conllu::read(&FILE.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn parsing_again_keeps_tokens_comments_and_notes() {
    let sentence = conllu::read(FILE).unwrap().remove(0);
    let written = sentence.rewritten(&Parser::english().parse_tokens(&sentence.forms()));
    assert_eq!(conllu::read(&written).unwrap()[0].forms(), ["I", "ca", "n't", "."]);
    assert!(
        ["# text = I can't.\n", "2-3\tcan't\t", "\tPRP\tCase=Nom\t", "Note=end\n\n"]
            .iter()
            .all(|part| written.contains(part))
    );
}
