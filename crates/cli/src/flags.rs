//! The flags that become the library's `Options`.

use std::path::{Path, PathBuf};

use gistmill::batch::Input;
use gistmill::read::rows::{Rows, TableFormat};
use gistmill::read::{self, ErrorKind, Reader};
use gistmill::{Corpus, Document, Options, Summarizer};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::report::Failure;

#[derive(clap::Args)]
pub struct SummaryFlags {
    /// How to rank sentences; `gistmill methods` lists the choices [default: auto]
    #[arg(short, long, value_name = "NAME", help_heading = "Method")]
    method: Option<String>,
    /// How to choose among them [default: the method's own]
    #[arg(long, value_name = "NAME", help_heading = "Method")]
    select: Option<String>,
    /// Set a parameter of the method or selector, as in --set damping=0.9
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting, value_delimiter = ',', help_heading = "Method")]
    set: Vec<(String, Value)>,
    /// A model that `gistmill train` made, a generator's folder or Hugging Face name, or a model of the
    /// --endpoint
    #[arg(long, value_name = "PATH|NAME", help_heading = "Method")]
    model: Option<PathBuf>,
    /// Drop asides and minor clauses, so that more sentences fit
    #[arg(long, help_heading = "Method")]
    compress: bool,
    /// A parser that `gistmill train parser` made, for a language other than English
    #[arg(long, value_name = "PATH", help_heading = "Method")]
    parser: Option<PathBuf>,
    /// The input's rhetorical tree as JSON, for --method discourse [default: built from cue phrases]
    #[arg(long, value_name = "FILE", value_parser = json_file, help_heading = "Method")]
    tree: Option<Value>,
    /// Texts at large, to learn which words are common: a file, a folder or a table
    #[arg(long, value_name = "PATH", help_heading = "Method")]
    corpus: Vec<PathBuf>,
    /// The input's language, as a code or name [default: detected]
    #[arg(short, long, value_name = "CODE", help_heading = "Method")]
    language: Option<String>,
    /// The input's genre, such as contract, minutes or ruling [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Method")]
    genre: Option<String>,
    /// Say why each sentence was chosen
    #[arg(long, help_heading = "Method")]
    explain: bool,

    /// A question, or words to look for
    #[arg(short, long, value_name = "TEXT", help_heading = "Reader")]
    query: Option<String>,
    /// A file or folder that you have read; the summary says what is new
    #[arg(long, value_name = "PATH", help_heading = "Reader")]
    known: Vec<PathBuf>,
    /// What you care for, as in --interest "solar power=2,sport=-1"; the default weight is 1
    #[arg(long, alias = "interests", value_name = "WORDS[=WEIGHT]", value_parser = interest, value_delimiter = ',', help_heading = "Reader")]
    interest: Vec<(String, f64)>,
    /// A file or folder that you liked
    #[arg(long, value_name = "PATH", help_heading = "Reader")]
    liked: Vec<PathBuf>,

    /// Check each generated sentence with an entailment model too
    #[arg(long, help_heading = "Pretrained models")]
    verify: bool,
    /// Write the summary in this language, through the --endpoint or with T5
    #[arg(long, value_name = "LANGUAGE", help_heading = "Pretrained models")]
    to: Option<String>,
    /// Compare sentences and the query by meaning, in the graph methods and MMR
    #[arg(long, help_heading = "Pretrained models")]
    embeddings: bool,
    #[command(flatten)]
    models: ModelFlags,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    wordnet: WordNetFlags,
}

// What the operator of a server chooses too.
#[derive(clap::Args)]
pub struct ModelFlags {
    /// An OpenAI-compatible server to send the text to, for llm and --to; its key goes in GISTMILL_API_KEY
    #[arg(long, value_name = "URL", help_heading = "Pretrained models")]
    endpoint: Option<String>,
    /// The folder or name of the model that verifies
    #[arg(long, value_name = "MODEL", help_heading = "Pretrained models")]
    verifier: Option<String>,
    /// The same for the one that translates
    #[arg(long, value_name = "MODEL", help_heading = "Pretrained models")]
    translator: Option<String>,
    /// The same for the one that embeds
    #[arg(long, value_name = "MODEL", help_heading = "Pretrained models")]
    embedder: Option<String>,
    /// What they compute in: int8, or f32 for exactly the published model [default: int8]
    #[arg(long, value_name = "TYPE", help_heading = "Pretrained models")]
    precision: Option<String>,
}

impl ModelFlags {
    pub fn apply(&self, options: Options) -> Options {
        Options {
            endpoint: self.endpoint.clone(),
            verifier: self.verifier.clone(),
            translator: self.translator.clone(),
            embedder: self.embedder.clone(),
            precision: self.precision.clone(),
            ..options
        }
    }
}

#[derive(clap::Args)]
pub struct WordNetFlags {
    /// The folder of WordNet's database, for the metrics and models that read it
    #[arg(long = "wordnet", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct BudgetFlags {
    /// At most N sentences
    #[arg(
        short = 'n',
        short_alias = 's',
        long,
        value_name = "N",
        help_heading = "Length (one of)"
    )]
    sentences: Option<usize>,
    /// At most N words
    #[arg(short, long, value_name = "N", help_heading = "Length (one of)")]
    words: Option<usize>,
    /// At most N characters
    #[arg(short, long, value_name = "N", help_heading = "Length (one of)")]
    chars: Option<usize>,
    /// At most N tokens of a language model
    #[arg(short, long, value_name = "N", help_heading = "Length (one of)")]
    tokens: Option<usize>,
    /// At most this share of the input's words, as in 0.2
    #[arg(short, long, value_name = "SHARE", help_heading = "Length (one of)")]
    ratio: Option<f64>,
    /// What --tokens counts: o200k, cl100k, p50k or r50k [default: o200k]
    #[arg(long, value_name = "NAME", help_heading = "Length (one of)")]
    tokenizer: Option<String>,
}

impl BudgetFlags {
    pub fn options(&self) -> Options {
        let Self { sentences, words, chars, tokens, ratio, .. } = *self;
        Options {
            sentences,
            words,
            chars,
            tokens,
            ratio,
            tokenizer: self.tokenizer.clone(),
            ..Options::default()
        }
    }
}

#[derive(clap::Args)]
pub struct ThreadFlags {
    /// How many threads to work with [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: Option<u16>,
}

impl ThreadFlags {
    pub fn count(&self) -> usize {
        gistmill::parallel::thread_count(self.threads.map(usize::from))
    }
}

/// One of the library's named choices, in any letter case.
pub fn choice<T: DeserializeOwned>(name: &str) -> Result<T, String> {
    let name = name.to_lowercase().replace('_', "-");
    serde_json::from_value(name.into())
        .map_err(|error| error.to_string().replace("variant", "choice"))
}

fn setting(text: &str) -> Result<(String, Value), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, as in damping=0.9")?;
    Ok((name.trim().into(), gistmill::setting(value)))
}

fn json_file(path: &str) -> Result<Value, String> {
    let bytes = crate::files::bytes(path.as_ref()).map_err(|error| error.to_string())?;
    let text = read::Encoding::default().decode(&bytes).map_err(|kind| kind.to_string())?;
    serde_json::from_str(&text).map_err(|error| format!("it is not JSON ({error})"))
}

fn interest(text: &str) -> Result<(String, f64), String> {
    let (words, weight) = text.rsplit_once('=').unwrap_or((text, "1"));
    let weight = weight.trim().parse().map_err(|_| "a weight is a number, as in solar=2")?;
    Ok((words.trim().into(), weight))
}

impl SummaryFlags {
    pub fn options(&self) -> Options {
        Options {
            method: self.method.clone(),
            select: self.select.clone(),
            set: self.set.iter().cloned().collect(),
            model: self.model.clone(),
            compress: self.compress,
            parser: self.parser.clone(),
            tree: self.tree.clone(),
            wordnet: self.wordnet.folder.clone(),
            query: self.query.clone(),
            interests: self.interest.iter().cloned().collect(),
            language: self.language.clone(),
            genre: self.genre.clone(),
            explain: self.explain,
            verify: self.verify,
            to: self.to.clone(),
            embeddings: self.embeddings,
            threads: self.threads.threads.map(usize::from),
            ..self.models.apply(self.budget.options())
        }
    }

    pub fn summarizer(&self) -> Result<Summarizer, Failure> {
        self.summarizer_for(&self.options())
    }

    /// A summarizer with these options, and the files that the flags name.
    pub fn summarizer_for(&self, options: &Options) -> Result<Summarizer, Failure> {
        self.with_texts(Summarizer::new(options)?)
    }

    /// Gives a summarizer the files that the flags name.
    pub fn with_texts(&self, mut summarizer: Summarizer) -> Result<Summarizer, Failure> {
        type AddTexts = fn(Summarizer, Corpus) -> Summarizer;
        let files: [(_, AddTexts); 3] = [
            (&self.corpus, Summarizer::with_corpus),
            (&self.known, Summarizer::with_known),
            (&self.liked, Summarizer::with_liked),
        ];
        for (paths, give) in files.into_iter().filter(|(paths, _)| !paths.is_empty()) {
            let mut documents = Vec::new();
            paths.iter().try_for_each(|path| read_corpus(path, &mut documents))?;
            summarizer = give(summarizer, Corpus::new(documents));
        }
        Ok(summarizer)
    }

    pub fn threads(&self) -> usize {
        self.threads.count()
    }
}

fn read_corpus(path: &Path, documents: &mut Vec<Document>) -> Result<(), Failure> {
    if path.is_dir() {
        let (files, whole) = crate::inputs::list(path);
        files.iter().try_for_each(|file| read_corpus(file, documents))?;
        if !whole {
            return Err(Failure::Reported);
        }
    } else if TableFormat::from_path(path).is_some() {
        for row in Rows::open(path, Default::default())? {
            let row = row?;
            let place = format!("{}: line {}", path.display(), row.line);
            let input = row.parse().and_then(|mut record| Input::take(&mut record));
            documents.extend(input.map_err(|cause| Failure::of(place, &cause))?.documents);
        }
    } else {
        match Reader::default().read_path(path) {
            // On the first day, nothing is known yet.
            Err(read::Error { kind: ErrorKind::Empty, .. }) => {}
            read => documents.extend(read?),
        }
    }
    Ok(())
}
