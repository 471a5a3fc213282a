//! Working through a stream on several threads, with results in input order and memory bounded.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many results each thread may run ahead of the oldest unfinished item.
const AHEAD: usize = 64;

struct Output<R, S, E> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    sink: S,
    failure: Option<E>,
    stopped: bool,
}

/// The number of threads to use: the one asked for, or one for each core.
pub fn thread_count(asked: Option<usize>) -> usize {
    asked
        .filter(|&threads| threads > 0)
        .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Gives `sink` each item's result in order, as soon as it and all before it are ready. The sink's
/// first error ends the run.
pub fn map_in_order<T, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let items = Mutex::new(items.fuse().enumerate());
    let output = Mutex::new(Output {
        next: 0,
        waiting: BTreeMap::new(),
        sink,
        failure: None,
        stopped: false,
    });
    let advanced = Condvar::new();
    let stop = || {
        lock(&output).stopped = true;
        advanced.notify_all();
    };
    let run = || {
        // Without this, a panic would leave the other threads waiting for its result.
        let _guard = OnPanic(&stop);
        loop {
            let Some((index, item)) = lock(&items).next() else { return };
            let result = work(item);
            let mut guard = lock(&output);
            let state = &mut *guard;
            let crowded = state.waiting.len() >= AHEAD * threads;
            state.waiting.insert(index, result);
            while let Some(result) = state.waiting.remove(&state.next).filter(|_| !state.stopped) {
                state.next += 1;
                state.failure = (state.sink)(result).err();
                state.stopped = state.failure.is_some();
            }
            if crowded {
                advanced.notify_all();
            }
            let guard = advanced.wait_while(guard, |state| {
                state.waiting.len() >= AHEAD * threads && !state.stopped
            });
            if guard.map_or(true, |state| state.stopped) {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawned = (1..threads).map(|_| std::thread::Builder::new().spawn_scoped(scope, run));
        spawned.take_while(Result::is_ok).for_each(drop);
        run();
    });
    lock(&output).failure.take().map_or(Ok(()), Err)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnPanic<'a>(&'a dyn Fn());

impl Drop for OnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn results_keep_their_order_and_few_wait_behind_a_slow_item() {
        let (started, mut seen) = (AtomicUsize::new(0), Vec::new());
        let work = |item| {
            started.fetch_add(1, SeqCst);
            if item == 0 {
                std::thread::sleep(std::time::Duration::from_millis(50));
                assert!(started.load(SeqCst) <= AHEAD * 4 + 4);
            }
            item
        };
        let keep = |item| {
            seen.push(item);
            Ok::<_, ()>(())
        };
        map_in_order(0..5000, 4, work, keep).unwrap();
        assert!(seen.into_iter().eq(0..5000));
    }

    #[test]
    fn a_failing_sink_ends_an_endless_stream() {
        assert_eq!(
            map_in_order(0.., 3, |item| item, |item| if item < 900 { Ok(()) } else { Err(item) }),
            Err(900)
        );
    }
}
