//! Reading order, by recursive XY-cut: rows that leave a gutter open are read a column at a time.
//!
//! The order in which a page draws its text is no guide, since programs differ in it.

use super::bidi::is_rtl;
use super::lines::Line;

/// Columns within columns go no deeper, which keeps the work near linear.
const MAX_DEPTH: usize = 4;

/// A projection profile: the horizontal intervals that lines cover, with the number of lines in each.
#[derive(Clone, Default)]
struct Projection(Vec<(f32, f32, usize)>);

impl Projection {
    fn with(&self, row: &[Line]) -> Self {
        let reach = |line: &Line| (line.left - line.size * 0.3, line.right + line.size * 0.3, 1);
        let mut intervals: Vec<_> = self.0.iter().copied().chain(row.iter().map(reach)).collect();
        intervals.sort_by(|a, b| a.0.total_cmp(&b.0));
        intervals.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1;
            if touches {
                *kept = (kept.0, kept.1.max(next.1), kept.2 + next.2);
            }
            touches
        });
        Self(intervals)
    }

    /// More intervals than a page has columns are a chart's labels.
    fn has_gutter(&self) -> bool {
        (2..200).contains(&self.0.len())
    }
}

/// The page's lines in reading order.
pub fn order(mut pieces: Vec<Line>) -> Vec<Line> {
    let rtl = pieces.iter().filter(|line| line.text.contains(is_rtl)).count() * 2 > pieces.len();
    pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut lines = Vec::with_capacity(pieces.len());
    cut(&pieces, rtl, 0, &mut lines);
    lines
}

fn cut(pieces: &[Line], rtl: bool, depth: usize, lines: &mut Vec<Line>) {
    let rows: Vec<_> =
        pieces.chunk_by(|a, b| b.baseline - a.baseline < a.size.min(b.size) * 0.3).collect();
    let (mut done, mut next) = (0, 0);
    while next < rows.len() && depth < MAX_DEPTH {
        // The columns of a page need not share their baselines.
        let (mut first, mut end) = (next, (next + 2).min(rows.len()));
        let mut projection = rows[first..end]
            .iter()
            .fold(Projection::default(), |projection, row| projection.with(row));
        if !projection.has_gutter() {
            next += 1;
            continue;
        }
        let mut takes = |row| {
            Some(projection.with(row))
                .filter(Projection::has_gutter)
                .map(|wider| projection = wider)
                .is_some()
        };
        end += rows[end..].iter().take_while(|row| takes(row)).count();
        first -= rows[done..first].iter().rev().take(200).take_while(|row| takes(row)).count();
        next = end;
        // Wide spaces in a justified line or two make no columns, and narrow ones are a table's.
        let ems = |&(left, right, _): &(f32, f32, usize)| (right - left) / rows[first][0].size;
        let is_column = |interval: &&(f32, f32, usize)| interval.2 >= 2 && ems(interval) > 7.0;
        let is_table = rows[first..end]
            .iter()
            .filter(|row| row.len() > projection.0.iter().filter(is_column).count())
            .count()
            * 2
            > end - first;
        if projection.0.iter().filter(is_column).count() < 2 && (end - first < 8 || is_table) {
            continue;
        }
        // The last column of a short table stands clear of the short lines around it, too.
        let last = projection.0[projection.0.len() - 1].0;
        let shared = rows[first..end].iter().filter(|row| row.iter().any(|line| line.left >= last));
        if shared.clone().count() < 8
            && shared.clone().any(|row| row.len() > projection.0.len())
            && shared.clone().all(|row| row.len() > 1)
        {
            continue;
        }
        lines.extend(rows[done..first].iter().map(|row| join(row, rtl)));
        if rtl {
            projection.0.reverse();
        }
        for &(left, right, _) in &projection.0 {
            let within = rows[first..end]
                .iter()
                .copied()
                .flatten()
                .filter(|line| (left..=right).contains(&line.left));
            cut(&within.cloned().collect::<Vec<_>>(), rtl, depth + 1, lines);
        }
        done = end;
    }
    lines.extend(rows[done..].iter().map(|row| join(row, rtl)));
}

/// The pieces of a row as one line.
fn join(row: &[Line], rtl: bool) -> Line {
    let mut pieces: Vec<_> = row.iter().collect();
    pieces
        .sort_by(|a, b| if rtl { b.right.total_cmp(&a.right) } else { a.left.total_cmp(&b.left) });
    let mut line = pieces[0].clone();
    // Justifying a narrow column leaves wide gaps too, but equal ones, and between plain words.
    let gaps = || pieces.array_windows().map(|[a, b]| (b.left - a.right).max(a.left - b.right));
    let is_even =
        gaps().fold(f32::MIN, f32::max) - gaps().fold(f32::MAX, f32::min) < line.size * 0.2;
    let is_justified = is_even
        && pieces.iter().all(|piece| !piece.text.trim().contains(' '))
        && pieces.iter().any(|piece| piece.text.starts_with(char::is_lowercase));
    for piece in &pieces[1..] {
        let gap = (piece.left - line.right).max(line.left - piece.right) / line.size;
        if piece.text.len() > line.text.len() {
            (line.size, line.baseline) = (piece.size, piece.baseline);
        }
        let is_cell = gap > 1.5 && !is_justified;
        if is_cell {
            line.text.push('\t');
        } else if gap.abs() > 0.14 && !line.text.ends_with(' ') {
            line.text.push(' ');
        }
        line.text += &piece.text;
        line.cells.add((piece.left, piece.right), is_cell);
        line.fonts |= piece.fonts;
        (line.left, line.right) = (line.left.min(piece.left), line.right.max(piece.right));
    }
    line
}
