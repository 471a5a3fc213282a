//! The two ways in which reStructuredText draws a table.

use super::inline;
use crate::flow::{Extent, Flow, Grid};

/// Whether the line is the top of a table: `+---+---+`, or `===  ===`.
pub fn is_border(line: &str) -> bool {
    line.starts_with("+-") && line.ends_with("-+")
        || line.starts_with('=')
            && line.contains(" =")
            && line.bytes().all(|byte| b"= ".contains(&byte))
}

/// The table that these lines draw, the first of which has this number.
pub fn read(lines: &[&str], first: usize) -> Grid {
    let is_grid = lines[0].starts_with('+');
    let is_rule = |line: &str| !line.is_empty() && line.bytes().all(|byte| b"+-= ".contains(&byte));
    let top = lines[0].as_bytes();
    let starts = Vec::from_iter(
        (0..top.len()).filter(|&at| top[at] == b'=' && (at == 0 || top[at - 1] == b' ')).take(64),
    );
    let cells = |line: &str| -> Vec<String> {
        if is_grid {
            return line.trim_prefix('|').trim_suffix('|').split('|').map(String::from).collect();
        }
        let end = |index: usize| starts.get(index + 1).copied().unwrap_or(usize::MAX);
        starts
            .iter()
            .enumerate()
            .map(|(index, &start)| line.chars().take(end(index)).skip(start).collect())
            .collect()
    };
    let head = lines
        .iter()
        .skip(1)
        .position(|line| is_rule(line) && line.contains('='))
        .filter(|&at| at + 2 < lines.len());
    let (mut rows, mut is_open) = (Vec::<(usize, Vec<String>)>::new(), false);
    for (index, line) in lines.iter().enumerate() {
        if is_rule(line) || line.is_empty() {
            is_open = false;
            continue;
        }
        let cells = cells(line);
        match rows.last_mut() {
            Some((_, row)) if is_open && (is_grid || line.starts_with(' ')) => {
                row.iter_mut().zip(cells).for_each(|(cell, more)| cell.extend([" ", &more]));
            }
            _ => rows.push((index, cells)),
        }
        is_open = true;
    }
    let mut grid = Grid::default();
    for (index, row) in rows {
        grid.start_row(head.is_some_and(|head| index <= head));
        grid.locate_row(first + index);
        row.iter().for_each(|cell| push(&mut grid, cell));
    }
    grid
}

/// The table of a `list-table` directive, whose rows are lists of cells.
pub fn read_list(lines: &[&str], first: usize, has_header: bool) -> Grid {
    let (mut grid, mut cell, mut is_header) = (Grid::default(), None::<String>, has_header);
    for (line, number) in lines.iter().zip(first..) {
        let (row, line) = (line.starts_with("* "), line.trim_prefix("* "));
        let opened = line.trim_prefix("  ").strip_prefix('-');
        if opened.is_some() {
            cell.take().inspect(|cell| push(&mut grid, cell));
        }
        if row {
            grid.start_row(std::mem::take(&mut is_header));
            grid.locate_row(number);
        }
        cell.get_or_insert_default().extend([" ", opened.unwrap_or(line)]);
    }
    cell.inspect(|cell| push(&mut grid, cell));
    grid
}

fn push(grid: &mut Grid, cell: &str) {
    let mut content = Flow::default();
    inline::write(cell, &mut content);
    grid.push(content, Extent::ONE);
}
