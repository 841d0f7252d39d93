//! Calls the function from several threads. The one that serves requests is the first.

use crate::channel::guard;
use crate::values::Params;
use crate::{Hire, Worker};
use std::sync::Barrier;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

/// Lets all threads end together, whichever of them is the slowest.
const CHUNKS_PER_THREAD: u64 = 64;

pub(crate) struct Crew {
    threads: u64,
    params: Params,
    gate: Barrier,
    chunk: AtomicI64,
    left: AtomicI64,
}

impl Crew {
    /// Returns once each of the others has run its setup.
    pub(crate) fn start(threads: u64, hire: Hire, params: Params) -> &'static Crew {
        let gate = Barrier::new(threads as usize);
        let crew: &Crew = Box::leak(Box::new(Crew { threads, params, gate, chunk: 1.into(), left: 0.into() }));
        for _ in 1..threads {
            std::thread::spawn(move || {
                guard(|| {
                    let mut worker = hire(&crew.params);
                    crew.gate.wait();
                    loop {
                        crew.work(&mut *worker);
                    }
                })
            });
        }
        crew.gate.wait();
        crew
    }

    /// Makes that many calls in all.
    pub(crate) fn run(&self, first: &mut dyn Worker, calls: u64) {
        self.chunk.store((calls / (CHUNKS_PER_THREAD * self.threads)).max(1) as i64, Relaxed);
        self.left.store(calls as i64, Relaxed);
        self.work(first);
    }

    fn work(&self, worker: &mut dyn Worker) {
        self.gate.wait();
        let chunk = self.chunk.load(Relaxed);
        while let left @ 1.. = self.left.fetch_sub(chunk, Relaxed) {
            worker.timed_loop(left.min(chunk) as u64);
        }
        self.gate.wait();
    }
}
