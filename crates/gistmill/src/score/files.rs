//! Scoring whole files: tables, and texts that are aligned line by line.

use gistmill_read::Problem;
use gistmill_read::rows::{Row, Rows};
use serde_json::Value;

use super::{Output, Pair, Scorer, Tally};
use crate::error::Error;
use crate::parallel::map_in_order;

/// A row takes a few microseconds, so threads take many at a time.
const CHUNK: usize = 32;

type Scored<'a> = (Value, Result<Vec<Output<'a>>, String>);

impl Scorer {
    /// Scores named tables, each a system's output for the same rows in the same order.
    pub fn score_tables(
        &self,
        tables: Vec<(String, Rows)>,
        threads: usize,
    ) -> Result<Tally<'_>, Error> {
        let (names, mut tables): (Vec<_>, Vec<_>) = tables.into_iter().unzip();
        let mut count = 0;
        let together = std::iter::from_fn(|| {
            let rows: Vec<_> = tables.iter_mut().map(Iterator::next).collect();
            let longer = rows.iter().position(Option::is_some)?;
            count += 1;
            Some(match rows.iter().position(Option::is_none) {
                Some(shorter) => Err(unequal(&names[shorter], "row", count - 1, &names[longer])),
                None => {
                    rows.into_iter().flatten().collect::<Result<Vec<_>, _>>().map_err(Error::from)
                }
            })
        });
        self.tally(&names, together, threads, |rows| self.score_rows(&names, rows))
    }

    fn score_rows(&self, names: &[String], rows: Vec<Row>) -> Scored<'_> {
        let (line, mut id) = (rows[0].line, None);
        let outputs = rows.into_iter().zip(names).map(|(row, name)| {
            let line = row.line;
            let output = row.parse().and_then(|mut record| {
                match (record.take("id"), &id) {
                    (Some(own), Some(first)) if own != *first => {
                        return Err(format!("its id is {own}, but that row of {} is {first}; put the rows in one order", names[0]));
                    }
                    (own, _) => id = id.take().or(own),
                }
                let pair = Pair::take(&mut record)?;
                Ok(Output::new(&pair.summary, pair.score(self)?))
            });
            output.map_err(|cause| format!("{name}: line {line}: {cause}"))
        });
        let outputs = outputs.collect();
        (id.unwrap_or(line.into()), outputs)
    }

    /// Scores named texts with a summary on each line, against texts with a reference on each line.
    /// `separator` parts the sentences within a line. A line that is blank in every text is no row.
    pub fn score_lines(
        &self,
        systems: &[(String, String)],
        references: &[(String, String)],
        separator: Option<&str>,
        threads: usize,
    ) -> Result<Tally<'_>, Error> {
        let (names, texts): (Vec<_>, Vec<Vec<_>>) = systems
            .iter()
            .chain(references)
            .map(|(name, text)| (name.clone(), text.lines().collect()))
            .unzip();
        let is_filled = |line: &&str| !line.trim().is_empty();
        let lengths =
            texts.iter().map(|lines| lines.iter().rposition(is_filled).map_or(0, |last| last + 1));
        let (count, longest) =
            lengths.zip(&names).max().ok_or(Error::Options("there is no file".into()))?;
        if let Some((lines, name)) = texts.iter().zip(&names).find(|(lines, _)| lines.len() < count)
        {
            return Err(unequal(name, "line", lines.len(), longest));
        }
        let score = |index: usize| {
            let line = |lines: &Vec<&str>| match separator.filter(|separator| !separator.is_empty())
            {
                Some(separator) => {
                    Vec::from_iter(lines[index].split(separator).map(str::trim)).join("\n")
                }
                None => lines[index].into(),
            };
            let (ours, theirs) = texts.split_at(systems.len());
            let mut pair =
                Pair { references: theirs.iter().map(line).collect(), ..Pair::default() };
            let outputs = ours.iter().zip(&names).map(|(lines, name)| {
                pair.summary = line(lines);
                let scores = pair
                    .score(self)
                    .map_err(|cause| format!("{name}: line {}: {cause}", index + 1));
                Ok(Output::new(&pair.summary, scores?))
            });
            ((index + 1).into(), outputs.collect())
        };
        let rows = (0..count).filter(|&index| texts.iter().any(|lines| is_filled(&lines[index])));
        self.tally(&names[..systems.len()], rows.map(Ok), threads, score)
    }

    fn tally<'a, T>(
        &'a self,
        names: &[String],
        mut rows: impl Iterator<Item = Result<T, Error>> + Send,
        threads: usize,
        score: impl Fn(T) -> Scored<'a> + Sync,
    ) -> Result<Tally<'a>, Error> {
        let mut tally = Tally::new(self, names);
        let chunks = std::iter::from_fn(|| Some(Vec::from_iter(rows.by_ref().take(CHUNK))));
        map_in_order(
            chunks.take_while(|chunk| !chunk.is_empty()),
            threads,
            |chunk| chunk.into_iter().map(|row| row.map(&score)).collect::<Result<Vec<_>, _>>(),
            |chunk| {
                chunk
                    .map(|chunk| chunk.into_iter().for_each(|(id, outputs)| tally.add(id, outputs)))
            },
        )?;
        Ok(tally)
    }
}

fn unequal(shorter: &str, unit: &str, count: usize, longer: &str) -> Error {
    let next = count + 1;
    let cause = format!(
        "it ends after {unit} {count}, but {longer} has a {unit} {next}; give each file one {unit} for each item"
    );
    Problem::Malformed(cause).of(shorter).into()
}
