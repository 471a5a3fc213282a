//! PDFs, drawn here line by line.

use gistmill_core::BlockKind;
use gistmill_read::{Progress, Reader};

use crate::files::pdf;
use crate::harness::{blocks, content, place, read, refused};

/// A page that holds one picture.
const SCAN: &str = "600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI";

/// Lines of Courier, from this point down.
fn lines(x: u32, y: u32, size: u32, text: &str) -> String {
    let line = |(line, index): (&str, u32)| {
        format!("BT /F {size} Tf {x} {} Td ({line}) Tj ET\n", y - index * size * 6 / 5)
    };
    text.lines().zip(0..).map(line).collect()
}

fn paper() -> Vec<u8> {
    let frame = |page: &str| lines(250, 760, 10, "Valley Review") + &lines(300, 30, 10, page);
    // The right column is drawn first, and the footnote before the text above it.
    let first = [
        frame("1"),
        lines(
            320,
            650,
            10,
            "and crews stood by on the road until\ndawn. A well-known engineer came to\nsee the spillway, and said that the",
        ),
        lines(320, 560, 10, "Figure 1: The dam at dawn."),
        lines(150, 700, 18, "How the Dam at Wexmouth Held"),
        lines(60, 120, 8, "1 The gauge was read by hand."),
        lines(
            60,
            650,
            10,
            "The dam above the town held through\nthe night. Its gates worked auto-\nmatically, as they do in a well-\nknown design. The river rose higher",
        ),
    ];
    let second = [
        frame("2"),
        lines(60, 650, 10, "wall was sound. Repairs start in May\nand will take a year."),
        lines(60, 600, 13, "References"),
        lines(60, 580, 10, "Lee, A. 2019. Rivers. Valley Press."),
    ];
    pdf(&[first.concat(), second.concat()], "", "")
}

#[test]
fn sentences_cross_lines_columns_and_pages_past_the_debris() {
    let document = read("a.pdf", paper());
    let expected = "The dam above the town held through the night. Its gates worked automatically, as they do in a \
                    well-known design. The river rose higher and crews stood by on the road until dawn. A well-known \
                    engineer came to see the spillway, and said that the wall was sound. Repairs start in May and will take a year.";
    assert_eq!(content(&document).join(" "), expected);
    assert_eq!(content(&document).iter().filter(|block| block.contains("the wall")).count(), 1);
    assert_eq!(document.title(), Some("How the Dam at Wexmouth Held"));
    assert_eq!(blocks(&document, |kind| kind == BlockKind::Heading).last().unwrap(), "References");
    assert_eq!(
        (place(&document, "engineer").page, place(&document, "Repairs").page),
        (Some(1), Some(2))
    );
}

#[test]
fn sentence_goes_on_past_a_table_header_that_reaches_the_margin() {
    let first = "The dam above the town held through\nthe night. The gauges on its wall do";
    let second = lines(60, 700, 10, "Gauge North South Spillway Sluiceway")
        + &lines(60, 600, 10, "not show any crack, and so the crews\nhave gone home.");
    let document = read("a.pdf", pdf(&[lines(60, 650, 10, first), second], "", ""));
    assert!(content(&document).concat().contains("its wall do not show any crack"));
}

#[test]
fn justified_line_is_no_table_row() {
    let spread = "BT /F 10 Tf 24 Tw 60 638 Td (the night, although) Tj 0 Tw ET\n";
    let page = lines(60, 650, 10, "The old dam held on through")
        + spread
        + &lines(60, 626, 10, "40 crews had gone home.");
    let expected = "The old dam held on through the night, although 40 crews had gone home.";
    assert_eq!(content(&read("a.pdf", pdf(&[page], "", ""))), [expected]);
}

#[test]
fn pages_keep_the_sentences_that_start_on_them() {
    let read = |name, bytes: &[u8], pages: &str| {
        Reader { pages: Some(pages.parse().unwrap()), ..Reader::default() }.read(name, bytes)
    };
    assert_eq!(
        content(&read("a.pdf", &paper(), "2-").unwrap()[0]),
        ["Repairs start in May and will take a year."]
    );
    assert!(
        content(&read("a.pdf", &paper(), "1").unwrap()[0])
            .concat()
            .ends_with("the wall was sound.")
    );
    assert!(
        read("a.pdf", &paper(), "7,9").unwrap_err().to_string().contains("last page with any is 2")
    );
    assert!(read("a.txt", b"Words.", "1").unwrap_err().to_string().contains("no pages"));
    assert!(
        ["0", "3-1", "a", ""].iter().all(|pages| pages.parse::<gistmill_read::Pages>().is_err())
    );
}

#[test]
fn bad_pdf_says_what_is_wrong() {
    refused("a.pdf", &paper()[..900], "truncated");
    refused("a.pdf", "<!DOCTYPE html><p>Please log in.", "--input-format html");
    refused("a.pdf", "%PDF-1.4\nnothing\n%%EOF", "damaged");
    let key = "ab".repeat(32);
    let lock = format!("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<ab><ab>]");
    refused("a.pdf", pdf(&[SCAN], "", &lock), "encrypted");
}

#[test]
fn damaged_bytes_give_a_document_or_an_error() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let mut bytes = paper();
        for _ in 0..8 {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"0129 -.()/<>[]").unwrap();
        }
        if let Err(error) = Reader::default().read("a.pdf", &bytes[..]) {
            assert!(!error.to_string().contains("parser failed"), "{error}");
        }
    }
}

fn text_of(page: &str) -> String {
    content(&read("a.pdf", pdf(&[page], "", ""))).join(" ")
}

/// The file with more keys in its first dictionary of this type. The parser repairs the index that this spoils.
fn with_keys(file: Vec<u8>, kind: &str, keys: &str) -> String {
    String::from_utf8(file).unwrap().replacen(
        &format!("/Type/{kind}/"),
        &format!("/Type/{kind}{keys}/"),
        1,
    )
}

#[test]
fn text_that_cannot_be_seen_is_left_out() {
    let (seen, other) = (lines(60, 650, 10, "The dam held."), lines(60, 600, 10, "It fell."));
    for hiding in [
        "3 Tr @",
        "1 g @",
        "0 0 0 0 k @",
        "@ 0 0 0 1 k 50 590 200 30 re f",
        "0 0 1 rg 50 590 200 30 re f @",
        "@ 50 590 200 30 re f",
        "0 0 9 9 re W n @",
        "0.1 0 0 0.1 0 500 cm @",
    ] {
        assert_eq!(
            text_of(&format!("q {} Q {seen}", hiding.replace('@', &other))),
            "The dam held.",
            "{hiding}"
        );
    }
    for showing in [
        "50 590 200 30 re f 1 g @",
        "1 g 50 590 200 30 re f 0 g @",
        "@ 50 590 200 30 re S",
        "@ 60 598 m 108 598 l S",
        "@ 0 603 m 600 603 l S",
    ] {
        assert_eq!(
            text_of(&format!("q {} Q {seen}", showing.replace('@', &other))),
            "The dam held. It fell.",
            "{showing}"
        );
    }
    let layer = "The dam above the town held through the night.\n".repeat(3);
    assert_eq!(
        text_of(&format!("q {SCAN} Q 3 Tr {}", lines(60, 650, 10, &layer))),
        layer.replace('\n', " ").trim()
    );
}

#[test]
fn line_through_words_strikes_them_out() {
    let line = lines(60, 650, 10, "The dam has not held.");
    for rule in ["132 653 m 150 653 l S", "132 652.5 18 0.6 re f"] {
        assert_eq!(text_of(&format!("{rule} {line}")), "The dam has held.");
    }
    let file = with_keys(
        pdf(&[line], "", ""),
        "Page",
        "/Annots[<</Subtype/StrikeOut/Rect[132 647 150 659]>>]",
    );
    assert_eq!(content(&read("a.pdf", file)), ["The dam has held."]);
}

#[test]
fn overprinted_words_come_once() {
    let page = lines(60, 650, 10, "We will wait 1100 days.")
        + "BT /F 10 Tf 138.3 650.2 Td (1100) Tj ET "
        + &lines(60, 650, 10, "We will");
    assert_eq!(text_of(&page), "We will wait 1100 days.");
    let shadowed = "BT /F 12 Tf 61.5 648.5 Td (We will wait.) Tj -1.5 1.5 Td (We will wait.) Tj ET";
    assert_eq!(text_of(shadowed), "We will wait.");
}

#[test]
fn numbers_of_lines_go_and_those_of_a_table_stay() {
    let text = "The dam above the town held through\nthe night, and the crews stood by on\nthe road until dawn, when the last\n12 of them went home.";
    for x in [40, 300] {
        assert_eq!(
            text_of(&(lines(x, 650, 10, "7\n8\n9\n10") + &lines(60, 650, 10, text))),
            text.replace('\n', " ")
        );
    }
    let ranks = lines(40, 650, 10, "1\n2\n3") + &lines(60, 650, 10, "Sand\nSalt\nLime");
    assert!(read("a.pdf", pdf(&[ranks], "", "")).text().contains("2 Salt"));
}

#[test]
fn answers_in_a_form_are_read_where_they_stand() {
    let fields = "/Annots[<</Subtype/Widget/Parent<</FT/Ch/V(h)/Opt[[(l)(low)][(h)(high)]]>>/Rect[132 646 162 660]>>\
        <</Subtype/Widget/FT/Tx/V(The gate is stuck.)/Rect[60 560 400 620]>><</Subtype/Widget/F 2/FT/Tx/V(No.)/Rect[60 500 99 520]>>]";
    let page = lines(60, 650, 10, "The risk is") + &lines(168, 650, 10, "this year.");
    let file = with_keys(pdf(&[page], "", ""), "Page", fields);
    assert_eq!(
        content(&read("a.pdf", file)),
        ["The risk is high this year.", "The gate is stuck."]
    );
}

#[test]
fn numbers_keep_their_order_in_text_from_the_right() {
    let file =
        String::from_utf8(pdf(&[lines(60, 650, 10, ".BBBAAA 7.5% -40 1999 AAABBB")], "", ""))
            .unwrap();
    let hebrew = file.replace("/Courier", "/Courier/FirstChar 65/LastChar 66/Widths[600 600]/FontDescriptor<</MissingWidth 600>>/Encoding<</Differences[65/afii57664/afii57665]>>");
    assert_eq!(content(&read("a.pdf", hebrew)), ["בבבאאא 1999 -40 7.5% אאאבבב."]);
}

#[test]
fn sentence_goes_on_past_a_footnote_as_large_as_the_text() {
    let first = lines(
        60,
        300,
        10,
        "The dam above the town held through\nthe night, and the engineer said the",
    ) + "60 260 m 200 260 l S "
        + &lines(60, 240, 10, "1 The gauge was read by hand.");
    let document = read("a.pdf", pdf(&[first, lines(60, 650, 10, "wall was sound.")], "", ""));
    assert_eq!(
        content(&document),
        [
            "The dam above the town held through the night, and the engineer said the wall was sound."
        ]
    );
}

#[test]
fn citation_names_the_printed_page() {
    let pages = |folios: [&str; 3]| {
        let page = |(folio, text)| lines(60, 650, 10, text) + &lines(300, 30, 10, folio);
        pdf(
            &Vec::from_iter(
                folios.into_iter().zip(["It rained.", "It rose.", "It fell."]).map(page),
            ),
            "",
            "",
        )
    };
    let cited = |file: &[u8]| {
        ["It rained", "It fell"].map(|phrase| place(&read("a.pdf", file), phrase).to_string())
    };
    assert_eq!(cited(&pages(["", "Page 214 of 300", "Page 215 of 300"])), ["page 213", "page 215"]);
    assert_eq!(cited(&pages(["2020", "2020", "2020"])), ["page 1", "page 3"]);
    let labelled =
        with_keys(pages([""; 3]), "Catalog", "/PageLabels<</Nums[0<</S/r/St 4>>2<</S/D/P(A-)>>]>>");
    assert_eq!(cited(labelled.as_bytes()), ["page iv", "page A-1"]);
    assert_eq!(place(&read("a.pdf", labelled), "It fell").page, Some(3));
}

#[test]
#[ignore = "needs Tesseract"]
fn scan_is_read_page_by_page() {
    let scans = [
        ("a.pdf", &include_bytes!("../fixtures/scan.pdf")[..]),
        ("a.tiff", include_bytes!("../fixtures/scan.tiff")),
    ];
    for (name, bytes) in scans {
        let (told, steps) = std::sync::mpsc::channel();
        let progress = Some(Progress::new(move |_, page, count| told.send((page, count)).is_ok()));
        let document =
            Reader { progress, ..Reader::default() }.read(name, bytes).unwrap().remove(0);
        let text = content(&document).join(" ");
        assert!(
            text.contains("said that the wall was sound.") && text.ends_with("750 pounds a week."),
            "{text}"
        );
        assert_eq!(
            (document.title(), place(&document, "Repairs").page),
            (Some("How the Dam Held"), Some(2))
        );
        assert_eq!(Vec::from_iter(steps), [(1, 2), (2, 2)]);
        let stopped =
            Reader { progress: Some(Progress::new(|_, _, _| false)), ..Reader::default() };
        assert!(stopped.read(name, bytes).unwrap_err().to_string().contains("stopped"));
    }
}

#[test]
fn font_that_is_not_embedded_keeps_its_words_whole() {
    let file = String::from_utf8(pdf(&[lines(60, 650, 10, "abbcb cab.")], "", "")).unwrap();
    let font = "/TrueType/BaseFont/Missing/Encoding/WinAnsiEncoding/FirstChar 97/LastChar 99\
        /Widths[250 700 700]/FontDescriptor<</Flags 32/MissingWidth 300>>";
    let file = file.replace("/Type1/BaseFont/Courier", font);
    assert_eq!(content(&read("a.pdf", file)), ["abbcb cab."]);
}

/// Cells at these distances from the left.
fn row(y: u32, cells: &[(u32, &str)]) -> String {
    cells.iter().map(|&(x, text)| lines(x, y, 10, text)).collect()
}

#[test]
fn dates_and_values_at_the_foot_are_no_folios() {
    let cited = |foot: fn(u32) -> String| {
        let page =
            |number: u32| lines(60, 650, 10, &format!("Gate {number} held.")) + &foot(number + 6);
        let file = pdf(&Vec::from_iter((1..=3).map(page)), "", "");
        place(&read("a.pdf", file), "Gate 1").to_string()
    };
    assert_eq!(cited(|n| lines(60, 30, 10, &format!("0{n}/17/2015 Sand"))), "page 1");
    assert_eq!(cited(|n| lines(60, 30, 10, &format!("{n} July 2015"))), "page 1");
    let table =
        |n: u32| [54, 42, 30].map(|y| row(y, &[(60, "Sand"), (200, &n.to_string())])).concat();
    assert_eq!(cited(table), "page 1");
    assert_eq!(cited(|n| lines(60, 30, 10, &format!("{n}/12"))), "page 7");
}

#[test]
fn cell_stands_under_the_header_of_its_column() {
    let page = [
        row(650, &[(60, "Id"), (120, "Item"), (200, "Cost"), (280, "Left")]),
        row(638, &[(60, "A1"), (120, "Sand"), (200, "12"), (280, "30")]),
        row(626, &[(60, "A2"), (120, "Salt"), (280, "40")]),
        row(614, &[(60, "A3 Quicklime"), (200, "15"), (280, "50")]),
    ];
    let document = read("a.pdf", pdf(&[page.concat()], "", ""));
    let rows = document.tables()[0].rows.iter();
    let rows = rows
        .map(|row| Vec::from_iter(row.cells.iter().map(|&cell| &document.text()[cell])).join("|"));
    assert_eq!(
        Vec::from_iter(rows),
        ["Id|Item|Cost|Left", "A1|Sand|12|30", "A2|Salt||40", "A3 Quicklime||15|50"]
    );
}
