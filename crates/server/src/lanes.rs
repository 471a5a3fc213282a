//! The threads that do the work. Each lane has its own, and its own queue, so that slow requests hold up
//! no quick ones.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use gistmill::Cancel;
use tokio::sync::oneshot;

use crate::error::ApiError;

/// The most work in each lane but the last two, as the bytes of text that a quick method reads in that time.
pub const SIZES: [usize; 2] = [64 << 10, 2 << 20];
/// The lane of whatever waits for a pretrained model or an endpoint.
pub const MODELS: usize = 3;
const NAMES: [&str; 4] = ["small", "medium", "large", "models"];

/// The lane for this much work.
pub fn of_size(size: usize) -> usize {
    SIZES.partition_point(|&most| most < size)
}

type Job = Box<dyn FnOnce() + Send>;

pub struct Lanes {
    lanes: Vec<(Sender<Job>, Arc<AtomicUsize>)>,
    /// How many jobs a lane takes, running and waiting.
    capacity: usize,
}

/// A job's place in its lane, which it gives up however it ends.
struct Slot(Arc<AtomicUsize>);

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

/// Cancels a job when whoever waits for it goes.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Lanes {
    pub fn start(threads: usize, queue: usize) -> std::io::Result<Self> {
        let lane = |name: &str| {
            let (sender, jobs) = channel();
            let jobs = Arc::new(Mutex::new(jobs));
            for _ in 0..threads {
                let jobs = jobs.clone();
                std::thread::Builder::new().name(name.into()).spawn(move || admission(&jobs))?;
            }
            Ok((sender, Arc::default()))
        };
        let lanes = NAMES.into_iter().map(lane).collect::<std::io::Result<_>>()?;
        Ok(Self { lanes, capacity: threads.saturating_add(queue) })
    }

    /// Runs a job in a lane. Its flag is raised once nobody waits for its result.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: usize,
        job: impl FnOnce(Cancel) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let (lane, load) = &self.lanes[lane];
        let (ahead, place) = (load.fetch_add(1, Relaxed), Slot(load.clone()));
        if ahead >= self.capacity {
            return Err(ApiError::busy());
        }
        let ((reply, result), cancel) = (oneshot::channel(), Cancel::default());
        let _waiting = CancelOnDrop(cancel.clone());
        let job = move || {
            if !reply.is_closed() {
                let result = job(cancel);
                drop(place);
                let _ = reply.send(result);
            }
        };
        // If either fails, the reply is dropped.
        let _ = lane.send(Box::new(job));
        result.await.unwrap_or_else(|_| {
            let message = "gistmill failed on this input; please report it";
            Err(ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message))
        })
    }

    /// Each lane's name, and its jobs that run or wait.
    pub fn loads(&self) -> impl Iterator<Item = (&str, usize)> {
        NAMES.into_iter().zip(self.lanes.iter().map(|(_, load)| load.load(Relaxed)))
    }
}

fn admission(jobs: &Mutex<Receiver<Job>>) {
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(job) = next() {
        let _ = catch_unwind(AssertUnwindSafe(job));
    }
}

#[cfg(test)]
mod tests {
    use axum::response::IntoResponse;

    use super::*;

    #[test]
    fn full_lane_refuses_while_another_works_and_a_panic_costs_no_thread() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let lanes = Arc::new(Lanes::start(1, 1).unwrap());
        let status = |result: Result<(), ApiError>| result.into_response().status();
        let (open, gate) = channel::<()>();
        let gate = Arc::new(Mutex::new(gate));
        runtime.block_on(async {
            let held = [(); 2].map(|()| {
                let (lanes, gate) = (lanes.clone(), gate.clone());
                let job = move |_| Ok(gate.lock().unwrap().recv().is_err());
                tokio::spawn(async move { lanes.run(2, job).await })
            });
            tokio::task::yield_now().await;
            assert_eq!(status(lanes.run(2, |_| Ok(())).await), 503);
            assert_eq!(status(lanes.run(0, |_| panic!("a fault")).await), 500);
            assert_eq!(status(lanes.run(0, |_| Ok(())).await), 200);
            drop(open);
            for job in held {
                assert!(job.await.unwrap().unwrap());
            }
            assert_eq!(status(lanes.run(2, |_| Ok(())).await), 200);
        });
    }
}
