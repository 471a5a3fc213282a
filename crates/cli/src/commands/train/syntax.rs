//! Training a parser or a compressor.

use std::io::Write;
use std::path::PathBuf;

use gistmill::OutputFile;
use gistmill::parallel::map_in_order;
use gistmill::read::Encoding;
use gistmill::score::Pair;
use gistmill::syntax::{self, Parser, compress, parser};

use crate::commands::parse::treebank;
use crate::files::{bytes, check_not_input};
use crate::flags::ThreadFlags;
use crate::progress::bar;
use crate::report::{self, Failure};
use crate::table::{self, TableFlags};

#[derive(clap::Args)]
struct Common {
    /// Where to write the model
    #[arg(short, long, value_name = "PATH")]
    out: PathBuf,
    /// The passes over the data [default: 12 for a parser, 3 for a compressor]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    epochs: Option<u16>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

#[derive(clap::Args)]
pub struct ParserArgs {
    /// A treebank in CoNLL-U, perhaps gzipped
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// Another, to report the parser's accuracy on
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// The treebank's language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    language: Option<String>,
    /// The treebank's encoding, where it has no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

#[derive(clap::Args)]
pub struct CompressorArgs {
    /// A table with an English sentence as each row's `text`, and `references` that leave words out of it
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    table: TableFlags,
}

pub fn parser(args: ParserArgs) -> Result<(), Failure> {
    let Common { out, epochs, seed } = &args.common;
    check_not_input([out], [&args.data].into_iter().chain(&args.dev))?;
    let destination = OutputFile::new(out)?;
    let read = |path: &PathBuf| {
        let (name, text) =
            (table::name(path), args.encoding.unwrap_or_default().decode(&bytes(path)?));
        Ok::<_, Failure>((text.map_err(|kind| kind.with_name(&name))?, name))
    };
    let ((text, name), dev) = (read(&args.data)?, args.dev.as_ref().map(read).transpose()?);
    let sentences = treebank(&name, &text)?;
    let dev =
        dev.as_ref().map(|(text, name)| treebank(name, text).map(|dev| (name, dev))).transpose()?;
    let language = syntax::language_of(&sentences, args.language.as_deref())?;
    let trainer = parser::Trainer {
        language,
        epochs: epochs.map_or(parser::Trainer::EPOCHS, usize::from),
        seed: *seed,
    };
    let progress = bar(Some(1000), String::new());
    let trained = trainer.train(&sentences, |stage, done| {
        progress.set_position((done * 1000.0) as u64);
        progress.set_message(format!("learning {stage}"));
    });
    progress.finish_and_clear();
    let trained = trained.map_err(|error| Failure::Input(format!("{name}: {error}")))?;
    destination.write(&trained.to_bytes())?;

    let mut stdout = std::io::stdout();
    writeln!(
        stdout,
        "Wrote {}: a parser for {}, from {} sentences.",
        out.display(),
        language.name(),
        sentences.len()
    )?;
    if let Some((name, dev)) = dev {
        writeln!(stdout, "On {name}: {}", trained.accuracy(&dev))?;
    }
    Ok(())
}

pub fn compressor(args: CompressorArgs) -> Result<(), Failure> {
    let Common { out, epochs, seed } = &args.common;
    check_not_input([out], [&args.data])?;
    let (destination, name) = (OutputFile::new(out)?, table::name(&args.data));
    let mut pairs = Vec::new();
    for row in args.table.open(&args.data, &indicatif::ProgressBar::hidden())? {
        let row = row?;
        let place = format!("{name}: line {}", row.line);
        let pair = row.parse().and_then(|mut record| Pair::take_context(&mut record));
        let Pair { documents, references, .. } =
            pair.map_err(|cause| Failure::of(&place, &cause))?;
        if documents.len() != 1 || references.is_empty() {
            return Err(Failure::Input(format!(
                "{place}: give each row one sentence as its `text`, and its compression in `references`"
            )));
        }
        pairs.extend(references.into_iter().map(|short| (documents[0].clone(), short)));
    }
    let (progress, mut examples) = (bar(Some(pairs.len() as u64), "parsing".into()), Vec::new());
    let work =
        |index: usize| compress::Example::new(Parser::english(), &pairs[index].0, &pairs[index].1);
    map_in_order(0..pairs.len(), args.threads.count(), work, |example| {
        progress.inc(1);
        examples.extend(example);
        Ok::<_, Failure>(())
    })?;
    progress.finish_and_clear();
    if let unusable @ 1.. = pairs.len() - examples.len() {
        report::warning(format!(
            "{name}: passed over {unusable} compressions that add or reorder words, or whose sentence has over 200"
        ));
    }

    let trainer = compress::Trainer {
        epochs: epochs.map_or(compress::Trainer::EPOCHS, usize::from),
        seed: *seed,
    };
    let progress = bar(Some(1000), "training".into());
    let trained = trainer.train(&examples, |done| progress.set_position((done * 1000.0) as u64));
    progress.finish_and_clear();
    destination
        .write(&trained.map_err(|error| Failure::Input(format!("{name}: {error}")))?.to_bytes())?;
    Ok(writeln!(
        std::io::stdout(),
        "Wrote {}: a compressor, from {} sentences.",
        out.display(),
        examples.len()
    )?)
}
