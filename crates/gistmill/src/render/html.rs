//! One self-contained page: the summary beside its source, with each passage marked and linked.
//!
//! It has no script and asks for nothing, and its policy forbids both.

use std::fmt::Write;

use gistmill_core::{BlockKind, Document, Location, Span, Summary, words};

use super::{citation, entries, printable, reason, title, warnings};

/// The page for one summary.
pub fn html(summary: &Summary, documents: &[Document]) -> String {
    html_of_each(&[(summary, documents)])
}

/// One page for several summaries, each with its own documents.
pub fn html_of_each(summaries: &[(&Summary, &[Document])]) -> String {
    let name = match summaries {
        [(_, documents)] => heading(documents),
        _ => format!("{} summaries", summaries.len()),
    };
    let mut out = opening(&name, "");
    let mut before = 0;
    for (summary, documents) in summaries {
        // Writing to a string cannot fail.
        let _ = SideBySide { summary, documents, before }.write(&mut out);
        before += entries(summary).len();
    }
    out + "</body>\n</html>\n"
}

/// A page up to its body, with these styles after the usual ones.
pub(super) fn opening(name: &str, styles: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{}{styles}</style>\n</head>\n<body>\n",
        escape(name),
        include_str!("page.css")
    )
}

fn heading(documents: &[Document]) -> String {
    match documents {
        [one] => title(one).or(one.name.clone()).unwrap_or("Summary".into()),
        _ => format!("Summary of {} documents", documents.len()),
    }
}

pub(super) fn escape(text: &str) -> String {
    let text = text.replace(['\r', '\x0c'], " ");
    printable(&text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A summary and its source, side by side.
struct SideBySide<'a> {
    summary: &'a Summary,
    documents: &'a [Document],
    /// How many passages stand above it on the page, so that anchors are unique.
    before: usize,
}

impl SideBySide<'_> {
    fn write(&self, out: &mut String) -> std::fmt::Result {
        let Self { summary, documents, before } = *self;
        let language = summary.language.code();
        let leftward = ["ar", "he", "fa", "ur", "yi"].contains(&language);
        let source: usize = documents.iter().map(|document| words::count(document.text())).sum();
        writeln!(
            out,
            "<article lang=\"{language}\" dir=\"{}\">\n<section class=\"summary\">\n\
             <p class=\"label\" lang=\"en\"><bdi>Summary · {} of {source} words · {}</bdi></p>\n<h1 dir=\"auto\">{}</h1>\n<ol>",
            if leftward { "rtl" } else { "ltr" },
            words::count(&summary.to_string()),
            escape(&summary.method),
            escape(&heading(documents)),
        )?;
        let entries = entries(summary);
        let written =
            summary.translated_to.map_or(String::new(), |to| format!(" lang=\"{}\"", to.code()));
        for (entry, anchor) in entries.iter().zip(before + 1..) {
            for heading in &entry.headings {
                let number = anchor - before - 1;
                writeln!(
                    out,
                    "</ol>\n<h2 dir=\"auto\">{}</h2>\n<ol style=\"counter-reset: passage {number}\">",
                    escape(&heading.text)
                )?;
            }
            let passage = entry.passage;
            write!(
                out,
                "<li id=\"s{anchor}\"><a href=\"#p{anchor}\"><span dir=\"auto\"{written}>{}</span> <cite><bdi>{}</bdi></cite>",
                entry.line(escape, ("<b>", "</b>")),
                escape(&citation(passage, documents, false)),
            )?;
            if let Some(why) = &passage.explanation {
                write!(out, "<cite><bdi>{}</bdi></cite>", escape(&reason(passage, why)))?;
            }
            *out += "</a></li>\n";
        }
        *out += "</ol>\n";
        for warning in warnings(summary, documents) {
            writeln!(out, "<p class=\"warning\" lang=\"en\" dir=\"ltr\">{}</p>", escape(&warning))?;
        }
        *out += "</section>\n<section class=\"source\">\n";
        let mut marks = vec![Vec::new(); documents.len()];
        for (index, passage) in entries.iter().map(|entry| entry.passage).enumerate() {
            marks[passage.document].push((passage.span, index + 1, true));
            for more in passage.evidence.iter().skip(1) {
                marks[more.document].push((more.span, index + 1, false));
            }
        }
        for (document, mut marks) in documents.iter().zip(marks) {
            marks.sort_by_key(|(span, _, is_target)| (span.start, !is_target));
            let name = document.name.as_deref().unwrap_or("Source");
            writeln!(out, "<p class=\"label name\"><bdi>{}</bdi></p>", escape(name))?;
            self.write_source(document, &marks, out)?;
        }
        writeln!(out, "</section>\n</article>")
    }

    /// The document's blocks. Each mark is a span, its passage's number, and whether that links to it;
    /// they are in order.
    fn write_source(
        &self,
        document: &Document,
        mut marks: &[(Span, usize, bool)],
        out: &mut String,
    ) -> std::fmt::Result {
        let (text, blocks) = (document.text(), document.blocks());
        let (mut shown, mut label) = (Location::default(), None);
        for (index, block) in blocks.iter().enumerate() {
            if let Some((_, place)) = document.recorded(block.span.start) {
                let place = Location { line: None, paragraph: None, ..place.clone() };
                if place != shown {
                    writeln!(
                        out,
                        "<p class=\"label place\"><bdi>{}</bdi></p>",
                        escape(&place.to_string())
                    )?;
                    shown = place;
                }
            }
            let is_marked = marks.first().is_some_and(|(span, ..)| span.start < block.span.end);
            // A speaker's name or a dateline stays on the line that it opens.
            let runs_in = blocks.get(index + 1).is_some_and(|next| {
                next.kind.is_content()
                    && !text[block.span.end..next.span.start].contains(['\n', '\r'])
            });
            if runs_in && !is_marked && block.kind == BlockKind::Boilerplate {
                label = Some(&text[block.span]);
                continue;
            }
            let (tag, class) = match block.kind {
                BlockKind::Heading => (if block.level > 2 { "h3" } else { "h2" }, ""),
                BlockKind::Quotation => ("blockquote", ""),
                BlockKind::Code | BlockKind::Table => ("pre", ""),
                BlockKind::ListItem => ("p", " class=\"item\""),
                BlockKind::Boilerplate => ("p", " class=\"aside\""),
                _ => ("p", ""),
            };
            write!(out, "<{tag}{class} dir=\"auto\">")?;
            if let Some(label) = label.take() {
                write!(out, "<b>{}</b> ", escape(label))?;
            }
            let mut at = block.span.start;
            while let [(span, number, is_target), rest @ ..] = marks
                && span.start < block.span.end
            {
                let start = span.start.max(at);
                let (end, anchor) = (span.end.clamp(start, block.span.end), self.before + number);
                let id = if *is_target { format!(" id=\"p{anchor}\"") } else { String::new() };
                write!(
                    out,
                    "{}<a{id} href=\"#s{anchor}\" data-number=\"{number}\"><mark>{}</mark></a>",
                    escape(&text[at..start]),
                    escape(&text[start..end]),
                )?;
                (at, marks) = (end, rest);
            }
            writeln!(out, "{}</{tag}>", escape(&text[at..block.span.end]))?;
        }
        Ok(())
    }
}
