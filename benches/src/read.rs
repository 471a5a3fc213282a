//! Each reader: the whole process, from a file to its summary.

use std::path::PathBuf;

use gistmill::read::{Format, walk};

use crate::harness::{Bench, Result, race, table};

/// The sample files, and the same articles in the formats that have no sample.
pub fn files(bench: &Bench) -> Result<()> {
    let mut files = walk(bench.data.join("readers")).files;
    files.retain(|file| Format::of_path(file) != Some(Format::Text));
    let texts = bench.texts("cnndm/dev-cased")?;
    let texts = &texts[..texts.len().min(40)];
    let each = |wrap: &dyn Fn(usize, &str) -> String| -> Vec<_> {
        texts
            .iter()
            .enumerate()
            .map(|(index, text)| wrap(index, &text.replace(['&', '<'], " ")))
            .collect()
    };
    let odt =
        format!("<o:body>{}</o:body>", each(&|_, text| format!("<t:p>{text}</t:p>")).concat());
    let mut pptx = vec![
        (
            "ppt/presentation.xml".into(),
            each(&|id, _| format!(r#"<p:sldId r:id="{id}"/>"#)).concat(),
        ),
        (
            "ppt/_rels/presentation.xml.rels".into(),
            each(&|id, _| format!(r#"<Relationship Id="{id}" Type="/slide" Target="{id}.xml"/>"#))
                .concat(),
        ),
    ];
    let slides = each(&|_, text| format!("<p:sp><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:sp>"));
    pptx.extend(slides.into_iter().enumerate().map(|(id, slide)| (format!("ppt/{id}.xml"), slide)));
    let made = [
        ("articles.txt", texts.join("\n\n").into_bytes()),
        (
            "articles.md",
            each(&|id, text| format!("# Story {id}\n\n{text}\n\n")).concat().into_bytes(),
        ),
        ("articles.odt", zip(&[("content.xml".into(), odt)])?),
        ("articles.pptx", zip(&pptx)?),
        ("transcript.txt", bench.texts("qmsum/dev")?.swap_remove(0).into_bytes()),
    ];
    for (name, bytes) in made {
        files.push(PathBuf::from(bench.file(name, bytes)?));
    }
    table(&["File", "Size", "Whole process"]);
    for file in files {
        let [seconds] = race(11, [&|| bench.run(&[&file])]);
        let (name, size) = (file.file_name().unwrap_or_default().display(), file.metadata()?.len());
        println!("| {name} | {} KB | {:.1} ms |", size.div_ceil(1000), seconds * 1e3);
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
    table(&["Table", "Articles a second, on one thread"]);
    for (name, bytes) in [
        ("rows.jsonl", json.into_bytes()),
        ("rows.csv", delimited(',').into_bytes()),
        ("rows.tsv", delimited('\t').into_bytes()),
        ("rows.parquet", parquet(&texts)?),
    ] {
        let file = bench.file(name, bytes)?;
        let [seconds] =
            race(3, [&|| bench.run(&["batch", &file, "--sentences", "3", "--threads", "1"])]);
        println!("| {name} | {:.0} |", texts.len() as f64 / seconds);
    }
    Ok(())
}

fn zip(parts: &[(String, String)]) -> Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default())?;
        std::io::Write::write_all(&mut archive, text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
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
