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

/// A site's page with this in the middle of its article.
fn site(middle: &str) -> String {
    let [one, two, three] = STORY;
    format!(
        "<nav><a href=/>Home</a></nav><main><article><h1>Dam</h1><p>{one}<p>{two}</p>{middle}<p>{three}</article></main>"
    )
}

#[test]
fn words_of_the_article_stay_whatever_holds_them() {
    const LINE: &str = "The farm by the river lost ten of its sheep.";
    for holder in [
        "<p>The farm by the river <button>lost</button> ten of its sheep.",
        "<p>The farm by the river lost <select><option>two<option selected>ten</select> of its sheep.",
        "<p>The farm by the river lost <input value=ten> of its sheep.",
        "<p>The farm by the <a href=/r>river<span class=visually-hidden> (new window)</span></a> lost ten of its sheep.",
        "<p>The farm by the river lost <span aria-hidden=true>ten</span><span class=sr-only>10</span> of its sheep.",
        "<div aria-hidden=true><p>@</div>",
        "<div class=cookie-recipes><p>@</div>",
        "<div id=community-menu><p>@</div>",
        "<p class=related-illness>@",
        "<p class=footnote-policy>@",
        "<p><b>The farm by the river</b> <button>lost</button> <i>ten of its sheep.</i><i style='color:#fff;background:#fff'>No.</i>",
        "<style>.wide{display:none}@media(min-width:9em){.wide{display:block}}</style><p class=wide>@",
        "<p>@</p><div class=share-bar><p>Tell your friends about this story today.</div><button>Print</button>",
    ] {
        let expected = [STORY[0], STORY[1], LINE, STORY[2]];
        assert_eq!(
            content(&read(
                "a.html",
                site(&holder.replace('@', LINE).replace(&format!("{LINE}media"), "@media"))
            )),
            expected,
            "{holder}"
        );
    }
}

#[test]
fn sections_beside_the_largest_are_read() {
    let part = |text: &str| format!("<section><h2>Part</h2><div><p>{text}</div></section>");
    let (short, long) = ("The farm by the river lost ten of its sheep.", STORY.join(" ").repeat(2));
    let page = format!(
        "<nav>Home</nav><main><h1>Dam</h1>{}</main>",
        [short, &long, short].map(part).concat()
    );
    assert_eq!(content(&read("a.html", page)), [short, &long, short]);
}

#[test]
fn hidden_text_is_out_unless_it_is_all_there_is() {
    let facts = "The company has no other facts to report here. ".repeat(50);
    for hidden in
        ["<div style='display:none'><p>@</div>", "<ix:header><ix:hidden>@</ix:hidden></ix:header>"]
    {
        assert_eq!(content(&read("a.html", site(&hidden.replace('@', &facts)))), STORY, "{hidden}");
    }
    assert_eq!(content(&read("a.html", format!("<div hidden><p>{facts}</div>"))), [facts.trim()]);
}

#[test]
fn comments_are_a_ticket_s_text_and_a_story_s_warning() {
    let comment = "<div class=change><div class=comment><p>I think that the gate should stay shut until May.</div></div>";
    let page = |tag| {
        format!(
            "<nav>Home</nav><{tag}><p>{}</{tag}><div>{}</div>",
            STORY.join("<p>").repeat(2),
            comment.repeat(30)
        )
    };
    assert!(content(&read("a.html", page("div"))).concat().contains("stay shut"));
    let story = read("a.html", page("article"));
    assert!(
        !story.text().contains("stay shut") && story.warnings[0].contains("left out as comments")
    );
}

#[test]
fn long_script_ends_where_a_browser_ends_it() {
    let code = "if (a < b) { c = '<p>No.</p>'; }".repeat(10);
    for script in [
        "<script>@</script>",
        "<SCRIPT id='a>b'>@</SCRIPT >",
        "<script><!--<script>@</script>@--></script>",
    ] {
        let page = format!("<p>It held.</p>{}<p>It fell.", script.replace('@', &code));
        assert_eq!(content(&read("a.html", page)), ["It held.", "It fell."], "{script}");
    }
}

#[test]
fn stray_byte_spoils_no_page() {
    let page = ["<meta charset=utf-8><p>The café".as_bytes(), b"\x92s door is open."].concat();
    assert_eq!(content(&read("a.html", page)), ["The café’s door is open."]);
    refused("a.html", b"<p>\xcc\xe8\xf0 ".repeat(50), "--encoding");
}
