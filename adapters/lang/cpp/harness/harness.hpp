// Fits the user's functions to the harness. Only this part is compiled for each benchmark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace orchestrate {

// What a walk through a value meets.
struct Part {
  enum Kind { null, boolean, integer, real, text, bytes, open, close } kind;
  std::string_view content = {};  // The digits of an integer, or the text or bytes.
  double number = 0;              // Also a boolean, and the length of a list.
};

struct Visitor {
  virtual void visit(const Part& part) = 0;
  virtual ~Visitor() = default;
};

// One thread's state with its functions.
struct Worker {
  virtual void reset() = 0;
  virtual void timed_loop(std::int64_t calls) = 0;
  // Gives the time of one call, and walks its result.
  virtual std::int64_t call_once(Visitor& result) = 0;
  virtual void walk_state(Visitor& state) = 0;
  virtual std::unique_ptr<Worker> sharing_state() = 0;
  virtual ~Worker() = default;
};

// The params, each as its plain text. They live as long as the process.
using Params = std::vector<std::string>;
using Hire = std::unique_ptr<Worker> (*)(const Params&);

[[noreturn]] void serve_function(Hire hire, bool resets, bool keeps_state);
[[noreturn]] void refuse(const std::string& message);
std::int64_t now_ns();
double parse_real(const std::string& text);
long long parse_integer(const std::string& text, long long least, unsigned long long most);

// Makes the compiler assume that the value is read, and that any memory has changed.
template <class T>
inline void opaque(const T& value) {
  asm volatile("" : : "r"(std::addressof(value)) : "memory");
}

template <class T, class = void>
constexpr bool is_list = false;
// A hash table has no order to compare.
template <class T, class = void>
constexpr bool is_hashed = false;
template <class T>
constexpr bool is_hashed<T, std::void_t<typename T::hasher>> = true;
template <class T>
constexpr bool is_list<T, std::void_t<typename T::value_type, decltype(std::size(std::declval<const T&>())),
                                      decltype(std::begin(std::declval<const T&>()))>> = !is_hashed<T>;

template <class T, int depth = 0>
constexpr bool is_value() {
  if constexpr (std::is_arithmetic_v<T> || std::is_convertible_v<const T&, std::string_view>) {
    return true;
  } else if constexpr (is_list<T> && depth < 32) {
    return std::is_same_v<typename T::value_type, std::byte> || is_value<typename T::value_type, depth + 1>();
  }
  return false;
}

template <class T>
void walk(const T& value, Visitor& to) {
  if constexpr (!is_value<T>()) {
    return;
  } else if constexpr (std::is_same_v<T, bool>) {
    to.visit({Part::boolean, {}, value ? 1.0 : 0.0});
  } else if constexpr (std::is_integral_v<T>) {
    to.visit({Part::integer, std::to_string(value), static_cast<double>(value)});
  } else if constexpr (std::is_floating_point_v<T>) {
    to.visit({Part::real, {}, static_cast<double>(value)});
  } else if constexpr (std::is_pointer_v<T>) {
    // A char* may be a buffer with no end.
    if (std::is_const_v<std::remove_pointer_t<T>>) to.visit(value ? Part{Part::text, value} : Part{Part::null});
  } else if constexpr (!is_list<T> || std::is_convertible_v<const T&, std::string_view>) {
    to.visit({Part::text, value});
  } else if constexpr (std::is_same_v<typename T::value_type, std::uint8_t> || std::is_same_v<typename T::value_type, std::byte>) {
    std::string bytes;
    for (auto byte : value) bytes += static_cast<char>(byte);
    to.visit({Part::bytes, bytes});
  } else {
    to.visit({Part::open, {}, static_cast<double>(std::size(value))});
    for (const auto& element : value) walk<typename T::value_type>(element, to);
    to.visit({Part::close});
  }
}

template <class T>
T parse(const std::string& text) {
  if constexpr (std::is_same_v<T, bool>) {
    if (text != "true" && text != "false") refuse("the param " + text + " is no bool");
    return text == "true";
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(parse_integer(text, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(parse_real(text));
  } else if constexpr (std::is_pointer_v<T>) {
    static_assert(std::is_same_v<T, const char*>, "a param is a number, a bool, a std::string or a const char*; make the rest in a setup");
    return text.c_str();
  } else {
    return T(text);
  }
}

template <class Result, class... Parameters>
std::tuple<std::decay_t<Parameters>...> parse_for(Result (*)(Parameters...), const Params& params) {
  if (params.size() != sizeof...(Parameters)) {
    refuse("the function takes " + std::to_string(sizeof...(Parameters)) + " params, and the benchmark has " + std::to_string(params.size()));
  }
  [[maybe_unused]] auto next = params.begin();
  return {parse<std::decay_t<Parameters>>(*next++)...};
}

// The state is a tuple of arguments: what setup returned, or else the params. nullptr stands for no function.
template <auto function, auto setup>
auto make_state(const Params& params) {
  if constexpr (std::is_null_pointer_v<decltype(setup)>) {
    return parse_for(function, params);
  } else {
    auto& kept = *new auto(parse_for(setup, params));  // What setup returns may refer to them.
    if constexpr (std::is_void_v<decltype(std::apply(setup, kept))>) {
      std::apply(setup, kept);
      return std::apply([](auto&... all) { return std::tuple(all...); }, kept);
    } else {
      return std::tuple<std::decay_t<decltype(std::apply(setup, kept))>>(std::apply(setup, kept));
    }
  }
}

template <auto function, class State>
[[gnu::always_inline]] inline decltype(auto) timed_call(State& state) {
  if constexpr (std::is_invocable_v<decltype(function)>) {
    return function();
  } else {
    return std::apply([](auto&... arguments) -> decltype(auto) { return function(arguments...); }, state);
  }
}

template <auto function, auto reset_function, class State>
class Bound final : public Worker {
 public:
  explicit Bound(std::shared_ptr<State> state) : state_(std::move(state)) {}

  void reset() override {
    if constexpr (!std::is_null_pointer_v<decltype(reset_function)>) std::apply(reset_function, *state_);
  }

  void timed_loop(std::int64_t calls) override {
    for (State& state = *state_; calls > 0; calls--) {
      opaque(state);
      if constexpr (returns) {
        opaque(timed_call<function>(state));
      } else {
        timed_call<function>(state);
      }
    }
  }

  std::int64_t call_once(Visitor& to) override {
    std::int64_t start = now_ns();
    if constexpr (returns) {
      const auto& result = timed_call<function>(*state_);
      opaque(result);
      std::int64_t elapsed_ns = now_ns() - start;
      walk(result, to);
      return elapsed_ns;
    } else {
      timed_call<function>(*state_);
      return now_ns() - start;
    }
  }

  void walk_state(Visitor& to) override {
    std::apply([&](const auto&... parts) { (walk(parts, to), ...); }, *state_);
  }

  std::unique_ptr<Worker> sharing_state() override { return std::make_unique<Bound>(state_); }

 private:
  static constexpr bool returns = !std::is_void_v<decltype(timed_call<function>(std::declval<State&>()))>;
  std::shared_ptr<State> state_;
};

template <auto function, auto setup, auto reset>
[[noreturn]] void run() {
  using State = decltype(make_state<function, setup>({}));
  constexpr bool resets = !std::is_null_pointer_v<decltype(reset)>, has_setup = !std::is_null_pointer_v<decltype(setup)>;
  Hire hire = [](const Params& params) -> std::unique_ptr<Worker> {
    return std::make_unique<Bound<function, reset, State>>(std::make_shared<State>(make_state<function, setup>(params)));
  };
  serve_function(hire, resets, has_setup && !resets);
}

}  // namespace orchestrate
