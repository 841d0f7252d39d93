// Params and results in the forms that docs/protocol.md gives.
#pragma once

#include <array>
#include <cmath>
#include <cstring>

#include "channel.hpp"
#include "harness.hpp"
#include "sha256.hpp"

namespace orchestrate {

inline std::string from_base64(const std::string& encoded) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  std::size_t bits = 0, pending = 0;
  for (char digit : encoded.substr(0, encoded.find('='))) {
    bits = bits << 6 | digits.find(digit);
    if ((pending += 6) >= 8) text += static_cast<char>(bits >> (pending -= 8));
  }
  return text;
}

inline Params parse_params(const Words& request) {
  Params params;
  for (auto word = request.begin() + 1; word != request.end(); ++word) {
    std::string text = word->substr(word->find(':') + 1);
    params.push_back(word->rfind("string:", 0) == 0 ? from_base64(text) : text);
  }
  return params;
}

template <class T>
T parse_number(const std::string& text) {
  std::istringstream digits(text);
  digits.imbue(std::locale::classic());
  T value{};
  if (!(digits >> value) || !digits.eof()) fail("the param " + text + " does not fit its type");
  return value;
}

inline std::string json_list(const std::vector<double>& numbers) {
  std::string list = "[";
  for (double element : numbers) list += (list.size() > 1 ? "," : "") + number(element);
  return list + "]";
}

// Gives a result in JSON.
class Description : public Visitor {
 public:
  void visit(const Part& part) override {
    if (type_ == "list") return write(part);
    if (part.kind == Part::boolean) set("bool", part.number != 0 ? "true" : "false");
    if (part.kind == Part::integer) set("int", part.content);
    if (part.kind == Part::text) set("string", part.content);
    if (part.kind == Part::real) set("float", std::isnan(part.number) ? "NaN" : std::isinf(part.number) ? infinity(part.number) : number(part.number));
    if (part.kind == Part::bytes) set("bytes", std::to_string(part.content.size())), digest_.add(part.content);
    if (part.kind == Part::open) set("list", number(part.number)), write(part);
  }

  std::string json() {
    if (type_ == "list" || type_ == "bytes") text_ += ":" + digest_.hex();
    return type_.empty() ? "null" : R"({"type":")" + type_ + R"(","text":)" + quote(text_) + "}";
  }

 private:
  static std::string infinity(double sign) { return sign < 0 ? "-Infinity" : "Infinity"; }

  void set(const char* type, std::string_view text) { type_ = type, text_ = text; }

  void write(const Part& part) {
    switch (part.kind) {
      case Part::null: return digest_.add("n;");
      case Part::boolean: return digest_.add(part.number != 0 ? "b1;" : "b0;");
      case Part::integer: return digest_.add("i" + std::string(part.content) + ";");
      case Part::real: return write_real(part.number == std::trunc(part.number) ? part.number : static_cast<float>(part.number));
      case Part::open: return digest_.add("[");
      case Part::close: return digest_.add("]");
      default: digest_.add("s" + std::to_string(part.content.size()) + ":"), digest_.add(part.content);
    }
  }

  void write_real(double real) {
    if (real == std::trunc(real) && std::abs(real) < 0x1p53) return digest_.add("i" + std::to_string(std::llround(real)) + ";");
    unsigned long long bits = 0x7ff8000000000000;
    if (!std::isnan(real)) std::memcpy(&bits, &real, sizeof bits);
    std::array<char, 20> text{};
    std::snprintf(text.data(), text.size(), "f%016llx;", bits);
    digest_.add(text.data());
  }

  std::string type_, text_;
  Sha256 digest_;
};

// Gives numbers that stand for a state: the first that a walk meets, and evenly spaced ones of the rest.
class Sketch : public Visitor {
 public:
  void visit(const Part& part) override {
    if (part.kind == Part::real) {
      numbers_.push_back(static_cast<std::uint32_t>(std::hash<double>{}(part.number)));
    } else if (part.kind == Part::text || part.kind == Part::bytes) {
      numbers_.push_back(static_cast<std::uint32_t>(std::hash<std::string_view>{}(part.content)));
    } else if (part.kind != Part::null && part.kind != Part::close) {
      numbers_.push_back(part.number);
    }
  }

  [[nodiscard]] std::string json() const {
    constexpr std::size_t elements = 64;
    std::vector<double> spaced;
    for (std::size_t i = 0; i < numbers_.size(); i += numbers_.size() / elements + 1) spaced.push_back(numbers_[i]);
    return json_list(spaced);
  }

 private:
  std::vector<double> numbers_;
};

}  // namespace orchestrate
