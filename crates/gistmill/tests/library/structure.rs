//! Sections, roles and genres.

use gistmill::read::{Format, Reader, text};
use gistmill::{Document, Genre, Role, Summarizer, render};
use serde_json::json;

use crate::options;

const LEASE: &str = "LEASE AGREEMENT

RECITALS

WHEREAS the landlord owns a mill on the river and wishes to let it;

NOW, THEREFORE, the parties agree as follows.

ARTICLE I

DEFINITIONS

1.1 \"Mill\" means the building, the wheel and the race.

ARTICLE II - RENT

2.1 Amount. The tenant shall pay 900 pounds a month under this Agreement.

2.2 Late Payment. If the rent is late, the landlord may:

(a) charge interest at four percent;

(b) give written notice, which must:

(i) name the sum that is owed; and

(ii) allow ten days to pay it; or

(c) end this Agreement.

Neither party may waive this clause by its silence.

2.5 million gallons pass the wheel each day, and the tenant may use them.

SCHEDULE A

The wheel was last repaired in the spring.
";

const GUIDE: &str = "# Mill guide

## Executive summary

The mill needs a new wheel before the winter.

## Upkeep

### Wheel

Grease the axle every week.

### Race

Clear the leaves in autumn.

## Visitors

> It is the finest mill in the county.

This page is for informational purposes only.

Figure 1: The wheel from the bank

## References

Miller, A. (1999). Wheels. Town Press.
";

fn markdown(text: &str, sections: &[&str]) -> Vec<Document> {
    let sections = sections.iter().map(|&name| name.into()).collect();
    let reader = Reader {
        format: Some("markdown".parse::<Format>().unwrap()),
        sections,
        ..Reader::default()
    };
    reader.read("guide", text.as_bytes()).unwrap()
}

fn section(document: &Document, words: &str) -> String {
    document.locator()(document.text().find(words).unwrap()).section.unwrap_or_default().to_string()
}

fn role(document: &Document, words: &str) -> Role {
    let at = document.text().find(words).unwrap();
    document.roles()[document.blocks().iter().position(|block| block.span.contains(&at)).unwrap()]
}

#[test]
fn citation_names_the_clause_that_holds_the_text() {
    let lease = text::parse(LEASE);
    for (words, expected) in [
        ("the building", "1.1 DEFINITIONS"),
        ("900 pounds", "2.1 Amount"),
        ("charge interest", "2.2(a) Late Payment"),
        ("allow ten days", "2.2(b)(ii) Late Payment"),
        ("end this", "2.2(c) Late Payment"),
        ("Neither party", "2.2 Late Payment"),
        ("million gallons", "2.2 Late Payment"),
        ("last repaired", "SCHEDULE A"),
    ] {
        assert_eq!(section(&lease, words), expected, "{words}");
    }
}

#[test]
fn ninth_letter_is_told_from_first_roman_numeral() {
    let items =
        "abcdefghij".chars().map(|letter| format!("({letter}) item {letter}{letter} applies;\n\n"));
    let document =
        text::parse(format!("4.1 Duties. The tenant shall:\n\n{}", String::from_iter(items)));
    assert_eq!(section(&document, "item ii"), "4.1(i) Duties");
}

#[test]
fn section_is_chosen_by_number_or_name_with_all_that_is_under_it() {
    let read = |name: &str| {
        let reader = Reader { sections: vec![name.into()], ..Reader::default() };
        let document = reader.read("lease.txt", LEASE.as_bytes()).unwrap().remove(0);
        let has = |words: &&str| {
            document.blocks().iter().any(|block| document.text()[block.span].contains(words))
        };
        Vec::from_iter(
            ["building", "900", "interest", "owed", "silence", "repaired"].into_iter().filter(has),
        )
        .join(" ")
    };
    assert_eq!(read("Article II"), "900 interest owed silence");
    assert_eq!(read("2.2"), "interest owed silence");
    assert_eq!(read("section 2.2(b)"), "owed");
    assert_eq!(read("late payment"), "interest owed silence");
    assert_eq!(read("definitions"), "building");
    assert_eq!(section(&markdown(GUIDE, &["upkeep"])[0], "Clear the leaves"), "Race");
}

#[test]
fn outline_keeps_parent_headings() {
    let documents = markdown(GUIDE, &[]);
    let summary = Summarizer::new(&options(json!({ "method": "outline" })))
        .unwrap()
        .summarize(&documents)
        .unwrap();
    let page = render::markdown(&summary, &documents);
    let headings = Vec::from_iter(page.lines().filter(|line| line.starts_with('#')));
    assert_eq!(
        headings,
        [
            "# Mill guide",
            "## Executive summary",
            "## Upkeep",
            "### Wheel",
            "### Race",
            "## Visitors"
        ]
    );
}

#[test]
fn each_block_has_its_role() {
    let (lease, guide) = (text::parse(LEASE), &markdown(GUIDE, &[])[0]);
    for (document, words, expected) in [
        (&lease, "LEASE", Role::Title),
        (&lease, "owns a mill", Role::Recital),
        (&lease, "agree as follows", Role::Body),
        (&lease, "the building", Role::Definition),
        (&lease, "rent is late", Role::LeadIn),
        (&lease, "charge interest", Role::ListItem),
        (guide, "new wheel", Role::Abstract),
        (guide, "Upkeep", Role::Heading),
        (guide, "finest mill", Role::Quotation),
        (guide, "informational", Role::Notice),
        (guide, "from the bank", Role::Caption),
        (guide, "Town Press", Role::References),
    ] {
        assert_eq!(role(document, words), expected, "{words}");
    }
}

#[test]
fn sections_nest_whatever_the_labels() {
    let labels = [
        "1.",
        "2.",
        "1.1",
        "2.1",
        "2.1.1",
        "(a)",
        "(b)",
        "(i)",
        "(ii)",
        "A.",
        "Article I",
        "Section 2",
        "# ",
        "## ",
        "Annex B",
        "",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let mut block = |_| {
            format!(
                "{} {}\n\n",
                labels[random.usize(..labels.len())],
                ["Short Title", "Title. The text goes on.", "the text goes on."][random.usize(..3)]
            )
        };
        let document = text::parse(String::from_iter((0..30).map(&mut block)));
        let sections = document.sections();
        for (index, section) in sections.iter().enumerate() {
            let holders = sections[..index]
                .iter()
                .rposition(|other| other.span.contains(&section.span.start));
            assert_eq!(section.parent, holders, "{}", document.text());
            assert!(
                section.parent.is_none_or(|parent| section.span.end <= sections[parent].span.end)
            );
            assert!(!document.section_name(section).is_empty());
        }
    }
}

#[test]
fn genre_is_detected_unless_it_is_given() {
    let genre = |documents: &[Document], given| {
        Summarizer::new(&options(given)).unwrap().summarize(documents).unwrap().genre(documents)
    };
    assert_eq!(genre(&[text::parse(LEASE)], json!({})), Genre::Contract);
    assert_eq!(genre(&[text::parse(LEASE)], json!({ "genre": "Terms" })), Genre::Terms);
    assert_eq!(genre(&[text::parse("The dam held.")], json!({})), Genre::Other);
    for (name, expected) in [
        ("incident.md", Genre::Incident),
        ("mail.eml", Genre::Thread),
        ("meeting.txt", Genre::Transcript),
        ("results.txt", Genre::Financial),
    ] {
        let documents = Reader::default()
            .read_path(format!("{}/tests/documents/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
        assert_eq!(genre(&documents, json!({})), expected, "{name}");
    }
    let error = options(json!({ "genre": "contrakt" })).resolve().err().unwrap();
    assert!(error.to_string().contains("did you mean `contract`"));
    assert!(Genre::ALL.iter().all(|genre| json!(genre) == genre.name()));
}

#[test]
fn sentence_that_negates_what_is_known_is_news_in_any_language() {
    for (language, known, text) in [
        (
            "de",
            "Das Wasser aus dem nördlichen Brunnen ist trinkbar.",
            "Das Wasser aus dem nördlichen Brunnen ist nicht trinkbar.",
        ),
        (
            "fr",
            "Le conseil a approuvé le nouveau budget.",
            "Le conseil n'a pas approuvé le nouveau budget.",
        ),
        ("ru", "Совет города одобрил новый бюджет.", "Совет города не одобрил новый бюджет."),
        (
            "fi",
            "Pohjoisen kaivon vesi on tänään juomakelpoista.",
            "Pohjoisen kaivon vesi ei ole tänään juomakelpoista.",
        ),
        (
            "ko",
            "북쪽 마을 우물의 물은 오늘 안전합니다.",
            "북쪽 마을 우물의 물은 오늘 안전하지 않습니다.",
        ),
    ] {
        let given = json!({ "known": [known], "language": language });
        assert_eq!(crate::summary(text, given.clone()), text);
        assert_eq!(crate::summary(known, given), "");
    }
}

const RESULTS: &str = "# Results

The firm had a quiet quarter, and the board met twice.

| Item | Q1 2024 | Q2 2024 |
|---|---|---|
| Revenue | $12.1 billion | $13.5 billion |
| Staff | 910 | |

| Site | Warranty |
|---|---|
| North | 5 years |

| Topic | Outcome |
|---|---|
| Roof | The board will replace the whole roof in August. |
";

#[test]
fn row_is_a_candidate_with_its_headers_and_its_own_span() {
    let documents = markdown(RESULTS, &[]);
    let summarize =
        |given| Summarizer::new(&options(given)).unwrap().summarize(&documents).unwrap();
    assert_eq!(
        summarize(json!({ "method": "lead", "sentences": 9 })).to_string(),
        "The firm had a quiet quarter, and the board met twice.\n\
         Revenue, Q1 2024: $12.1 billion; Q2 2024: $13.5 billion\n\
         Staff, Q1 2024: 910\n\
         North, Warranty: 5 years\n\
         Roof: The board will replace the whole roof in August."
    );
    let answer = summarize(json!({ "query": "What was the revenue in Q2?", "sentences": 1 }));
    let (row, source) = (&answer.passages[0], documents[0].text());
    assert_eq!(
        (row.kind, &source[row.span]),
        (gistmill::PassageKind::TableRow, "Revenue\t$12.1 billion\t$13.5 billion")
    );
    assert!(
        !row.matches.is_empty()
            && row.matches.iter().all(|found| row.text[found.in_text] == source[found.in_source])
    );
    let by_header = summarize(json!({ "query": "warranty", "sentences": 1 }));
    assert_eq!(by_header.to_string(), "North, Warranty: 5 years");
}

#[test]
fn budget_counts_the_headers_of_a_row() {
    let documents = markdown(RESULTS, &[]);
    for (words, compress) in
        (1..30).flat_map(|words| [(words, false), (words, cfg!(feature = "syntax"))])
    {
        let given = options(json!({ "query": "revenue", "words": words, "compress": compress }));
        let summary = Summarizer::new(&given).unwrap().summarize(&documents).unwrap().to_string();
        assert!(summary.split_whitespace().count() <= words, "{words}: {summary}");
    }
}

#[test]
fn numbered_line_above_prose_is_a_heading_and_the_last_item_of_a_list_is_not() {
    let document = text::parse(
        "1. FEES\n\n1.1 The buyer pays in May.\n1.2 The seller ships in June.\n\n2. Governing law\n\nThe law of Wales applies.\n\n\
         1. Eggs\n2. Milk\n\nThe list is closed.",
    );
    assert_eq!(section(&document, "ships"), "1.2 FEES");
    assert_eq!(section(&document, "Wales"), "2. Governing law");
    assert_eq!(section(&document, "closed"), "2. Governing law");
}

#[test]
fn clause_without_a_title_closes_the_one_before_and_nested_items_keep_their_parent() {
    let terms = "# Terms\n\n1. **Fees.** Fees are due monthly.\n    1. The buyer pays by card.\n    2. **Refunds.** None is due.\n2. either side may end this.\n";
    let document = &markdown(terms, &[])[0];
    let cited = ["by card", "None is", "either side"].map(|words| section(document, words));
    assert_eq!(cited, ["1.1 Fees", "1.2 Refunds", "2"]);
}

#[test]
fn wrapped_clause_and_page_furniture_are_no_headings() {
    let document = text::parse(
        "7.1 Delays. These count as delays:\n\n(a) a failure to approve any of the Construction\nDocuments on or before the day that the Lessor has named for the\nWork; or\n\n\
         Annex C\nPage 1 of 7\n\n<PAGE> 2\n(b) a late payment.",
    );
    assert_eq!(
        [section(&document, "Work"), section(&document, "late")],
        ["7.1(a) Delays", "7.1(b) Delays"]
    );
}

#[test]
fn cells_keep_the_headers_and_labels_that_are_theirs() {
    let all = |documents: &[Document]| {
        Summarizer::new(&options(json!({ "method": "lead", "sentences": 9 })))
            .unwrap()
            .summarize(documents)
            .unwrap()
            .to_string()
    };
    assert_eq!(
        all(&markdown("| | |\n|-|-|\n| Owner | Mill Ltd |\n| Rent | $900 |\n", &[])),
        "Owner: Mill Ltd\nRent: $900"
    );
    assert_eq!(
        all(&markdown(
            "| Myth | Fact |\n|-|-|\n| The wheel is made of oak. | The wheel is made of iron. |\n",
            &[]
        )),
        "Myth: The wheel is made of oak.\nFact: The wheel is made of iron."
    );
    assert_eq!(
        all(&markdown(
            "| | 2024 |\n|-|-|\n| Sales: | |\n| Flour | 50 |\n| Costs: | |\n| Flour | 30 |\n| Profit | 20 |\n",
            &[]
        )),
        "Sales, Flour, 2024: 50\nCosts, Flour, 2024: 30\nProfit, 2024: 20"
    );
    let spaced = "           Spring     Summer     Autumn\nFlour      12         13         14\nBran                  7          8\n";
    assert_eq!(
        all(&[text::parse(spaced)]),
        "Flour, Spring: 12; Summer: 13; Autumn: 14\nBran, Summer: 7; Autumn: 8"
    );
}

#[test]
fn words_in_written_minutes_keep_their_speaker() {
    let minutes = "Minutes of the mill committee\n\nPresent: Chair, Miller\n\nThe committee met in the barn. The accounts were read. \
                   The accounts were approved. The wheel was inspected. The race was found clear.\n\n\
                   Chair: The wheel needs new paddles.\nMiller: I think the cost of paddles is too high.\n\
                   Chair: The reserve can pay for them.\nMiller: Then I shall not object to it.";
    let summary = crate::summary(minutes, json!({ "query": "cost of paddles", "sentences": 1 }));
    assert_eq!(summary, "Miller: I think the cost of paddles is too high.");
}
