//! Stands in for the crate test in a target with `#[bench]` functions. All but the running is the real one's.
#![feature(test)]

extern crate test as real;

#[path = "mod.rs"]
mod orchestrate;

pub use TestFn::{StaticBenchFn, StaticTestFn};
pub use real::*;

pub enum TestFn {
    StaticTestFn(fn() -> Result<(), String>),
    StaticBenchFn(fn(&mut Bencher) -> Result<(), String>),
}

pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: TestFn,
}

pub struct Bencher {
    pub bytes: u64,
}

impl Bencher {
    pub fn iter<T, F: FnMut() -> T>(&mut self, mut inner: F) {
        step(&mut |calls| timed_loop(&mut inner, calls));
    }
}

#[inline(never)]
fn timed_loop<T>(inner: &mut impl FnMut() -> T, calls: u64) -> f64 {
    let start = std::time::Instant::now();
    for _ in 0..calls {
        black_box(inner());
    }
    start.elapsed().as_nanos() as f64
}

fn step(time: &mut dyn FnMut(u64) -> f64) {
    orchestrate::step("libtest", time);
}

pub fn test_main_static(tests: &[&TestDescAndFn]) {
    for test in tests.iter().filter(|test| !test.desc.ignore) {
        match test.testfn {
            StaticBenchFn(benchmark) if orchestrate::wanted(&[Some(test.desc.name.as_slice())]) => {
                benchmark(&mut Bencher { bytes: 0 }).expect("the benchmark failed");
            }
            _ => {}
        }
    }
}
