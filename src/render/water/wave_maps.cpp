#include "render/water/wave_maps.h"

#include <bit>
#include <glm/gtc/packing.hpp>
#include <numbers>

#include "render/texture.h"

namespace earthrise::render {
namespace {
namespace rippling {

constexpr int side = features::cascade_texels;

gpu::ImageSpec spec() {
  gpu::ImageSpec spec =
      texture_spec({side, side}, vk::Format::eR16G16B16A16Sfloat, std::bit_width(unsigned{side}));
  spec.layers = features::cascade_sides.size();
  spec.whole = vk::ImageViewType::e2DArray;
  return spec;
}

std::vector<uint64_t> with_mipmaps(std::vector<glm::vec4> texels) {
  std::vector<uint64_t> halves;
  halves.reserve(texels.size() * 4 / 3);
  for (size_t width = side; width > 0; width /= 2) {
    for (size_t n = 0; n < width * width; ++n) halves.push_back(glm::packHalf4x16(texels[n]));
    for (size_t n = 0; n < width * width / 4; ++n) {
      const glm::vec4* four = &texels[n / (width / 2) * 2 * width + n % (width / 2) * 2];
      texels[n] = (four[0] + four[1] + four[width] + four[width + 1]) / 4.0F;
    }
  }
  return halves;
}

}  // namespace rippling
}  // namespace

WaveMaps::WaveMaps(const gpu::Device& device, gpu::Commands& setup)
    : maps_(device, rippling::spec()), sampler_(gpu::make_sampler(device, vk::SamplerAddressMode::eRepeat)) {
  const gpu::Slice calm =
      setup.stage(gpu::bytes_of(std::vector<uint64_t>(rippling::side * rippling::side * 4 / 3)));
  for (uint32_t layer = 0; layer < maps_.spec().layers; ++layer)
    setup.upload(calm, maps_.layer(layer), sizeof(uint64_t));
}

// Each sum carries two real fields, as its real and imaginary parts.
std::vector<glm::vec4> WaveMaps::cascade(size_t number) {
  using Complex = std::complex<float>;
  using rippling::side;
  constexpr uint32_t quarter_turn = 1U << 30;
  std::vector<Complex> levels(size_t{side} * side);
  std::vector<Complex> slopes(levels.size());
  const auto place = [](glm::ivec2 crests) {
    return (crests.y & (side - 1)) * side + (crests.x & (side - 1));
  };
  const uint32_t in_cycle = features::place_in_cycle(to_seconds(time_));
  const auto radians_for_each = static_cast<float>(2 * std::numbers::pi / features::cascade_sides.at(number));

  for (const features::Mode& mode : waves_->modes(number)) {
    // A texel's middle lies half a texel on.
    const uint32_t phase = mode.phase_at(in_cycle) +
                           static_cast<uint32_t>(mode.crests.x + mode.crests.y) * (2 * quarter_turn / side);
    const Complex half =
        mode.amplitude / 2 * Complex(features::cosine_of(phase), features::cosine_of(phase - quarter_turn));
    const glm::vec2 k = glm::vec2(mode.crests) * radians_for_each;
    const Complex to_level(1, glm::length(k));
    const Complex to_slope(-k.y, k.x);
    levels[place(mode.crests)] += half * to_level;
    levels[place(-mode.crests)] += std::conj(half) * to_level;
    slopes[place(mode.crests)] += half * to_slope;
    slopes[place(-mode.crests)] -= std::conj(half) * to_slope;
  }
  if (!sum_) sum_.emplace(side);
  (*sum_)(levels);
  (*sum_)(slopes);

  std::vector<glm::vec4> texels(levels.size());
  for (size_t n = 0; n < texels.size(); ++n)
    texels[n] = {slopes[n].real(), slopes[n].imag(), levels[n].real(), levels[n].imag()};
  return texels;
}

void WaveMaps::update(gpu::Commands& commands, const std::shared_ptr<const features::Waves>& waves,
                      RunTime now) {
  if (!waves || (waves == waves_ && now == time_)) return;
  waves_ = waves;
  time_ = now;
  for (uint32_t layer = 0; layer < maps_.spec().layers; ++layer) {
    commands.barrier(maps_.layer(layer), gpu::Use::sampled, gpu::Use::copy_to, gpu::Contents::discard);
    commands.refill(commands.stage(gpu::bytes_of(rippling::with_mipmaps(cascade(layer)))), maps_.layer(layer),
                    sizeof(uint64_t));
  }
}

}  // namespace earthrise::render
