//! The ways in which reStructuredText draws or lists a table.

use super::substitutions::Substitutions;
use super::{field, inline};
use crate::flow::{Extent, Flow, Grid};

/// Whether the line is the top of a table: `+---+---+`, or `===  ===`.
pub fn is_border(line: &str) -> bool {
    line.starts_with("+-") && line.ends_with("-+")
        || line.starts_with('=')
            && line.contains(" =")
            && line.bytes().all(|byte| b"= ".contains(&byte))
}

/// The table that these lines draw, the first of which has this number.
pub fn read(lines: &[&str], first: usize, substitutions: &Substitutions) -> Grid {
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
        row.iter().for_each(|cell| push(&mut grid, cell, substitutions));
    }
    grid
}

/// The table of a `list-table` directive, whose rows are lists of cells.
pub fn read_list(
    lines: &[&str],
    first: usize,
    has_header: bool,
    substitutions: &Substitutions,
) -> Grid {
    let (mut grid, mut cell, mut is_header) = (Grid::default(), None::<String>, has_header);
    for (line, number) in lines.iter().zip(first..) {
        let (row, line) = (line.starts_with("* "), line.trim_prefix("* "));
        let opened = line.trim_prefix("  ").strip_prefix('-');
        if opened.is_some() {
            cell.take().inspect(|cell| push(&mut grid, cell, substitutions));
        }
        if row {
            grid.start_row(std::mem::take(&mut is_header));
            grid.locate_row(number);
        }
        cell.get_or_insert_default().extend([" ", opened.unwrap_or(line)]);
    }
    cell.inspect(|cell| push(&mut grid, cell, substitutions));
    grid
}

/// The table of a `csv-table` directive with these options.
pub fn read_csv(
    lines: &[&str],
    first: usize,
    options: &[&str],
    substitutions: &Substitutions,
) -> Grid {
    let delimiter = match option(options, "delim") {
        Some("tab") => '\t',
        Some("space") => ' ',
        given => given.and_then(|it| it.chars().next()).unwrap_or(','),
    };
    let header = option(options, "header").map(|header| records(header, ',')).unwrap_or_default();
    let headers = header.len() + header_rows(options);
    // The source's tabs have become spaces.
    let text = lines.join("\n");
    let text = if delimiter == '\t' { text.replace(super::TAB, "\t") } else { text };
    let mut grid = Grid::default();
    for (index, (line, cells)) in header.into_iter().chain(records(&text, delimiter)).enumerate() {
        grid.start_row(index < headers);
        grid.locate_row(first + line);
        cells.iter().for_each(|cell| push(&mut grid, cell, substitutions));
    }
    grid
}

/// How many of its first rows a directive says are headers.
pub fn header_rows(options: &[&str]) -> usize {
    option(options, "header-rows").and_then(|count| count.parse::<u8>().ok()).map_or(0, usize::from)
}

fn option<'a>(options: &[&'a str], name: &str) -> Option<&'a str> {
    options.iter().filter_map(|line| field(line)).find(|field| field.0 == name).map(|field| field.1)
}

/// The index of each record's line, and its cells. Unlike in a CSV file, spaces may stand before a quote.
fn records(text: &str, delimiter: char) -> Vec<(usize, Vec<String>)> {
    let (mut records, mut cells, mut cell) = (Vec::new(), Vec::new(), String::new());
    let (mut start, mut line, mut is_quoted) = (0, 0, false);
    let mut rest = text.chars().chain(['\n']).peekable();
    while let Some(c) = rest.next() {
        line += usize::from(c == '\n');
        match c {
            '"' if is_quoted && rest.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if is_quoted || cell.is_empty() => is_quoted = !is_quoted,
            // A quote that is never closed ends with the table.
            _ if is_quoted && rest.peek().is_some() => cell.push(c),
            ' ' if cell.is_empty() => {}
            '\n' => {
                cells.push(std::mem::take(&mut cell));
                let record = (std::mem::replace(&mut start, line), std::mem::take(&mut cells));
                records.extend(Some(record).filter(|(_, cells)| *cells != [""]));
            }
            _ if c == delimiter => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(c),
        }
    }
    records
}

fn push(grid: &mut Grid, cell: &str, substitutions: &Substitutions) {
    let mut content = Flow::default();
    inline::write(cell, substitutions, &mut content);
    grid.push(content, Extent::ONE);
}
