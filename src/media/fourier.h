#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

struct AVTXContext;

namespace earthrise::media {

/// Sums waves over a square grid. For one thread at a time.
class FourierSum {
 public:
  /// `side` is a power of two.
  explicit FourierSum(int side);

  /// Replaces the amplitude of each `exp(2 pi i (u x + v y) / side)` by their sum at each place. Both are in
  /// rows.
  void operator()(std::span<std::complex<float>> grid);

 private:
  int side_;
  std::shared_ptr<AVTXContext> context_;
  void (*transform_)(AVTXContext*, void*, void*, ptrdiff_t) = nullptr;
  std::vector<std::complex<float>> summed_;
};

}  // namespace earthrise::media
