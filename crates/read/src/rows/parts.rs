//! A table in parts, as Spark, Dask and Arrow write one: a folder of files, perhaps in folders such as `year=2024`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::TableFormat;
use crate::error::{Error, ErrorKind};

/// One file, and the fields that its folders give all of its rows.
pub struct Part {
    pub path: PathBuf,
    pub fields: Vec<(String, Value)>,
}

/// The parts in order, with `part-2` before `part-10`. Names that open with `_` are the writer's own files.
pub fn list(folder: &Path) -> Result<Vec<Part>, Error> {
    let refused =
        |cause: &str| ErrorKind::Malformed(cause.into()).with_name(&folder.display().to_string());
    let (files, mut errors) = crate::folder::files(folder);
    errors.pop().map_or(Ok(()), Err)?;
    let steps = |path: &'_ Path| {
        Vec::from_iter(
            path.strip_prefix(folder)
                .unwrap_or(path)
                .iter()
                .map(|step| step.to_string_lossy().into_owned()),
        )
    };
    if folder.join("_delta_log").exists()
        || folder.join(".hoodie").exists()
        || files.iter().any(|path| path.to_string_lossy().ends_with(".metadata.json"))
    {
        return Err(refused(
            "it is a Delta, Hudi or Iceberg table, whose files hold deleted rows too; export it as Parquet",
        ));
    }
    let is_part = |path: &PathBuf| {
        TableFormat::from_path(path).is_some()
            && !steps(path).iter().any(|step| step.starts_with('_'))
    };
    let mut paths = Vec::from_iter(files.into_iter().filter(is_part));
    let is_parquet = |path: &PathBuf| TableFormat::from_path(path) == Some(TableFormat::Parquet);
    if paths.iter().any(is_parquet) {
        paths.retain(is_parquet);
    }
    // A writer leaves an empty file for a part without rows.
    paths.retain(|path| path.metadata().is_ok_and(|file| file.len() > 0));
    paths.sort_by_cached_key(|path| {
        let name = path.to_string_lossy().into_owned();
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        Vec::from_iter(runs.map(|run| {
            (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())
        }))
    });
    let part = |path: PathBuf| {
        let field = |step: &String| {
            let (name, value) = step.split_once('=')?;
            let value = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
            Some((name.into(), Some(value).filter(|it| it != "__HIVE_DEFAULT_PARTITION__").into()))
        };
        Part {
            fields: steps(path.parent().unwrap_or(folder)).iter().filter_map(field).collect(),
            path,
        }
    };
    if paths.is_empty() {
        return Err(refused(
            "it is a folder with no part of a table in it; name a file of JSON Lines, CSV, TSV or Parquet",
        ));
    }
    Ok(paths.into_iter().map(part).collect())
}
