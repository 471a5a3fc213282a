//! The sentence splitter and the readers of documents, with all that is then made of what they read.

use fastrand::Rng;
use gistmill::pipeline::document::fold_whitespace;
use gistmill::pipeline::split::Splitter;
use gistmill::pipeline::words;
use gistmill::read::{Reader, text};
use gistmill::{Document, Language, Options, PassageKind, Summarizer, render};

use super::file;
use super::mutator::fuzz;

const PROSE: &[&str] = &[
    "LONDON, May 3 (Reuters) - Dr. Lee of the U.S. said: \"It held!\" Crews left at 5 p.m. It cost $1.5m.[2] Why?",
    "the dam held . crews went home . `` so what ? '' he asked , and so we met the vendor and the date moves",
    "【东京】大桥开放了。他说：「太好了！」市民很高兴。『橋』。新聞、2006年4月8日。『川』。新聞、2006年4月9日。",
    "สะพานเปิดใช้งานอีกครั้งในวันจันทร์ ชาวเมืองดีใจที่สะพานเปิดแล้ว\n\nأعيد فتح الجسر؟ पुल खुल गया। 2020. 3. 1. 개통되었다.",
    "Dams\n====\n\nBy Ann Lee\n\nAbstract\n\nWe show that dams\nhold.\n\nContents\n\nOne ........ 3\n\n1. Milk\n(a) eggs\n- brown\n  bread\n\n```\nx = f(1);\n```\n| a | b |\n\nFigure 1: A dam.\n\nReferences\n\n[1] Lee, 2020.",
];
const TALK: &[&str] = &[
    "[00:01:05] Ann Lee: Um, we ship on Friday.\n[00:01:09] Bo (CTO): I'll fix it by Monday.\n3/4/21, 10:15 PM - Ann Lee: We agreed to ship.",
    "Ann: Decided: go with Oxley.\nBo: Action: Cy, please send it by 3 May at 5pm.\nCy: Sure, I - I will.\nAnn: So, like, let's move on.\nBo: The pads aren't soft, but I love the sound.",
    "Ann Lee  1:05\nWe ship on Friday.\n\nBo Ray  1:09\nCan you, uh, send it?\n\n0:1:5.0 --> 0:1:8.0\nAnn Lee\nYes.\n安：好的。\n安：再见。",
];
const CUES: &[&str] = &[
    "1\n00:00:01,000 --> 00:00:04,000\n<i>The dam</i> held\n- ANN: [music] Did it?\n\n2\n00:00:09,000 --> 00:00:11,500\n{\\an8}Crews &amp; boats left.\n♪ la ♪\n",
    "WEBVTT\n\nNOTE a note\n\nintro\n00:01.000 --> 00:04.000 align:start\n<v Ann Lee>The dam held.\n\n00:04.000 --> 00:06.000\nThe dam held.\n>> 大桥开放了。\n",
];
const LETTER: &str = "Hi Bo,\n\nWe decided to ship on Friday. Please send the list<https://a.example/x>.\n\nThanks,\nAnn Lee\n-- \nThis email is confidential and intended only for you.\n\nOn Monday, Bo\n<bo@a.example> wrote:\n> When?\n\n-----Original Message-----\nFrom: Bo\nSent: Monday\n";
const FORMAT: &[&str] = &[
    "Abstract: ",
    "References\n",
    "Thanks!\n",
    "-- \n",
    "> ",
    "Ann: ",
    "0:03 ",
    " --> ",
    "```\n",
    "- ",
    "b. A",
    "*** START OF THE",
    "*** END OF THE",
    "---- Forwarded message ----\n",
    "From: a\n",
    " wrote:\n",
    "(AP) ",
    "Mr.",
    "    ",
];

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric())
}

/// The letters of each sentence that `read --all` would print.
fn all_letters(documents: &[Document]) -> String {
    let analysis = Summarizer::new(&Options::default()).unwrap().sentences(documents, true);
    render::sentences_json(&analysis);
    (0..analysis.len()).flat_map(|i| letters(analysis.text(i))).collect()
}

/// Blocks are in order, and a summary by any method is within its budget and is what its spans say.
fn check(documents: &[Document], rng: &mut Rng) {
    for document in documents {
        let blocks = document.blocks();
        assert!(blocks.is_sorted_by(|a, b| a.span.end <= b.span.start), "{blocks:?}");
        let is_text = |span| document.text().get(span).is_some_and(|text: &str| !text.is_empty());
        assert!(blocks.iter().all(|block| is_text(block.span)), "{blocks:?}");
    }
    let methods: Vec<_> = crate::extractive().map(|method| method.name).collect();
    let method = if rng.bool() { "auto" } else { rng.choice(methods).unwrap() };
    let (most, query) = (rng.usize(3..40), rng.bool().then(|| "Did the dam hold?".into()));
    let options = Options {
        method: Some(method.into()),
        words: Some(most),
        query,
        compress: cfg!(feature = "syntax") && method == "auto" && rng.u8(..4) == 0,
        language: rng.bool().then(|| "en".into()),
        ..Options::default()
    };
    let summary = match Summarizer::new(&options).unwrap().summarize(documents) {
        Ok(summary) => summary,
        Err(error)
            if ["no parser", "only English"]
                .iter()
                .any(|cause| error.to_string().contains(cause)) =>
        {
            return;
        }
        Err(error) => return assert_eq!(all_letters(documents), "", "{method}: {error}"),
    };
    assert!((1..=most).contains(&words::count(&summary.to_string())), "{method}: {summary}");
    for passage in &summary.passages {
        let source = &documents[passage.document].text()[passage.span];
        assert!(passage.kind != PassageKind::Verbatim || passage.text == fold_whitespace(source));
    }
    render::json(&summary, documents);
    render::html(&summary, documents);
    render::markdown(&summary, documents);
}

/// The documents in a file, unless it is refused for a reason other than a panic.
fn read(name: &str, bytes: &[u8]) -> Option<Vec<Document>> {
    // mail-parser has an assertion on misplaced boundaries, which a release build leaves out.
    let is_panic = |said: &str| said.contains("parser failed") && !said.contains("Invalid part ID");
    let read = Reader::default().read(name, bytes);
    let mut warnings = read.iter().flatten().flat_map(|document| &document.warnings);
    assert_eq!(warnings.find(|warning| is_panic(warning)), None);
    read.inspect_err(|error| assert!(!is_panic(&error.to_string()), "{error}")).ok()
}

fn check_plain(bytes: &[u8], rng: &mut Rng) {
    let source = String::from_utf8_lossy(bytes);
    let documents = [text::parse(&*source)];
    assert_eq!(documents[0].text(), source);
    assert_eq!(all_letters(&documents), String::from_iter(letters(&source)));
    check(&documents, rng);
}

#[test]
fn sentences_are_in_order_and_hold_every_word() {
    fuzz(3000, PROSE, FORMAT, |bytes, rng| {
        let (text, mut spans) = (String::from_utf8_lossy(bytes), Vec::new());
        let language =
            rng.choice(["en", "de", "zh", "th", "ko", "und"]).and_then(Language::from_name);
        Splitter::new(&text, language.unwrap())
            .split(&text, 0..text.len(), |span| spans.push(span));
        assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
        let sentences: Vec<_> = spans.into_iter().map(|span| &text[span]).collect();
        assert!(
            sentences.iter().all(|it| words::has_words(it) && it.trim() == *it),
            "{sentences:?}"
        );
        assert!(letters(&sentences.concat()).eq(letters(&text)), "{sentences:?}");
    });
}

#[test]
fn plain_text_loses_no_word() {
    fuzz(600, &[PROSE, &[LETTER]].concat(), FORMAT, check_plain);
}

#[test]
fn transcripts_lose_no_word() {
    let meeting = String::from_utf8(file("examples/meeting.txt")).unwrap();
    fuzz(400, &[TALK, &[&*meeting]].concat(), FORMAT, check_plain);
}

#[test]
fn subtitles_give_only_their_own_words_in_order() {
    let pieces = ["-->", "<v ", "&lt;", "\\N", "NOTE", "999999999:99:99.999999999", "{", "}"];
    fuzz(500, CUES, &pieces, |bytes, rng| {
        let source = String::from_utf8_lossy(bytes);
        let Some(documents) = read("a.srt", source.as_bytes()) else { return };
        let mut rest = letters(&source);
        assert!(all_letters(&documents).chars().all(|c| rest.any(|other| other == c)));
        check(&documents, rng);
    });
}

#[test]
fn markdown_is_read_or_refused() {
    let seeds = [
        file("examples/notes.md"),
        "---\ntitle: A\ndate: 2020-03-01\n---\n> - ![a](b) ~~c~~ **Ann:** d[^1]<br>\n\n[^1]: e"
            .into(),
    ];
    fuzz(300, &seeds, FORMAT, |bytes, rng| {
        read("a.md", String::from_utf8_lossy(bytes).as_bytes()).inspect(|all| check(all, rng));
    });
}

#[cfg(feature = "documents")]
#[test]
fn mail_threads_and_pages_are_read_or_refused() {
    let head = "From a Mon Mar  2 10:00:00 2020\nFrom: Ann <a@a.example>\nMessage-ID: <1@a>\n";
    let page = "<nav><a href=a>Home</a></nav><h1>Dam</h1><p>It held.<br>Crews <b>left</b>.<blockquote>When?</blockquote><table><tr><td>1<td>2</table>";
    let mailbox = format!(
        "{head}Date: Mon, 2 Mar 2020 10:00:00 +0100\nSubject: =?utf-8?q?Caf=C3=A9?=\n\n{LETTER}\n\
         {head}Date: Thu Nov  1 11:19:12 2001\nSubject: Re: Café\nIn-Reply-To: <1@a>\n\
         Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n{page}\n\
         --b\nContent-Type: message/rfc822\n\nSubject: Fwd: Dam\n\nIt held.\n--b--\n"
    );
    let pieces = [FORMAT, &[head, "--b\n", "=\n", "<p>", "</", "<li>", "<pre>"]].concat();
    for (name, seed) in [("a.mbox", &*mailbox), ("a.html", page)] {
        fuzz(300, &[seed], &pieces, |bytes, rng| {
            drop(read(name, bytes).inspect(|all| check(all, rng)))
        });
    }
}
