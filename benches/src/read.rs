//! Each reader: the whole process, from a file to its summary.

use gistmill::read::{Format, walk};

use crate::harness::{Bench, Result, race};

/// The sample files, which real programs wrote.
pub fn files(bench: &Bench) -> Result<()> {
    let mut files = walk(bench.data.join("readers")).files;
    files.retain(|file| Format::from_path(file) != Some(Format::Text));
    files.push(bench.file("transcript.txt", &bench.texts("qmsum/dev")?[0])?.into());
    bench.table(&["File", "Size", "Whole process"]);
    for file in files {
        let [seconds] = race(11, [&|| bench.run(&[&file])]);
        let (name, size) = (file.file_name().unwrap_or_default().display(), file.metadata()?.len());
        bench.say(format!("| {name} | {} KB | {:.1} ms |", size.div_ceil(1000), seconds * 1e3));
    }
    Ok(())
}

/// The same articles in each format of table.
pub fn tables(bench: &Bench) -> Result<()> {
    let texts = bench.texts("cnndm/dev")?;
    let json: String =
        texts.iter().map(|text| format!("{}\n", serde_json::json!({ "text": text }))).collect();
    let delimited = |separator: char| {
        let row = |text: &String| format!("a{separator}\"{}\"\n", text.replace('"', "\"\""));
        format!("id{separator}text\n{}", texts.iter().map(row).collect::<String>())
    };
    bench.table(&["Table", "Articles a second, on one thread"]);
    for (name, bytes) in [
        ("rows.jsonl", json.into_bytes()),
        ("rows.csv", delimited(',').into_bytes()),
        ("rows.tsv", delimited('\t').into_bytes()),
        ("rows.parquet", parquet(&texts)?),
    ] {
        let file = bench.file(name, bytes)?;
        let [seconds] =
            race(3, [&|| bench.run(&["batch", &file, "--sentences", "3", "--threads", "1"])]);
        bench.say(format!("| {name} | {:.0} |", texts.len() as f64 / seconds));
    }
    Ok(())
}

fn parquet(texts: &[String]) -> Result<Vec<u8>> {
    let schema = parquet::schema::parser::parse_message_type(
        "message rows { required binary text (UTF8); }",
    )?;
    let mut writer = parquet::file::writer::SerializedFileWriter::new(
        Vec::new(),
        schema.into(),
        Default::default(),
    )?;
    let mut group = writer.next_row_group()?;
    let mut column = group.next_column()?.ok_or("the schema has no column")?;
    let cells: Vec<_> = texts.iter().map(|text| text.as_str().into()).collect();
    column.typed::<parquet::data_type::ByteArrayType>().write_batch(&cells, None, None)?;
    column.close()?;
    group.close()?;
    Ok(writer.into_inner()?)
}
