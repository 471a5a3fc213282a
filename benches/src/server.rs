//! The server under load on loopback, against `batch`. The clients share the machine with it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Bench, Result, race};

const CONNECTIONS: usize = 64;
const ROUNDS: usize = 5;
/// How often a round goes through the articles.
const PASSES: usize = 4;

pub struct Server(Child, String);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Server {
    pub fn start(bench: &Bench, flags: &[String]) -> Result<Self> {
        let mut child = Command::new(&bench.binary)
            .args(["serve", "--port", "0"])
            .args(flags)
            .env_remove("GISTMILL_TOKEN")
            .stdout(Stdio::piped())
            .spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().ok_or("it has no output")?).read_line(&mut line)?;
        Ok(Self(child, line.trim().rsplit('/').next().unwrap_or_default().into()))
    }

    /// Its memory in MB, where `ps` is there to tell it.
    fn memory(&self) -> Option<usize> {
        let output = Command::new("ps")
            .args(["-o", "rss=", "-p", &self.0.id().to_string()])
            .output()
            .ok()?;
        Some(String::from_utf8(output.stdout).ok()?.trim().parse::<usize>().ok()? / 1000)
    }

    /// Sends what `next` gives over this many connections, and gives each answer's time, in order of
    /// length. Any answer but 200 ends the run.
    pub fn load<'a>(
        &self,
        connections: usize,
        next: impl Fn() -> Option<&'a Vec<u8>> + Sync,
    ) -> Vec<Duration> {
        let client = || -> std::io::Result<Vec<Duration>> {
            let mut stream = BufReader::new(TcpStream::connect(&self.1)?);
            let (mut times, mut head, mut body) = (Vec::new(), String::new(), Vec::new());
            while let Some(request) = next() {
                let start = Instant::now();
                stream.get_mut().write_all(request)?;
                head.clear();
                while stream.read_line(&mut head)? > 2 {}
                assert!(head.starts_with("HTTP/1.1 200"), "a request failed: {head}");
                let length = head
                    .lines()
                    .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                body.resize(length.unwrap_or(0), 0);
                stream.read_exact(&mut body)?;
                times.push(start.elapsed());
            }
            Ok(times)
        };
        let mut times: Vec<_> = std::thread::scope(|scope| {
            let clients: Vec<_> = (0..connections).map(|_| scope.spawn(client)).collect();
            clients
                .into_iter()
                .flat_map(|client| client.join().unwrap().expect("a request failed"))
                .collect()
        });
        times.sort();
        times
    }
}

pub fn post(path: &str, media_type: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {media_type}");
    [format!("{head}\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

fn request(text: &str) -> Vec<u8> {
    let body = json!({ "text": text, "sentences": 3 }).to_string();
    post("/v1/summarize", "application/json", body.as_bytes())
}

pub fn load(bench: &Bench) -> Result<()> {
    let (texts, server) = (bench.texts("cnndm/dev")?, Server::start(bench, &[])?);
    let rows: String = texts.iter().map(|text| format!("{}\n", json!({ "text": text }))).collect();
    let file = bench.file("rows.jsonl", rows.repeat(PASSES))?;
    let (requests, count) =
        (Vec::from_iter(texts.iter().map(|text| request(text))), texts.len() * PASSES);
    let memory = std::cell::RefCell::new(Vec::new());
    let serve = || {
        let sent = AtomicUsize::new(0);
        let next = || Some(sent.fetch_add(1, Relaxed)).filter(|&index| index < count);
        server.load(CONNECTIONS, || next().map(|index| &requests[index % requests.len()]));
        memory.borrow_mut().extend(server.memory());
    };
    let [batch, served] =
        race(ROUNDS, [&|| bench.run(&["batch", &file, "--sentences", "3"]), &serve]);
    bench.table(&["Articles a second", "`batch`", "Server", "Its MB after each round"]);
    let [batch, served] = [batch, served].map(|seconds| count as f64 / seconds);
    bench.say(format!(
        "| {} requests, none failed | {batch:.0} | {served:.0} ({:.2}x) | {:?} |",
        count * ROUNDS,
        served / batch,
        memory.borrow()
    ));

    let huge = request(&texts[..3000.min(texts.len())].join("\n\n"));
    bench.table(&[
        &format!("Beside {} MB documents, without pause", huge.len() / 1_000_000),
        "Median",
        "99th percentile",
        "Slowest",
        "A huge one",
    ]);
    for senders in [0, 1, 4] {
        let (start, sent) = (Instant::now(), AtomicUsize::new(0));
        let goes_on = || start.elapsed() < Duration::from_secs(3);
        let (times, long) = std::thread::scope(|scope| {
            let long = scope.spawn(|| server.load(senders, || goes_on().then_some(&huge)));
            let next = || goes_on().then(|| &requests[sent.fetch_add(1, Relaxed) % requests.len()]);
            (server.load(CONNECTIONS, next), long.join().unwrap())
        });
        let at = |times: &[Duration], share: f64| {
            let time = times.get((times.len().saturating_sub(1) as f64 * share) as usize);
            time.map_or(String::new(), |time| format!("{:.0} ms", time.as_secs_f64() * 1e3))
        };
        bench.say(format!(
            "| From {senders} more connections | {} | {} |",
            [0.5, 0.99, 1.0].map(|share| at(&times, share)).join(" | "),
            at(&long, 0.5)
        ));
    }
    Ok(())
}
