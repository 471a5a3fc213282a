//! The server under load on loopback, against `batch`. The clients share the machine with it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Bench, Result, race, table};

const CONNECTIONS: usize = 64;
const ROUNDS: usize = 5;
/// How often a round goes through the articles.
const PASSES: usize = 4;

struct Server(Child, String);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Server {
    fn start(bench: &Bench) -> Result<Self> {
        let mut child = Command::new(&bench.binary)
            .args(["serve", "--port", "0"])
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
    fn load<'a>(
        &self,
        connections: usize,
        next: impl Fn() -> Option<&'a String> + Sync,
    ) -> Vec<Duration> {
        let client = || -> std::io::Result<Vec<Duration>> {
            let mut stream = BufReader::new(TcpStream::connect(&self.1)?);
            let (mut times, mut head, mut body) = (Vec::new(), String::new(), Vec::new());
            while let Some(request) = next() {
                let start = Instant::now();
                stream.get_mut().write_all(request.as_bytes())?;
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

fn request(text: &str) -> String {
    let body = json!({ "text": text, "sentences": 3 }).to_string();
    let head = "POST /v1/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
    format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

pub fn load(bench: &Bench) -> Result<()> {
    let (texts, server) = (bench.texts("cnndm/dev")?, Server::start(bench)?);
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
    table(&["Articles a second", "`batch`", "Server", "Its MB after each round"]);
    let [batch, served] = [batch, served].map(|seconds| count as f64 / seconds);
    println!(
        "| {} requests, none failed | {batch:.0} | {served:.0} ({:.2}x) | {:?} |\n",
        count * ROUNDS,
        served / batch,
        memory.borrow()
    );

    let huge = request(&texts[..3000.min(texts.len())].join("\n\n"));
    table(&[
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
        println!(
            "| From {senders} more connections | {} | {} |",
            [0.5, 0.99, 1.0].map(|share| at(&times, share)).join(" | "),
            at(&long, 0.5)
        );
    }
    Ok(())
}
