//! What a trained model attended to and copied at each word of its summary, as one self-contained page.
//!
//! It has no script. The summary's words are radio buttons, so a click or an arrow key shows a word's panel.

use super::html::{escape, opening};
use crate::seq2seq::{OutputWord, Trace, Word};

/// The page for one summary. `name` says what model wrote it.
pub fn attention(trace: &Trace, name: &str) -> String {
    let mut out = opening(&format!("Attention of {name}"), include_str!("attention.css"));
    out += &format!(
        "<section>\n<p class=\"label\">{}</p>\n<h1>Where each word came from</h1>\n\
         <p class=\"aside\">Choose a word, or use the arrow keys. In the summary, \
         <span class=\"copy\" style=\"--copy:.9\">green</span> is the probability of copying. In the source, \
         <span class=\"word\" style=\"--attention:.9\">yellow</span> is the attention and an \
         <span class=\"word\" style=\"--coverage:.9\">underline</span> the coverage: the attention of \
         all the words before.</p>\n<div class=\"words\" dir=\"auto\">\n",
        escape(name)
    );
    for (at, written) in trace.summary.iter().enumerate() {
        out += &format!(
            "<input type=\"radio\" name=\"word\" id=\"w{at}\"{}>\
             <label for=\"w{at}\" class=\"copy{}\" style=\"--copy:{:.2}\">{}</label>\
             <div class=\"panel\"><p class=\"label\">{}</p><p dir=\"auto\">{}</p></div>\n",
            if at == 0 { " checked" } else { "" },
            if written.word.spaced { " spaced" } else { "" },
            written.copy.unwrap_or(0.0),
            escape(&written.word.text),
            escape(&sentence(trace, written)),
            String::from_iter(
                trace.source.iter().enumerate().map(|(at, it)| shaded(it, written, at))
            ),
        );
    }
    let row = |tag: &str, cells: &[String]| {
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell)));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    };
    out += "</div>\n<table>\n";
    out += &row(
        "th",
        &[&["Word"], &COLUMNS[..]].concat().into_iter().map(String::from).collect::<Vec<_>>(),
    );
    for written in &trace.summary {
        let cells = figures(trace, written).map(|cell| cell.unwrap_or("–".into()));
        out += &row("td", &[std::slice::from_ref(&written.word.text), &cells].concat());
    }
    out + "</table>\n</section>\n</body>\n</html>\n"
}

const COLUMNS: [&str; 4] = ["Copy probability", "Most attended", "Its attention", "Coverage loss"];

/// A word's cell in each column, where the model has the means for it.
fn figures(
    trace: &Trace,
    OutputWord { attention, coverage, copy, .. }: &OutputWord,
) -> [Option<String>; 4] {
    let most = trace.source.iter().zip(attention).max_by(|a, b| a.1.total_cmp(b.1));
    let loss = attention.iter().zip(coverage).map(|(a, c)| a.min(*c)).reduce(|a, b| a + b);
    let figure = |value: f32| format!("{value:.2}");
    [
        copy.map(figure),
        most.map(|it| it.0.text.clone()),
        most.map(|it| figure(*it.1)),
        loss.map(figure),
    ]
}

fn sentence(trace: &Trace, written: &OutputWord) -> String {
    let cells = COLUMNS.iter().zip(figures(trace, written));
    let parts = Vec::from_iter(cells.filter_map(|(name, cell)| Some(format!("{name}: {}", cell?))));
    if parts.is_empty() { "This model has no attention.".into() } else { parts.join(" · ") }
}

/// A word of the source. One that is too faint to see is plain, which keeps the page small.
fn shaded(word: &Word, written: &OutputWord, at: usize) -> String {
    let [attention, coverage] =
        [&written.attention, &written.coverage].map(|all| all.get(at).copied().unwrap_or(0.0));
    let (space, text) = (if word.spaced { " " } else { "" }, escape(&word.text));
    if attention < 0.01 && coverage < 0.05 {
        return format!("{space}{text}");
    }
    format!(
        "{space}<span class=\"word\" style=\"--attention:{:.2};--coverage:{:.2}\" \
         title=\"attention {attention:.2}, coverage {coverage:.2}\">{text}</span>",
        attention.sqrt(),
        coverage.min(1.0)
    )
}
