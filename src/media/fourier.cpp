#include "media/fourier.h"

extern "C" {
#include <libavutil/tx.h>
}

namespace earthrise::media {

FourierSum::FourierSum(int side) : side_(side), summed_(static_cast<size_t>(side) * side) {
  const float scale = 1;
  AVTXContext* made = nullptr;
  if (av_tx_init(&made, &transform_, AV_TX_FLOAT_FFT, 1, side, &scale, AV_TX_UNALIGNED) < 0)
    throw std::bad_alloc();
  context_.reset(made, [](AVTXContext* context) { av_tx_uninit(&context); });
}

void FourierSum::operator()(std::span<std::complex<float>> grid) {
  const auto side = static_cast<size_t>(side_);
  for (int pass = 0; pass < 2; ++pass) {
    for (size_t row = 0; row < side; ++row)
      transform_(context_.get(), &summed_[row * side], &grid[row * side], sizeof(std::complex<float>));
    for (size_t y = 0; y < side; ++y) {
      for (size_t x = 0; x < side; ++x) grid[y * side + x] = summed_[x * side + y];
    }
  }
}

}  // namespace earthrise::media
