#include "features/waves.h"

#include <algorithm>
#include <numbers>
#include <span>

#include "geo/pose.h"
#include "terrain/tiles/noise.h"

namespace earthrise::features {
namespace {
namespace swelling {

constexpr double gravity = 9.81;
constexpr double turn = 2 * std::numbers::pi;
/// Seconds after which the sea repeats.
constexpr double cycle = 4096;
/// A cascade starts at this many crests, where the one before it ends.
constexpr double fewest_crests = 6;

uint32_t fixed(double turns) {
  return static_cast<uint32_t>(static_cast<uint64_t>(glm::fract(turns) * 0x1p32));
}

/// Of JONSWAP (Hasselmann et al. 1973) with a peak enhancement of 2, for each unit of the plane of wave
/// numbers. Short waves spread wider (Mitsuyasu et al. 1975). `over_peak` is the ratio of frequencies.
double energy_of(double over_peak, double cos_off_wind) {
  const double width = over_peak < 1 ? 0.07 : 0.09;
  const double peak = std::exp2(std::exp(-0.5 * std::pow((over_peak - 1) / width, 2)));
  const double narrowness = 2.2 + 12 / std::pow(std::max(over_peak, 1.0), 2);
  return std::pow(over_peak, -8) * std::exp(-1.25 * std::pow(over_peak, -4)) * peak *
         std::sqrt(narrowness + 0.25) * std::pow(std::max(0.5 + 0.5 * cos_off_wind, 0.0), narrowness);
}

}  // namespace swelling
}  // namespace

glm::dvec2 Train::wave_vector() const {
  return glm::dvec2(std::cos(glm::radians(heading)), std::sin(glm::radians(heading))) / length;
}

double Train::turns_at(glm::dvec2 on_chart, double time) const {
  return glm::fract(glm::dot(wave_vector(), on_chart) - time / period + phase / 360);
}

Train train_of(Train given) {
  using swelling::gravity;
  if (given.length == 0) given.length = gravity * given.period * given.period / swelling::turn;
  given.length = std::max(given.length, 0.01);
  if (given.period == 0) given.period = std::sqrt(swelling::turn * given.length / gravity);
  return given;
}

// Their borders keep off round numbers, where people put things.
SeaChart::SeaChart(const LatLon& near) {
  const auto middle = [](double degrees) { return 4 * std::round((degrees - 0.37) / 4) + 0.37; };
  const LatLon where{std::clamp(middle(near.lat), -89.0, 89.0), middle(near.lon)};
  origin = to_planet(earth, {where, 0});
  north = planet_from_ned(where) * glm::dvec3(1, 0, 0);
  east = planet_from_ned(where) * glm::dvec3(0, 1, 0);
}

uint32_t place_in_cycle(double time) { return swelling::fixed(time / swelling::cycle); }

double Waves::peak_length() const { return 33 * std::max(state_.height, 0.01); }

double Waves::reach() const {
  double reach = state_.height + std::abs(state_.tide);
  for (const Train& train : state_.trains) reach += train.height / 2;
  return reach;
}

const std::vector<Mode>& Waves::modes(size_t cascade) const {
  std::call_once(is_spread_, [this] { spread(); });
  return modes_.at(cascade);
}

void Waves::spread() const {
  using namespace swelling;
  if (state_.height == 0) return;
  // The highest third of a real sea's waves are so many standard deviations high (Goda 1979).
  constexpr double deviations = 3.8;
  const glm::dvec2 downwind =
      -glm::dvec2(std::cos(glm::radians(state_.from)), std::sin(glm::radians(state_.from)));
  constexpr int most = cascade_texels / 2;
  std::vector<float> amplitudes;
  for (size_t cascade = 0; cascade < cascade_sides.size(); ++cascade) {
    const double side = cascade_sides.at(cascade);
    const double last =
        cascade + 1 < cascade_sides.size() ? fewest_crests * side / cascade_sides.at(cascade + 1) : 44;
    for (int n = 0; n < cascade_texels * cascade_texels; ++n) {
      const glm::ivec2 crests = glm::ivec2(n % cascade_texels, n / cascade_texels) - most;
      const double count = glm::length(glm::dvec2(crests));
      if (count < (cascade == 0 ? 1 : fewest_crests) || count >= last) continue;
      const double energy =
          energy_of(std::sqrt(peak_length() * count / side), glm::dot(glm::dvec2(crests), downwind) / count);
      const auto amplitude = static_cast<float>(std::sqrt(energy) / side);
      if (amplitude < 1e-15F) continue;
      const double frequency = std::sqrt(gravity * turn * count / side) / turn;
      modes_.at(cascade).push_back({crests, amplitude, terrain::hash_of({crests, cascade}, 7),
                                    static_cast<uint32_t>(std::lround(frequency * cycle))});
      amplitudes.push_back(amplitude);
    }
  }

  std::ranges::sort(amplitudes);
  double variance = 0;
  for (const double amplitude : amplitudes) variance += amplitude * amplitude / 2;
  double left_out = 0;
  const auto least_felt = std::ranges::find_if(
      amplitudes, [&](double it) { return (left_out += it * it / 2) > 0.005 * variance; });
  for (size_t cascade = 0; cascade < cascade_sides.size(); ++cascade) {
    std::ranges::stable_sort(modes_.at(cascade), std::greater(), &Mode::amplitude);
    for (Mode& mode : modes_.at(cascade)) {
      felt_.at(cascade) += mode.amplitude >= *least_felt ? 1 : 0;
      mode.amplitude *= static_cast<float>(state_.height / deviations / std::sqrt(variance));
    }
  }
}

double Waves::height_at(const LatLon& where, double time) const {
  const glm::dvec2 place = SeaChart(where).place_of(to_planet(earth, {where, 0}));
  if (!std::isfinite(place.x + place.y)) return 0;
  const uint32_t in_cycle = place_in_cycle(time);
  double height = state_.tide;
  for (size_t cascade = 0; cascade < cascade_sides.size(); ++cascade) {
    const std::vector<Mode>& all = modes(cascade);
    const uint32_t north = swelling::fixed(place.x / cascade_sides.at(cascade));
    const uint32_t east = swelling::fixed(place.y / cascade_sides.at(cascade));
    for (const Mode& mode : std::span(all).first(felt_.at(cascade))) {
      const glm::uvec2 crests(mode.crests);
      height += mode.amplitude * cosine_of(mode.phase_at(in_cycle) + crests.x * north + crests.y * east);
    }
  }
  for (const Train& train : state_.trains)
    height += train.height / 2 * std::cos(swelling::turn * train.turns_at(place, time));
  return height;
}

}  // namespace earthrise::features
