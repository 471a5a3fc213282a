//! From the order in which Hebrew and Arabic are shown to the order in which they are read.

/// Hebrew and Arabic.
pub fn is_rtl(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !c.is_numeric()
        && !matches!(c, '٪' | '٫' | '٬')
}

/// A bracket is drawn facing the other way.
fn mirror(c: char) -> char {
    ["()", ")(", "[]", "]["]
        .iter()
        .find_map(|pair| pair.strip_prefix(c)?.chars().next())
        .unwrap_or(c)
}

/// Takes a line's characters from the right, and turns its numbers and Latin words back.
pub fn reading_order(from_right: &str) -> String {
    let mut chars: Vec<_> = from_right.chars().map(mirror).collect();
    for interval in chars.split_mut(|&c| is_rtl(c)) {
        // Numbers after a Latin word run on with it. Any others stand each by itself.
        let start = interval.iter().position(|c| c.is_alphanumeric()).unwrap_or(0);
        let latin = interval.iter().rposition(|c| c.is_alphabetic());
        let end = latin.map_or(0, |last| {
            last + 1 + interval[last + 1..].iter().take_while(|c| c.is_numeric()).count()
        });
        let (words, numbers) = interval.split_at_mut(end);
        if let Some(words) = words.get_mut(start..) {
            words.reverse();
            words.iter_mut().for_each(|c| *c = mirror(*c));
        }
        numbers.split_mut(|&c| c == ' ').for_each(turn_number);
    }
    chars.into_iter().collect()
}

/// Turns a number back with its signs. Arabic shows a percent sign on the left, where it is read last anyway.
fn turn_number(word: &mut [char]) {
    let Some((first, last)) =
        word.iter().position(|c| c.is_numeric()).zip(word.iter().rposition(|c| c.is_numeric()))
    else {
        return;
    };
    let is_currency = |c: &&char| "$€£¥₪".contains(**c);
    let before =
        word[..first].iter().rev().take_while(|c| is_currency(c) || "%٪‰°".contains(**c)).count();
    let after = word[last + 1..].iter().take_while(is_currency).count();
    // A minus sign may stand on either side, and is read first.
    let after = after + usize::from(matches!(word[last + 1 + after..], ['-' | '−']));
    word[first - before..=last + after].reverse();
}

/// Turns back the Hebrew and Arabic words within a line that was taken from the left.
pub fn turn_words(from_left: &str) -> String {
    let mut chars: Vec<_> = from_left.chars().collect();
    for interval in chars.split_mut(|&c| c.is_alphanumeric() && !is_rtl(c)) {
        if let Some((first, last)) =
            interval.iter().position(|&c| is_rtl(c)).zip(interval.iter().rposition(|&c| is_rtl(c)))
        {
            interval[first..=last].reverse();
        }
    }
    chars.into_iter().collect()
}
