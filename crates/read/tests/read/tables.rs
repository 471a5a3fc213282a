//! CSV, TSV and Parquet.

use std::io::Cursor;

use gistmill_read::rows::Table;
use serde_json::{Value, json};

/// Each row's `id` and `text`, or the error that it or the table gave.
fn rows(name: &str, bytes: impl Into<Vec<u8>>, columns: &[&str]) -> Vec<Value> {
    let table = Table {
        columns: columns.iter().map(|column| column.parse().unwrap()).collect(),
        ..Table::default()
    };
    let rows = match table.read(name, Cursor::new(bytes.into())) {
        Ok(rows) => rows,
        Err(error) => return vec![error.to_string().into()],
    };
    let fields = rows.map(|row| {
        let row = row.map_err(|error| error.to_string())?;
        let line = row.line;
        let mut record = row.parse().map_err(|cause| format!("line {line}: {cause}"))?;
        Ok::<_, String>(json!([record.take("id"), record.take("text")]))
    });
    fields.map(|row| row.unwrap_or_else(Value::from)).collect()
}

#[test]
fn table_is_the_same_however_it_was_saved() {
    let expected = [json!(["a", "Rain, wind; \"hail\"."]), json!(["b", "It held."])];
    let files = [
        "id,text\na,\"Rain, wind; \"\"hail\"\".\"\nb,It held.",
        "\u{feff}sep=;\r\n ID ;Text;\r\n;;\r\na;\"Rain, wind; \"\"hail\"\".\";\r\n\r\nb;It held.;\r\n",
        "Summary,\nof March,\n\nid,text\na,\"Rain, wind; \"\"hail\"\".\"\nid,text\nb,It held.\n,\n",
        "TEXT\tid\nRain, wind; \"hail\".\ta\nIt held.\tb\n",
        "id|text\ra|Rain, wind; \"hail\".\rb|It held.\r",
    ];
    for file in files {
        let utf16: Vec<_> = "\u{feff}"
            .encode_utf16()
            .chain(file.trim_start_matches('\u{feff}').encode_utf16())
            .flat_map(u16::to_be_bytes)
            .collect();
        assert_eq!(rows("a.csv", file, &[]), expected, "{file:?}");
        assert_eq!(rows("a pipe", utf16, &[]), expected, "{file:?}");
    }
}

#[test]
fn unquoted_text_keeps_its_commas_and_quotation_marks() {
    assert_eq!(
        rows("a.csv", "text\nRain, wind, hail.\n", &[]),
        [json!([null, "Rain, wind, hail."])]
    );
    let tabbed = rows("a.tsv", "id\ttext\na\t\"Run,\" she said.\nb\t\"It held.\n", &[]);
    assert_eq!(tabbed, [json!(["a", "\"Run,\" she said."]), json!(["b", "\"It held."])]);
}

#[test]
fn columns_can_be_named() {
    let file = "url,Body,text\na,It held.,x\n";
    assert_eq!(rows("a.csv", file, &["body", "id=URL"]), [json!(["a", "It held."])]);
    assert_eq!(
        rows("a.csv", file, &["text=body", "text=text"]),
        [json!([null, ["It held.", "x"]])]
    );
    assert_eq!(rows("a.csv", file, &["body", "id=body"]), [json!(["It held.", "It held."])]);
    assert_eq!(rows("a.jsonl", r#"{"body": "It held."}"#, &["body"]), [json!([null, "It held."])]);
    assert_eq!(
        rows("a.csv", file, &["story"]),
        ["a.csv: it has no column `story`; choose from url, Body, text"]
    );
}

#[test]
fn bad_row_names_its_line_and_an_open_quote_is_not_swallowed() {
    let rows =
        rows("a.csv", "id,text\na,\"Two\nlines.\"\n\nb,Rain, wind.\nc,\"Open\nd,It held.\n", &[]);
    assert!(rows[1].as_str().unwrap().starts_with("line 5: it has 3 cells"), "{rows:?}");
    assert!(
        rows[2].as_str().unwrap().contains("line 6: a quoted cell is never closed"),
        "{rows:?}"
    );
}

#[cfg(feature = "parquet")]
fn parquet_of(text: &str) -> Vec<u8> {
    use parquet::data_type::ByteArrayType;
    use parquet::file::writer::SerializedFileWriter;

    let schema =
        parquet::schema::parser::parse_message_type("message m { optional binary Body (UTF8); }");
    let settings = parquet::file::properties::WriterProperties::builder()
        .set_compression(parquet::basic::Compression::ZSTD(Default::default()));
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema.unwrap().into(), settings.build().into())
            .unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<ByteArrayType>().write_batch(&[text.into()], Some(&[0, 1]), None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_that_decompresses_enormously_is_refused() {
    let refuses = |file: Vec<u8>| {
        let rows = Value::from(rows("a.parquet", file, &["body"])).to_string();
        assert!(rows.len() < 1000 && rows.contains("decompresses"));
    };
    refuses(parquet_of(&"a".repeat(17 << 20)));
    // The first page says that it holds 2 GiB.
    let mut file = parquet_of("It held.");
    file[4..14].copy_from_slice(b"\x15\x04\x15\xfe\xff\xff\xff\x0f\x15\x02");
    refuses(file);
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_gives_its_rows_with_nulls_missing() {
    let file = parquet_of("It held.");
    assert_eq!(
        rows("a pipe", &file[..], &["body"]),
        [json!([null, null]), json!([null, "It held."])]
    );
    assert!(
        rows("a.parquet", &file[..file.len() - 9], &[])[0].as_str().unwrap().contains("truncated")
    );
}

#[test]
fn fence_around_a_table_and_a_stray_nul_are_passed_over() {
    let text = "The dam above the town held through the night, just";
    for table in [
        format!("```csv\nid;text\n1;{text}\0\n```\n"),
        format!("```json\n{{\"id\": \"1\", \"text\": \"{text}\"}}\n```\n"),
    ] {
        assert_eq!(rows("a pipe", table, &[]), [json!(["1", text])]);
    }
    assert_eq!(crate::harness::read("a.txt", format!("{text}\0.")).text(), format!("{text} ."));
}
