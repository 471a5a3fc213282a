//! Decoding for all of a model's callers together.
//!
//! A step for one source reads every weight for a handful of rows, so most of its time goes to memory
//! and to half-empty tiles. Here one thread drives the searches of all callers, and a new source joins
//! as soon as there is room. That also bounds the memory, however many callers there are.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gistmill_decode::{Hypothesis, Search, Settings};
use gistmill_nn::softmax::log_softmax;
use rayon::prelude::*;

use crate::error::Error;
use crate::layers::{Reading, Sequence, Stack};
use crate::model::Model;
use crate::pool::with_threads;

/// No more sources join than make this many rows, a multiple of every kernel's tile,
const ROWS: usize = 24;
/// or have this many tokens, each of which takes 48 kB in bart-large.
const TOKENS: usize = 4096;

/// With this many sources at hand, the next is waiting whenever one ends.
pub const SOURCES: usize = 8;

type Reply = Sender<Result<Hypothesis, Error>>;

#[derive(Default)]
pub struct Queue(Mutex<Waiting>);

#[derive(Default)]
struct Waiting {
    requests: VecDeque<(Sequence, Settings, Reply)>,
    is_driven: bool,
}

struct Job {
    reading: Reading,
    search: Box<dyn Search>,
    beams: usize,
    tokens: usize,
    reply: Reply,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the best output for each source.
    pub fn serve(
        model: &Arc<Model>,
        threads: usize,
        requests: impl Iterator<Item = (Sequence, Settings)>,
    ) -> Result<Vec<Hypothesis>, Error> {
        let (mut waiting, mut answers) = (model.queue.lock(), Vec::new());
        for (source, settings) in requests {
            let (reply, answer) = channel();
            waiting.requests.push_back((source, settings, reply));
            answers.push(answer);
        }
        let failed = || Error::new(&model.files.name, "it could not be run; check the free memory");
        if !waiting.is_driven {
            let model = model.clone();
            // The thread ends with the work, so that nothing is left running in an idle process.
            let driver = std::thread::Builder::new().spawn(move || {
                // After a panic the jobs are dropped, which tells their callers.
                while catch_unwind(AssertUnwindSafe(|| with_threads(threads, || drive(&model))))
                    .is_err()
                {}
            });
            driver.map_err(|_| failed())?;
            waiting.is_driven = true;
        }
        drop(waiting);
        answers.iter().map(|answer| answer.recv().map_err(|_| failed())?).collect()
    }
}

fn drive(model: &Model) {
    let decoder = model.network.decoder.as_ref().expect("a writer has a decoder");
    let mut jobs = Vec::<Job>::new();
    loop {
        let mut waiting = model.queue.lock();
        let has_room = |(source, settings, _): &mut (Sequence, Settings, Reply)| {
            // Greedy search fills six rows with its draft.
            let rows = |beams: usize| if beams > 1 { beams } else { 6 };
            jobs.is_empty()
                || jobs.iter().map(|job| rows(job.beams)).sum::<usize>() + rows(settings.beams)
                    <= ROWS
                    && jobs.iter().map(|job| job.tokens).sum::<usize>() + source.tokens.len()
                        <= TOKENS
        };
        let request = waiting.requests.pop_front_if(has_room);
        if request.is_none() && jobs.is_empty() {
            waiting.is_driven = false;
            return;
        }
        drop(waiting);
        if let Some((source, settings, reply)) = request {
            match model.network.encoder.encode(&source) {
                Ok(encoded) => jobs.push(Job {
                    reading: decoder.read(&encoded),
                    beams: settings.beams,
                    tokens: source.tokens.len(),
                    search: gistmill_decode::search(settings, &source.tokens),
                    reply,
                }),
                Err(error) => drop(reply.send(Err(error))),
            }
        } else if let Err(error) = advance(model, decoder, &mut jobs) {
            jobs.drain(..).for_each(|job| drop(job.reply.send(Err(error.clone()))));
        }
        for mut job in jobs.extract_if(.., |job| job.search.steps().is_empty()) {
            let problem = "its settings leave it nothing to write; raise `max_length`";
            let best = job.search.finish().into_iter().next();
            let _ = job.reply.send(best.ok_or_else(|| Error::new(&model.files.name, problem)));
        }
    }
}

/// One pass for all the jobs.
fn advance(model: &Model, decoder: &Stack, jobs: &mut [Job]) -> Result<(), Error> {
    let mut readings: Vec<_> =
        jobs.iter_mut().map(|job| (&mut job.reading, job.search.steps())).collect();
    let mut logits = model.network.logits(decoder.decode(&mut readings)?);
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
