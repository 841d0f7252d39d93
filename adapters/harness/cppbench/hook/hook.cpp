// Linked into a program of Google Benchmark, ahead of the library, so that its main comes here to run the benchmarks.
// It is compiled with the program's own headers and flags, and keeps to C++11 and to what 1.5 already had.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <fstream>

#include "channel.hpp"

namespace orchestrate {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

// Version 1.8 renamed these fields, and began to take a count of iterations.
template <class R>
auto problem_of(const R& run, int) -> decltype(run.skip_message) {
  return run.skipped ? "it was skipped: " + run.skip_message : "";
}
template <class R>
std::string problem_of(const R& run, long) {
  return run.error_occurred ? "it was skipped: " + run.error_message : "";
}
template <class R>
constexpr auto takes_count(int) -> decltype(&R::skip_message, true) { return true; }
template <class R>
constexpr bool takes_count(long) { return false; }

// Adds up the repetitions of one benchmark.
struct Batch : benchmark::BenchmarkReporter {
  double seconds = 0, iterations = 0;

  bool ReportContext(const Context&) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      std::string problem = problem_of(run, 0);
      if (!problem.empty()) fail(problem);
      if (run.run_type != Run::RT_Iteration) continue;
      seconds += run.real_accumulated_time;
      iterations += static_cast<double>(run.iterations);
    }
  }
};

std::string time_batch(const std::string& count) {
  static double seconds_each = 0;
  std::string flags[] = {
      "program",
      "--benchmark_min_time=" + (takes_count<Run>(0) ? count + "x" : number(std::max(1e-9, seconds_each * std::stod(count)))),
      "--benchmark_filter=" + std::string(std::getenv("ORCHESTRATE_BENCHMARK")),
      "--benchmark_repetitions=1",
      "--benchmark_out=/dev/null",  // A benchmark may keep its repetitions from the display, but not from the file.
  };
  std::vector<char*> argv;
  for (std::string& flag : flags) argv.push_back(&flag[0]);
  int argc = static_cast<int>(argv.size());
  benchmark::Initialize(&argc, argv.data());
  Batch display, file;
  std::size_t matches = benchmark::RunSpecifiedBenchmarks(&display, &file);
  if (matches != 1) fail(std::to_string(matches) + " benchmarks have this name; give each its own");
  const Batch& batch = display.iterations > 0 ? display : file;
  if (batch.iterations == 0) fail("it reports aggregates only; remove its ReportAggregatesOnly");
  seconds_each = batch.seconds / batch.iterations;
  return R"("compiled":0,"ops":)" + count + R"(,"actual_ops":)" + number(batch.iterations) + R"(,"elapsed_ns":)" + number(batch.seconds * 1e9);
}

}  // namespace
}  // namespace orchestrate

namespace benchmark {

std::size_t RunSpecifiedBenchmarks() {
  if (const char* path = std::getenv("ORCHESTRATE_LIST")) {
    std::ofstream list(path);
    ConsoleReporter names;
    names.SetOutputStream(&list);
    return RunSpecifiedBenchmarks(&names, nullptr);
  }
  orchestrate::serve("Google Benchmark", [](const orchestrate::Words& words) -> std::string {
    if (words[0] == "setup") return "";
    if (words[0] == "call") return orchestrate::time_batch("1");
    return words[0] == "run" ? orchestrate::time_batch(words[1]) : orchestrate::unsupported;
  });
  return 1;
}

// Addresses must vary between processes, or the interval cannot see what they do to the time.
void MaybeReenterWithoutASLR(int, char**) {}

}  // namespace benchmark
