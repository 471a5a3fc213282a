//! The same paragraphs in each format, with no more markup than it needs.

use std::io::Write;

use crate::harness::Result;

type Make = fn(&[String]) -> Result<Vec<u8>>;

/// By extension.
pub const ALL: [(&str, Make); 12] = [
    ("txt", text),
    ("md", markdown),
    ("html", |paragraphs| Ok(html(paragraphs).into_bytes())),
    ("pdf", pdf),
    ("docx", docx),
    ("odt", odt),
    ("pptx", pptx),
    ("epub", epub),
    ("eml", |paragraphs| Ok(message(0, paragraphs).into_bytes())),
    ("mbox", mbox),
    ("srt", |paragraphs| Ok(cues(paragraphs, ',').into_bytes())),
    ("vtt", |paragraphs| Ok(format!("WEBVTT\n\n{}", cues(paragraphs, '.')).into_bytes())),
];

/// The paragraphs of a section, slide or message.
const PART: usize = 8;

pub fn text(paragraphs: &[String]) -> Result<Vec<u8>> {
    Ok(paragraphs.join("\n\n").into_bytes())
}

fn each<T>(items: impl Iterator<Item = T>, wrap: impl Fn(usize, T) -> String) -> String {
    items.enumerate().map(|(number, item)| wrap(number, item)).collect()
}

fn tagged(paragraphs: &[String], open: &str, close: &str) -> String {
    each(paragraphs.iter(), |_, text| format!("{open}{}{close}\n", text.replace(['&', '<'], " ")))
}

/// Lines of ten words, with an empty one after each paragraph.
fn lines(paragraphs: &[String]) -> Vec<String> {
    let lines = |text: &String| {
        let words: Vec<_> = text.split(' ').collect();
        Vec::from_iter(words.chunks(10).map(|line| line.join(" ")).chain([String::new()]))
    };
    paragraphs.iter().flat_map(lines).collect()
}

fn markdown(paragraphs: &[String]) -> Result<Vec<u8>> {
    let section =
        |number, part: &[String]| format!("## Part {number}\n\n{}\n\n", part.join("\n\n"));
    Ok(each(paragraphs.chunks(PART), section).into_bytes())
}

fn html(paragraphs: &[String]) -> String {
    format!("<html><body><article>{}</article></body></html>", tagged(paragraphs, "<p>", "</p>"))
}

fn message(number: usize, paragraphs: &[String]) -> String {
    let head = format!("From: Desk {0} <desk{0}@example.org>\nSubject: News", number % 5);
    format!("{head}\nMessage-ID: <{number}@example.org>\n\n{}\n", lines(paragraphs).join("\n"))
}

fn mbox(paragraphs: &[String]) -> Result<Vec<u8>> {
    let entry = |number, part| {
        let message = message(number, part).replace("\nFrom ", "\n>From ");
        format!("From desk@example.org Mon Jan  4 10:00:00 2027\n{message}\n")
    };
    Ok(each(paragraphs.chunks(PART), entry).into_bytes())
}

fn cues(paragraphs: &[String], point: char) -> String {
    let time =
        |at: usize| format!("{:02}:{:02}:{:02}{point}000", at / 1200, at / 20 % 60, at % 20 * 3);
    let cue =
        |at: usize, line| format!("{}\n{} --> {}\n{line}\n\n", at + 1, time(at), time(at + 1));
    each(lines(paragraphs).into_iter().filter(|line| !line.is_empty()), cue)
}

fn zip<N: ToString>(parts: impl IntoIterator<Item = (N, String)>) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name.to_string(), zip::write::SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

fn docx(paragraphs: &[String]) -> Result<Vec<u8>> {
    let body = tagged(paragraphs, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>");
    zip([("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>"))])
}

fn odt(paragraphs: &[String]) -> Result<Vec<u8>> {
    zip([("content.xml", format!("<o:body>{}</o:body>", tagged(paragraphs, "<t:p>", "</t:p>")))])
}

fn pptx(paragraphs: &[String]) -> Result<Vec<u8>> {
    let slides = || paragraphs.chunks(PART);
    let relation = |id, _| format!(r#"<Relationship Id="{id}" Type="/slide" Target="{id}.xml"/>"#);
    let index = [
        (
            "ppt/presentation.xml".into(),
            each(slides(), |id, _| format!(r#"<p:sldId r:id="{id}"/>"#)),
        ),
        ("ppt/_rels/presentation.xml.rels".into(), each(slides(), relation)),
    ];
    let slide = |(id, part)| {
        let text = tagged(part, "<a:p><a:r><a:t>", "</a:t></a:r></a:p>");
        (format!("ppt/{id}.xml"), format!("<p:sp>{text}</p:sp>"))
    };
    zip(index.into_iter().chain(slides().enumerate().map(slide)))
}

fn epub(paragraphs: &[String]) -> Result<Vec<u8>> {
    let chapters = || paragraphs.chunks(8 * PART);
    let package = format!(
        "<package><manifest>{}</manifest><spine>{}</spine></package>",
        each(chapters(), |id, _| format!(r#"<item id="{id}" href="{id}.xhtml"/>"#)),
        each(chapters(), |id, _| format!(r#"<itemref idref="{id}"/>"#))
    );
    let container = r#"<container><rootfile full-path="book.opf"/></container>"#;
    let index = [("META-INF/container.xml".into(), container.into()), ("book.opf".into(), package)];
    let chapters = chapters().enumerate().map(|(id, part)| (format!("{id}.xhtml"), html(part)));
    zip(index.into_iter().chain(chapters))
}

fn pdf(paragraphs: &[String]) -> Result<Vec<u8>> {
    let lines = lines(paragraphs);
    let pages = || lines.chunks(55);
    let kids = each(pages(), |page, _| format!("{} 0 R ", 4 + 2 * page));
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 612 792]>>", pages().len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>".to_owned(),
    ];
    for page in pages() {
        let is_awkward = |c: char| !c.is_ascii() || "()\\".contains(c);
        let shown = each(page.iter(), |_, line| format!("({}) '\n", line.replace(is_awkward, " ")));
        let stream = format!("BT /F 10 Tf 12 TL 72 730 Td\n{shown}ET");
        let (contents, font) = (objects.len() + 2, "/Resources<</Font<</F 3 0 R>>>>");
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {contents} 0 R{font}>>"));
        objects.push(format!("<</Length {}>>stream\n{stream}\nendstream", stream.len()));
    }
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        write!(file, "{number} 0 obj\n{object}\nendobj\n")?;
    }
    let (size, start) = (objects.len() + 1, file.len());
    write!(
        file,
        "xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n"
    )?;
    Ok(file)
}
