#pragma once

#include <memory>
#include <vector>

#include "terrain/surface/cover.h"
#include "terrain/surface/place_finder.h"

namespace earthrise::terrain {

/// Files of like resolution, which form one layer. Later files win where they overlap.
template <class File>
struct Mosaic {
  double resolution = 0;
  std::vector<std::unique_ptr<File>> files;
};

/// A mosaic at one place, gathered file by file.
template <class File>
class MosaicSample {
 public:
  using Value = typename File::Value;

  void add(const File& file, const Value& value, Cover cover) {
    constexpr float whole = 0.9999F;
    if (cover.near >= whole) {
      // A later file takes over from an earlier one across its own edge, unless that is at its edge too.
      const float later = smooth_inside_weight(cover.wide);
      const float earlier = weight_ < 0 ? smooth_inside_weight(cover_.wide) : 0;
      const float share = later < earlier ? later / earlier : 1;
      value_ = share < 1 ? value_ * (1 - share) + value * share : value;
      weight_ = -1;
      if (share >= 0.5F) file_ = &file;
    } else if (cover.near > 0 && weight_ >= 0) {
      // Between the last posts of abutting files, each gives its part of the bilinear sum.
      value_ = (value_ * weight_ + value * cover.near) * (1 / (weight_ + cover.near));
      if (cover.near >= weight_) file_ = &file;
      weight_ += cover.near;
    }
    cover_ = {cover_.near + cover.near, cover_.wide + cover.wide, cover_.widest + cover.widest};
  }

  [[nodiscard]] const Value& value() const { return value_; }
  /// The file with the greatest part in the value.
  [[nodiscard]] const File* file() const { return file_; }
  /// Both are 0 outside the mosaic. The first is 1 from its outermost posts inwards; the second rises
  /// smoothly to 1 over the blend width.
  [[nodiscard]] float sharp_weight() const { return inside_weight(cover_.near); }
  [[nodiscard]] float blended_weight() const {
    return sharp_weight() * smooth_inside_weight(std::max(cover_.wide, cover_.widest));
  }

 private:
  Value value_{};
  const File* file_ = nullptr;
  Cover cover_;
  /// The sum of the bilinear weights so far, or -1 once a file holds the place wholly.
  float weight_ = 0;
};

template <class File>
struct MosaicSamples {
  double resolution;
  std::vector<MosaicSample<File>> places;
};

/// Samples `mosaics` (finest first) wherever no finer one hides them, and returns those that touch the patch,
/// coarsest first. `options` go to each file's sampler.
template <class File, class... Options>
[[nodiscard]] std::vector<MosaicSamples<File>> sample_mosaics(const std::vector<Mosaic<File>>& mosaics,
                                                              const Patch& patch, Options&... options) {
  std::vector<MosaicSamples<File>> sampled;
  std::vector<uint32_t> open(patch.up.size());
  for (size_t i = 0; i < open.size(); ++i) open[i] = i;
  for (const Mosaic<File>& mosaic : mosaics) {
    std::vector<MosaicSample<File>> places;
    PlaceFinder finder(patch, open);
    for (const auto& file : mosaic.files) {
      const Cap& footprint = file->raster().place.footprint();
      if (open.empty() || !footprint.touches(patch.extent)) continue;
      places.resize(patch.up.size());
      typename File::Sampler sampler(*file, patch, options...);
      for (const uint32_t place : finder.near(footprint)) {
        typename File::Value value{};
        const Cover cover = sampler.sample(place, value);
        if (cover.widest > 0 || cover.wide > 0 || cover.near > 0) places[place].add(*file, value, cover);
      }
    }
    if (places.empty()) continue;
    std::erase_if(open, [&](uint32_t place) { return places[place].blended_weight() >= 1; });
    sampled.insert(sampled.begin(), {mosaic.resolution, std::move(places)});
  }
  return sampled;
}

/// Sorts files, given in the user's order, into mosaics, finest first.
template <class File>
[[nodiscard]] std::vector<Mosaic<File>> group_into_mosaics(std::vector<std::unique_ptr<File>> files) {
  constexpr double like = 1.2;
  std::vector<double> resolutions;
  resolutions.reserve(files.size());
  for (const auto& file : files) resolutions.push_back(file->raster().place.resolution());
  std::ranges::sort(resolutions);
  std::vector<Mosaic<File>> mosaics;
  for (const double resolution : resolutions) {
    if (mosaics.empty() || resolution > like * mosaics.back().resolution) mosaics.push_back({resolution, {}});
  }
  for (auto& file : files) {
    const double resolution = file->raster().place.resolution();
    const auto next = std::ranges::upper_bound(mosaics, resolution, {}, &Mosaic<File>::resolution);
    std::prev(next)->files.push_back(std::move(file));
  }
  return mosaics;
}

}  // namespace earthrise::terrain
