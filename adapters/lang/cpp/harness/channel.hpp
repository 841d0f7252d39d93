// The child's end of the protocol. It is also compiled into programs of Google Benchmark, as C++11.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

namespace orchestrate {

using Words = std::vector<std::string>;

constexpr char unsupported[] = R"("unsupported":true)";

// Writes a string of JSON.
inline std::string quote(const std::string& text) {
  std::string quoted = "\"";
  for (char character : text) {
    char escape[8] = {character};
    if (character == '"' || character == '\\' || static_cast<unsigned char>(character) < ' ') {
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(character));
    }
    quoted += escape;
  }
  return quoted + '"';
}

// Writes a number so that it reads back exactly, whatever the program's locale.
inline std::string number(double value) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(17);
  text << value;
  return text.str();
}

inline void reply(const std::string& fields) {
  static std::FILE* replies = std::fopen(std::getenv("ORCHESTRATE_REPLIES"), "wb");
  static std::mutex writing;
  std::lock_guard<std::mutex> lock(writing);
  std::fflush(stdout);  // What the benchmark printed is not lost if the process is then ended.
  std::fputs(("{" + fields + "}\n").c_str(), replies);
  std::fflush(replies);
}

// Answers the open request with an error, and ends the process.
[[noreturn]] inline void fail(const std::string& message) {
  reply(R"("error":)" + quote(message));
  std::_Exit(1);
}

// Reports an exception at once, from any thread, since the others may be waiting for this one.
inline void guard(const std::function<void()>& work) {
#ifdef __cpp_exceptions
  try {
    work();
  } catch (const std::exception& thrown) {
    fail(std::string("it threw: ") + thrown.what());
  } catch (...) {
    fail("it threw something that is no std::exception");
  }
#else
  work();
#endif
}

// Answers requests until they end. handle gives the fields of a reply, without its braces.
inline void serve(const std::string& harness_version, const std::function<std::string(const Words&)>& handle) {
  std::FILE* requests = std::fopen(std::getenv("ORCHESTRATE_REQUESTS"), "rb");
  reply(R"("protocol":1,"harness_version":)" + quote(harness_version) +
        R"(,"runtime_version":)" + quote(std::getenv("ORCHESTRATE_RUNTIME")));
  Words words(1);
  for (int character = 0; (character = std::fgetc(requests)) != EOF;) {
    if (character == ' ') {
      words.emplace_back();
    } else if (character != '\n') {
      words.back() += static_cast<char>(character);
    } else {
      guard([&] { reply(handle(words)); });
      words.assign(1, "");
    }
  }
}

}  // namespace orchestrate
