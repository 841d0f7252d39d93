package cppbench

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/adaptertest"
	"github.com/orchestrate/orchestrate/adapters/adaptertest/profiletest"
	"github.com/orchestrate/orchestrate/adapters/harness/driver/drivertest"
)

// scripts/test puts the library on CMAKE_PREFIX_PATH.
var shop = map[string]string{
	"CMakeLists.txt": `cmake_minimum_required(VERSION 3.16)
project(shop CXX)
option(SHOP_BUILD_BENCHMARKS "" OFF)
add_library(shop shop.cpp)
if(SHOP_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()`,
	"shop.cpp": "long spin() { volatile long sum = 0; for (int i = 0; i < 1000; i++) sum = sum + i; return sum; }",
	"bench/CMakeLists.txt": `find_package(benchmark REQUIRED)
add_executable(timings timings.cpp)
target_link_libraries(timings shop benchmark::benchmark_main)
add_executable(other missing.cpp)`,
	"bench/missing.cpp": "#error It is no benchmark, and need not build.",
	"bench/timings.cpp": `#include <benchmark/benchmark.h>
#include <cstdio>
#include <unistd.h>
long spin();
template <class T> void Sleep(benchmark::State& state) {
  usleep(500000);
  for (auto _ : state) { std::putchar('#'); usleep(1000); }
}
BENCHMARK(Sleep<int[2]>)->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond);
BENCHMARK(Sleep<int>)->Iterations(2)->Repetitions(2)->DisplayAggregatesOnly();
void Spin(benchmark::State& state) { for (auto _ : state) spin(); }
BENCHMARK(Spin);
void Fails(benchmark::State& state) { state.SkipWithError("no luck"); }
BENCHMARK(Fails);`,
}

func TestGoogleBenchmarkIsStepped(t *testing.T) {
	dir := t.TempDir()
	adaptertest.Write(t, dir, shop)
	adaptertest.KeepsTree(t, dir)
	if found, err := discover(t.Context(), dir); err != nil || len(found) != 1 || found[0].Keys["project"] != "." {
		t.Fatalf("found %v, %v", found, err)
	}
	const fixed = "Sleep<int>/iterations:2/repeats:2"
	listed := drivertest.New(t, Adapter, &Implementation{Project: adapters.Path(dir)}).Lists(t, "Sleep<int[2]>/1", "Sleep<int[2]>/10", fixed, "Spin", "Fails")
	for name, want := range map[string][2]int{"Sleep<int[2]>/1": {3, 4}, fixed: {4, 8}} {
		process := listed[name].Start(t)
		batch, err := process.Run(t.Context(), adapters.Request{Ops: 3})
		if err != nil || batch.Ops != int64(want[0]) || batch.ElapsedNs < 1e6*float64(want[0]) || batch.ElapsedNs > 500e6 {
			t.Errorf("%s: want %d calls of a millisecond, got %+v, %v", name, want[0], batch, err)
		}
		if exit := process.Close(); strings.Count(exit.Output, "#") != want[1] || exit.Err != nil {
			t.Errorf("%s: want %d calls in all, got %+v", name, want[1], exit)
		}
	}
	program, _ := Adapter.Build(t.Context(), listed["Fails"].Job)
	_, err := program.Launch(t.Context(), adapters.Launch{})
	adaptertest.WantError(t, err, "no luck")

	program, _ = Adapter.Build(t.Context(), listed["Spin"].Job)
	adaptertest.MovesCode(t, program, "_Z4spinv")
	profiletest.Start(t, program).Shows(t, adapters.ProfileCPU, 10000, "orchestrate", `^own timings.cpp/Spin > own shop.cpp/spin$`)
}
