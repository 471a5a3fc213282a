//! Web pages.

use crate::harness::{content, place, read, refused};

const STORY: [&str; 3] = [
    "The dam above Wexmouth held through the night, although the river rose higher than at any time since records began, and crews stood by until dawn.",
    "Mayor Ann Lee said that the town had been lucky, and that the council would now bring forward the repairs which it put off last year.",
    "The river is expected to fall by Tuesday, when engineers will inspect the spillway, the sluice gates and the road across the top.",
];

#[test]
fn news_page_gives_its_story_and_nothing_else() {
    let linked = STORY[1].replace(
        "Ann Lee",
        "<span><a class=related href=/a>Ann Lee</a><span><a href=/1>One</a><a href=/2>Two</a><a href=/3>More</a></span></span>",
    );
    let page = format!(
        "<!doctype html><title>Dam above Wexmouth holds through record flood | Valley Post</title>
         <meta property=article:published_time content=2020-03-01T23:30:00-05:00><script>var a = 'Hidden text.'</script>
         <nav><a href=/>Home</a></nav><div class=cookie-bar><p>Choose how we track you.</p></div>
         <article><h1>Dam above Wexmouth holds through record flood</h1><p class=byline>Bo Chan, reporter.</p><p>{}</p>
         <figure><img src=a.jpg><figcaption>Crews stack sandbags on Monday.</figcaption></figure><p>{linked}</p>
         <p><a href=/other>Why rivers flood, and what to do about it.</a></p><p>{}</p></article>
         <footer><p>The Valley Post is a weekly paper.</p></footer>",
        STORY[0], STORY[2]
    );
    let document = read("a.html", page);
    assert_eq!(content(&document), STORY);
    assert_eq!(document.title(), Some("Dam above Wexmouth holds through record flood"));
    assert_eq!(document.date.as_deref(), Some("2020-03-02T04:30:00Z"));
}

#[test]
fn plain_page_is_read_whole_with_its_sections() {
    let page = "<h1>Plan</h1><p>We <b>move</b> in\n May&nbsp;2021.</p><h2>Risks</h2><ul><li>Rain<li>Cost</ul>
                <table><tr><td>Van<td>90</table><pre>x = 1</pre>";
    let document = read("a.html", page);
    assert_eq!(content(&document), ["We move in May 2021.", "Rain", "Cost"]);
    assert_eq!(place(&document, "Cost").to_string(), "paragraph 3, “Risks”");
}

#[test]
fn declared_encoding_is_honoured() {
    let document = read("a.html", b"<meta charset=\"windows-1252\"><p>The caf\xe9 is open.");
    assert_eq!(content(&document), ["The café is open."]);
}

#[test]
fn deep_nesting_is_refused() {
    refused("a.html", "<div>".repeat(200_000) + "Deep.", "nests more than 512");
    refused(
        "a.html",
        "<i>".repeat(600) + "Deep." + &"</i>".repeat(600) + "<p>Out.",
        "nests more than 512",
    );
    assert_eq!(content(&read("a.html", "<div>".repeat(500) + "Deep.")), ["Deep."]);
}

#[test]
fn html_within_markdown_gives_its_text() {
    let source = "# Dam\n\n<div align=center>\n<p>The <b>dam</b> held &amp; crews left.</p>\n</div>\n\n\
        <!-- A note to self. -->\n\n<script>track()</script>\n\nRepairs start in May.";
    let document = read("a.md", source);
    assert_eq!(content(&document), ["The dam held & crews left.", "Repairs start in May."]);
    assert_eq!(crate::harness::place(&document, "crews").line, Some(3));
}
