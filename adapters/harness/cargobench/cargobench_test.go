package cargobench

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
)

// A call prints x and sleeps for a millisecond. What is not to be timed sleeps for 300.
var workspace = map[string]string{
	"Cargo.toml": "[workspace]\nmembers = [\"shop\", \"old\"]\nresolver = \"2\"\n[profile.bench]\nopt-level = 0\n",
	"shop/Cargo.toml": `[package]
name = "shop"
version = "0.1.0"
edition = "2021"
[dev-dependencies]
criterion = {version = "=0.5.1", default-features = false}
divan = "=0.1.17"
[[bench]]
name = "first"
harness = false
[[bench]]
name = "second"
harness = false
[[bench]]
name = "broken"
harness = false
`,
	"shop/src/lib.rs": `use std::{io::Write, thread::sleep, time::Duration};
pub fn call() { print!("x"); std::io::stdout().flush().unwrap(); sleep(Duration::from_millis(1)) }
pub fn untimed() { sleep(Duration::from_millis(300)) }
pub fn spin() -> u64 { (0..1000).map(std::hint::black_box).sum() }`,
	"shop/benches/first.rs": `use criterion::*;
fn all(c: &mut Criterion) {
    c.bench_function("spin", |b| b.iter(shop::spin));
    c.benchmark_group("group \"a\"").bench_with_input(BenchmarkId::new("batched", 7), &7, |b, _| b.iter_batched(shop::untimed, |_| shop::call(), BatchSize::SmallInput));
    c.bench_function("panics", |b| b.iter(|| panic!("no luck")));
}
criterion_group!(benches, all);
criterion_main!(benches);`,
	"shop/benches/second.rs": `fn main() { divan::main() }
mod inner {
    #[divan::bench(args = [1])]
    fn inputs(b: divan::Bencher, _: u8) { b.with_inputs(shop::untimed).bench_values(|_| shop::call()) }
}
#[divan::bench(threads = [1, 2])]
fn spin() { shop::call() }
#[divan::bench(ignore)]
fn ignored() {}`,
	"old/Cargo.toml": "[package]\nname = \"old\"\nversion = \"0.1.0\"\n[dependencies]\nshop = {path = \"../shop\"}\n",
	"old/benches/third.rs": `#![feature(test)]
extern crate shop;
extern crate test;
#[bench]
fn plain(b: &mut test::Bencher) { shop::untimed(); b.bytes = 1; b.iter(|| test::black_box(shop::call())) }
#[test]
fn no_benchmark() {}`,
	"shop/benches/broken.rs": "fn main() { missing() }",
}

func TestCriterionDivanAndLibtestAreStepped(t *testing.T) {
	dir := adaptertest.Tree(t, workspace)
	if found, err := discover(t.Context(), dir); err != nil || len(found) != 1 || found[0].Keys["project"] != "." {
		t.Fatalf("found %v, %v", found, err)
	}
	listed := drivertest.New(t, Adapter, &Implementation{Project: adapters.Path(dir)}).Lists(t,
		"plain", "shop/broken", "spin", `group "a"/batched/7`, "panics", "spin/t=1", "spin/t=2", "inner::inputs/1")
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) != 3 {
		t.Errorf("the project now holds %q", left)
	}
	for name, calls := range map[string]int{`group "a"/batched/7`: 4, "inner::inputs/1": 4, "spin/t=2": 8, "plain": 4} {
		process := listed[name].Start(t)
		batch, err := process.Run(t.Context(), adapters.Request{Ops: 3})
		if err != nil || batch.ElapsedNs < 3e6 || batch.ElapsedNs > 900e6 {
			t.Errorf("%s: three calls gave %+v, %v", name, batch, err)
		}
		if exit := process.Close(); strings.Count(exit.Output, "x") != calls || exit.Err != nil {
			t.Errorf("%s: want %d calls, got %+v", name, calls, exit)
		}
	}
	_, err := Adapter.Build(t.Context(), listed["shop/broken"].Job)
	adaptertest.WantError(t, err, "cannot find function `missing`")
	program, _ := Adapter.Build(t.Context(), listed["panics"].Job)
	_, err = program.Launch(t.Context(), adapters.Launch{})
	adaptertest.WantError(t, err, "no luck", "first.rs:5")

	if program, _ = Adapter.Build(t.Context(), listed["spin"].Job); runtime.GOOS == "linux" {
		adaptertest.MovesCode(t, program, "4shop4spin")
		profiletest.Start(t, program).Shows(t, adapters.ProfileCPU, 1000, "orchestrate", `own lib.rs/shop::spin`)
	}
}
