//! Values as Python prints them, which pandas and `json.dumps` write where JSON is expected.

/// The same value as JSON. Strings may have either quotation mark, `None` and `NaN` are null, a tuple is a
/// list, and NumPy's lists have no commas. An integer too large for 64 bits becomes a string, and keeps its digits.
pub fn to_json(literal: &str) -> Option<String> {
    let (mut json, mut rest) = (String::with_capacity(literal.len()), literal.trim());
    while let Some(first) = rest.chars().next() {
        let opens_value = !",:]})".contains(first);
        if opens_value && !json.is_empty() && !json.ends_with(['[', '{', ',', ':']) {
            json.push(',');
        } else if !opens_value && json.ends_with(',') {
            json.pop();
        }
        let word = &rest[..rest
            .find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c))
            .unwrap_or(rest.len())];
        let mut length = word.len().max(1);
        match (first, word) {
            ('\'' | '"', _) => length = string(rest, &mut json)?,
            ('(', _) => json.push('['),
            (')', _) => json.push(']'),
            ('[' | ']' | '{' | '}' | ',' | ':', _) => json.push(first),
            (_, "") => return None,
            (_, "None" | "nan" | "NaN" | "Infinity" | "-Infinity") => json += "null",
            (_, "True" | "False") => json += &word.to_lowercase(),
            _ if word
                .parse::<i128>()
                .is_ok_and(|it| i64::try_from(it).is_err() && u64::try_from(it).is_err())
                || word.len() > 38 =>
            {
                json.extend(["\"", word, "\""]);
            }
            _ => json += word,
        }
        rest = rest[length..].trim_start();
    }
    Some(json)
}

/// Writes the string that the text opens with, and returns its length there.
fn string(text: &str, json: &mut String) -> Option<usize> {
    let mut chars = text.chars();
    let quote = chars.next()?;
    json.push('"');
    loop {
        let c = match chars.next()? {
            c if c == quote => break,
            '\\' => match chars.next()? {
                '\'' => '\'',
                kind @ ('x' | 'U') => {
                    let (digits, rest) =
                        chars.as_str().split_at_checked(if kind == 'x' { 2 } else { 8 })?;
                    chars = rest.chars();
                    char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
                }
                same => {
                    json.extend(['\\', same]);
                    continue;
                }
            },
            c => c,
        };
        match c {
            '"' | '\\' | ..' ' => *json += &format!("\\u{:04x}", u32::from(c)),
            _ => json.push(c),
        }
    }
    json.push('"');
    Some(text.len() - chars.as_str().len())
}
