// SHA-256 as in FIPS 180-4, which the standard library lacks.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace orchestrate {

class Sha256 {
 public:
  Sha256() {
    auto fraction = [](double root) { return static_cast<Word>((root - std::floor(root)) * 0x1p32); };
    for (std::size_t candidate = 2, found = 0; found < constants_.size(); candidate++) {
      std::size_t divisor = 2;
      while (candidate % divisor != 0) divisor++;
      if (divisor < candidate) continue;
      if (found < state_.size()) state_[found] = fraction(std::sqrt(candidate));
      constants_[found++] = fraction(std::cbrt(candidate));
    }
  }

  void add(std::string_view bytes) {
    for (char byte : bytes) {
      Word& word = w_[length_ % 64 / 4];
      word = word << 8 | static_cast<unsigned char>(byte);
      if (++length_ % 64 == 0) compress();
    }
  }

  std::string hex() {
    std::uint64_t bits = length_ * 8;
    add("\x80");
    while (length_ % 64 != 56) add({"", 1});
    for (int shift = 56; shift >= 0; shift -= 8) add(std::string(1, static_cast<char>(bits >> shift)));
    std::string text;
    for (Word word : state_) {
      for (int shift = 28; shift >= 0; shift -= 4) text += "0123456789abcdef"[word >> shift & 15];
    }
    return text;
  }

 private:
  using Word = std::uint32_t;

  static Word turn(Word x, int by) { return x >> by | x << (32 - by); }
  static Word mix(Word x, int a, int b) { return turn(x, a) ^ turn(x, b); }

  void compress() {
    std::array<Word, 8> v = state_;
    for (std::size_t i = 0; i < w_.size(); i++) {
      if (i >= 16) {
        Word x = w_[i - 15], y = w_[i - 2];
        w_[i] = w_[i - 16] + (mix(x, 7, 18) ^ x >> 3) + w_[i - 7] + (mix(y, 17, 19) ^ y >> 10);
      }
      auto [a, b, c, d, e, f, g, h] = v;
      Word t = h + (mix(e, 6, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constants_[i] + w_[i];
      v = {t + (mix(a, 2, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c)), a, b, c, d + t, e, f, g};
    }
    for (std::size_t i = 0; i < v.size(); i++) state_[i] += v[i];
  }

  std::array<Word, 8> state_{};
  std::array<Word, 64> constants_{}, w_{};
  std::uint64_t length_ = 0;
};

}  // namespace orchestrate
