// Answers the requests for one plain function.
#include "harness.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <thread>

#include "allocations.hpp"
#include "channel.hpp"
#include "values.hpp"

namespace orchestrate {
namespace {

// Calls the function from several threads. The one that serves requests is the first.
class Crew {
 public:
  // Returns once each of the others has run its setup.
  Crew(std::int64_t threads, const std::function<std::unique_ptr<Worker>()>& hire) : threads_(threads) {
    for (std::int64_t i = 1; i < threads; i++) {
      std::thread(guard, [this, hire] {
        std::unique_ptr<Worker> worker = hire();
        for (meet();;) work(*worker);
      }).detach();
    }
    meet();
  }

  // Makes that many calls in all. Chunks let all threads end together, whichever is the slowest.
  void run(Worker& first, std::int64_t calls) {
    constexpr std::int64_t chunks_per_thread = 64;
    chunk_ = std::max<std::int64_t>(1, calls / (chunks_per_thread * threads_));
    left_ = calls;
    work(first);
  }

 private:
  void work(Worker& worker) {
    meet();
    for (std::int64_t left = 0; (left = left_.fetch_sub(chunk_)) > 0;) worker.timed_loop(std::min(left, chunk_));
    meet();
  }

  void meet() {
    std::unique_lock lock(mutex_);
    std::int64_t meeting = arrivals_++ / threads_;
    if (arrivals_ % threads_ == 0) all_here_.notify_all();
    all_here_.wait(lock, [&] { return arrivals_ / threads_ > meeting; });
  }

  std::int64_t threads_, chunk_ = 1, arrivals_ = 0;
  std::atomic<std::int64_t> left_ = 0;
  std::mutex mutex_;
  std::condition_variable all_here_;
};

struct Server {
  Hire hire;
  bool resets, keeps_state, counts = counts_allocations(), shares_state = false;
  std::int64_t threads = 0;
  std::unique_ptr<Worker> first = nullptr;
  std::unique_ptr<Crew> crew = nullptr;

  std::string handle(const Words& words) {
    const std::string& verb = words[0];
    if (verb == "setup") return set_up(*new Params(parse_params(words)));
    if (verb == "call" || verb == "again") {
      Description result;
      first->reset();
      std::int64_t elapsed_ns = first->call_once(result);
      return R"("elapsed_ns":)" + std::to_string(elapsed_ns) + R"(,"value":)" + result.json();
    }
    if (verb == "state") {
      Sketch state;
      first->walk_state(state);
      return R"("state":)" + state.json();
    }
    std::int64_t count = words.size() > 1 ? std::strtoll(words[1].c_str(), nullptr, 10) : 0;
    if (verb == "threads") {
      if (resets) fail("a reset function cannot be left untimed while other threads go on; remove it, or --threads");
      threads = count;
      shares_state = words[2] == "shared";
      return "";
    }
    if (verb == "run" || (verb == "empty" && !crew)) return time_batch(count, verb == "empty");
    if (verb != "latency" || crew) return unsupported;
    std::vector<double> calls_ns;
    while (count-- > 0) {
      first->reset();
      calls_ns.push_back(static_cast<double>(time_span(1, false)));
    }
    return R"("calls_ns":)" + json_list(calls_ns);
  }

  std::string set_up(const Params& params) {
    first = hire(params);
    if (threads > 0) crew = std::make_unique<Crew>(threads, [&] { return shares_state ? first->sharing_state() : hire(params); });
    return keeps_state ? R"("keeps_state":true)" : "";
  }

  std::int64_t time_span(std::int64_t calls, bool empty) const {
    std::int64_t start = now_ns();
    if (empty) {
      while (calls-- > 0) opaque(first);
    } else if (crew) {
      crew->run(*first, calls);
    } else {
      first->timed_loop(calls);
    }
    return now_ns() - start;
  }

  std::string time_batch(std::int64_t ops, bool empty) const {
    std::int64_t elapsed_ns = 0;
    Allocated total;
    std::clock_t cpu_before = std::clock();
    for (std::int64_t spans = resets ? ops : 1; spans > 0; spans--) {
      first->reset();
      Allocated before = allocated();
      elapsed_ns += time_span(resets ? 1 : ops, empty);
      Allocated after = allocated();
      total = {total.bytes + after.bytes - before.bytes, total.count + after.count - before.count};
    }
    [[maybe_unused]] double cpu_ns = static_cast<double>(std::clock() - cpu_before) * 1e9 / CLOCKS_PER_SEC;
    std::string fields = R"("compiled":0,"ops":)" + std::to_string(ops) + R"(,"elapsed_ns":)" + std::to_string(elapsed_ns);
#ifndef _WIN32  // There the clock is the wall's.
    if (!resets) fields += R"(,"cpu_ns":)" + number(cpu_ns);
#endif
    if (counts) fields += R"(,"alloc_bytes":)" + std::to_string(total.bytes) + R"(,"allocs":)" + std::to_string(total.count);
    return fields;
  }
};

}  // namespace

void serve_function(Hire hire, bool resets, bool keeps_state) {
  Server server{hire, resets, keeps_state};
  serve("1", [&](const Words& words) { return server.handle(words); });
  std::_Exit(0);  // Destructors would wait for the benchmark's threads.
}

void refuse(const std::string& message) { fail(message); }

std::int64_t now_ns() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

double parse_real(const std::string& text) { return parse_number<double>(text); }

long long parse_integer(const std::string& text, long long least, unsigned long long most) {
  auto value = parse_number<long long>(text);
  if (value < least || (value > 0 && static_cast<unsigned long long>(value) > most)) fail("the param " + text + " does not fit its type");
  return value;
}

}  // namespace orchestrate
