//! Continuous batching: decoding for all of a model's callers together.
//!
//! A step for one source reads every weight for a handful of rows, so most of its time goes to memory
//! and to half-empty tiles. Here one thread drives the searches of all callers, and a new source joins
//! as soon as there is room. That also bounds the memory, however many callers there are.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gistmill_decode::{Hypothesis, Search, SearchConfig};
use gistmill_nn::softmax::log_softmax;
use rayon::prelude::*;

use crate::error::Error;
use crate::layers::{KvCache, Network, Sequence, Stack};
use crate::pool::with_threads;

/// The most rows in a batch: a multiple of every kernel's tile.
const MAX_ROWS: usize = 24;
/// The most source tokens in a batch, each of which takes 48 kB in bart-large.
const MAX_TOKENS: usize = 4096;

/// How many sources a caller should submit at once, so that one is waiting whenever another ends.
pub const MAX_PENDING: usize = 8;

type Reply = Sender<Result<Hypothesis, Error>>;

pub struct Batcher {
    name: String,
    network: Arc<Network>,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    requests: VecDeque<(Sequence, SearchConfig, Reply)>,
    has_worker: bool,
}

struct Job {
    cache: KvCache,
    search: Box<dyn Search>,
    beams: usize,
    tokens: usize,
    reply: Reply,
}

impl Batcher {
    pub fn new(name: &str, network: Arc<Network>) -> Self {
        Self { name: name.into(), network, queue: Mutex::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the best output for each source.
    pub fn generate(
        self: &Arc<Self>,
        threads: usize,
        requests: impl Iterator<Item = (Sequence, SearchConfig)>,
    ) -> Result<Vec<Hypothesis>, Error> {
        let (mut queue, mut answers) = (self.lock(), Vec::new());
        for (source, search_config) in requests {
            let (reply, answer) = channel();
            queue.requests.push_back((source, search_config, reply));
            answers.push(answer);
        }
        let failed = || Error::new(&self.name, "it could not be run; check the free memory");
        if !queue.has_worker {
            let batcher = self.clone();
            // The thread ends with the work, so that nothing is left running in an idle process.
            let worker = std::thread::Builder::new().spawn(move || {
                // After a panic the jobs are dropped, which tells their callers.
                while catch_unwind(AssertUnwindSafe(|| with_threads(threads, || work(&batcher))))
                    .is_err()
                {}
            });
            worker.map_err(|_| failed())?;
            queue.has_worker = true;
        }
        drop(queue);
        answers.iter().map(|answer| answer.recv().map_err(|_| failed())?).collect()
    }
}

fn work(batcher: &Batcher) {
    let decoder = batcher.network.decoder.as_ref().expect("a generator has a decoder");
    let mut jobs = Vec::<Job>::new();
    loop {
        let mut queue = batcher.lock();
        let has_room = |(source, search_config, _): &mut (Sequence, SearchConfig, Reply)| {
            // Greedy search fills six rows with its draft.
            let rows = |beams: usize| if beams > 1 { beams } else { 6 };
            jobs.is_empty()
                || jobs.iter().map(|job| rows(job.beams)).sum::<usize>() + rows(search_config.beams)
                    <= MAX_ROWS
                    && jobs.iter().map(|job| job.tokens).sum::<usize>() + source.tokens.len()
                        <= MAX_TOKENS
        };
        let request = queue.requests.pop_front_if(has_room);
        if request.is_none() && jobs.is_empty() {
            queue.has_worker = false;
            return;
        }
        drop(queue);
        if let Some((source, search_config, reply)) = request {
            match batcher.network.encoder.encode(&source) {
                Ok(encoded) => jobs.push(Job {
                    cache: decoder.kv_cache(&encoded),
                    beams: search_config.beams,
                    tokens: source.tokens.len(),
                    search: gistmill_decode::search(search_config, &source.tokens),
                    reply,
                }),
                Err(error) => drop(reply.send(Err(error))),
            }
        } else if let Err(error) = advance(&batcher.network, decoder, &mut jobs) {
            jobs.drain(..).for_each(|job| drop(job.reply.send(Err(error.clone()))));
        }
        for mut job in jobs.extract_if(.., |job| job.search.steps().is_empty()) {
            let problem = "its settings leave it nothing to write; raise `max_length`";
            let best = job.search.finish().into_iter().next();
            let _ = job.reply.send(best.ok_or_else(|| Error::new(&batcher.name, problem)));
        }
    }
}

/// One pass for all the jobs.
fn advance(network: &Network, decoder: &Stack, jobs: &mut [Job]) -> Result<(), Error> {
    let mut caches: Vec<_> =
        jobs.iter_mut().map(|job| (&mut job.cache, job.search.steps())).collect();
    let mut logits = network.logits(decoder.decode(&mut caches)?);
    let (width, mut rest) = (logits.width, &mut logits.values[..]);
    let shares = jobs.iter().map(|job| rest.split_off_mut(..job.search.steps().len() * width));
    let shares: Vec<_> = shares.flatten().collect();
    jobs.par_iter_mut().zip(shares).for_each(|(job, scores)| {
        if job.beams > 1 {
            scores.par_chunks_mut(width).for_each(log_softmax);
        }
        job.search.advance(scores);
    });
    Ok(())
}
