//! Delimited tables and JSON Lines.

use std::io::Cursor;

use gistmill::Summarizer;
use gistmill::batch::{Batch, Item, Layout};
use gistmill::read::Reader;
use gistmill::read::rows::Table;

use super::mutator::fuzz;

const TABLES: &[&str] = &[
    "id,text\n1,\"It held, \"\"just\"\".\nCrews left.\"\n2,Rain fell.\n",
    "Reviews\r\n\r\nID;Title;Text\r\n1;Dam;It held.\r\n;;\r\nID;Title;Text\r\n2;;Rain fell.\r\n",
    "id\tdocuments\tquery\n1\t[\"It held.\", [\"Go.\"]]\tdam\n2\tHe said \"no\".\t\n",
    "{\"id\": 1, \"text\": \"It held.\", \"language\": \"en\"}\n\n{\"sentences\": [\"Go.\"], \"background\": [\"No.\"]}\n",
];

#[test]
fn each_row_of_any_table_gives_one_row_that_can_be_read_back() {
    let (summarizer, reader) = (Summarizer::new(&Default::default()).unwrap(), Reader::default());
    let batch = Batch { summarizer: &summarizer, reader: &reader, keep: true };
    let layouts = [
        Layout::JsonLines { detailed: true },
        Layout::Delimited { separator: ',', kept: Vec::new() },
    ];
    fuzz(1000, TABLES, &["\"\"", "text", "null", "{", "}", "=", "\\u0000"], |bytes, rng| {
        let Ok(rows) = Table::default().read("a table", Cursor::new(bytes.to_vec())) else {
            return;
        };
        let rows: Vec<_> = rows.map_while(Result::ok).collect();
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
        assert!(rows.is_sorted_by_key(|row| row.line) && rows.iter().all(|row| row.line <= lines));
        let layout = rng.choice(&layouts).unwrap();
        for row in rows {
            // This is what `--resume` relies on.
            let outcome = batch.summarize(Item::Row(row));
            let written = layout.row(&outcome).into_bytes();
            assert_eq!(layout.read_row(&mut &written[..]).unwrap().as_ref(), Some(&written));
            assert!(layout.has_id(&written, &outcome.id), "{:?}", outcome.id);
            assert_eq!(layout.is_failure(&written), outcome.result.is_err());
        }
    });
}

#[test]
fn any_texts_come_back_as_a_spreadsheet_saved_them() {
    fuzz(
        1000,
        &["It held, just.\0He said \"no\"; we left.\0One\ttwo | three\0Rain fell."],
        &["\0"],
        |bytes, rng| {
            let all = String::from_utf8_lossy(bytes);
            let texts: Vec<_> =
                all.split('\0').map(str::trim).filter(|text| !text.is_empty()).collect();
            let (separator, end) =
                (rng.choice([',', ';', '\t']).unwrap(), rng.choice(["\n", "\r\n"]).unwrap());
            let row = |(id, text): (usize, &&str)| match text.contains([separator, '"', '\n', '\r'])
            {
                true => format!("{id}{separator}\"{}\"{end}", text.replace('"', "\"\"")),
                false => format!("{id}{separator}{text}{end}"),
            };
            let file = format!(
                "id{separator}text{end}{}",
                String::from_iter(texts.iter().enumerate().map(row))
            );
            let rows = Table::default().read("a.csv", Cursor::new(file)).unwrap().take(texts.len());
            let text = |row: gistmill::read::rows::Row| {
                row.parse().unwrap().take_text("text").unwrap().unwrap()
            };
            assert_eq!(Vec::from_iter(rows.map(Result::unwrap).map(text)), texts);
        },
    );
}
