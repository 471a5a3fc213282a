//! Word's older formats, Outlook's messages, reStructuredText, logs, gzip and signatures.

use std::io::{Cursor, Read, Write};

use gistmill_core::BlockKind;
use gistmill_read::Reader;

use crate::files::{pdf, zip};
use crate::harness::{blocks, content, place, read, refused};

const DOC: &[u8] = include_bytes!("../fixtures/report.doc.gz");
const RTF: &str = r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}{\f1\fcharset128 Mincho;}}{\stylesheet{\s1 heading 1;}}
{\header Secret\par}{\*\unknown Secret}\pard\s1 Dam\par\pard \'cc\'e8\'f0 and {\f1\'8b\'b4} cost \u8364\'3f5{\deleted 0}.{\footnote Secret}\par}";
const RST: &str = "====\nDams\n====\n\n:Author: Ann\n\nRisks\n-----\n\nThe **dam** held 10\\ :sup:`6` litres [1]_, as\n`the report <https://a.example>`_ and :ref:`notes` say::\n\n    x = 1\n\n\
    .. a comment\n\n.. warning:: The gate\n   is shut.\n\n.. code-block:: c\n\n   y = 2\n\n- Use ``a_b``.\n\n.. [1] A note.\n";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).and_then(|()| encoder.finish()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// An Outlook message with these streams, and these properties of fixed size.
fn msg(streams: &[(&str, Vec<u8>)], fixed: &[(u32, u64)]) -> Vec<u8> {
    let entry = |&(tag, value): &(u32, u64)| {
        [&tag.to_le_bytes()[..], &[0; 4], &value.to_le_bytes()].concat()
    };
    let list =
        ("__properties_version1.0", [vec![0; 32], fixed.iter().flat_map(entry).collect()].concat());
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    for (path, bytes) in streams.iter().chain([&list]) {
        let path = format!("/{}", path.replace('@', "__substg1.0_"));
        file.create_storage_all(std::path::Path::new(&path).parent().unwrap()).unwrap();
        file.create_stream(&path).unwrap().write_all(bytes).unwrap();
    }
    file.into_inner().into_inner()
}

#[test]
fn word_97_file_from_another_program_is_read_as_it_shows() {
    let document = read("a.doc.gz", DOC);
    let expected = [
        "The tank held 10^-2.5 litres of H₂O on the 1st, for 750 pounds and 50 µg. Привет мир, this is a café too.",
        "The board pays of the cost, and will pay more. The risk is high this year.",
        "The gate was mended.",
        "The river falls on Tuesday, and the crews go home.",
    ];
    assert_eq!(content(&document), expected);
    assert_eq!(document.warnings, ["an object that another program embedded in it was not read"]);
    assert_eq!(document.title(), Some("Dam report for Wexmouth"));
    assert_eq!(place(&document, "The river").section.as_deref(), Some("Later work"));
}

#[test]
fn rich_text_follows_its_code_pages_and_styles() {
    for name in ["a.rtf", "a.doc", "a pipe"] {
        let document = read(name, RTF);
        assert_eq!(
            (document.title(), content(&document)),
            (Some("Dam"), vec!["Мир and 橋 cost €5.".into()])
        );
        assert!(!document.text().contains("Secret"));
    }
    refused("a.rtf", &RTF[..RTF.len() - 9], "truncated");
    refused("a.rtf", format!(r"{{\rtf1{}", "{".repeat(100_000)), "nests more than 512");
}

#[test]
fn outlook_message_gives_its_sender_date_and_own_words() {
    let streams = [
        ("@0037001F", utf16("RE: Dam")),
        ("@0C1A001F", utf16("Ann Lee")),
        ("@1000001F", utf16("It held.\r\n\r\nFrom: Bo\r\nSent: Monday\r\n\r\nDid it hold?")),
        ("__attach_version1.0_#00000000/@3707001F", utf16("plan.pdf")),
    ];
    // 2020-03-01 at noon, in ten-millionths of a second from 1601.
    let document = read("a pipe", msg(&streams, &[(0x0039_0040, 132_275_376_000_000_000)]));
    assert_eq!(content(&document), ["It held."]);
    assert_eq!(place(&document, "It held").to_string(), "message 1, Ann Lee, 2020-03-01, “Dam”");
    assert_eq!(document.warnings, ["its attachments were not read: plan.pdf"]);

    let bodies = [
        ("@1000001E", b"The caf\xe9 is open.".to_vec()),
        ("@10130102", b"<p>The caf&eacute; is open.".to_vec()),
        ("@10090102", compressed_rtf::compress_rtf(r"{\rtf1 The caf\'e9 is open.}").unwrap()),
        ("__attach_version1.0_#00000000/@3701000D/@1000001F", utf16("The café is open.")),
    ];
    for body in bodies {
        assert_eq!(
            content(&read("a.msg", msg(std::slice::from_ref(&body), &[]))),
            ["The café is open."],
            "{}",
            body.0
        );
    }
    let russian = msg(&[("@1000001E", b"\xcc\xe8\xf0.".to_vec())], &[(0x3ff1_0003, 0x419)]);
    assert_eq!(content(&read("a.msg", russian)), ["Мир."]);
}

#[test]
fn restructured_text_loses_its_markup_and_keeps_its_lines() {
    for source in [RST.to_owned(), RST.replace('\n', "\r\n")] {
        let document = read("a.rst", source);
        assert_eq!(
            content(&document),
            [
                "The dam held 10⁶ litres, as the report and notes say:",
                "The gate is shut.",
                "Use a_b."
            ]
        );
        assert_eq!(blocks(&document, |kind| kind == BlockKind::Code), ["x = 1", "y = 2"]);
        assert_eq!(
            (document.title(), &*place(&document, "is shut").to_string()),
            (Some("Dams"), "line 18, “Risks”")
        );
    }
}

#[test]
fn log_has_a_record_on_each_line_without_its_time_or_colours() {
    let log = "2026-05-04T16:17:13Z \x1b[32mINFO\x1b[0m pump started\n2026-05-04 16:17:14,120 ERROR: the gate is stuck\n\
               \tat Gate.open(Gate.java:7)\nMay  4 16:17:15 pump stopped\n";
    let document = read("a.log.gz", gzip(log));
    assert_eq!(
        content(&document),
        ["INFO pump started", "ERROR: the gate is stuck", "pump stopped"]
    );
    assert_eq!(place(&document, "stopped").line, Some(4));
}

#[test]
fn signature_names_the_format_of_a_nameless_stream() {
    let page = pdf(&["BT /F 10 Tf 60 700 Td (The dam held.) Tj ET"], "", "");
    let files = [
        page.clone(),
        gzip(&page),
        [b"Content-Type: application/pdf\r\n\r\n", &page[..]].concat(),
        zip(&[("word/document.xml", "<w:p><w:t>The dam held.</w:t></w:p>")]),
        zip(&[
            ("mimetype", "application/vnd.oasis.opendocument.text"),
            ("content.xml", "<o:body><t:p>The dam held.</t:p></o:body>"),
        ]),
        b"\n<!DOCTYPE html><p>The dam held.".to_vec(),
        b"<?xml version='1.0'?><html><title/><p>The dam held.</p></html>".to_vec(),
        gzip("The dam held."),
    ];
    for (index, bytes) in files.iter().enumerate() {
        assert_eq!(content(&read("a pipe", bytes)), ["The dam held."], "{index}");
    }
    for text in
        ["true to form, it held.", "BMW sold more cars.", "A file opens with %PDF-1.4 and ends."]
    {
        assert_eq!(content(&read("a pipe", text)), [text]);
    }
}

#[test]
fn gzip_grows_no_further_than_any_archive() {
    refused("a.txt.gz", gzip(vec![b'a'; 1 << 20]).repeat(200), "decompresses");
    refused("a.txt.gz", gzip(gzip("It held.")), "gzipped twice");
    refused("a.txt.gz", &gzip("The dam held through the night.")[..20], "whole");
}

#[test]
fn word_shows_its_embedded_parts_and_its_numbers() {
    let link = |id: &str| format!(r#"<Relationship Id="{id}" Type="x" Target="{id}"/>"#);
    let node = |id: &str, text: &str| {
        format!(r#"<d:pt modelId="{id}"><d:t><a:p><a:r><a:t>{text}</a:t></a:r></a:p></d:t></d:pt>"#)
    };
    let diagram = node("2", "Then fill it.")
        + &node("1", "First drain it.")
        + r#"<d:pt modelId="0" type="doc"/><d:cxn srcId="0" destId="2" srcOrd="1"/><d:cxn srcId="0" destId="1" srcOrd="0"/>"#;
    let clause = |level: u8, text: &str| {
        format!(
            r#"<w:p><w:pPr><w:outlineLvl w:val="{level}"/><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr><w:t>{text}</w:t></w:p>"#
        )
    };
    let long = "The tenant pays for the water that the farm draws from the pond in each month of the year, and for its tests.";
    let body = clause(0, "Works")
        + r#"<w:altChunk r:id="a.html"/><w:altChunk r:id="a.rtf"/><w:p><w:r><d:relIds r:dm="d.xml"/></w:r></w:p>"#
        + &clause(0, "Money")
        + &clause(1, &format!("Water Rates. {long}"));
    let numbering = r#"<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="upperRoman"/><w:lvlText w:val="Article %1"/></w:lvl>
        <w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#;
    let document = read(
        "a.docx",
        zip(&[
            ("word/document.xml", &body),
            ("word/numbering.xml", numbering),
            ("word/_rels/document.xml.rels", &["a.html", "a.rtf", "d.xml"].map(link).concat()),
            ("word/a.html", "<p>The pond leaks."),
            ("word/a.rtf", r"{\rtf1 The wall is sound.}"),
            ("word/d.xml", &diagram),
        ]),
    );
    assert_eq!(
        content(&document),
        ["The pond leaks.", "The wall is sound.", "First drain it.", "Then fill it.", long]
    );
    assert_eq!(
        blocks(&document, |kind| kind == BlockKind::Heading),
        ["Article I Works", "Article II Money", "(a) Water Rates."]
    );
}

#[test]
fn damaged_bytes_give_a_document_or_an_error() {
    let mut doc = Vec::new();
    flate2::read::GzDecoder::new(DOC).read_to_end(&mut doc).unwrap();
    let message = msg(&[("@10090102", compressed_rtf::compress_rtf(RTF).unwrap())], &[]);
    let mut random = fastrand::Rng::with_seed(17);
    for (name, whole) in
        [("a.doc", doc), ("a.msg", message), ("a.rtf", RTF.into()), ("a.rst", RST.into())]
    {
        for _ in 0..300 {
            let mut bytes = whole.clone();
            for _ in 0..4 + bytes.len() / 500 {
                let (at, from) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
                bytes[at] = whole[from];
            }
            if let Err(error) = Reader::default().read(name, &bytes[..]) {
                assert!(!error.to_string().contains("parser failed"), "{error}");
            }
        }
    }
}

#[test]
fn restructured_text_has_substitutions_versions_and_tables_of_values() {
    let source = "Dams\n====\n\n.. versionchanged:: 3.1\n   It holds |Most| litres |c| now.\n\n\
        .. |most| replace:: *500*\n.. |c| unicode:: U+2192 .. a sign\n\n\
        .. csv-table:: Gates\n   :header: \"Gate\", \"Flow\"\n\n   \"North, \"\"old\"\"\", |most|\n";
    let document = read("a.rst", source);
    assert_eq!(content(&document), ["It holds 500 litres → now."]);
    assert_eq!(document.sections().len(), 1);
    let cells = document.tables()[0].rows.iter().flat_map(|row| &row.cells);
    let cells = Vec::from_iter(cells.map(|&cell| &document.text()[cell]));
    assert_eq!(cells, ["Gate", "Flow", "North, \"old\"", "500"]);
}

#[test]
fn label_above_a_sheet_s_table_is_its_title() {
    let row = |cells: &[&str]| {
        let cell = |text| format!("<t:table-cell><t:p>{text}</t:p></t:table-cell>");
        format!("<t:table-row>{}</t:table-row>", String::from_iter(cells.iter().map(cell)))
    };
    let title = |first: &[&str]| {
        let rows = row(first) + &row(&["Sand", "12"]);
        let body = format!(
            r#"<o:body><o:spreadsheet><t:table t:name="Costs">{rows}</t:table></o:spreadsheet></o:body>"#
        );
        read("a.ods", zip(&[("content.xml", &body)])).title().map(String::from)
    };
    assert_eq!(title(&["Dam budget 2025"]).unwrap(), "Dam budget 2025");
    assert_eq!(title(&["Item", "Cost"]).unwrap(), "Costs");
}
