//! From glyphs to line segments: runs on one baseline with no wide gap.

use gistmill_core::words::is_unspaced;
use unicode_normalization::UnicodeNormalization;

use super::glyphs::Glyph;

/// A gap of this many ems is a space.
const SPACE: f32 = 0.14;
/// One of this many may be a gutter.
const GUTTER: f32 = 1.1;

#[derive(Debug, Clone)]
pub struct Line {
    /// It ends in a space only if one was drawn there.
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// A bit for each font of its letters.
    pub fonts: u64,
    /// How many pieces with wide gaps between them it was joined from.
    pub cells: usize,
}

pub fn group(glyphs: &[Glyph]) -> Vec<Line> {
    let (mut lines, mut rest, rtl) = (Vec::new(), glyphs, is_mostly_rtl(glyphs));
    while let Some(start) = rest.iter().position(|glyph| !glyph.c.is_whitespace()) {
        rest = &rest[start..];
        let (mut extent, mut inked) = (rest[0], 0);
        let continues = |glyph: &&Glyph| {
            let size = extent.size.max(glyph.size);
            // A bullet or a number stands further from its words.
            let reach = size * if inked <= 3 && !rest[0].c.is_alphabetic() { 3.0 } else { GUTTER };
            let near = glyph.left < extent.right + reach && glyph.right > extent.left - size;
            let level = (glyph.baseline - extent.baseline).abs() < size * 0.55;
            if near && level && !glyph.c.is_whitespace() {
                inked += 1;
                (extent.left, extent.right) =
                    (extent.left.min(glyph.left), extent.right.max(glyph.right));
                if glyph.size > extent.size {
                    (extent.size, extent.baseline) = (glyph.size, glyph.baseline);
                }
            }
            level && (near || glyph.c.is_whitespace())
        };
        let (run, tail) = rest.split_at(rest.iter().take_while(continues).count().max(1));
        lines.extend(line(run, extent, rtl));
        rest = tail;
    }
    lines
}

/// Whether most of the letters are of a script that runs from the right.
fn is_mostly_rtl(glyphs: &[Glyph]) -> bool {
    let count = |test: fn(char) -> bool| glyphs.iter().filter(|glyph| test(glyph.c)).count();
    count(is_rtl) * 2 > count(char::is_alphabetic)
}

fn line(run: &[Glyph], extent: Glyph, on_rtl_page: bool) -> Option<Line> {
    let mut sizes: Vec<_> = run
        .iter()
        .filter(|glyph| !glyph.c.is_whitespace())
        .map(|glyph| (glyph.size, glyph.baseline))
        .collect();
    // Most of a line is neither a subscript nor an ornament.
    let usual = sizes.len() * 2 / 3;
    let (size, baseline) = *sizes.select_nth_unstable_by(usual, |a, b| a.0.total_cmp(&b.0)).1;
    let letters = run.iter().filter(|glyph| glyph.c.is_alphabetic());
    let fonts = letters.fold(0, |fonts, glyph| fonts | 1 << glyph.font);
    let text = if run.iter().any(|glyph| is_rtl(glyph.c)) && (on_rtl_page || is_mostly_rtl(run)) {
        rtl_text(run, size, baseline)
    } else {
        ltr_text(run, size, baseline)
    };
    let text = if text.is_ascii() { text } else { normalize(&text) };
    let line =
        Line { text, left: extent.left, right: extent.right, baseline, size, fonts, cells: 1 };
    (!line.text.trim().is_empty() && size > 0.0 && (size + line.right).is_finite()).then_some(line)
}

fn ltr_text(run: &[Glyph], size: f32, baseline: f32) -> String {
    let (mut text, mut last, mut accent) =
        (String::with_capacity(run.len() * 5 / 4), None::<&Glyph>, None);
    for (index, glyph) in run.iter().enumerate() {
        let shift = last.map_or(f32::MAX, |last| (glyph.left - last.left).abs());
        // Drawing twice, slightly apart, makes a bold face; the letters of a ligature are not apart.
        if last.is_some_and(|last| last.c == glyph.c && shift > 0.0 && shift < size * 0.08) {
            continue;
        }
        let gap = last.map_or(0.0, |last| (glyph.left - last.right).max(last.left - glyph.right));
        let wide = last.is_some_and(|last| is_unspaced(last.c) && is_unspaced(glyph.c));
        if (glyph.c.is_whitespace() || gap > size * if wide { 0.6 } else { SPACE })
            && !text.ends_with(' ')
        {
            text.push(' ');
        }
        last = Some(glyph);
        let raised = glyph.size < size * 0.85 && glyph.baseline < baseline - size * 0.15;
        let over_next =
            || run.get(index + 1).is_some_and(|next| next.left < (glyph.left + glyph.right) / 2.0);
        match glyph.c {
            c if c.is_whitespace() || c.is_control() => {}
            // TeX draws an accent, then its letter under it.
            c if combining(c).is_some() && over_next() => accent = combining(c),
            c if raised && !c.is_alphabetic() && follows_word(&text) => {}
            c @ '0'..='9' if raised => {
                text.extend("⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c as usize - '0' as usize))
            }
            c => {
                text.push(if c == 'ı' && accent.is_some() { 'i' } else { c });
                text.extend(accent.take());
            }
        }
    }
    text
}

/// Whether a raised number here marks a note, and is no exponent as in `10⁶` or `km²`.
fn follows_word(text: &str) -> bool {
    let letters = text.chars().rev().take(3).take_while(|c| c.is_alphabetic());
    text.ends_with(['.', ',', ';', ':', '”', '"', '。', '」'])
        || letters.map(char::len_utf8).sum::<usize>() >= 3
}

fn combining(accent: char) -> Option<char> {
    let marks = [
        ('´', '\u{301}'),
        ('`', '\u{300}'),
        ('¨', '\u{308}'),
        ('ˆ', '\u{302}'),
        ('˜', '\u{303}'),
        ('ˇ', '\u{30c}'),
        ('˘', '\u{306}'),
        ('˚', '\u{30a}'),
        ('¸', '\u{327}'),
    ];
    marks.iter().find(|(spacing, _)| *spacing == accent).map(|(_, mark)| *mark)
}

/// Hebrew and Arabic.
pub fn is_rtl(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && !c.is_numeric()
}

/// Reads from the right, but for the numbers and Latin words within.
fn rtl_text(run: &[Glyph], size: f32, baseline: f32) -> String {
    let mut glyphs = run.to_vec();
    glyphs.sort_by(|a, b| b.left.total_cmp(&a.left));
    // A bracket is drawn facing the other way.
    let mirror = |c| {
        ["()", ")(", "[]", "]["]
            .iter()
            .find_map(|pair| pair.strip_prefix(c)?.chars().next())
            .unwrap_or(c)
    };
    let mut chars: Vec<_> = ltr_text(&glyphs, size, baseline).chars().map(mirror).collect();
    for interval in chars.split_mut(|&c| is_rtl(c)) {
        let first = interval.iter().position(|c| c.is_alphanumeric());
        if let Some((first, last)) = first.zip(interval.iter().rposition(|c| c.is_alphanumeric())) {
            interval[first..=last].reverse();
            interval[first..=last].iter_mut().for_each(|c| *c = mirror(*c));
        }
    }
    chars.into_iter().collect()
}

/// The text with ligatures and presentation forms as their letters, and symbol fonts' marks as bullets.
fn normalize(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
                plain.extend(c.nfkc())
            }
            '\u{e000}'..='\u{f8ff}' if plain.is_empty() => plain.push('•'),
            '\u{e000}'..='\u{f8ff}' | '\u{fffd}' | '\u{200b}' => {}
            c => plain.push(c),
        }
    }
    plain.nfc().collect()
}
