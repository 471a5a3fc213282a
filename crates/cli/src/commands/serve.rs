//! `gistmill serve`: the HTTP API and the web page.

use std::io::Write;
use std::net::ToSocketAddrs;
use std::path::PathBuf;
use std::time::Duration;

use gistmill::read::ErrorKind;
use gistmill_server::{Server, Settings, StartError};

use crate::report::{self, Failure};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on. Any but loopback needs a token
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any that is free
    #[arg(short, long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// A file with the token that requests must bear [default: the variable GISTMILL_TOKEN]
    #[arg(long, value_name = "PATH")]
    token_file: Option<PathBuf>,
    /// A name besides localhost to answer to on loopback, as behind a proxy; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// A trained model, a generator or a model of the --endpoint, which requests name by its file's stem or
    /// its last name; the first is the default
    #[arg(long, value_name = "PATH|NAME", help_heading = "Files")]
    model: Vec<PathBuf>,
    /// The folder of WordNet's database, for METEOR and for models that need it
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    wordnet: Option<PathBuf>,
    /// The data folder of ROUGE-1.5.5, for its word lists
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    rouge_data: Option<PathBuf>,

    /// What requests may use with its default model, which is downloaded at the start: abstractive, verify,
    /// embeddings, to, or a metric
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Pretrained models")]
    allow: Vec<String>,
    #[command(flatten)]
    loading: crate::flags::ModelFlags,

    #[command(flatten)]
    threads: crate::flags::ThreadFlags,
    /// How many requests of one size may wait
    #[arg(long, value_name = "N", default_value_t = 256, help_heading = "Limits")]
    queue: usize,
    /// The greatest body, in MiB
    #[arg(long, value_name = "MIB", default_value = "32", value_parser = mebibytes, help_heading = "Limits")]
    max_body: usize,
    /// The most text in a request, in MiB, once its files are read
    #[arg(long, value_name = "MIB", default_value = "16", value_parser = mebibytes, help_heading = "Limits")]
    max_text: usize,
    /// The most rows in a request
    #[arg(long, value_name = "N", default_value_t = 10_000, help_heading = "Limits")]
    max_rows: usize,
    /// The seconds that a body may take to arrive, and then its answer to be made
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    timeout: u32,
}

fn mebibytes(text: &str) -> Result<usize, String> {
    let size = text.parse::<f64>().ok().filter(|size| *size > 0.0 && size.is_finite());
    size.map(|size| (size * f64::from(1 << 20)) as usize)
        .ok_or("give a number above 0, as in 0.5 or 64".into())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args {
        allow_host: hosts,
        model: models,
        wordnet,
        rouge_data,
        queue,
        max_body,
        max_text,
        max_rows,
        ..
    } = args;
    let addresses = (args.host.trim_matches(['[', ']']), args.port).to_socket_addrs();
    let address = addresses.ok().and_then(Iterator::min).ok_or_else(|| {
        Failure::Usage(format!(
            "`{}` is no address; give one such as 127.0.0.1, and the port with --port",
            args.host
        ))
    })?;
    let token = match &args.token_file {
        Some(path) => Some(
            std::fs::read_to_string(path)
                .map_err(|error| ErrorKind::from(error).with_name(&path.display().to_string()))?,
        ),
        None => std::env::var("GISTMILL_TOKEN").ok(),
    };
    let (threads, timeout) = (args.threads.count(), Duration::from_secs(args.timeout.into()));
    let settings = Settings {
        address,
        token,
        hosts,
        models,
        pretrained: args.allow,
        loading: args.loading.apply(Default::default()),
        wordnet,
        rouge_data,
        threads,
        queue,
        max_body,
        max_text,
        max_rows,
        timeout,
    };
    let server = Server::bind(settings).map_err(|error| match error {
        StartError::Library(error) => error.into(),
        StartError::NoToken(_) | StartError::BadToken => Failure::Usage(error.to_string()),
        _ => Failure::Input(error.to_string()),
    })?;
    // A panic's message may quote the text that caused it.
    std::panic::set_hook(Box::new(|panic| {
        if let Some(place) = panic.location().filter(|_| !gistmill::read::is_guarded()) {
            report::error(format!("a request failed at {place}; please report it"));
        }
    }));
    // It serves whether or not anyone reads this.
    let _ = writeln!(std::io::stdout(), "Listening on http://{}", server.address());
    server.run();
    Ok(())
}
