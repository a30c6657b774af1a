#include "terrain/inlay/earthworks.h"

#include "terrain/inlay/inlay.h"
#include "terrain/surface/layers.h"

namespace earthrise::terrain {
namespace {

/// Metres. A bank is this many times as wide as it is high, within these limits.
constexpr double bank_run = 5;
constexpr double narrowest_bank = 60;
constexpr double widest_bank = 5000;
/// Samples that stand for fewer metres come from the facets themselves.
constexpr double exact_under = 0.01;

}  // namespace

Earthworks::Earthworks(std::shared_ptr<const Inlay> inlay, const Layers& beneath)
    : inlay_(std::move(inlay)),
      planet_radius_(beneath.planet().body().equatorial_radius),
      extent_(inlay_->survey().extent) {
  Reading reading;
  for (const glm::dvec3& up : inlay_->rim(48)) {
    const HeightSample under = beneath.heights(patch_at(lat_lon_of(up)), Filter::bilinear, reading).front();
    const double step = under.surface() - inlay_->at(up, false).height;
    width_ = std::max(width_, bank_run * std::abs(step));
  }
  width_ = std::clamp(width_, narrowest_bank, widest_bank);
  extent_.angle += (width_ + 2 * inlay_->survey().cell) / planet_radius_;
}

double Earthworks::resolution() const { return std::max(inlay_->survey().cell, narrowest_bank / 4); }

void Earthworks::lay_over(const Patch& patch, std::span<HeightSample> samples) const {
  if (!touches(patch.extent)) return;
  const double least_cosine = std::cos(extent_.angle);
  const auto log_resolution = static_cast<float>(std::log2(resolution()));
  for (size_t place = 0; place < samples.size(); ++place) {
    if (glm::dot(patch.up[place], extent_.centre) < least_cosine) continue;
    const Inlay::Sample own = inlay_->at(patch.up[place], patch.spacing < exact_under);
    if (own.distance >= width_) continue;
    HeightSample& sample = samples[place];
    const double width = std::clamp(bank_run * std::abs(sample.height - own.height), narrowest_bank, width_);
    const double kept = glm::smoothstep(0.0, width, own.distance);
    sample.height = glm::mix(own.height, sample.height, kept);
    sample.log_resolution = glm::mix(log_resolution, sample.log_resolution, static_cast<float>(kept));
    sample.under_sea = sample.under_sea && sample.height <= sample.water && own.distance > 0;
    if (own.is_covered) sample.source = &inlay_->outline();
  }
}

double Earthworks::lid(const glm::dvec3& up, double reach) const {
  return touches({up, 1.5 * reach / planet_radius_}) ? inlay_->lid(up, reach) : HUGE_VAL;
}

}  // namespace earthrise::terrain
