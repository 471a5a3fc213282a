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

#[test]
fn lists_and_nulls_are_read_as_python_writes_them() {
    let references = |cell: &str| {
        let file = format!("id,references\n1,\"{}\"\n", cell.replace('"', "\"\""));
        let mut rows = Table::default().read("a.csv", Cursor::new(file)).unwrap();
        rows.next().unwrap().unwrap().parse().unwrap().take("references").unwrap()
    };
    let expected = json!(["It held.", "Ann's \"dam\"\n\u{a0}fell."]);
    assert_eq!(references(r#"['It held.', 'Ann\'s "dam"\n\xa0fell.']"#), expected);
    assert_eq!(references("[\"It held.\"\n 'Ann\\'s \"dam\"\\n\\xa0fell.']"), expected);
    assert_eq!(references("('It held.',)"), json!(["It held."]));
    assert_eq!(references("[sic] It held."), json!("[sic] It held."));

    let lines = "{\"id\": 9007199254740993, \"text\": NaN}\r{\"id\": 123456789012345678901234, \"text\": \"NaN\"}\r\n{\"text\": x}";
    let rows = rows("a.jsonl", lines, &[]);
    assert_eq!(
        rows[..2],
        [json!([9007199254740993_u64, null]), json!(["123456789012345678901234", "NaN"])]
    );
    assert!(rows[2].as_str().unwrap().starts_with("line 3: it is not valid JSON"));
}

#[test]
fn backslashes_escape_only_where_the_file_shows_it() {
    let spark = r#"b,"She said \"run, now\" and left.""#;
    assert_eq!(
        rows("a.csv", format!("id,text\n{spark}\n"), &[]),
        [json!(["b", "She said \"run, now\" and left."])]
    );
    assert_eq!(
        rows("a.csv", "id,text\na,\"See C:\\new, or C:\\\"\n", &[]),
        [json!(["a", "See C:\\new, or C:\\"])]
    );
    let late = format!(
        "id,text\n{}b,\"She said \\\"run\\\" and left.\"\n",
        format!("a,{}\n", "word ".repeat(999)).repeat(60)
    );
    assert!(rows("a.csv", late, &[])[60].as_str().unwrap().contains("escapes quotation marks"));
}

#[cfg(feature = "parquet")]
#[test]
fn folder_of_parts_is_one_table() {
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("year=2024");
    std::fs::create_dir(&part).unwrap();
    for (name, text) in
        [("part-10.parquet", "Two."), ("part-9.parquet", "One."), ("_common.parquet", "No.")]
    {
        std::fs::write(part.join(name), parquet_of(text)).unwrap();
    }
    let rows = Table::default().open(folder.path(), |file| file).unwrap().map(|row| {
        let (number, mut record) = row.map(|row| (row.number, row.parse().unwrap())).unwrap();
        json!([number, record.take("year"), record.take("body")])
    });
    assert_eq!(
        Vec::from_iter(rows.skip(1).step_by(2)),
        [json!([2, "2024", "One."]), json!([4, "2024", "Two."])]
    );
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_keeps_long_numbers_and_uuids() {
    use parquet::data_type::{FixedLenByteArrayType, Int64Type};

    let schema = "message m { required fixed_len_byte_array(16) id (UUID); required int64 text; }";
    let schema = parquet::schema::parser::parse_message_type(schema).unwrap();
    let mut writer = parquet::file::writer::SerializedFileWriter::new(
        Vec::new(),
        schema.into(),
        Default::default(),
    )
    .unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column
        .typed::<FixedLenByteArrayType>()
        .write_batch(&[Vec::from_iter(0..16_u8).into()], None, None)
        .unwrap();
    column.close().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<Int64Type>().write_batch(&[(1 << 53) + 1], None, None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    let expected = json!(["00010203-0405-0607-0809-0a0b0c0d0e0f", 9007199254740993_u64]);
    assert_eq!(rows("a.parquet", writer.into_inner().unwrap(), &[]), [expected]);
}
