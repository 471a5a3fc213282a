//! DOCX, ODT, PPTX and EPUB.

use gistmill_core::Document;
use gistmill_read::Reader;

use crate::files::zip;
use crate::harness::{content, place, read, refused};

fn docx(body: &str) -> Vec<u8> {
    let styles = r#"<w:styles><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    zip(&[("word/document.xml", &document), ("word/styles.xml", styles)])
}

fn paragraph(style: &str, text: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"#)
}

fn epub(chapters: [&str; 2], more: &[(&str, &str)]) -> Vec<u8> {
    let book = r#"<package><metadata><dc:title>Dams</dc:title><dc:date>1913-05-01</dc:date></metadata><manifest>
        <item id="b" href="two.xhtml"/><item id="a" href="text/part%20one.xhtml"/></manifest>
        <spine><itemref idref="a"/><itemref idref="b"/></spine></package>"#;
    let [one, two] =
        chapters.map(|body| format!("<html><head><title/></head><body>{body}</body></html>"));
    let container = r#"<container><rootfile full-path="book/a.opf"/></container>"#;
    let parts = [
        ("META-INF/container.xml", container),
        ("book/a.opf", book),
        ("book/two.xhtml", &two),
        ("book/text/part one.xhtml", &one),
    ];
    zip(&[&parts, more].concat())
}

#[test]
fn word_text_has_its_changes_accepted_and_its_styles_understood() {
    let body = [
        &paragraph("TOC1", "Risks and their owners."),
        &paragraph("berschrift1", "Risks."),
        "<w:p><w:r><w:t>Salt &amp; sand cost </w:t></w:r><w:del><w:r><w:delText>less</w:delText></w:r></w:del>\
         <w:ins><w:r><w:t>mo</w:t></w:r><w:r><w:t>re.</w:t></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText></w:r></w:p>",
        &paragraph("Caption", "The dam at dawn."),
        &format!(
            "<w:tbl><w:tr><w:tc>{0}</w:tc><w:tc>{0}</w:tc></w:tr></w:tbl>",
            paragraph("", "Cell.")
        ),
        &paragraph("", "7. Order early."),
    ];
    let document = read("a.docx", docx(&body.concat()));
    assert_eq!(content(&document), ["Salt & sand cost more.", "Order early."]);
    assert_eq!(place(&document, "Order").to_string(), "paragraph 2, “Risks.”");
}

#[test]
fn same_prose_gives_the_same_blocks_in_every_format() {
    let (title, one, two) = (
        "Dam holds",
        "The dam held through the night. Crews went home.",
        "The river falls on Tuesday.",
    );
    let text = format!("{title}\n\n{one}\n\n{two}\n");
    let utf16: Vec<_> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let odt = format!(
        "<o:body><t:h>{title}</t:h><t:p>{one}<t:note><t:p>A note.</t:p></t:note></t:p><t:p>{}</t:p></o:body>",
        two.replace(' ', "<t:s/>")
    );
    let files = [
        ("a.txt", text.replace('\n', "\r\n").replace("the night", "the\r\nnight").into_bytes()),
        ("a.txt", utf16),
        ("a.md", format!("\u{feff}# {text}").into_bytes()),
        ("a.html", format!("<title>x</title><h1>{title}</h1><p>{one}<p>{two}").into_bytes()),
        (
            "a.docx",
            docx(&[paragraph("Title", title), paragraph("", one), paragraph("", two)].concat()),
        ),
        ("no-extension", docx(&[title, one, two].map(|text| paragraph("", text)).concat())),
        ("a.odt", zip(&[("content.xml", &odt)])),
    ];
    for (name, bytes) in files {
        let document = read(name, bytes);
        assert_eq!(
            (document.title(), content(&document)),
            (Some(title), vec![one.into(), two.into()]),
            "{name}"
        );
    }
}

#[test]
fn slides_come_in_the_order_shown_with_their_notes() {
    let shape = |kind: &str, text: &str| {
        format!(
            r#"<p:sp><p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:sp>"#
        )
    };
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="x/{kind}" Target="{target}"/>"#)
    };
    let slides = zip(&[
        ("ppt/presentation.xml", r#"<p><p:sldId id="1" r:id="b"/><p:sldId id="2" r:id="a"/></p>"#),
        (
            "ppt/_rels/presentation.xml.rels",
            &(link("a", "slide", "slides/1.xml") + &link("b", "slide", "/ppt/slides/2.xml")),
        ),
        (
            "ppt/slides/1.xml",
            &(shape("body", "Costs rose")
                + &shape("title", "Costs")
                + &shape("ftr", "Valley Water")),
        ),
        ("ppt/slides/2.xml", &shape("body", "The dam held")),
        ("ppt/slides/_rels/1.xml.rels", &link("n", "notesSlide", "../notes/1.xml")),
        ("ppt/notes/1.xml", &shape("body", "Sand was dear.")),
    ]);
    let document = read("a.pptx", slides);
    assert_eq!(content(&document), ["The dam held", "Costs rose", "Sand was dear."]);
    assert_eq!(place(&document, "Sand").to_string(), "page 2, “Costs”");
}

#[test]
fn book_follows_its_spine_and_a_section_takes_its_subsections() {
    let book = epub(
        [
            "<h1>1 Rain</h1><p>It <span class='pagenum'>7</span>rained.</p>",
            "<h1>2 Flood</h1><p>It rose.</p><h2>2.1 Rain again</h2><p>It poured.</p><h1>3 After</h1><p>It fell.</p>",
        ],
        &[],
    );
    let document = read("a.epub", &book);
    assert_eq!(content(&document), ["It rained.", "It rose.", "It poured.", "It fell."]);
    assert_eq!((document.title(), document.date.as_deref()), (Some("Dams"), Some("1913-05-01")));
    let section = |name: &str| -> Result<Document, String> {
        let reader = Reader { sections: vec![name.into()], ..Reader::default() };
        Ok(reader.read("a.epub", &book[..]).map_err(|error| error.to_string())?.remove(0))
    };
    assert_eq!(content(&section("flood").unwrap()), ["It rose.", "It poured."]);
    assert_eq!(content(&section("Rain").unwrap()), ["It rained."]);
    assert_eq!(place(&section("2.1").unwrap(), "It poured").paragraph, Some(3));
    assert!(section("Drought").unwrap_err().contains("1 Rain; 2 Flood"));
}

#[test]
fn bad_package_says_what_is_wrong() {
    let whole = docx(&paragraph("", "The dam held."));
    refused("a.docx", &whole[..whole.len() / 2], "truncated");
    refused("a.pdf", &whole, "--input-format docx");
    refused("a.txt", &whole, "--input-format docx");
    refused("a.docx", "The dam held.", "--input-format text");
    refused("a.docx", docx(&"<w:p>".repeat(200_000)), "nests more than 512");
    refused("a.docx", docx("<w:p></w:r>"), "damaged");
    refused("a.zip", zip(&[("a.txt", "Words.")]), "unpack it");
    let locked: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    refused("a.docx", [&b"\xd0\xcf\x11\xe0"[..], &locked].concat(), "encrypted");
    refused(
        "a.odt",
        zip(&[("content.xml", "x"), ("META-INF/manifest.xml", "<m:encryption-data/>")]),
        "encrypted",
    );
    let lock = [("META-INF/encryption.xml", r#"<CipherReference URI="book/two.xhtml"/>"#)];
    refused("a.epub", epub(["<p>One.</p>", "x"], &lock), "encrypted");

    let mut huge = whole;
    let entry = huge.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    refused("a.docx", huge, "decompresses to more than 256 MiB");
}

#[test]
fn raised_and_struck_text_change_no_figure() {
    let tags =
        "It holds 10<sup>6</sup> litres from the 1<sup>st</sup> day, for <del>$10 </del>$15.";
    let runs = [
        ("", "It holds 10"),
        (r#"<w:vertAlign w:val="superscript"/>"#, "6"),
        ("", " litres from the 1st day, for "),
        ("<w:strike/>", "$10 "),
        (r#"<w:strike w:val="0"/>"#, "$15."),
    ];
    let runs =
        runs.map(|(form, text)| format!("<w:r><w:rPr>{form}</w:rPr><w:t>{text}</w:t></w:r>"));
    let word = docx(&format!("<w:p>{}</w:p>", runs.concat()));
    for document in
        [read("a.html", format!("<p>{tags}</p>")), read("a.md", tags), read("a.docx", word)]
    {
        assert_eq!(content(&document), ["It holds 10⁶ litres from the 1st day, for $15."]);
    }
    assert!(
        content(&read("a.md", "The token <s> opens each text."))[0].ends_with("opens each text.")
    );
}
