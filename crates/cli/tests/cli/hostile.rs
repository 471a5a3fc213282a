//! Input that is made to hurt, scaled down to be quick. Each gives a summary or a clear refusal.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;

use crate::files::{pdf, zip};
use crate::harness::{Folder, Run};

const DEEP: usize = 200_000;
const LINE: &str = "BT /F 10 Tf 60 700 Td (The dam held.) Tj ET\n";
const FLATE: &str = "/Filter/FlateDecode";

/// Checks for output, or else for one line that gives a cause and a remedy.
#[track_caller]
fn is_answered(run: &Run, what: &str) {
    let last = run.stderr.lines().last().unwrap_or_default();
    let is_refused = run.status == 1 && last.starts_with("error: ") && last.contains([';', ',']);
    let is_done = run.status == 0 && !run.stdout.is_empty();
    assert!((is_done || is_refused) && !last.contains("parser failed"), "{what}: {}", run.stderr);
}

fn run(name: &str, bytes: impl AsRef<[u8]>) -> Run {
    let is_table = [".jsonl", ".csv"].iter().any(|kind| name.contains(kind));
    let command = if is_table {
        "batch"
    } else if name.contains(".conllu") {
        "parse"
    } else {
        "summarize"
    };
    Folder::new().write(name, bytes).run(&[command, name])
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).and_then(|()| encoder.finish()).unwrap()
}

fn deflate(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).and_then(|()| encoder.finish()).unwrap()
}

/// A DOCX, an ODT, a PPTX and an EPUB, each with this XML as the part that is read first.
fn packages(xml: &str) -> [(&'static str, Vec<u8>); 4] {
    [
        ("a.docx", "word/document.xml"),
        ("a.odt", "content.xml"),
        ("a.pptx", "ppt/presentation.xml"),
        ("a.epub", "META-INF/container.xml"),
    ]
    .map(|(name, part)| (name, zip(&[(part, xml)])))
}

/// A PDF of one compressed page, which is encrypted with 40-bit RC4 but opens without a password.
fn encrypted(mut stream: Vec<u8>) -> Vec<u8> {
    // What the standard handler derives from the trailer below, for object 4.
    const KEY: &[u8] = b"\xe2\x17\x92\xd6\x67\x02\x05\x0d\xb6\xcf";
    const USER: &str = "4b8d152bd247508415c974c378fb41d8aa695269e0df492f90ec44b49adfe0d7";
    let (mut state, mut j) = (std::array::from_fn::<u8, 256, _>(|i| i as u8), 0_u8);
    for i in 0..256 {
        j = j.wrapping_add(state[i]).wrapping_add(KEY[i % KEY.len()]);
        state.swap(i, j.into());
    }
    j = 0;
    for (byte, i) in stream.iter_mut().zip((1..).map(|i| i % 256)) {
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
        *byte ^= state[usize::from(state[i].wrapping_add(state[usize::from(j)]))];
    }
    let owner = "o".repeat(32);
    pdf(
        &[stream],
        FLATE,
        &format!("/ID[(id)(id)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({owner})/U<{USER}>>>"),
    )
}

#[test]
fn a_huge_word_endless_quotation_marks_and_identical_sentences_are_answered_by_every_command() {
    let folder = Folder::new();
    let methods = folder.run(&["methods", "--format", "json"]).json();
    let methods =
        methods["methods"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let methods: Vec<_> = methods.filter(|name| !["abstractive", "llm"].contains(name)).collect();
    let quotes = "\"".repeat(20_000);
    for text in [
        "a".repeat(200_000),
        format!("He said {quotes} and left."),
        quotes,
        "The dam failed. ".repeat(2000),
    ] {
        let row = json!({ "text": text, "summary": text, "references": [text] });
        folder.write("a.txt", &text).write("a.jsonl", row.to_string());
        let others = [
            "a.txt --compress",
            "a.txt --query dam",
            "a.txt --tokens 50",
            "parse a.txt",
            "read a.txt",
            "batch a.jsonl",
            "score a.jsonl --metric rouge2,rougeLsum,bleu,meteor-stem,depeval",
        ];
        let calls = methods
            .iter()
            .map(|name| format!("a.txt --method {name}"))
            .chain(others.map(String::from));
        for call in calls {
            let run = folder.run(&Vec::from_iter(call.split(' ')));
            is_answered(&run, &format!("{call} on {}", &text[..9]));
        }
    }
    assert_eq!(run("a.txt", "The dam failed. ".repeat(300_000)).text(), "The dam failed.\n");
}

#[test]
fn markup_nested_200000_deep_is_read_or_refused() {
    let nest = |open: &str, close: &str| open.repeat(DEEP) + "The dam held." + &close.repeat(DEEP);
    for (name, bytes) in packages(&nest("<p>", "</p>")) {
        run(name, bytes).fails(1, &[name, "nests more than 512"]);
    }
    for open in ["<div>", "<b>", "<table><tr><td>", "<template>", "<svg><g>"] {
        run("a.html", nest(open, "")).fails(1, &["nests more than 512"]);
    }
    run("a.html", format!("<table>{}", nest("<div>", ""))).fails(1, &["nests more than 512"]);
    // Within that depth, what the readers would weigh again at each level is bounded too.
    let words = "The dam held. ".repeat(400_000);
    let attributes = String::from_iter((0..DEEP).map(|i| format!(" a{i}=\">\"")));
    for (name, bytes) in [
        ("a.html", format!("{}{words}", "<div>".repeat(500)).into_bytes()),
        ("a.docx", zip(&[("word/document.xml", &("<tr>".repeat(500) + &words))])),
        ("b.html", format!("<p{attributes}>It held.").into()),
    ] {
        run(name, bytes).fails(1, &["too much markup"]);
    }
    for (open, close) in [(">", ""), ("- ", ""), ("[", "](a)")] {
        assert!(run("a.md", nest(open, close)).text().contains("The dam held."));
    }
    let lists = "[".repeat(DEEP) + &"]".repeat(DEEP);
    let mail = |body: String| format!("From: a@a.example\nSubject: Dam\n{body}").into_bytes();
    for (name, bytes) in [
        ("a.jsonl", format!("{{\"text\": {lists}}}").into_bytes()),
        ("a.html", format!("<script type=\"application/ld+json\">{lists}</script>It held.").into()),
        ("a.eml", mail(nest("Content-Type: message/rfc822\n\n", ""))),
        ("b.eml", mail(nest("Content-Type: multipart/mixed; boundary=b\n\n--b\n", "\n--b--"))),
        ("a.pdf", pdf(&[format!("{lists} TJ {LINE}")], "", "")),
        ("b.pdf", pdf(&[LINE], &format!("/X {}", "<</X ".repeat(DEEP)), "")),
        ("c.pdf", pdf(&["q ".repeat(DEEP) + LINE], "", "")),
    ] {
        is_answered(&run(name, bytes), name);
    }
}

#[test]
fn a_file_of_any_format_may_be_cut_anywhere() {
    let table = "id,text\n1,\"The dam held, just.\"\n2,Café owners left.\n";
    let binary = packages("<body><p><t>The dam held.</t></p></body>")
        .into_iter()
        .chain([("a.pdf", pdf(&[deflate(LINE)], FLATE, "")), ("a.csv.gz", gzip(table))]);
    for (name, bytes) in binary {
        for cut in (1..6).map(|sixths| bytes.len() * sixths / 6) {
            let remedy = if name.ends_with("gz") { "check that it is whole" } else { "truncated" };
            run(name, &bytes[..cut]).fails(1, &[name, remedy]);
        }
    }
    for (name, text) in [
        ("a.txt", "Café owners left. 大桥开放了。"),
        ("a.md", "---\ntitle: Dam\n---\n# Dam\n\n```\nx\n```\nIt [held](a)."),
        (
            "a.html",
            "<!DOCTYPE html><title>Dam</title><!-- a --><p class=\"a\">It held &amp; stood.",
        ),
        ("a.srt", "1\n00:00:01,000 --> 00:00:04,000\n<i>The dam held.</i>\n"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ann>The dam held.\n"),
        ("a.eml", "Subject: Dam\nContent-Transfer-Encoding: base64\n\nVGhlIGRhbSBoZWxkLg==\n"),
        ("a.mbox", "From a Mon Mar  2 10:00:00 2020\nSubject: Dam\n\nThe dam held.\n"),
        ("a.csv", table),
        ("a.jsonl", "{\"text\": \"The dam held.\"}\n{\"text\": \"Crews left.\"}\n"),
        ("a.conllu", "# text = Go\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n"),
    ] {
        for cut in (0..6).map(|sixths| text.len() * sixths / 6) {
            is_answered(&run(name, &text.as_bytes()[..cut]), &format!("{name} cut at {cut}"));
        }
    }
}

#[test]
fn what_decompresses_enormously_is_refused() {
    let spaces = " ".repeat(17 << 20);
    let (flate, mebibyte) = (deflate(&spaces), gzip(&spaces[..1 << 20]));
    let after = |head: &str| [gzip(head), mebibyte.repeat(17)].concat();
    let hex = String::from_iter(flate.iter().map(|byte| format!("{byte:02x}"))) + ">";
    let runs = deflate(b"\x81 ".repeat(1 << 20));
    assert_eq!(run("a.pdf", encrypted(deflate(LINE))).text(), "The dam held.\n");
    for (name, bytes) in [
        ("a.docx", zip(&[("word/document.xml", &spaces)])),
        ("blank.jsonl.gz", after("")),
        ("row.jsonl.gz", after("{\"text\": \"")),
        ("cell.csv.gz", after("id,text\n1,")),
        ("a.conllu.gz", after("")),
        ("plain.pdf", pdf(&[&flate], FLATE, "")),
        ("encrypted.pdf", encrypted(flate.clone())),
        ("headless.pdf", pdf(&[&flate[2..]], FLATE, "")),
        ("picture.pdf", pdf(&[&flate], "/Filter/FlateDecode/Subtype/Image/Height 1", "")),
        ("twice.pdf", pdf(&[deflate(&flate)], "/Filter[/FlateDecode/FlateDecode]", "")),
        ("hex.pdf", pdf(&[hex], "/Filter[/ASCIIHexDecode/FlateDecode]", "")),
        ("runs.pdf", pdf(&[runs], "/Filter[/FlateDecode/RunLengthDecode]", "")),
    ] {
        run(name, bytes).fails(1, &[name, "decompresses to more than"]);
    }
    let page = deflate(LINE.replace("The dam held.", &"dam ".repeat(1_300_000)));
    run("a.pdf", pdf(&[page], FLATE, "")).fails(1, &["too much"]);
    // A form that draws itself twice, as deep as the parser goes.
    run("a.pdf", pdf(&["/X Do /X Do"], "/Subtype/Form/BBox[0 0 9 9]", "")).fails(1, &["too much"]);
}

#[test]
fn a_gzipped_table_of_small_rows_may_decompress_to_any_size() {
    let row = gzip(format!("{{\"text\": \"It held.\"}}{}\n", " ".repeat(1 << 20)));
    assert_eq!(run("a.jsonl.gz", row.repeat(20)).text().lines().count(), 20);
}

#[test]
fn millions_of_one_letter_lines_are_refused() {
    run("a.txt", "a\n".repeat(3_000_001)).fails(1, &["over 3 million sentences", "split it"]);
}
