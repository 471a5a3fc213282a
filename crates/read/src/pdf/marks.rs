//! Glyphs that are seen and still no part of the text: those that are struck out, those that are printed a
//! second time for a bold face or a shadow, and the numbers of lines. The terms of a fraction are
//! moved onto their line.

use std::collections::BTreeMap;

use hayro_interpret::kurbo::Rect;

use super::fractions;
use super::glyphs::Glyph;

/// The glyphs on one baseline, by their places in the page's list, from the left.
type Row = Vec<usize>;

pub fn remove(glyphs: &mut Vec<Glyph>, rules: &[Rect]) {
    let mut rows = rows(glyphs);
    let mut gone = Vec::new();
    for row in &mut rows {
        remove_overprints(glyphs, row, &mut gone);
    }
    let mut fractions = Vec::new();
    for rule in rules {
        let below =
            rows.partition_point(|row| f64::from(glyphs[row[0]].baseline) < rule.center().y);
        rows[below..].iter().take(3).for_each(|row| strike(glyphs, row, rule));
        if rule.width() < 80.0 {
            fractions.extend(fractions::find(
                glyphs,
                &rows[below.saturating_sub(3)..rows.len().min(below + 4)],
                rule,
            ));
        }
    }
    gone.extend(fractions.iter().flat_map(|fraction| &fraction.terms));
    gone.extend(line_numbers(glyphs, &rows, false));
    gone.extend(line_numbers(glyphs, &rows, true));
    if !gone.is_empty() {
        gone.iter().for_each(|&at| glyphs[at].size = -1.0);
        let mut fractions =
            BTreeMap::from_iter(fractions.into_iter().map(|it| (it.place, it.glyphs)));
        for (at, glyph) in std::mem::take(glyphs).into_iter().enumerate() {
            glyphs.extend(
                fractions
                    .remove(&at)
                    .into_iter()
                    .flatten()
                    .chain(Some(glyph).filter(|it| it.size >= 0.0)),
            );
        }
        glyphs.extend(fractions.into_values().flatten());
    }
}

fn rows(glyphs: &[Glyph]) -> Vec<Row> {
    let mut order = Vec::from_iter((0..glyphs.len()).filter(|&at| !glyphs[at].c.is_whitespace()));
    // Most pages are drawn in order, which a stable sort finds at once.
    order.sort_by(|&a, &b| glyphs[a].baseline.total_cmp(&glyphs[b].baseline));
    let rows =
        order.chunk_by_mut(|&a, &b| glyphs[b].baseline - glyphs[a].baseline < glyphs[a].size * 0.2);
    let sorted = |row: &mut [usize]| {
        row.sort_by(|&a, &b| glyphs[a].left.total_cmp(&glyphs[b].left));
        row.to_vec()
    };
    rows.map(sorted).collect()
}

fn remove_overprints(glyphs: &[Glyph], row: &mut Row, gone: &mut Vec<usize>) {
    let mut kept = 0;
    for index in 0..row.len() {
        let (at, glyph) = (row[index], &glyphs[row[index]]);
        let reach = (glyph.size * 0.2).min((glyph.right - glyph.left) * 0.6);
        let mut near = row[..kept]
            .iter_mut()
            .rev()
            .take(4)
            .take_while(|other| glyph.left - glyphs[**other].left <= reach);
        match near
            .find(|other| (glyphs[**other].c, glyphs[**other].is_tied) == (glyph.c, glyph.is_tied))
        {
            Some(other) => {
                gone.push(at.max(*other));
                *other = at.min(*other);
            }
            None => {
                row[kept] = at;
                kept += 1;
            }
        }
    }
    row.truncate(kept);
}

/// Voids the glyphs that a rule runs through. A rule of a table or a chart runs on past the text.
fn strike(glyphs: &mut [Glyph], row: &Row, rule: &Rect) {
    let (start, end, y) = (rule.x0 as f32, rule.x1 as f32, rule.center().y as f32);
    let middle = |at: &usize| (glyphs[*at].left + glyphs[*at].right) / 2.0;
    let crossed = &row[row.partition_point(|at| middle(at) < start)..];
    let crossed = &crossed[..crossed.partition_point(|at| middle(at) <= end)];
    let (Some(&first), Some(&last)) = (crossed.first(), crossed.last()) else { return };
    let Glyph { size, baseline, left, .. } = glyphs[first];
    if crossed.len() < 1000
        && (0.14..0.5).contains(&((baseline - y) / size))
        && left - start < size * 1.5
        && end - glyphs[last].right < size * 1.5
    {
        crossed.iter().for_each(|&at| glyphs[at].is_void = true);
    }
}

/// A number that stands apart at one end of a row.
struct Number<'a> {
    value: u32,
    digits: &'a [usize],
    rest: &'a [usize],
}

/// The digits of the numbers that count a page's lines, in its left margin or in its right. Unlike those of
/// a list or a table, they fall within sentences, or stand beside nothing.
fn line_numbers(glyphs: &[Glyph], rows: &[Row], on_right: bool) -> Vec<usize> {
    let numbers: Vec<_> = rows.iter().filter_map(|row| number(glyphs, row, on_right)).collect();
    let Some(middle) = numbers.get(numbers.len() / 2).map(|number| glyphs[number.digits[0]]) else {
        return Vec::new();
    };
    let in_margin =
        |number: &&Number| (glyphs[number.digits[0]].left - middle.left).abs() < middle.size * 1.5;
    let numbers: Vec<_> = numbers.iter().filter(in_margin).collect();
    let steps = |step| numbers.array_windows().filter(|[a, b]| a.value + step == b.value).count();
    let counts = numbers.len() >= 3
        && [1, 2, 5, 10].into_iter().any(|step| steps(step) * 10 >= (numbers.len() - 1) * 7);
    let goes_on = |[above, number]: &&[&Number; 2]| {
        let ends_open = above.rest.last().is_some_and(|&at| !".!?。:".contains(glyphs[at].c));
        let opens_low = number.rest.first().is_some_and(|&at| {
            glyphs[at].c.is_lowercase()
                || ends_open && !glyphs[at].c.is_uppercase() && glyphs[at].c.is_alphabetic()
        });
        let gaps = number
            .rest
            .array_windows()
            .filter(|&&[a, b]| glyphs[b].left - glyphs[a].right > middle.size)
            .count();
        // In capitals, only a sentence that ends within a line shows that the lines wrap.
        let ends_within = || {
            above.rest.array_windows().skip(10).any(|&[a, b]| {
                glyphs[a].c == '.' && glyphs[b].left - glyphs[a].right > middle.size * 0.2
            })
        };
        (opens_low || ends_open && above.rest.len() >= 40 && ends_within())
            && above.rest.len() >= 20
            && gaps <= 1
    };
    let alone = numbers.iter().filter(|number| number.rest.is_empty()).count();
    let is_running = numbers.array_windows().filter(goes_on).count() * 6 >= numbers.len();
    if counts && (is_running || numbers.len() >= 10 && alone * 5 >= numbers.len()) {
        numbers.iter().flat_map(|number| number.digits).copied().collect()
    } else {
        Vec::new()
    }
}

fn number<'a>(glyphs: &[Glyph], row: &'a Row, on_right: bool) -> Option<Number<'a>> {
    let is_digit = |at: &&usize| glyphs[**at].c.is_ascii_digit();
    let touch = |a: usize, b: usize| glyphs[b].left - glyphs[a].right < glyphs[a].size * 0.5;
    let mut words = row.chunk_by(|&a, &b| touch(a, b));
    let end = if on_right { row.last() } else { row.first() };
    end.filter(is_digit)?;
    let digits =
        if on_right { words.next_back() } else { words.next() }.filter(|word| word.len() <= 5)?;
    let value =
        digits.iter().try_fold(0, |sum, &at| Some(sum * 10 + glyphs[at].c.to_digit(10)?))?;
    let rest = if on_right { &row[..row.len() - digits.len()] } else { &row[digits.len()..] };
    Some(Number { value, digits, rest })
}
