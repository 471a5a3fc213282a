//! From glyphs to line segments: runs on one baseline with no wide gap.

use gistmill_core::words::is_unspaced;
use unicode_normalization::UnicodeNormalization;

use super::bidi::{self, is_rtl};
use super::glyphs::Glyph;
use crate::flow::{Font, Shift, scripts, symbols};

/// A gap of this many ems is a space.
const SPACE: f32 = 0.14;
/// One of this many may be a gutter.
const GUTTER: f32 = 1.1;

#[derive(Debug, Clone)]
pub struct Line {
    /// It ends in a space only if one was drawn there. A tab stands between its cells.
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// A bit for each font of its letters.
    pub fonts: u64,
    pub cells: Cells,
}

/// The left and right ends of the pieces with wide gaps between them that a line was joined from.
#[derive(Debug, Clone, Default)]
pub struct Cells(pub Vec<(f32, f32)>);

impl Cells {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Adds a piece as a cell of its own, or to the last one.
    pub fn add(&mut self, (left, right): (f32, f32), is_apart: bool) {
        match self.0.last_mut() {
            Some(last) if !is_apart => *last = (last.0.min(left), last.1.max(right)),
            _ => self.0.push((left, right)),
        }
    }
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
    let mut sizes = Vec::with_capacity(run.len());
    sizes.extend(
        run.iter()
            .filter(|glyph| !glyph.c.is_whitespace())
            .map(|glyph| (glyph.size, glyph.baseline)),
    );
    // Most of a line is neither a subscript nor an ornament.
    let usual = sizes.len() * 2 / 3;
    let (size, baseline) = *sizes.select_nth_unstable_by(usual, |a, b| a.0.total_cmp(&b.0)).1;
    let letters = run.iter().filter(|glyph| glyph.c.is_alphabetic());
    let fonts = letters.fold(0, |fonts, glyph| fonts | 1 << glyph.font);
    let text = match Vec::from_iter(run.iter().filter(|glyph| is_rtl(glyph.c)))[..] {
        // Some programs draw a line's raised numbers after the rest of it.
        [] if run.array_windows().any(|[a, b]| b.left < a.left - size * 3.0) => {
            let mut glyphs = run.to_vec();
            glyphs.sort_by(|a, b| a.left.total_cmp(&b.left));
            spell(&glyphs, size, baseline)
        }
        [] => spell(run, size, baseline),
        _ if on_rtl_page || is_mostly_rtl(run) => {
            let mut glyphs = run.to_vec();
            glyphs.sort_by(|a, b| b.left.total_cmp(&a.left));
            bidi::reading_order(&spell(&glyphs, size, baseline))
        }
        [first, .., last] if first.left < last.left => {
            bidi::turn_words(&spell(run, size, baseline))
        }
        _ => spell(run, size, baseline),
    };
    let text = if text.is_ascii() { text } else { normalize(&text) };
    let Glyph { left, right, .. } = extent;
    let line = Line { text, left, right, baseline, size, fonts, cells: Cells(vec![(left, right)]) };
    (!line.text.trim().is_empty() && size > 0.0 && (size + line.right).is_finite()).then_some(line)
}

/// The text of some glyphs in their order, on a line of this size.
fn spell(run: &[Glyph], size: f32, baseline: f32) -> String {
    let shift = |glyph: &Glyph| match glyph.baseline - baseline {
        _ if glyph.size >= size * 0.85 => Shift::Baseline,
        drop if drop < size * -0.15 => Shift::Raised,
        drop if drop > size * 0.07 => Shift::Lowered,
        _ => Shift::Baseline,
    };
    let (mut text, mut last, mut accent) =
        (String::with_capacity(run.len() * 5 / 4), None::<&Glyph>, None);
    // The shift of the glyphs in progress, and where their text starts.
    let mut script = (Shift::Baseline, 0);
    for (index, glyph) in run.iter().enumerate() {
        if shift(glyph) != script.0 {
            end_script(&mut text, script);
            script = (shift(glyph), text.len());
        }
        let gap = last.map_or(0.0, |last| (glyph.left - last.right).max(last.left - glyph.right));
        let wide = last.is_some_and(|last| is_unspaced(last.c) && is_unspaced(glyph.c));
        if (glyph.c.is_whitespace() || gap > size * if wide { 0.6 } else { SPACE })
            && !text.ends_with(' ')
            && !text.is_empty()
        {
            text.push(' ');
        }
        let follows_void = last.replace(glyph).is_some_and(|last| last.is_void);
        let over_next =
            || run.get(index + 1).is_some_and(|next| next.left < (glyph.left + glyph.right) / 2.0);
        match glyph.c {
            c if c.is_whitespace() || c.is_control() || glyph.is_void => {}
            // TeX draws an accent, then its letter under it.
            c if combining(c).is_some() && over_next() => accent = combining(c),
            c => {
                if follows_void && ".,;:".contains(c) && text.len() > script.1 {
                    text.truncate(text.trim_suffix(' ').len());
                }
                text.push(if c == 'ı' && accent.is_some() { 'i' } else { c });
                text.extend(accent.take());
            }
        }
    }
    end_script(&mut text, script);
    text
}

/// Spells what was raised or lowered from this offset on. The marker of a note is left out.
fn end_script(text: &mut String, (shift, start): (Shift, usize)) {
    if shift == Shift::Baseline {
        return;
    }
    let script = normalize_symbols(&text.split_off(start));
    let (apart, trailing) = (script.starts_with(' '), script.ends_with(' '));
    let is_marker = shift == Shift::Raised
        && !apart
        && follows_word(text)
        && !script.contains(char::is_alphabetic)
        && !script.starts_with(['-', '−', '+']);
    text.extend(apart.then_some(' '));
    if !is_marker {
        *text += &scripts::spell(text, script.trim(), shift);
    }
    text.extend((trailing && !text.ends_with(' ')).then_some(' '));
}

/// Word stores the Symbol font's characters in the private area. Wingdings' arrows and ticks lie above them.
fn normalize_symbols(text: &str) -> String {
    let drawn = |c| match c {
        '\u{f020}'..='\u{f0d7}' => symbols::drawn(c, Font::Symbol),
        '\u{f0df}'..='\u{f0e2}' | '\u{f0fb}'..='\u{f0fe}' => symbols::drawn(c, Font::Wingdings),
        _ => c,
    };
    text.chars().map(drawn).collect()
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

/// The text with ligatures and presentation forms as their letters, and symbol fonts' marks as bullets.
fn normalize(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let item = text.strip_prefix(|c| matches!(c, '\u{e000}'..='\u{f8ff}')).filter(|item| {
        item.is_empty() || item.starts_with(' ') && !item[1..].starts_with(char::is_numeric)
    });
    plain.extend(item.map(|_| '•'));
    for c in normalize_symbols(item.unwrap_or(text)).chars() {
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
