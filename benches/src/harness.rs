//! What every suite needs: the data, the binary, scratch files and a fair clock.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use gistmill::read::rows::{Record, Rows};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How many times as fast as a peer we do a job.
#[derive(Clone)]
pub struct Ratio {
    pub job: String,
    pub peer: String,
    pub times: f64,
}

/// What a suite has found.
#[derive(Default)]
pub struct Figures {
    pub tables: String,
    pub ratios: Vec<Ratio>,
}

pub struct Bench {
    pub figures: RefCell<Figures>,
    pub data: PathBuf,
    pub binary: PathBuf,
    scratch: tempfile::TempDir,
}

impl Bench {
    pub fn new(data: PathBuf) -> Result<Self> {
        let binary = std::env::current_exe()?
            .with_file_name("gistmill")
            .with_extension(std::env::consts::EXE_EXTENSION);
        Ok(Self { figures: RefCell::default(), data, binary, scratch: tempfile::tempdir()? })
    }

    /// Adds a line of Markdown to the figures, and shows it.
    pub fn say(&self, line: impl AsRef<str>) {
        println!("{}", line.as_ref());
        self.figures.borrow_mut().tables += &format!("{}\n", line.as_ref());
    }

    /// Starts a table.
    pub fn table(&self, columns: &[&str]) {
        if !self.figures.borrow().tables.is_empty() {
            self.say("");
        }
        self.say(format!("| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len())));
    }

    /// Notes a ratio for the overview. Of a job's ratios on several inputs, that keeps the worst.
    pub fn ratio(&self, job: &str, peer: &str, times: f64) {
        let ratios = &mut self.figures.borrow_mut().ratios;
        match ratios.iter_mut().find(|known| known.job == job) {
            Some(known) => known.times = known.times.min(times),
            None => ratios.push(Ratio { job: job.into(), peer: peer.into(), times }),
        }
    }

    /// The rows of a data set such as `cnndm/dev`.
    pub fn rows(&self, set: &str) -> Result<Vec<Record>> {
        let rows = Rows::open(self.data.join(format!("{set}.jsonl.gz")), Default::default())?;
        rows.map(|row| Ok(row?.parse()?)).collect()
    }

    /// The first document of each row.
    pub fn texts(&self, set: &str) -> Result<Vec<String>> {
        let text = |mut row: Record| Some(row.take("documents")?[0].as_str()?.to_owned());
        Ok(self.rows(set)?.into_iter().filter_map(text).collect())
    }

    /// Writes a scratch file, and returns its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<String> {
        let path = self.scratch.path().join(name);
        path.parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(&path, contents)?;
        Ok(path.display().to_string())
    }

    /// Runs the binary to its end, with its output discarded.
    pub fn run(&self, args: &[impl AsRef<OsStr>]) {
        let status = Command::new(&self.binary).args(args).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "{} failed", self.binary.display());
    }

    /// The binary's peak memory in MB, where GNU time is there to tell it.
    pub fn peak_memory(&self, args: &[&str]) -> String {
        let output = Command::new("time").args(["-f", "%M"]).arg(&self.binary).args(args).output();
        let kilobytes = output
            .ok()
            .and_then(|output| String::from_utf8(output.stderr).ok()?.trim().parse::<f64>().ok());
        kilobytes
            .map_or("needs GNU time".into(), |kilobytes| format!("{:.0} MB", kilobytes / 1000.0))
    }
}

/// Each contender's median seconds. They take turns, so that a busy moment falls on all alike.
pub fn race<const N: usize>(rounds: usize, contenders: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (contender, times) in contenders.iter().zip(&mut times) {
            let start = Instant::now();
            contender();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}
