//! A fraction within a line of text: two terms with a short rule between them. It is set again as `1/3`.

use hayro_interpret::kurbo::Rect;

use super::glyphs::Glyph;
use crate::flow::scripts::grouped;

/// A fraction that was found.
pub struct Fraction {
    /// The places of its glyphs in the page's list.
    pub terms: Vec<usize>,
    /// The glyphs that replace them, and the place before which they go.
    pub glyphs: Vec<Glyph>,
    pub place: usize,
}

/// The fraction that has this rule as its bar, given the rows of glyphs near it.
pub fn find(glyphs: &[Glyph], rows: &[Vec<usize>], bar: &Rect) -> Option<Fraction> {
    let (start, end, y) = (bar.x0 as f32, bar.x1 as f32, bar.center().y as f32);
    let split = |row: &Vec<usize>| {
        let middle = |at: &usize| (glyphs[*at].left + glyphs[*at].right) / 2.0;
        (row.partition_point(|at| middle(at) < start), row.partition_point(|at| middle(at) <= end))
    };
    let drop = |at: usize| (glyphs[at].baseline - y) / glyphs[at].size;
    // A term stands clear of all else on its baseline, unlike an underlined word.
    let term = |drops: std::ops::Range<f32>| {
        rows.iter().find_map(|row| {
            let (from, to) = split(row);
            let (&first, &last) = row.get(from..to)?.first().zip(row[from..to].last())?;
            let size = glyphs[first].size;
            let is_clear =
                row[..from].last().is_none_or(|&at| glyphs[at].right < start - size * 0.3)
                    && row.get(to).is_none_or(|&at| glyphs[at].left > end + size * 0.3);
            let is_centred =
                ((glyphs[first].left - start) - (end - glyphs[last].right)).abs() < size * 0.5;
            (drops.contains(&drop(first)) && is_clear && is_centred && to - from <= 40)
                .then(|| &row[from..to])
        })
    };
    let (place, host) = rows.iter().find_map(|row| {
        let (from, to) = split(row);
        let before = row[..from]
            .last()
            .filter(|&&at| start - glyphs[at].right < glyphs[at].size * 1.2)
            .map(|&at| (at + 1, at));
        let after = row
            .get(to)
            .filter(|&&at| glyphs[at].left - end < glyphs[at].size * 1.2)
            .map(|&at| (at, at));
        before.or(after).filter(|&(_, at)| from == to && (0.1..0.5).contains(&drop(at)))
    })?;
    let (above, below, host) = (term(-0.8..-0.05)?, term(0.55..1.5)?, glyphs[host]);
    let spelled = |term: &[usize]| grouped(&String::from_iter(term.iter().map(|&at| glyphs[at].c)));
    let text = format!(
        "{}{}/{}",
        if host.c.is_ascii_digit() { " " } else { "" },
        spelled(above),
        spelled(below)
    );
    let step = (end - start) / text.chars().count() as f32;
    let set = |(c, index): (char, u16)| Glyph {
        c,
        left: start + step * f32::from(index),
        right: start + step * f32::from(index + 1),
        ..host
    };
    Some(Fraction {
        terms: [above, below].concat(),
        glyphs: text.chars().zip(0..).map(set).collect(),
        place,
    })
}
