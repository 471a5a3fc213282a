//! The flags that become the library's scoring options.

use std::path::{Path, PathBuf};

use gistmill::score::metrics::Tokenize;
use gistmill::score::metrics::rouge::{MultiReference, Profile};
use gistmill::score::{Against, METRICS, Options, Scorer};
use indicatif::ProgressBar;

use crate::figures::Form;
use crate::flags::{ThreadFlags, WordNetFlags, choice};
use crate::table::TableFlags;

const JUDGES: &str = "Automatic judges";

#[derive(clap::Args)]
pub struct ScoreFlags {
    /// The metrics, with commas between; they are listed below
    #[arg(
        long,
        alias = "metrics",
        value_name = "NAMES",
        value_delimiter = ',',
        help_heading = "Metrics"
    )]
    metric: Vec<String>,
    /// What to compare a summary with: references, or documents [default: references]
    #[arg(long, value_name = "WHAT", value_parser = choice::<Against>, help_heading = "Metrics")]
    against: Option<Against>,
    /// How BLEU and METEOR find tokens: 13a, none or char [default: 13a; none for METEOR]
    #[arg(long, value_name = "NAME", value_parser = choice::<Tokenize>, help_heading = "Metrics")]
    tokenize: Option<Tokenize>,
    /// Make BLEU ignore letter case
    #[arg(long, help_heading = "Metrics")]
    lowercase: bool,

    /// Reproduce a tool, faults included: rouge-score, or perl for ROUGE-1.5.5
    #[arg(long, value_name = "TOOL", value_parser = choice::<Profile>, help_heading = "ROUGE")]
    compat: Option<Profile>,
    /// Stem words (the default of eval)
    #[arg(long, overrides_with = "no_stem", help_heading = "ROUGE")]
    stem: bool,
    /// Do not stem words
    #[arg(long, help_heading = "ROUGE")]
    no_stem: bool,
    /// Remove stop words
    #[arg(long, alias = "remove-stopwords", help_heading = "ROUGE")]
    remove_stop_words: bool,
    /// Count only the first N words of each text
    #[arg(long, value_name = "N", help_heading = "ROUGE")]
    limit_words: Option<usize>,
    /// Count only the first N bytes of each text
    #[arg(long, value_name = "N", help_heading = "ROUGE")]
    limit_bytes: Option<usize>,
    /// How to take several references: best, mean, pooled (-f A) or best-recall (-f B)
    /// [default: best; pooled for perl]
    #[arg(long, value_name = "HOW", value_parser = choice::<MultiReference>, help_heading = "ROUGE")]
    multi_ref: Option<MultiReference>,
    /// Average over the sets that each leave one reference out
    #[arg(long, help_heading = "ROUGE")]
    jackknife: bool,
    /// The data folder of ROUGE-1.5.5, whose word lists --compat perl reads
    #[arg(long, value_name = "DIR", help_heading = "ROUGE")]
    rouge_data: Option<PathBuf>,

    /// The entailment model of support and the automatic Pyramid: a Hugging Face name, or a folder
    #[arg(long, value_name = "MODEL", help_heading = JUDGES)]
    judge: Option<String>,
    /// The model of BERTScore [default: FacebookAI/roberta-large, or one for the --language]
    #[arg(long, value_name = "MODEL", help_heading = JUDGES)]
    encoder: Option<String>,
    /// The layer of that model [default: the one that bert_score takes]
    #[arg(long, value_name = "N", help_heading = JUDGES)]
    layer: Option<usize>,
    /// Put a space before each text, as bert_score does for RoBERTa under transformers 4
    #[arg(long, help_heading = JUDGES)]
    prefix_space: bool,
    /// Rescale BERTScore so that this precision, recall and F1 become 0
    #[arg(long, value_name = "P,R,F", value_delimiter = ',', help_heading = JUDGES)]
    baseline: Vec<f64>,
    /// The numbers of those models: int8 or f32 [default: int8 for the judge, f32 for the encoder]
    #[arg(long, value_name = "KIND", help_heading = JUDGES)]
    metric_precision: Option<String>,
    /// The least score that relevance-auto accepts; 1 is each of the topic's words once [default: 0.5]
    #[arg(long, value_name = "SCORE", help_heading = JUDGES)]
    relevance_threshold: Option<f64>,
}

// The flags of the commands that score what is already made.
#[derive(clap::Args)]
pub struct CommonFlags {
    /// The form of the output
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    pub format: Form,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    wordnet: WordNetFlags,
    /// A parser that `gistmill train parser` made, for metrics that parse a language other than English
    #[arg(long, value_name = "PATH")]
    parser: Option<PathBuf>,
    #[command(flatten)]
    pub table: TableFlags,
    #[command(flatten)]
    scoring: ScoreFlags,
    /// The language of the texts [default: en for stems and stop words; else detected]
    #[arg(short, long, value_name = "CODE", help_heading = "Metrics")]
    language: Option<String>,
}

/// A bar for the bytes of a file, which only a model makes slow enough to need one.
pub fn progress(scorer: &Scorer, file: &Path) -> ProgressBar {
    match scorer.is_pretrained() {
        true => crate::progress::through(file, "scoring".into()),
        false => ProgressBar::hidden(),
    }
}

/// The list of metrics, for help.
pub fn metrics_help() -> String {
    let lines = METRICS.iter().map(|kind| format!("\n  {:<18} {}", kind.name, kind.about));
    format!("Metrics:{}", lines.collect::<String>())
}

impl ScoreFlags {
    pub fn options(
        &self,
        stem_by_default: bool,
        language: Option<String>,
        wordnet: Option<PathBuf>,
    ) -> Options {
        Options {
            metrics: self.metric.clone(),
            against: self.against.unwrap_or_default(),
            compat: self.compat.unwrap_or_default(),
            stem: self.stem || stem_by_default && !self.no_stem,
            remove_stop_words: self.remove_stop_words,
            language,
            limit_words: self.limit_words,
            limit_bytes: self.limit_bytes,
            multi_ref: self.multi_ref,
            jackknife: self.jackknife,
            rouge_data: self.rouge_data.clone(),
            tokenize: self.tokenize,
            lowercase: self.lowercase,
            wordnet,
            judge: self.judge.clone(),
            encoder: self.encoder.clone(),
            layer: self.layer,
            prefix_space: self.prefix_space,
            baseline: self.baseline.clone(),
            metric_precision: self.metric_precision.clone(),
            relevance_threshold: self.relevance_threshold,
            ..Options::default()
        }
    }
}

impl CommonFlags {
    pub fn options(&self) -> Options {
        let options =
            self.scoring.options(false, self.language.clone(), self.wordnet.folder.clone());
        Options { parser: self.parser.clone(), threads: Some(self.threads()), ..options }
    }

    pub fn threads(&self) -> usize {
        self.threads.count()
    }
}
