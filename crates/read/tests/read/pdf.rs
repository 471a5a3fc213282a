//! PDFs, drawn here line by line.

use gistmill_core::BlockKind;
use gistmill_read::Reader;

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
fn scan_asks_for_ocr_and_a_partial_one_names_its_pages() {
    refused("a.pdf", pdf(&[SCAN], "", ""), "OCR");
    let document =
        read("a.pdf", pdf(&[SCAN, &lines(60, 650, 10, "The dam held."), SCAN, SCAN, ""], "", ""));
    assert_eq!(content(&document), ["The dam held."]);
    assert_eq!(
        document.warnings,
        ["pages 1, 3-4 have no text and were left out; a scan needs OCR"]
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
