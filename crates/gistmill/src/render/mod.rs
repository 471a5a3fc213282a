//! Renderers: functions from a summary and its documents to text.

#[cfg(feature = "seq2seq")]
mod attention;
mod html;
mod json;
mod markdown;
mod text;

#[cfg(feature = "seq2seq")]
pub use attention::attention;
use gistmill_core::document::fold_whitespace;
use gistmill_core::{Document, Explanation, Heading, Passage, PassageKind, Summary};
pub use html::{html, html_of_each};
pub use json::{DocumentsJson, SummaryJson, json, sentences_json};
pub(crate) use json::{SentenceJson, sentences};
pub use markdown::{escape_markdown, markdown};
pub use text::{printable, terminal, text};

/// What a reader should know: what was left out of the documents, then how the summary was made.
pub fn warnings(summary: &Summary, documents: &[Document]) -> Vec<String> {
    documents.iter().flat_map(reading_warnings).chain(summary.warnings.iter().cloned()).collect()
}

/// What was left out of a document, under its name.
pub fn reading_warnings(document: &Document) -> impl Iterator<Item = String> {
    let name = document.name.as_deref().unwrap_or("the document");
    document.warnings.iter().map(move |warning| format!("{name}: {warning}"))
}

/// A passage as a reader's listing has it.
struct Entry<'a> {
    /// The headings that open with it, from the outermost.
    headings: Vec<Heading>,
    passage: &'a Passage,
    /// An action's owner and deadline.
    note: String,
}

/// The summary's passages, then its decisions and action items.
fn entries(summary: &Summary) -> Vec<Entry<'_>> {
    let list = |text: &str| Some(Heading { text: text.into(), level: 1, parents: Vec::new() });
    let plain = |heading: Option<Heading>, passage| {
        let headings = heading
            .into_iter()
            .flat_map(|mut own| std::mem::take(&mut own.parents).into_iter().chain([own]));
        Entry { headings: headings.collect(), passage, note: String::new() }
    };
    let passages = summary.passages.iter().map(|passage| plain(passage.heading.clone(), passage));
    let decisions = summary.decisions.iter().map(|passage| plain(list("Decisions"), passage));
    let actions = summary.actions.iter().map(|action| {
        let parts = [("owner", &action.owner), ("due", &action.due)];
        let parts =
            parts.iter().filter_map(|(name, value)| Some(format!("{name}: {}", value.as_ref()?)));
        Entry {
            note: parts.collect::<Vec<_>>().join("; "),
            ..plain(list("Action items"), &action.passage)
        }
    });
    let (mut entries, mut open): (Vec<_>, _) =
        (passages.chain(decisions).chain(actions).collect(), Vec::new());
    for entry in &mut entries {
        let before = std::mem::replace(&mut open, entry.headings.clone());
        let shown = before.iter().zip(&open).take_while(|(a, b)| a == b).count();
        // Text that follows a subsection has its own heading again.
        entry
            .headings
            .drain(..if before == open { shown } else { shown.min(open.len().saturating_sub(1)) });
    }
    entries
}

impl Entry<'_> {
    /// Its line, with each part escaped, and its matches and note between the marks.
    fn line(&self, escape: impl Fn(&str) -> String, (open, close): (&str, &str)) -> String {
        let Passage { text, label, matches, .. } = self.passage;
        let (mut line, mut at) =
            (label.as_ref().map_or(String::new(), |label| escape(label) + ": "), 0);
        for found in matches.iter().map(|found| found.in_text) {
            line +=
                &format!("{}{open}{}{close}", escape(&text[at..found.start]), escape(&text[found]));
            at = found.end;
        }
        line += &escape(&text[at..]);
        if self.note.is_empty() {
            line
        } else {
            format!("{line} {open}({}){close}", escape(&self.note))
        }
    }
}

/// A document's title on one line.
fn title(document: &Document) -> Option<String> {
    document.title().map(|title| fold_whitespace(title.trim_start_matches(['#', ' '])))
}

/// A passage's source, for a reader: the document where it needs naming, then the place in it.
fn citation(passage: &Passage, documents: &[Document], always_named: bool) -> String {
    let document = &documents[passage.document];
    // The threads of one mailbox share its name.
    let several = documents.iter().any(|other| other.name != document.name);
    let name = match &document.name {
        Some(name) => (always_named || several).then(|| name.clone()),
        None => (documents.len() > 1).then(|| format!("document {}", passage.document + 1)),
    };
    let mut location = passage.location.clone();
    location.speaker.take_if(|speaker| passage.label.as_deref() == Some(speaker));
    location.section.take_if(|section| {
        passage
            .heading
            .as_ref()
            .is_some_and(|heading| heading.text.replace('.', "") == section.replace('.', ""))
    });
    // A title is no section, but it tells apart the threads of a mailbox.
    location.section.take_if(|section| {
        (documents.len() == 1 || several) && title(document).as_deref() == Some(section)
    });
    let standing = match (&passage.replaced, passage.support) {
        (Some(_), _) => "quoted in place of an unsupported sentence".into(),
        (None, Some(support)) if passage.kind == PassageKind::Generated => {
            format!("support {support:.2}")
        }
        _ => String::new(),
    };
    let parts = name.into_iter().chain([location.to_string(), standing]);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// An explanation in one line.
fn reason(passage: &Passage, why: &Explanation) -> String {
    let mut reason =
        format!("ranked {} of {} with score {:.4}", why.rank, why.candidates, passage.score);
    if !why.factors.is_empty() {
        let factors: Vec<_> = why
            .factors
            .iter()
            .map(|factor| format!("{} {:.2}", factor.name, factor.value))
            .collect();
        reason += &format!(" ({})", factors.join(", "));
    }
    reason += &format!("; pick {} with gain {:.4}", why.pick, why.gain);
    if !why.key_words.is_empty() {
        reason += &format!("; key words: {}", why.key_words.join(", "));
    }
    reason
}
