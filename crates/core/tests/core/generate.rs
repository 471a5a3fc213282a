//! Grounding, budgets and long inputs, around generators that are scripted.

use std::sync::{Arc, Mutex};

use gistmill_core::embed::Embedder;
use gistmill_core::generate::{
    Abstractive, AbstractiveConfig, Completion, Entailment, EvidenceIndex, Generator, LongInput,
    Mismatch, Prompt, Translated, Translator,
};
use gistmill_core::{
    Analysis, Block, BlockKind, Budget, Document, Error, Focus, Language, PassageKind, Pipeline,
    Ranker, Selector, Summary, compose, rank, select, words,
};

const SOURCE: &str = "Zorvath beat Quillmere 3-1 in the final on Saturday. Coach Mara Okonjo praised her \
    young team. She said that the club would not sell its captain. About 12,000 fans filled the old \
    stadium. Police arrested five people and towed 40 cars. Tickets cost $25 at the gate. The mayor \
    promised a parade in the spring. Rain delayed the start by an hour.";

fn document(text: &str) -> [Document; 1] {
    [Document::verbatim(text.into(), vec![Block::new(0..text.len(), BlockKind::Paragraph)])]
}

/// Writes what the function makes of its text, and keeps what it was given.
struct Scripted {
    window: usize,
    script: Box<dyn Fn(&str) -> Completion + Send + Sync>,
    read: Arc<Mutex<Vec<String>>>,
}

impl Generator for Scripted {
    fn window(&self) -> usize {
        self.window
    }

    fn measure(&self, text: &str) -> usize {
        words::count(text)
    }

    fn check(&self, _: Language) -> Result<(), Error> {
        Ok(())
    }

    fn write(&self, prompts: &[Prompt]) -> Result<Vec<Completion>, Error> {
        assert!(prompts.iter().all(|prompt| self.measure(prompt.text) <= self.window));
        self.read.lock().unwrap().extend(prompts.iter().map(|prompt| prompt.text.to_owned()));
        Ok(prompts.iter().map(|prompt| (self.script)(prompt.text)).collect())
    }
}

fn saying(text: &str, ended: bool) -> Scripted {
    let completion = Completion { text: text.into(), ended };
    Scripted { window: 1000, script: Box::new(move |_| completion.clone()), read: Arc::default() }
}

/// A generator that copies the first sentence that it reads.
fn copying(window: usize) -> (Scripted, Arc<Mutex<Vec<String>>>) {
    let script = |text: &str| Completion {
        text: text.split_inclusive('.').next().unwrap().into(),
        ended: true,
    };
    let read = Arc::<Mutex<_>>::default();
    let generator = Scripted { window, script: Box::new(script), read: read.clone() };
    (generator, read)
}

fn pipeline(budget: Budget) -> Pipeline<'static> {
    Pipeline {
        name: "test",
        ranker: Box::leak(Box::new(rank::Gist::default())),
        selector: Box::leak(Box::new(select::Coherent::default())),
        embedder: None,
        genre: None,
        cancel: None,
        shortener: None,
        budget,
        focus: Focus::default(),
        corpus: None,
        explain: false,
    }
}

fn by(generator: &Scripted) -> Abstractive<'_> {
    Abstractive { settings: Box::leak(Box::default()), generator, verifier: None }
}

fn run(text: &str, composer: &dyn gistmill_core::Composer, pipeline: Pipeline) -> Summary {
    pipeline.summarize(&Analysis::new(&document(text), Language::ENGLISH), composer).unwrap()
}

fn rewrite(generator: &Scripted, budget: Budget) -> Summary {
    run(SOURCE, &by(generator), pipeline(budget))
}

#[test]
fn wrong_names_numbers_and_negations_are_found_and_fair_rewordings_are_not() {
    let (name, number) = (
        |name: &str| Some(Mismatch::Name(name.into())),
        |number: &str| Some(Mismatch::Number(number.into())),
    );
    let claims = [
        ("Zorvath beat Quillmere 3–1 on Saturday.", None),
        ("Quillmere lost the final to Zorvath.", None),
        ("zorvath beat quillmere 3-1 in the final .", None),
        ("Okonjo said the club won't sell its captain.", None),
        ("The club refuses to sell its captain.", None),
        ("Some 12000 fans filled the stadium.", None),
        ("Police arrested 5 people.", None),
        ("Zorvath beat Quillmere 3 - 1.", None),
        ("Supporters filled the old stadium.", None),
        ("Zorvath beat Blenwick in the final.", name("Blenwick")),
        ("Blenwick filled the old stadium.", name("Blenwick")),
        ("Quillmere beat Zorvath in the final.", name("Quillmere")),
        ("Zorvath beat Quillmere in the final on Sunday.", name("Sunday")),
        ("Zorvath beat Quillmere 1-3 in the final.", number("1-3")),
        ("About 21,000 fans filled the stadium.", number("21,000")),
        ("Police arrested 40 people.", number("40")),
        ("Police arrested seven people.", number("seven")),
        ("Tickets cost $40 at the gate.", number("40")),
        ("Tickets cost $25 million at the gate.", number("million")),
        ("The mayor didn't promise a parade.", Some(Mismatch::Negation)),
        ("Rain never delayed the start.", Some(Mismatch::Negation)),
        ("The club would sell its captain.", Some(Mismatch::Affirmation)),
    ];
    let source = document(SOURCE);
    let analysis = Analysis::new(&source, Language::ENGLISH);
    for (claim, mismatch) in claims {
        assert_eq!(EvidenceIndex::new(&analysis).find(claim).mismatch, mismatch, "{claim}");
    }
}

#[test]
fn a_generated_sentence_carries_its_evidence() {
    let summary = rewrite(
        &saying("Okonjo said the club would not sell its star captain.", true),
        Budget::Automatic,
    );
    let [passage] = &summary.passages[..] else { panic!("{summary}") };
    let evidence: Vec<_> = passage.evidence.iter().map(|found| &SOURCE[found.span]).collect();
    assert_eq!(
        evidence,
        [
            "She said that the club would not sell its captain.",
            "Coach Mara Okonjo praised her young team."
        ]
    );
    // Of Okonjo, club, sell, star and captain, the source lacks one.
    assert_eq!(
        (passage.kind, passage.support, &passage.span),
        (PassageKind::Generated, Some(0.8), &passage.evidence[0].span)
    );
    assert!(summary.warnings.is_empty());
}

#[test]
fn an_unsupported_sentence_gives_way_to_the_source_and_the_result_says_so() {
    let generator =
        saying("Zorvath won the final. Police arrested 90 people. Dolphins adore jazz.", true);
    let summary = rewrite(&generator, Budget::Sentences(3));
    assert_eq!(summary.passages[1].text, "Police arrested five people and towed 40 cars.");
    assert_eq!(summary.passages[1].replaced.as_ref().unwrap().text, "Police arrested 90 people.");
    assert_eq!(summary.passages[2].text, SOURCE[summary.passages[2].span]);
    assert!(summary.warnings[0].contains("replaced") && summary.warnings[0].contains("\"90\""));
    assert!(summary.warnings[1].contains("too little evidence"));

    let unchecked = run(
        SOURCE,
        &Abstractive {
            settings: &AbstractiveConfig { grounding: false, ..AbstractiveConfig::default() },
            ..by(&generator)
        },
        pipeline(Budget::Sentences(3)),
    );
    assert_eq!(
        unchecked.to_string(),
        "Zorvath won the final.\nPolice arrested 90 people.\nDolphins adore jazz."
    );
    assert_eq!(unchecked.passages[2].support, Some(0.0));
}

#[test]
fn a_verifier_reads_the_evidence_and_can_refuse_what_words_cannot() {
    struct Doubts;
    impl Entailment for Doubts {
        fn check(&self, _: Language) -> Result<(), Error> {
            Ok(())
        }

        fn entails(&self, pairs: &[(&str, &str)]) -> Result<Vec<f64>, Error> {
            assert_eq!(pairs[0].0, "The mayor promised a parade in the spring.");
            Ok(vec![0.1, 0.9])
        }
    }
    let generator =
        saying("The mayor cancelled a parade in the spring. Rain delayed the start.", true);
    assert_eq!(rewrite(&generator, Budget::Automatic).passages[0].kind, PassageKind::Generated);
    let summary = run(
        SOURCE,
        &Abstractive { verifier: Some(&Doubts), ..by(&generator) },
        pipeline(Budget::Automatic),
    );
    assert_eq!(
        summary.to_string(),
        "The mayor promised a parade in the spring.\nRain delayed the start."
    );
    assert_eq!(summary.passages[1].support, Some(0.9));
}

#[test]
fn an_unfinished_sentence_is_dropped_or_else_marked() {
    let summary =
        rewrite(&saying("Zorvath won the final. Police arrested five", false), Budget::Automatic);
    assert_eq!((summary.to_string(), summary.warnings.len()), ("Zorvath won the final.".into(), 0));
    let summary = rewrite(&saying("Police arrested five", false), Budget::Automatic);
    assert_eq!(summary.to_string(), "Police arrested five…");
    assert!(summary.warnings[0].contains("cut"));
}

#[test]
fn a_text_with_no_sentence_that_fits_the_window_gives_an_extract() {
    let summary = run(SOURCE, &by(&copying(2).0), pipeline(Budget::Sentences(1)));
    assert_eq!(summary.passages[0].kind, PassageKind::Verbatim);
    assert!(summary.warnings[0].contains("this is an extract"));
}

#[test]
fn every_budget_holds_whatever_is_written() {
    let (mut random, pieces) = (fastrand::Rng::with_seed(5), SOURCE.split(' ').collect::<Vec<_>>());
    for _ in 0..300 {
        let stretch = |_| {
            pieces[random.usize(..pieces.len())..]
                .iter()
                .take(random.usize(..14))
                .copied()
                .collect::<Vec<_>>()
                .join(" ")
        };
        let generator = saying(&(0..5).map(stretch).collect::<Vec<_>>().join(" "), random.bool());
        let most = random.usize(1..40);
        let [sentences, words, chars] =
            [Budget::Sentences(most / 10 + 1), Budget::Words(most), Budget::Chars(most * 4)]
                .map(|budget| rewrite(&generator, budget).to_string());
        assert!((1..=most / 10 + 1).contains(&sentences.lines().count()));
        assert!((1..=most).contains(&words::count(&words)), "{words}");
        assert!((1..=most * 4).contains(&chars.chars().count()), "{chars}");
    }
}

fn chapters() -> String {
    let places =
        ["harbour", "orchard", "library", "railway", "kitchen", "glacier", "theatre", "mill"];
    let sentence = |i: usize| {
        format!("The {} gained worker{i} and tool{i} for its job{}. ", places[i / 150], i % 9)
    };
    (0..1200).map(sentence).collect()
}

#[test]
fn a_long_text_is_drawn_on_from_start_to_end_and_the_reader_is_told() {
    let (text, (generator, read)) = (chapters(), copying(200));
    let summary = run(&text, &by(&generator), pipeline(Budget::Automatic));
    let eighths: Vec<_> = summary
        .passages
        .iter()
        .map(|passage| text[..passage.span.start].matches(". ").count() / 150)
        .collect();
    assert_eq!((eighths, read.lock().unwrap().len()), (Vec::from_iter(0..8), 8));
    assert!(summary.warnings[0].contains("of the 1200 sentences, chosen from each of 8 sections"));
}

#[test]
fn by_sections_every_sentence_is_read_and_the_writings_are_merged() {
    let (text, (generator, read)) = (chapters(), copying(200));
    let summary = run(
        &text,
        &Abstractive {
            settings: &AbstractiveConfig {
                long: LongInput::Sections,
                ..AbstractiveConfig::default()
            },
            ..by(&generator)
        },
        pipeline(Budget::Sentences(2)),
    );
    assert!(read.lock().unwrap().join(" ").starts_with(text.trim()));
    assert!(
        (1..=2).contains(&summary.passages.len()) && summary.warnings.is_empty(),
        "{summary:?}"
    );
}

#[test]
fn the_answer_to_a_query_comes_first_though_the_generator_passes_over_it() {
    let text = chapters() + "The vote failed.";
    let focus = Focus { query: Some("What came of the vote?"), ..Focus::default() };
    let summary = run(
        &text,
        &by(&copying(200).0),
        Pipeline {
            focus,
            ranker: &rank::Similarity {},
            selector: &select::Top::default(),
            ..pipeline(Budget::Sentences(1))
        },
    );
    assert_eq!(summary.to_string(), "The vote failed.");
}

#[test]
fn a_translation_keeps_its_sources_its_numbers_and_the_budget() {
    struct Doubling;
    impl Translator for Doubling {
        fn check(&self, _: Language, _: Language) -> Result<(), Error> {
            Ok(())
        }

        fn translate(
            &self,
            texts: &[&str],
            _: Language,
            _: Language,
        ) -> Result<Vec<String>, Error> {
            Ok(texts
                .iter()
                .map(|text| format!("{text} {text}").to_uppercase().replace("12,000", "MANY"))
                .collect())
        }
    }
    let german = Language::from_name("de").unwrap();
    let generator = saying("Zorvath won the final. 12,000 fans filled the stadium.", true);
    let translated = Translated { composer: &by(&generator), translator: &Doubling, to: german };
    let summary = run(SOURCE, &translated, pipeline(Budget::Automatic));
    assert_eq!(
        summary.to_string(),
        "ZORVATH WON THE FINAL. ZORVATH WON THE FINAL.\n12,000 fans filled the stadium."
    );
    assert_eq!(
        (summary.passages[0].original.as_deref(), summary.translated_to),
        (Some("Zorvath won the final."), Some(german))
    );
    assert!(summary.warnings[0].contains("untranslated") && summary.passages[0].span.start == 0);
    assert!(summary.warnings[1].contains("still to be in english"));
    for most in 1..30 {
        let extract = run(
            SOURCE,
            &Translated { composer: &compose::Extract {}, ..translated },
            pipeline(Budget::Words(most)),
        );
        assert!((1..=most).contains(&words::count(&extract.to_string())));
    }
}

/// Gives the sentences, and then the query, these vectors.
struct Given(Vec<Vec<f32>>);

impl Embedder for Given {
    fn embed(&self, texts: &[&str], _: Language) -> Result<Vec<Vec<f32>>, Error> {
        Ok(self.0[..texts.len()].to_vec())
    }
}

fn by_meaning(
    vectors: &[[f32; 2]],
    ranker: &dyn Ranker,
    selector: &dyn Selector,
    query: Option<&str>,
    most: usize,
) -> Summary {
    let embedder = Given(vectors.iter().map(|vector| vector.to_vec()).collect());
    let focus = Focus { query, ..Focus::default() };
    let pipeline = Pipeline {
        ranker,
        selector,
        focus,
        embedder: Some(&embedder),
        ..pipeline(Budget::Sentences(most))
    };
    run("Owls hunt at night. Foxes dig dens. Trout swim upstream.", &compose::Extract {}, pipeline)
}

fn rankers() -> [Box<dyn Ranker>; 6] {
    use rank::{Centroid, LexRank, Manifold, PacSum, Similarity, TextRank};
    [
        Box::<LexRank>::default(),
        Box::<TextRank>::default(),
        Box::<Manifold>::default(),
        Box::<Centroid>::default(),
        Box::<Similarity>::default(),
        Box::<PacSum>::default(),
    ]
}

#[test]
fn opposite_and_zero_embeddings_give_finite_scores() {
    for ranker in rankers() {
        let summary = by_meaning(
            &[[1.0, 0.0], [-1.0, 0.0], [0.0, 0.0]],
            &*ranker,
            &select::Mmr::default(),
            None,
            3,
        );
        assert!(
            summary.passages.len() == 3
                && summary.passages.iter().all(|passage| passage.score.is_finite())
        );
    }
}

#[test]
fn embeddings_decide_centrality_redundancy_and_relevance() {
    let top = select::Top::default();
    for ranker in &rankers()[..5] {
        let central = by_meaning(&[[1.0, 0.0], [0.0, 3.0], [2.0, 2.0]], &**ranker, &top, None, 1);
        assert_eq!(central.to_string(), "Trout swim upstream.");
    }
    let varied = by_meaning(
        &[[1.0, 0.0], [1.0, 0.1], [0.0, 1.0]],
        &rank::Uniform {},
        &select::Mmr::default(),
        None,
        2,
    );
    assert_eq!(varied.to_string(), "Owls hunt at night.\nTrout swim upstream.");
    let vectors = [[1.0, 0.0], [0.0, 1.0], [1.0, 0.2], [0.1, 1.0]];
    for ranker in
        [&rank::Gist::default() as &dyn Ranker, &rank::LexRank::default(), &rank::Lead::default()]
    {
        assert_eq!(
            by_meaning(&vectors, ranker, &top, Some("burrows"), 1).to_string(),
            "Foxes dig dens."
        );
    }
}

#[test]
fn a_numeral_is_the_same_however_a_tokenizer_spaced_it() {
    let mismatch = |source, claim| {
        let source = document(source);
        EvidenceIndex::new(&Analysis::new(&source, Language::ENGLISH)).find(claim).mismatch
    };
    let spaced =
        "Some 3, 800 fans saw the 28 - 24 win at 10 : 30. Sales rose 2. 5 percent at the gate.";
    let plain = "Some 3,800 fans saw the 28-24 win at 10:30. Sales rose 2.5 percent at the gate.";
    for claim in ["Some 3,800 fans saw the 28-24 win at 10:30.", "Sales rose 2.5 percent."] {
        assert_eq!(mismatch(spaced, claim), None, "{claim}");
    }
    assert_eq!(mismatch(plain, "Some 3 , 800 fans saw the win."), None);
    for (claim, number) in
        [("Some 3,900 fans saw it.", "3,900"), ("Sales rose 2.6 percent.", "2.6")]
    {
        assert_eq!(mismatch(spaced, claim), Some(Mismatch::Number(number.into())));
    }
    assert_eq!(mismatch("On May 3, 800 fans came.", "800 fans came on May 3."), None);
}

#[test]
fn a_cancelled_summary_asks_nothing_of_its_generator() {
    let ((generator, read), cancel) = (copying(1000), gistmill_core::Cancel::default());
    let source = document(SOURCE);
    let analysis = Analysis::new(&source, Language::ENGLISH);
    cancel.raise();
    assert_eq!(
        Pipeline { cancel: Some(&cancel), ..pipeline(Budget::Automatic) }
            .summarize(&analysis, &by(&generator))
            .unwrap_err(),
        Error::Cancelled
    );
    assert!(read.lock().unwrap().is_empty());
}
