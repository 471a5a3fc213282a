//! One job through each front end, by the call that a user would make first. Each call checks its
//! options anew; only the command starts a process.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use gistmill::read::Reader;
use gistmill::score::{Pair, Scorer};
use gistmill::{Summarizer, fields};
use serde_json::{Value, json};

use crate::harness::{Bench, Result};
use crate::server::{Server, post};

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Summarize,
    /// Its file is one row of JSON.
    Score,
}

pub struct Job<'a> {
    pub task: Task,
    pub options: &'a Value,
    pub files: &'a [String],
}

pub struct Fronts<'a> {
    pub bench: &'a Bench,
    server: Server,
    python: RefCell<(ChildStdin, Lines<BufReader<ChildStdout>>)>,
    wordnet: String,
}

fn seconds(call: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    call().map(|()| start.elapsed().as_secs_f64())
}

impl<'a> Fronts<'a> {
    /// `allowed` has what the server may use pretrained models for.
    pub fn start(bench: &'a Bench, allowed: &[&str]) -> Result<Self> {
        let wordnet = std::env::var("WORDNET").map_err(|_| "set WORDNET to WordNet's folder")?;
        let flags = allowed.iter().map(|name| format!("--allow={name}"));
        let flags: Vec<_> = flags.chain([format!("--wordnet={wordnet}")]).collect();
        let mut python = Command::new("python3")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/fronts.py"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = python.stdin.take().zip(python.stdout.take()).ok_or("no pipes")?;
        let python = RefCell::new((input, BufReader::new(output).lines()));
        Ok(Self { bench, server: Server::start(bench, &flags)?, python, wordnet })
    }

    /// The median seconds of Rust, the command, Python and HTTP.
    pub fn time(&self, job: &Job) -> Result<[f64; 4]> {
        let mut own = job.options.as_object().cloned().unwrap_or_default();
        if job.task == Task::Score {
            own.insert("wordnet".into(), self.wordnet.as_str().into());
        }
        let mut times = [const { Vec::new() }; 4];
        for file in job.files {
            times[0].push(seconds(|| rust(job.task, &own, file))?);
            times[1].push(seconds(|| self.command(job.task, &own, file))?);
            times[2].push(self.python(job.task, &own, file)?);
            times[3].push(self.http(job, file)?);
        }
        Ok(times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        }))
    }

    fn command(&self, task: Task, options: &fields::Fields, file: &str) -> Result<()> {
        let flag = |(name, value): (&String, &Value)| match value {
            Value::Bool(_) => format!("--{name}"),
            _ => format!("--{name}={}", plain(value)),
        };
        let mut command = Command::new(&self.bench.binary);
        command.args([if task == Task::Score { "score" } else { "summarize" }, file]);
        let output = command.args(options.iter().map(flag)).output()?;
        if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr)?.into()) }
    }

    fn python(&self, task: Task, options: &fields::Fields, file: &str) -> Result<f64> {
        let (input, output) = &mut *self.python.borrow_mut();
        writeln!(input, "{}", json!([task == Task::Score, options, file]))?;
        Ok(output.next().ok_or("first run: pip install .")??.parse()?)
    }

    fn http(&self, job: &Job, file: &str) -> Result<f64> {
        let (path, media_type) = match job.task {
            Task::Summarize => ("summarize", "application/octet-stream"),
            Task::Score => ("score", "application/x-ndjson"),
        };
        let extension = Path::new(file).extension().unwrap_or_default().display();
        let options = job.options.as_object().into_iter().flatten();
        let query: String =
            options.map(|(name, value)| format!("&{name}={}", plain(value))).collect();
        let path =
            format!("/v1/{path}?input_format={extension}{query}").replace("metric=", "metrics=");
        let request = post(&path, media_type, &std::fs::read(file)?);
        let unsent = std::sync::Mutex::new(Some(&request));
        Ok(self.server.load(1, || unsent.lock().ok()?.take())[0].as_secs_f64())
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn rust(task: Task, options: &fields::Fields, file: &str) -> Result<()> {
    if task == Task::Score {
        let row: fields::Fields = serde_json::from_slice(&std::fs::read(file)?)?;
        Pair::take(&mut row.into())?.score(&Scorer::new(&fields::parse(options.clone())?)?)?;
    } else {
        let summarizer = Summarizer::new(&fields::parse(options.clone())?)?;
        std::hint::black_box(
            summarizer.summarize(&Reader::default().read_path(file)?)?.to_string(),
        );
    }
    Ok(())
}
