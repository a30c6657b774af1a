#include "terrain/surface/layers.h"

#include "core/error.h"
#include "terrain/inlay/inlay.h"
#include "terrain/land/land_use.h"
#include "terrain/moonscape/moonscape.h"
#include "terrain/raster/folders.h"

namespace earthrise::terrain {
namespace {

/// What counts as the resolution where there are no data.
constexpr float log_resolution_of_nothing = 14;

template <class File>
double finest_of(const std::vector<Mosaic<File>>& mosaics, const Cap& area) {
  for (const Mosaic<File>& mosaic : mosaics) {
    for (const auto& file : mosaic.files) {
      if (file->raster().place.footprint().touches(area)) return mosaic.resolution;
    }
  }
  return INFINITY;
}

template <class File>
std::vector<const Raster*> rasters_of(const std::vector<Mosaic<File>>& mosaics) {
  std::vector<const Raster*> rasters;
  for (const Mosaic<File>& mosaic : mosaics) {
    for (const auto& file : mosaic.files) rasters.push_back(&file->raster());
  }
  return rasters;
}

}  // namespace

Layers::Layers(const Sources& sources, const GroundOptions& options, Log& log)
    : storage_(options, log), inlays_(sources.inlays), regolith_(sources.regolith.value_or(Regolith())) {
  constexpr int64_t pixels_read_in_a_moment = 40'000'000;
  Projections projections;
  std::optional<BodyKind> body = sources.body;
  std::vector<Raster> rasters;
  int64_t pixels = 0;
  for (const Source& source : expand_folders(sources.rasters)) {
    const Raster& raster = rasters.emplace_back(open_raster(source, body, storage_.datasets, projections));
    body = raster.place.projection().body();
    pixels += int64_t{raster.place.size().x} * raster.place.size().y;
  }
  storage_.large = pixels > pixels_read_in_a_moment;
  const bool is_lunar = sources.moonscape || sources.regolith;
  if (is_lunar && body == BodyKind::earth)
    throw InputError(
        "<detail> and <regolith> are for the Moon, and this terrain is on the Earth. Remove them.");
  planet_.emplace(body.value_or(is_lunar ? BodyKind::moon : BodyKind::earth));

  std::vector<std::unique_ptr<ElevationFile>> elevation;
  std::vector<std::unique_ptr<ImageryFile>> imagery;
  for (Raster& raster : rasters) {
    if (raster.role == Role::elevation) {
      elevation.push_back(std::make_unique<ElevationFile>(std::move(raster), *planet_, storage_));
    } else {
      imagery.push_back(std::make_unique<ImageryFile>(std::move(raster), storage_));
    }
  }
  elevation_ = group_into_mosaics(std::move(elevation));
  imagery_ = group_into_mosaics(std::move(imagery));
  sea_beyond_data_ = body == BodyKind::earth && !elevation_.empty() &&
                     elevation_.back().files.front()->is_surrounded_by_sea();
  if (sources.moonscape) {
    moonscape_ = std::make_unique<const Moonscape>(*sources.moonscape, [this](const glm::dvec3& up) {
      Reading reading;
      return measured_heights({1, {up}, 0, {up, 0}}, Filter::rounded, reading).front();
    });
  }
  if (sources.land) {
    if (planet_->body().kind != BodyKind::earth)
      throw InputError(
          "airfields, lakes, forests and surfaces are for the Earth, and this terrain is not. Remove them.");
    land_use_ = std::make_unique<const LandUse>(*sources.land, [this](const glm::dvec3& up) {
      Reading reading;
      return measured_heights({1, {up}, 0, {up, 0}}, Filter::bilinear, reading).front().surface();
    });
  }
  for (const auto& inlay : inlays_) {
    if (inlay->has_ground()) earthworks_.push_back(Earthworks(inlay, *this));
  }
}

Layers::~Layers() = default;

std::vector<HeightSample> Layers::heights(const Patch& patch, Filter filter, Reading& reading) const {
  return heights(patch, filter, reading, patch.spacing);
}

std::vector<HeightSample> Layers::heights(const Patch& patch, Filter filter, Reading& reading,
                                          double detail) const {
  std::vector<HeightSample> samples = measured_heights(patch, filter, reading);
  if (moonscape_) moonscape_->lay_over(patch, detail, samples);
  if (land_use_) land_use_->lay_over(patch, samples);
  for (const Earthworks& works : earthworks_) works.lay_over(patch, samples);
  return samples;
}

std::vector<HeightSample> Layers::measured_heights(const Patch& patch, Filter filter,
                                                   Reading& reading) const {
  if (moonscape_ && filter != Filter::broad) filter = Filter::rounded;
  const auto mosaics = sample_mosaics(elevation_, patch, filter, reading);
  std::vector<float> log_resolutions;
  log_resolutions.reserve(mosaics.size());
  for (const auto& mosaic : mosaics)
    log_resolutions.push_back(static_cast<float>(std::log2(mosaic.resolution)));

  std::vector<HeightSample> samples(patch.up.size());
  for (size_t place = 0; place < samples.size(); ++place) {
    HeightSample& sample = samples[place];
    sample.log_resolution = log_resolution_of_nothing;
    Level level{0, sea_beyond_data_ ? 1.0 : -1.0};
    // The cliff at the edge of all data is narrower than a texel, and would be shaded in stripes.
    float beneath = filter == Filter::bilinear ? 0 : 1;
    for (size_t i = 0; i < mosaics.size(); ++i) {
      const auto& layer = mosaics[i].places[place];
      if (layer.sharp_weight() == 0) continue;
      // With no data beneath there is nothing to blend into, and every measured post stays as it is.
      const double weight = glm::mix(layer.sharp_weight(), layer.blended_weight(), beneath);
      // Measured land runs down to the shore, and never to the bed of a coarser layer's sea.
      if (level.height < 0 && level.wetness > 0) {
        level.height *= 1 - layer.sharp_weight() * std::clamp(4 * layer.value().height, 0.0, 1.0);
      }
      level = level * (1 - weight) + layer.value() * weight;
      sample.log_resolution = glm::mix(sample.log_resolution, log_resolutions[i], static_cast<float>(weight));
      if (weight >= 0.5 || sample.source == nullptr) sample.source = &layer.file()->raster();
      beneath = std::max(beneath, layer.blended_weight());
    }
    sample.height = level.height;
    sample.under_sea = level.height <= 0 && level.wetness > 0;
  }
  return samples;
}

std::vector<ColourSample> Layers::colours(const Patch& patch, Reading& reading) const {
  std::vector<ColourSample> samples;
  for (const auto& mosaic : sample_mosaics(imagery_, patch, reading)) {
    samples.resize(patch.up.size());
    const auto log_resolution = static_cast<float>(std::log2(mosaic.resolution));
    for (size_t place = 0; place < samples.size(); ++place) {
      const float weight = mosaic.places[place].blended_weight();
      if (weight == 0) continue;
      ColourSample& sample = samples[place];
      sample.alpha += (1 - sample.alpha) * weight;
      sample.colour = glm::mix(sample.colour, glm::vec3(mosaic.places[place].value()), weight / sample.alpha);
      sample.log_resolution = glm::mix(sample.log_resolution, log_resolution, weight / sample.alpha);
    }
  }
  return samples;
}

double Layers::finest_resolution(Role role, const Cap& area) const {
  if (role == Role::imagery) return finest_of(imagery_, area);
  double finest = finest_of(elevation_, area);
  if (land_use_ && finest > LandUse::resolution && land_use_->reshapes(area)) finest = LandUse::resolution;
  for (const Earthworks& works : earthworks_) {
    if (works.touches(area)) finest = std::min(finest, works.resolution());
  }
  return finest;
}

double Layers::finest_shape(const Cap& area) const {
  return std::min(finest_resolution(Role::elevation, area), moonscape_ ? smallest_crater / 4 : HUGE_VAL);
}

std::vector<const Raster*> Layers::rasters(Role role) const {
  return role == Role::elevation ? rasters_of(elevation_) : rasters_of(imagery_);
}

}  // namespace earthrise::terrain
