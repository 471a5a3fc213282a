//! Scoring whole files: tables, and texts that are aligned line by line.

use gistmill_core::Message;
use gistmill_read::ErrorKind;
use gistmill_read::rows::{Row, Rows};
use serde_json::Value;

use super::{Annotations, Output, Pair, Scorer, Tally, key, take_summary};
use crate::error::Error;
use crate::parallel::map_in_order;

/// A row takes a few microseconds, so threads take many at a time, unless a model runs.
const CHUNK: usize = 32;

type Scored<'a> = (Value, Result<Vec<Output<'a>>, Message>);

impl Scorer {
    /// Scores named tables, each a system's output for the same rows in the same order. The references
    /// and documents are their own, unless `references` has tables of them for those rows.
    pub fn score_tables(
        &self,
        systems: Vec<(String, Rows)>,
        references: Vec<(String, Rows)>,
        threads: usize,
    ) -> Result<Tally<'_>, Error> {
        let scored = systems.len();
        let (names, mut tables): (Vec<_>, Vec<_>) = systems.into_iter().chain(references).unzip();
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
        self.tally(&names[..scored], together, threads, |rows| {
            let (number, mut id) = (rows[0].number, None);
            let outputs = self.score_rows(&names, rows, scored, &mut id);
            (id.unwrap_or(number.into()), outputs)
        })
    }

    /// Scores the first `scored` of the rows that stand at one place in the tables, and finds their id.
    fn score_rows(
        &self,
        names: &[String],
        rows: Vec<Row>,
        scored: usize,
        id: &mut Option<Value>,
    ) -> Result<Vec<Output<'_>>, Message> {
        let (mut outputs, mut shared, mut common) =
            (Vec::new(), Pair::default(), Annotations::default());
        let has_shared = rows.len() > scored;
        // From the last, so that the references are there before the summaries.
        for (index, row) in rows.into_iter().enumerate().rev() {
            let line = row.line;
            let done = row.parse().and_then(|mut record| {
                if let Some(own) = record.take("id") {
                    if let Some(other) = id.as_ref().filter(|other| key(other) != key(&own)) {
                        return Err(format!("its id is {own}, but another file has {other} there; put the rows in one order").into());
                    }
                    *id = Some(own);
                }
                if index >= scored {
                    let Pair { references, documents, notes, .. } = Pair::take_context(&mut record)?;
                    shared.references.splice(..0, references);
                    shared.documents.splice(..0, documents);
                    common = common.with(&notes.shared());
                    return Ok(());
                }
                if has_shared {
                    shared.summary = take_summary(&mut record)?;
                    shared.notes = common.with(&Annotations::of(&record));
                } else {
                    shared = Pair::take(&mut record)?;
                }
                outputs.insert(0, Output::new(&shared.summary, shared.score(self)?));
                Ok(())
            });
            done.map_err(|cause| cause.about(format!("{}: line {line}", names[index])))?;
        }
        Ok(outputs)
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
            .map(|(name, text)| (name.clone(), lines(text)))
            .unzip();
        let is_filled = |line: &&str| !line.trim().is_empty();
        let lengths =
            texts.iter().map(|lines| lines.iter().rposition(is_filled).map_or(0, |last| last + 1));
        let (count, longest) =
            lengths.zip(&names).max().ok_or(Error::options("there is no file"))?;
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
                    .map_err(|cause| cause.about(format!("{name}: line {}", index + 1)));
                Ok(Output::new(&pair.summary, scores?))
            });
            ((index + 1).into(), outputs.collect())
        };
        let rows = (0..count).filter(|&index| texts.iter().any(|lines| is_filled(&lines[index])));
        self.tally(&names[..systems.len()], rows.map(Ok), threads, score)
    }

    /// Scores one system's pairs. Each comes with its id, or has why there is none.
    pub fn score_pairs(
        &self,
        pairs: impl Iterator<Item = (Value, Result<Pair, Message>)> + Send,
        threads: usize,
    ) -> Tally<'_> {
        let score = |(id, pair): (Value, Result<Pair, Message>)| {
            (id, pair.and_then(|pair| Ok(vec![Output::new(&pair.summary, pair.score(self)?)])))
        };
        self.tally(&[String::new()], pairs.map(Ok), threads, score).expect("no row ends the tally")
    }

    fn tally<'a, T>(
        &'a self,
        names: &[String],
        mut rows: impl Iterator<Item = Result<T, Error>> + Send,
        threads: usize,
        score: impl Fn(T) -> Scored<'a> + Sync,
    ) -> Result<Tally<'a>, Error> {
        let mut tally = Tally::new(self, names);
        let chunk = if self.is_pretrained() { 1 } else { CHUNK };
        let chunks = std::iter::from_fn(|| Some(Vec::from_iter(rows.by_ref().take(chunk))));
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

/// A lone carriage return ends a line only in a text that has no other line ends.
fn lines(text: &str) -> Vec<&str> {
    if text.contains('\n') { text.lines().collect() } else { text.split_terminator('\r').collect() }
}

fn unequal(shorter: &str, unit: &str, count: usize, longer: &str) -> Error {
    let next = count + 1;
    let cause = format!(
        "it ends after {unit} {count}, but {longer} has a {unit} {next}; give each file one {unit} for each item"
    );
    ErrorKind::Malformed(cause.into()).with_name(shorter).into()
}
