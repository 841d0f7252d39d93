//! Serves one plain function. The generated driver hands it to [`run`].

mod allocator;
mod channel;
mod crew;
mod sha256;
pub mod values;

pub use allocator::Counting;
use channel::{UNSUPPORTED, count, fail};
use crew::Crew;
use std::any::Any;
use std::hint::black_box;
use std::sync::OnceLock;
use std::time::Instant;
use values::Params;

/// The user's functions, each as a closure over the state `S`, which is the params if there is no setup.
struct Benchmark<S, Call> {
    call: Call,
    call_once: CallOnce<S>,
    reset: Option<fn(&mut S)>,
    sketch: Option<Sketch<S>>,
}

/// Gives the time of one call, and its result in JSON.
type CallOnce<S> = fn(&mut S) -> (u128, Option<String>);
type Sketch<S> = fn(&S) -> Option<Vec<f64>>;

/// One thread's state with its functions. Only this part is compiled for each benchmark.
trait Worker {
    fn reset(&mut self);
    fn timed_loop(&mut self, calls: u64);
    fn call_once(&mut self) -> (u128, Option<String>);
    fn sketch(&self) -> Option<Vec<f64>>;
}

impl<S, Call: Fn(&mut S)> Worker for (&Benchmark<S, Call>, S) {
    fn reset(&mut self) {
        if let Some(reset) = self.0.reset {
            reset(&mut self.1);
        }
    }

    #[inline(never)]
    fn timed_loop(&mut self, calls: u64) {
        for _ in 0..calls {
            (self.0.call)(black_box(&mut self.1));
        }
    }

    fn call_once(&mut self) -> (u128, Option<String>) {
        (self.0.call_once)(black_box(&mut self.1))
    }

    fn sketch(&self) -> Option<Vec<f64>> {
        self.0.sketch?(&self.1)
    }
}

type Hire = &'static (dyn Fn(&Params) -> Box<dyn Worker> + Sync);

/// `call` drops the function's result. There is a `sketch` if calls find the state as the last one left it.
pub fn run<S: 'static, Call: Fn(&mut S) + Sync + 'static>(
    setup: impl Fn(&Params) -> S + Sync + 'static,
    call: Call,
    call_once: CallOnce<S>,
    reset: Option<fn(&mut S)>,
    sketch: Option<Sketch<S>>,
) -> ! {
    let benchmark: &Benchmark<S, Call> = Box::leak(Box::new(Benchmark { call, call_once, reset, sketch }));
    let hire = move |params: &Params| Box::new((benchmark, setup(params))) as Box<dyn Worker>;
    serve(Box::leak(Box::new(hire)), reset.is_some(), sketch.is_some())
}

/// Gives every thread what one run of `setup` returned.
pub fn shared<S: Send + Sync + 'static>(setup: impl FnOnce() -> S) -> &'static S {
    static STATE: OnceLock<Box<dyn Any + Send + Sync>> = OnceLock::new();
    STATE.get_or_init(|| Box::new(setup())).downcast_ref().expect("one type of state")
}

fn serve(hire: Hire, resets: bool, keeps_state: bool) -> ! {
    let (mut threads, mut crew, mut first) = (0, None, None::<Box<dyn Worker>>);
    channel::serve("1", &mut |verb, words| match (verb, first.as_deref_mut()) {
        ("threads", _) if resets => {
            fail("a reset function cannot be left untimed while other threads go on; remove it, or --threads")
        }
        ("threads", _) => {
            threads = count(words);
            String::new()
        }
        ("setup", _) => {
            let params = Params::parse(words);
            first = Some(hire(&params));
            crew = (threads > 0).then(|| Crew::start(threads, hire, params));
            format!(r#""keeps_state":{keeps_state}"#)
        }
        ("call" | "again", Some(worker)) => {
            worker.reset();
            let (elapsed_ns, value) = worker.call_once();
            format!(r#""elapsed_ns":{elapsed_ns},"value":{}"#, value.as_deref().unwrap_or("null"))
        }
        ("run", Some(worker)) => time_batch(worker, count(words), resets, |worker, calls| match crew {
            Some(crew) => crew.run(worker, calls),
            None => worker.timed_loop(calls),
        }),
        ("empty", Some(worker)) if threads == 0 => time_batch(worker, count(words), resets, |worker, calls| {
            (0..calls).for_each(|_| _ = black_box(&raw const *worker));
        }),
        ("latency", Some(worker)) if threads == 0 => {
            let time_call = |_| {
                worker.reset();
                timed(|| worker.timed_loop(1)).0
            };
            format!(r#""calls_ns":{:?}"#, (0..count(words)).map(time_call).collect::<Vec<_>>())
        }
        ("state", Some(worker)) => format!(r#""state":{:?}"#, worker.sketch().unwrap_or_default()),
        _ => UNSUPPORTED.into(),
    });
    std::process::exit(0)
}

/// Gives the nanoseconds that `work` takes, with its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (u128, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_nanos(), result)
}

fn time_batch(worker: &mut dyn Worker, ops: u64, resets: bool, run: impl Fn(&mut dyn Worker, u64)) -> String {
    let (spans, calls) = if resets { (ops, 1) } else { (1, ops) };
    let (mut elapsed_ns, mut bytes, mut allocations) = (0, 0, 0);
    let cpu_before = cpu_ns();
    for _ in 0..spans {
        worker.reset();
        let before = allocator::totals();
        elapsed_ns += timed(|| run(worker, calls)).0;
        let after = allocator::totals();
        (bytes, allocations) = (bytes + after.0 - before.0, allocations + after.1 - before.1);
    }
    let cpu_ns = cpu_ns().zip(cpu_before).map(|(after, before)| after - before);
    let mut fields = format!(r#""ops":{ops},"elapsed_ns":{elapsed_ns},"compiled":0"#);
    if let Some(cpu_ns) = cpu_ns.filter(|_| !resets) {
        fields += &format!(r#","cpu_ns":{cpu_ns}"#);
    }
    // The harness itself has allocated by now, unless the program has another allocator.
    if allocator::totals().1 > 0 {
        fields += &format!(r#","alloc_bytes":{bytes},"allocs":{allocations}"#);
    }
    fields
}

/// The processor time of the process, where C's clock counts it in microseconds and does not wrap.
fn cpu_ns() -> Option<i64> {
    unsafe extern "C" {
        safe fn clock() -> isize;
    }
    cfg!(all(unix, target_pointer_width = "64")).then(|| clock() as i64 * 1000)
}
