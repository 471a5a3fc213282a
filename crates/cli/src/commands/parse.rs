//! `gistmill parse`: CoNLL-U from a document, or from CoNLL-U with its tokens kept.

use std::io::{BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use gistmill::parallel::map_in_order;
use gistmill::read::{Encoding, ErrorKind, Format, Reader};
use gistmill::render::printable;
use gistmill::syntax::{self, conllu};
use gistmill::{Options, Summarizer};

use crate::files::bytes;
use crate::flags::ThreadFlags;
use crate::report::Failure;
use crate::table;

/// The sentences that a thread takes at a time.
const CHUNK: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// A document, or CoNLL-U whose sentences and tokens are kept [default: standard input]
    path: Option<PathBuf>,
    /// A parser that `gistmill train parser` made [default: the bundled one, for English]
    #[arg(long, visible_alias = "parser", value_name = "PATH")]
    model: Option<PathBuf>,
    /// The input's language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE")]
    language: Option<String>,
    /// Print only how far the parser agrees with the input, which is a treebank
    #[arg(long)]
    score: bool,
    /// The document's format, as for summarize [default: by its extension or signature]
    #[arg(long, value_name = "FORMAT", help_heading = "Input")]
    input_format: Option<Format>,
    /// The input's encoding, where it has no byte-order mark [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    threads: ThreadFlags,
}

pub fn treebank<'a>(name: &str, text: &'a str) -> Result<Vec<conllu::Sentence<'a>>, Failure> {
    match conllu::read(text) {
        Ok(sentences) if sentences.is_empty() => Err(ErrorKind::Empty.with_name(name).into()),
        read => read.map_err(|error| Failure::Input(format!("{name}: {error}"))),
    }
}

fn print<T: Sync>(
    items: &[T],
    threads: usize,
    write: impl Fn(&[T]) -> String + Sync,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(std::io::stdout());
    let terminal = out.get_ref().is_terminal();
    let work = |chunk: &[T]| {
        let text = write(chunk);
        if terminal { text.split('\t').map(printable).collect::<Vec<_>>().join("\t") } else { text }
    };
    map_in_order(items.chunks(CHUNK), threads.min(items.len().div_ceil(CHUNK)), work, |text| {
        out.write_all(text.as_bytes())
    })?;
    Ok(out.flush()?)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let summarizer =
        Summarizer::new(&Options { language: args.language.clone(), ..Options::default() })?;
    if args.path.is_none() && std::io::stdin().is_terminal() {
        return Err(Failure::Usage("there is no input; name a file, or pipe text in".into()));
    }
    let (models, path) = (syntax::models(args.model.as_deref())?, args.path.unwrap_or("-".into()));
    let (name, bytes, encoding) =
        (table::name(&path), bytes(&path)?, args.encoding.unwrap_or_default());
    let named = name.to_lowercase().trim_end_matches(".gz").ends_with(".conllu");
    let text = encoding.decode(&bytes);
    let looks = args.input_format.is_none() && text.as_deref().is_ok_and(conllu::looks_like);
    if named || looks || args.score {
        let text = text.map_err(|kind| kind.with_name(&name))?;
        let sentences = treebank(&name, &text)?;
        let language = syntax::language_of(&sentences, args.language.as_deref())?;
        let parser = models.parser(language).map_err(gistmill::Error::from)?;
        if !args.score {
            return print(&sentences, args.threads.count(), |chunk| {
                chunk.iter().map(|it| it.rewritten(&parser.parse_tokens(&it.forms()))).collect()
            });
        }
        if let Some(bare) = sentences.iter().find(|sentence| !sentence.parsed) {
            return Err(Failure::Input(format!(
                "{name}: line {}: this sentence lacks heads; score against a treebank that has them",
                bare.line
            )));
        }
        return Ok(writeln!(std::io::stdout(), "{}", parser.accuracy(&sentences))?);
    }
    let format = args.input_format;
    let documents = Reader { format, encoding, ..Reader::default() }.read(&name, &bytes[..])?;
    let analysis = summarizer.sentences(&documents, true);
    let parser = models.parser(analysis.language()).map_err(gistmill::Error::from)?;
    let sentences: Vec<_> = (0..analysis.len()).map(|i| (i + 1, analysis.text(i))).collect();
    print(&sentences, args.threads.count(), |chunk| {
        let trees = parser.parse_each(chunk.iter().map(|&(_, text)| text));
        chunk.iter().zip(trees).map(|(&(id, text), tree)| conllu::write(id, text, &tree)).collect()
    })
}
