use gistmill_core::model_format::FormatError;
use gistmill_syntax::parser::Trainer;
use gistmill_syntax::{Language, Parser, conllu, tokenize};

fn tokens(text: &str) -> String {
    Vec::from_iter(tokenize::tokens(text).into_iter().map(|span| &text[span])).join(" ")
}

fn sorted(triples: Vec<gistmill_syntax::Triple>) -> Vec<String> {
    let mut triples: Vec<_> = triples.iter().map(ToString::to_string).collect();
    triples.sort();
    triples
}

/// Sentences of a made-up language whose verb comes last.
fn toy_treebank(count: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    let mut sentence = |_| {
        let [a, b] = [(); 2].map(|()| rng.choice(["mika", "tolo", "suna", "repa"]).unwrap());
        let verb = rng.choice(["vat", "nem", "kul"]).unwrap();
        format!(
            "1\t{a}\t{a}\tNOUN\t_\t_\t4\tnsubj\t_\t_\n2\t{b}\t{b}\tNOUN\t_\t_\t4\tobj\t_\t_\n\
             3\tko\tko\tADP\t_\t_\t2\tcase\t_\t_\n4\t{verb}ish\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n\n"
        )
    };
    (0..count).map(&mut sentence).collect()
}

const TRAINER: Trainer = Trainer { language: Language::UNDETERMINED, epochs: 4, seed: 1 };

#[test]
fn tokens_are_those_of_the_english_treebanks() {
    for (text, expected) in [
        (
            "Dr. Ng's co-author didn't pay $1,200.50 (yet).",
            "Dr. Ng 's co-author did n't pay $ 1,200.50 ( yet ) .",
        ),
        (
            "“It’s well-known,” they said in the U.S.",
            "“ It ’s well - known , ” they said in the U.S.",
        ),
        (
            "See https://example.org/a-b?c=1, or wait...",
            "See https://example.org/a-b?c=1 , or wait ...",
        ),
        (
            "`` he ca n't -lrb- now -rrb- , '' she 's said .",
            "`` he ca n't -lrb- now -rrb- , '' she 's said .",
        ),
        ("It fell to -3.5 at 10:30", "It fell to -3.5 at 10:30"),
    ] {
        assert_eq!(tokens(text), expected);
    }
}

#[test]
fn plain_sentence_gets_its_textbook_tree_in_any_case() {
    for text in
        ["The children wrote long letters to Ann.", "the children wrote long letters to ann ."]
    {
        let tree = Parser::english().parse(text);
        let heads: Vec<_> = tree.iter().map(|word| word.head.map_or(0, |head| head + 1)).collect();
        assert_eq!(heads[..5], [2, 3, 0, 5, 3]);
        let row = |i: usize| (&*tree[i].lemma, tree[i].upos, tree[i].relation);
        assert_eq!(
            [row(1), row(2), row(4)],
            [("child", "NOUN", "nsubj"), ("write", "VERB", "root"), ("letter", "NOUN", "obj")]
        );
    }
}

#[test]
fn names_are_whole() {
    let text = "Maria Lopez joined the Bank of England in March.";
    let tree = Parser::english().parse(text);
    let name = |words: std::ops::Range<usize>| {
        &text[tree[words.start].start..tree[words.end - 1].span().end]
    };
    assert_eq!(
        Vec::from_iter(tree.names().into_iter().map(name)),
        ["Maria Lopez", "Bank of England", "March"]
    );
}

#[test]
fn equivalent_wordings_have_the_same_triples() {
    let parse = |text| Parser::english().parse(text);
    for (a, b) in [
        ("The council closed the pool.", "The pool was closed by the council."),
        ("They fixed the roof of the school.", "They fixed the school's roof."),
    ] {
        assert_ne!(sorted(parse(a).triples()), sorted(parse(b).triples()));
        assert_eq!(sorted(parse(a).equivalent_triples()), sorted(parse(b).equivalent_triples()));
    }
    let relative = sorted(parse("We met the man who built the dam.").equivalent_triples());
    assert!(relative.contains(&"build|man|nsubj".into()), "{relative:?}");
}

#[test]
fn any_text_gives_one_tree_over_all_of_it() {
    for text in crate::jumbles(500) {
        let tree = Parser::english().parse(&text);
        assert_eq!(
            tree.iter().map(|word| &text[word.span()]).collect::<String>(),
            text.split_whitespace().collect::<String>()
        );
        assert_eq!(
            (tree.roots().len(), tree.top_down().len()),
            (tree.len().min(1), tree.len()),
            "{text}"
        );
        if !tree.is_empty() {
            let written = conllu::write(1, &text, &tree);
            assert_eq!(conllu::read(&written).unwrap()[0].tree.dependencies(), tree.dependencies());
        }
    }
}

#[test]
fn trained_parser_learns_another_word_order_the_same_way_each_time() {
    let (text, unseen) = (toy_treebank(60), toy_treebank(20));
    let train = || TRAINER.train(&conllu::read(&text).unwrap(), |_, _| {}).unwrap();
    let accuracy = train().accuracy(&conllu::read(&unseen).unwrap());
    assert_eq!([accuracy.upos, accuracy.lemmas, accuracy.las], [100.0; 3]);
    assert!(train().to_bytes() == train().to_bytes());
}

#[test]
fn unfit_treebank_is_refused_with_its_cause() {
    let error = |text: &str| {
        TRAINER.train(&conllu::read(text).unwrap(), |_, _| {}).unwrap_err().to_string()
    };
    assert!(error(&toy_treebank(2)).contains("give at least 5"));
    assert!(
        error(&toy_treebank(9).replace("ADP", "PREP"))
            .starts_with("line 1: `ko` in this sentence has the UPOS `PREP`")
    );
    assert!(error(&toy_treebank(9).replace("\t2\tcase", "\t_\tcase")).contains("lacks heads"));
}

#[test]
fn damaged_foreign_and_newer_files_are_told_apart() {
    let file = Parser::english().to_bytes();
    assert!(file.len() <= 8_000_000);
    assert_eq!(Parser::from_bytes(&file).unwrap().checksum(), Parser::english().checksum());
    let changed = |at: usize| {
        let mut file = file.clone();
        file[at] ^= 2;
        Parser::from_bytes(&file).unwrap_err()
    };
    assert_eq!(changed(0), FormatError::Foreign("parser"));
    assert_eq!(
        changed("gistmill parser\n".len()),
        FormatError::Newer("format 3; this reads 1".into())
    );
    assert_eq!(changed(file.len() / 2), FormatError::Damaged);
    assert_eq!(Parser::from_bytes(&file[..1000]).unwrap_err(), FormatError::Damaged);
}

#[test]
fn long_run_of_marks_is_one_token_and_a_sentence_that_recurs_has_its_own_tree() {
    let (parser, noise) = (Parser::english(), format!("He said {} and left.", "\"( ".repeat(5000)));
    assert_eq!(parser.parse(&noise).len(), 6);
    let sentences = ["It held.", "Crews went home.", "It held.", "It held.", "Crews went home."];
    assert_eq!(
        Vec::from_iter(parser.parse_each(sentences).map(|tree| tree.len())),
        [3, 4, 3, 3, 4]
    );
}
