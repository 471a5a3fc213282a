//! Basic Elements, DEPEVAL and the proxies for linguistic quality.

use std::sync::Arc;

use gistmill_metrics::parsed::{Aspect, BasicElements, DepEval, Parsing, Quality};
use gistmill_metrics::rouge::{MultiReference, Settings};
use gistmill_metrics::{Item, WordNet};

use crate::{assert_near, suite, values};

fn conllu(subject: &str, verb: &str) -> String {
    format!(
        "1\t{subject}\t_\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\t{verb}ed\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n\
         3\tyesterday\t_\tNOUN\t_\t_\t2\tobl:tmod\t_\t_\n4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n"
    )
}

fn depeval(partial: bool, wordnet: Option<Arc<WordNet>>) -> gistmill_metrics::Suite {
    suite(DepEval {
        parsing: Parsing::default(),
        partial,
        wordnet,
        references: MultiReference::Best,
        jackknife: false,
    })
}

fn quality(aspect: Aspect, text: &str) -> f64 {
    values(&suite(Quality { aspect, parsing: Parsing::default() }), text, &[])[0]
}

#[test]
fn depeval_gives_the_worked_example_from_any_input() {
    for (ours, theirs) in [
        (conllu("John", "resign"), conllu("Mary", "resign")),
        (
            "resign|john|nsubj\nresign|yesterday|tmod".into(),
            "resign|mary|nsubj\nresign|yesterday|tmod".into(),
        ),
        ("John resigned yesterday.".into(), "Mary resigned yesterday.".into()),
    ] {
        assert_near(&values(&depeval(false, None), &ours, &[&theirs]), &[0.5; 3], 0.0);
        assert_near(&values(&depeval(true, None), &ours, &[&theirs]), &[0.75; 3], 0.0);
    }
}

#[test]
fn synonyms_match_in_depeval() {
    let folder = tempfile::tempdir().unwrap();
    for part in ["noun", "verb", "adj", "adv"] {
        std::fs::write(
            folder.path().join(format!("data.{part}")),
            "00000001 00 v 02 resign 0 depart 0 000 | leave a post\n",
        )
        .unwrap();
        std::fs::write(folder.path().join(format!("{part}.exc")), "went go\n").unwrap();
    }
    let wordnet = Some(WordNet::open(folder.path()).unwrap());
    let f1 = |wordnet| {
        values(&depeval(false, wordnet), &conllu("John", "resign"), &[&conllu("John", "depart")])[2]
    };
    assert_eq!((f1(None), f1(wordnet)), (0.0, 1.0));
}

#[test]
fn basic_elements_are_clipped_pooled_and_stemmed() {
    let ours = "Closed|pool|obj\nclosed|pool|obj\nclosed|council|subj\npool|NIL|NIL";
    let theirs = [
        "closed|pool|subj\nclosed|council|subj",
        "closing|pools|obj\npool|old|mod\nleak|pool|subj",
    ];
    let scores = |relations, stem, references| {
        let settings = Settings { stem, references: Some(references), ..Settings::default() };
        let mut metric = BasicElements::new(Parsing::default(), &settings).unwrap();
        metric.relations = relations;
        values(&suite(metric), ours, &theirs)
    };
    assert_near(&scores(false, false, MultiReference::Pooled), &[2.0 / 6.0, 2.0 / 5.0], 1e-12);
    assert_near(&scores(false, true, MultiReference::Pooled), &[3.0 / 6.0, 3.0 / 5.0], 1e-12);
    assert_near(&scores(true, false, MultiReference::BestRecall), &[1.0 / 3.0, 1.0 / 2.0], 1e-12);
}

#[test]
fn unusable_text_names_its_fault() {
    let error = |summary: &str, reference: &str| {
        depeval(false, None).measure(&Item::new(summary, &[reference])).unwrap_err().to_string()
    };
    let broken = conllu("Mary", "resign").replace("2\tobl", "9\tobl");
    assert!(error("John left.", &broken).starts_with("the CoNLL-U of its reference 1: line 3"));
    assert!(
        error("Der Rat hat das alte Schwimmbad geschlossen.", "Das Bad ist nicht mehr offen.")
            .contains("no parser for this text's language, german")
    );
}

#[test]
fn each_kind_of_damage_lowers_its_proxy() {
    let [a, b, c, d] = [
        "Maria Lopez opened a bakery.",
        "She sells rye bread in the bakery.",
        "The bread comes from local flour.",
        "The flour is ground at an old mill.",
    ];
    let good = [a, b, c, d].join("\n");
    for (aspect, damaged) in [
        (Aspect::Grammaticality, vec![a, "Selling (rye bread in the", c, d]),
        (Aspect::NonRedundancy, vec![a, b, b, c, d]),
        (Aspect::ReferentialClarity, vec![b, a, c, d]),
        (Aspect::Focus, vec![a, b, "Penguins swim in cold seas.", "Stocks fell."]),
        (Aspect::Focus, vec![a, b, b, c, d]),
        (Aspect::Coherence, vec![c, a, d, b]),
        (Aspect::Coherence, vec![a, b, b, c, d]),
    ] {
        assert!(quality(aspect, &damaged.join("\n")) < quality(aspect, &good), "{aspect:?}");
        assert!(quality(aspect, &good) == 1.0 || aspect == Aspect::Focus, "{aspect:?}");
        assert_eq!(quality(aspect, ""), 0.0);
    }
}
