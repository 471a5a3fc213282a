//! What site generators add to Markdown. Each extension is rewritten as CommonMark, line for line.

use std::borrow::Cow;

/// The front matter and what follows it. Text between two rules is none, since it has no settings.
pub fn front_matter(source: &str) -> Option<(&str, &str)> {
    let (fence, rest) = source.trim_start_matches('\n').split_once('\n')?;
    let fence = Some(fence.trim_end()).filter(|fence| matches!(*fence, "---" | "+++"))?;
    let end = rest.split_inclusive('\n').find(|line| [fence, "..."].contains(&line.trim_end()))?;
    let end = rest.substr_range(end)?;
    let key = |line: &'_ str| {
        let (key, _) = line.split_once([':', '='])?;
        let is_key = key.len() < 40 && key.split_whitespace().count() <= 3;
        is_key.then(|| !key.starts_with(char::is_uppercase) || !line.trim_end().ends_with('.'))
    };
    let is_continued = |line: &&str| {
        line.trim().is_empty() || line.starts_with([' ', '\t', '#', '-', '[', ']', '}'])
    };
    let keys: Vec<_> =
        rest[..end.start].lines().filter(|line| !is_continued(line)).map(key).collect();
    let settings = keys.iter().filter(|key| **key == Some(true)).count();
    (keys.first().is_some_and(Option::is_some) && settings * 2 > keys.len())
        .then(|| (&rest[..end.start], &rest[end.end..]))
}

/// The text of a setting in front matter, be that YAML, TOML or Ziggy. It may go on in indented lines.
pub fn setting(settings: &str, name: &str) -> Option<String> {
    let mut lines = settings.lines();
    let value = lines.find_map(|line| {
        let (key, value) = line.split_once([':', '='])?;
        key.trim_end().trim_prefix('.').eq_ignore_ascii_case(name).then(|| value.trim())
    })?;
    let first = Some(value).filter(|value| !matches!(*value, ">" | ">-" | "|" | "|-"));
    let pieces = first.into_iter().chain(lines.take_while(|line| line.starts_with(' ')));
    let text = Vec::from_iter(pieces.map(|piece| piece.trim().trim_suffix('\\'))).join(" ");
    let text = text.trim_suffix(',').trim();
    let unquoted = match (text.strip_circumfix('"', '"'), text.strip_circumfix('\'', '\'')) {
        (Some(text), _) => {
            let text = text.replace("\\ ", " ").replace("\\_", " ");
            serde_json::from_str(&format!("\"{text}\"")).unwrap_or(text)
        }
        (_, Some(text)) => text.replace("''", "'"),
        _ => text.into(),
    };
    Some(gistmill_core::document::fold_whitespace(&unquoted))
}

/// The source with admonitions, tabs and containers opened: their marks are gone and their text is prose.
pub fn opened(source: &str) -> Cow<'_, str> {
    const MARKS: [&str; 7] = ["!!!", "???", "=== \"", ":::", "```{", "{%", "{{"];
    if !MARKS.iter().any(|mark| memchr::memmem::find(source.as_bytes(), mark.as_bytes()).is_some())
    {
        return source.into();
    }
    let mut text = String::with_capacity(source.len());
    // The indentation of each open admonition, the fences of directives, and that of the code in progress.
    let (mut boxes, mut directives, mut code) = (Vec::<usize>::new(), Vec::new(), None::<&str>);
    for line in source.split('\n') {
        let words = line.trim();
        let indent = line
            .chars()
            .take_while(|c| c.is_whitespace())
            .map(|c| if c == '\t' { 4 } else { 1 })
            .sum::<usize>();
        while !words.is_empty() && boxes.pop_if(|outer| indent <= *outer).is_some() {}
        let margin = " ".repeat(indent.saturating_sub(4 * boxes.len()));
        let fence = &words[..words.len() - words.trim_start_matches(['`', '~']).len()];
        let shown: Cow<str> = match code {
            Some(open) => {
                code = code.filter(|_| !(words.starts_with(open) && words == fence));
                words.into()
            }
            None if directives.pop_if(|open| *open == words).is_some() => "".into(),
            None if fence.len() >= 3 && is_admonition(&words[fence.len()..]) => {
                directives.push(fence);
                "".into()
            }
            None if fence.len() >= 3 && !words[fence.len()..].contains('`') => {
                code = Some(fence);
                words.into()
            }
            None if let Some(title) = admonition(words) => {
                boxes.push(indent);
                label(title)
            }
            None if words.starts_with(":::") => {
                label(words.split_once('[').map_or("", |(_, title)| title.trim_end_matches(']')))
            }
            None if is_template_tag(words) => "".into(),
            None if boxes.is_empty() => {
                text.extend([line, "\n"]);
                continue;
            }
            None => words.into(),
        };
        text.extend([&margin, &*shown, "\n"]);
    }
    text.into()
}

/// The title, perhaps empty, in `!!! note "Title"`.
fn admonition(line: &str) -> Option<&str> {
    let rest = ["!!!", "???+", "???"].iter().find_map(|mark| line.strip_prefix(mark));
    let rest = rest.or(line.strip_prefix("===").filter(|rest| rest.starts_with(" \"")))?;
    let (kind, title) = rest.split_once('"').unwrap_or((rest, ""));
    let is_kind = kind.split_whitespace().count() <= 3
        && kind.chars().all(|c| c.is_ascii_alphabetic() || " -".contains(c));
    (is_kind && !rest.trim().is_empty()).then(|| title.trim_end_matches('"'))
}

/// Whether a fence's `{note}` holds prose.
fn is_admonition(info: &str) -> bool {
    let name = info.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    name.is_some_and(|(name, _)| crate::rst::ADMONITIONS.contains(&name))
}

/// A box's title, as a block that needs no blank line after it.
fn label(title: &str) -> Cow<'_, str> {
    if title.is_empty() { "".into() } else { format!("###### {LABEL}{title}").into() }
}

/// Opens a heading that only labels a box, and so is no section.
pub const LABEL: char = '\u{200b}';

/// `{% hint %}` or `{{< note >}}`, alone on its line.
fn is_template_tag(line: &str) -> bool {
    let inner = [("{%", "%}"), ("{{<", ">}}"), ("{{%", "%}}")]
        .iter()
        .find_map(|&(open, close)| line.strip_circumfix(open, close));
    inner.is_some_and(|inner| !inner.contains('}'))
}
