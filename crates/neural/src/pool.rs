//! The threads that a model computes on.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` with this many threads for its parallel parts. Models that are given the same number
/// share them, so callers on many threads do not crowd the cores.
pub fn with_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    static POOLS: Mutex<Vec<(u32, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    // A forked process, as Python's `multiprocessing` makes, has the pools but not their threads.
    let (process, threads) = (std::process::id(), threads.max(1));
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    let fits = |(owner, pool): &&(u32, Arc<ThreadPool>)| {
        *owner == process && pool.current_num_threads() == threads
    };
    let pool = pools.iter().find(fits).map(|(_, pool)| pool.clone()).or_else(|| {
        let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().ok()?);
        pools.push((process, pool.clone()));
        Some(pool)
    });
    drop(pools);
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
