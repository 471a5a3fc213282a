//! What a table's cells say about it, in any format: which of them are sentences, and which rows are headers.

use gistmill_core::split::is_punctuated;
use gistmill_core::words;

/// Whether a cell is something that a summary could quote by itself, unlike a label or a value.
pub fn is_sentence(cell: &str) -> bool {
    if cell.len() < 15 {
        return false;
    }
    let running = || cell.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    let is_name = || cell.ends_with('.') && cell.contains(char::is_lowercase) && running() == 0;
    match is_punctuated(cell) {
        true => words::count(cell) >= 4 && !is_name(),
        false => {
            words::count(cell) >= 12
                && (running() >= 6 || !cell.contains(char::is_uppercase) && has_letters(cell))
        }
    }
}

/// How many of these first rows of a table name its columns, where the format does not say.
pub fn header_rows(rows: &[Vec<&str>]) -> usize {
    let [first, below @ ..] = rows else { return 0 };
    let is_value = |cell: &&str| is_amount(cell) || is_sentence(cell) && !cell.ends_with('?');
    if below.is_empty() || first.iter().any(is_value) {
        return 0;
    }
    // Two columns are as often a form's labels and answers, which are all alike.
    let columns = first.iter().filter(|cell| !cell.is_empty()).count();
    let values = below.iter().filter(|row| row.iter().any(is_value)).count();
    let is_form = first.iter().any(|cell| cell.ends_with(':') || is_date(cell));
    if columns == 2 && first.len() == 2 && (values < below.len() || is_form) {
        return 0;
    }
    // Under a header that spans several columns, or leaves them empty, stands one for each.
    let spans = first.array_windows().any(|[a, b]| a == b || !a.is_empty() && b.is_empty());
    1 + usize::from(spans && below.len() > 1 && !below[0].iter().any(is_value) && values > 0)
}

fn has_letters(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).count() * 2 > text.chars().count()
}

/// A number, perhaps with its unit. A year is none, since years head columns.
fn is_amount(cell: &str) -> bool {
    let number = cell.trim_start_matches(|c: char| !c.is_alphanumeric());
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    let is_year = number == cell && digits == 4 && ("1900".."2100").contains(&&number[..4]);
    digits > 0 && !is_year && number.chars().filter(|c| c.is_alphabetic()).count() <= 7
}

fn is_date(cell: &str) -> bool {
    cell.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).count() > 1
}
