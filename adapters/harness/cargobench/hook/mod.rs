//! Compiled into a copy of criterion or divan. It lists the benchmarks, or steps one of them.

mod channel;

use std::cell::RefCell;
use std::env;
use std::fs::OpenOptions;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static SERVED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static GROUPS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static SEEN: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Stands for one of divan's groups until it is dropped.
pub(crate) struct Group;

pub(crate) fn enter(name: &str) -> Group {
    GROUPS.with(|groups| groups.borrow_mut().push(name.to_owned()));
    Group
}

impl Drop for Group {
    fn drop(&mut self) {
        GROUPS.with(|groups| groups.borrow_mut().pop());
    }
}

/// Says whether a benchmark is the one to step. Its name is that of its groups but the crate, and then `parts`.
pub(crate) fn wanted(parts: &[Option<&str>]) -> bool {
    // By now the benchmark has dropped what it set up, such as temporary files.
    if SERVED.load(Relaxed) {
        std::process::exit(0);
    }
    let groups = GROUPS.with(|groups| groups.borrow().get(1..).unwrap_or_default().join("::"));
    let parts = Some(groups.as_str()).into_iter().chain(parts.iter().flatten().copied());
    let mut name = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
    let namesakes = SEEN.with(|seen| {
        seen.borrow_mut().push(name.clone());
        seen.borrow().iter().filter(|other| **other == name).count()
    });
    if namesakes > 1 {
        name += &format!(" #{namesakes}");
    }
    if let Some(path) = env::var_os("ORCHESTRATE_LIST") {
        let mut list = OpenOptions::new().append(true).open(path).expect("the file for the list");
        writeln!(list, "{}", channel::quote(&name)).expect("room for the list");
    }
    env::var("ORCHESTRATE_BENCHMARK") == Ok(name)
}

/// Serves batches. `time` gives the nanoseconds of that many iterations.
pub(crate) fn step(harness_version: &str, time: &mut dyn FnMut(u64) -> f64) {
    channel::serve(harness_version, &mut |verb, words| match verb {
        "setup" => String::new(),
        "call" => format!(r#""elapsed_ns":{}"#, time(1)),
        "run" => format!(r#""ops":{},"elapsed_ns":{},"compiled":0"#, words[0], time(channel::count(words))),
        _ => channel::UNSUPPORTED.into(),
    });
    SERVED.store(true, Relaxed);
}

/// Is false of a custom measurement of criterion, whose values are no nanoseconds.
pub(crate) fn is_time<Measurement>() -> bool {
    std::any::type_name::<Measurement>().ends_with("::measurement::WallTime")
}

/// Steps divan, which makes all of a sample's inputs first and drops its outputs last. So a batch is many
/// samples, each about as short as divan's own. `record` times one, and may have to wait for other threads.
pub(crate) fn step_samples(
    harness_version: &str,
    threads: usize,
    fixed_size: Option<u32>,
    precision_ns: f64,
    record: &(dyn Fn(usize, Option<&std::sync::Barrier>) -> f64 + Sync),
) {
    let mut size = fixed_size.unwrap_or(1).max(1) as usize;
    let barrier = std::sync::Barrier::new(threads);
    step(harness_version, &mut |iterations| {
        let work = |mut size: usize| {
            let (mut left, mut total_ns) = (iterations as usize, 0.0);
            while left > 0 {
                let taken = size.min(left);
                let ns = record(taken, Some(&barrier).filter(|_| threads > 1));
                (left, total_ns) = (left - taken, total_ns + ns);
                if threads == 1 && fixed_size.is_none() && taken == size && ns < 200.0 * precision_ns {
                    size *= 2;
                }
            }
            (total_ns, size)
        };
        if threads == 1 {
            let (total_ns, tuned) = work(size);
            size = tuned;
            return total_ns;
        }
        // Threads must agree on their samples, and divan gives the mean of their times.
        let each = || channel::guard(|| work(fixed_size.map_or(iterations.div_ceil(8) as usize, |_| size)).0);
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(each)).collect();
            (each() + others.into_iter().flat_map(|other| other.join()).sum::<f64>()) / threads as f64
        })
    });
}
