#include "terrain/surface/elevation_file.h"

#include "terrain/surface/interpolation.h"
#include "terrain/surface/known_waters.h"

namespace earthrise::terrain {

ElevationFile::ElevationFile(Raster raster, const Planet& planet, Storage& storage)
    : planet_(planet), pyramid_(std::move(raster), storage), filler_(pyramid_) {}

double ElevationFile::datum_shift(const LatLon& where) const {
  return raster().heights.datum == Datum::ellipsoid ? planet_.sea_level(where) : 0;
}

bool ElevationFile::is_surrounded_by_sea() const {
  if (raster().source.sea == false) return false;
  constexpr int steps = 3;
  int balance = 0;
  for (int y = 0; y <= steps; ++y) {
    for (int x = 0; x <= steps; x += y % steps == 0 ? 1 : steps) {
      const glm::ivec2 pixel(glm::dvec2(raster().place.size() - 1) * glm::dvec2(x, y) / double{steps});
      float height = NAN;
      if (!raster().read(pyramid_.storage().datasets, {0, pixel}, std::span(&height, 1)) ||
          std::isnan(height))
        continue;
      const LatLon where = raster().place.lat_lon_at(pixel);
      const double above_sea = height - datum_shift(where);
      balance += (above_sea == 0 || above_sea < deepest_fen) && !is_dry_lowland(where, above_sea) ? 1 : -1;
    }
  }
  return balance > 0;
}

/// A survey reads the whole raster.
template <class Survey, class Make>
std::shared_ptr<const Survey> ElevationFile::survey(int kind, Reading& reading, Make&& make) const {
  Storage& storage = pyramid_.storage();
  const MemoryCache::Key key{&pyramid_, kind};
  if (!storage.large || !reading.hurried) return storage.memory.get<Survey>(key, make);
  auto ready = storage.memory.find<Survey>(key);
  reading.used_stand_in |= !ready;
  return ready;
}

std::shared_ptr<const Collar> ElevationFile::collar(Reading& reading) const {
  return survey<Collar>(-2, reading, [&] { return std::make_shared<Collar>(pyramid_, reading); });
}

std::shared_ptr<const SeaMap> ElevationFile::sea_map(Reading& reading) const {
  return survey<SeaMap>(-3, reading, [&] {
    const Georeference& place = raster().place;
    const auto shift = static_cast<float>(datum_shift(place.lat_lon_at(glm::dvec2(place.size()) / 2.0)));
    return std::make_shared<SeaMap>(pyramid_, filler_, *collar(reading), shift, reading);
  });
}

ElevationFile::Sampler::Sampler(const ElevationFile& file, const Patch& patch, Filter filter,
                                Reading& reading)
    : file_(file),
      patch_(patch),
      filter_(filter),
      reading_(reading),
      level_(std::min(file.pyramid_.level_for(patch.spacing) + (filter == Filter::broad ? 2 : 0),
                      file.pyramid_.top_level())),
      marks_sea_with_zero_(file.planet_.body().kind == BodyKind::earth),
      pixels_(locate(patch, file.raster().place)),
      rectangle_(file.raster().place),
      raw_(file.pyramid_, level_, reading),
      filled_(file.filler_.view(level_, reading)) {}

Cover ElevationFile::Sampler::sample(size_t place, Level& level) {
  const glm::dvec2 pixel = pixels_[place];
  Cover cover = rectangle_.at(pixel);
  if (cover.widest == 0) return cover;
  const glm::dvec2 point = at_level(pixel, level_);
  if (voids_near(point)) {
    if (!collar_) collar_ = file_.collar(reading_);
    if (*collar_) cover = (*collar_)->cut_from(cover, pixel);
  }
  if (cover.near == 0) return cover;

  level = {towards_pole(stored_height(point), point), 0};
  if (file_.raster().heights.datum == Datum::ellipsoid)
    level.height -= file_.datum_shift(lat_lon_of(patch_.up[place]));
  if (level.height <= 0 && marks_sea_with_zero_) level.wetness = is_sea(pixel) ? 1 : -1;
  return cover;
}

/// Lets a raster with no voids nearby do without a survey.
bool ElevationFile::Sampler::voids_near(glm::dvec2 point) {
  constexpr int reach_shift = 4;
  constexpr int reach = 1 << reach_shift;
  const glm::ivec2 cell = floor_of(point) >> reach_shift;
  if (!last_void_check_ || last_void_check_->first != cell) {
    bool found = false;
    for (const glm::ivec2 step : {glm::ivec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
      found = found || raw_.block_holding((cell + step) * reach).has_voids;
    }
    last_void_check_ = {cell, found};
  }
  return last_void_check_->second;
}

double ElevationFile::Sampler::stored_height(glm::dvec2 point) {
  const double height = interpolate(raw_, point);
  return std::isnan(height) ? interpolate(filled_, point) : height;
}

double ElevationFile::Sampler::interpolate(LevelView<float>& view, glm::dvec2 point) const {
  if (filter_ == Filter::bilinear) return bilinear<double>(view, point);

  // Sinking a sea of zeros a little puts the coast on a curve between the posts, and not on their staircase.
  const float sunken_zero = marks_sea_with_zero_ ? -4 : 0;
  const float blur = filter_ == Filter::rounded ? 0 : 0.6F;
  const glm::ivec2 corner = floor_of(point);
  const glm::vec4 across = cubic_weights(static_cast<float>(point.x - corner.x), blur);
  const glm::vec4 down = cubic_weights(static_cast<float>(point.y - corner.y), blur);
  auto posts = view.square<4>(corner - 1);
  for (float& post : posts) post = post == 0 ? sunken_zero : post;
  // Differences from one post keep their precision, which slopes between close samples need.
  const float base = posts[5];
  std::array<float, 4> columns{};
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) columns[x] += (posts[4 * y + x] - base) * down[y];
  }
  return double{base} + glm::dot(glm::vec4(columns[0], columns[1], columns[2], columns[3]), across);
}

/// Between a global raster's last row and the pole, every meridian must come to the same height.
double ElevationFile::Sampler::towards_pole(double height, glm::dvec2 point) {
  const int last_row = raw_.size().y - 1;
  if (point.y >= 0 && point.y <= last_row) return height;
  const Georeference& place = file_.raster().place;
  const bool top = point.y < 0;
  if (!place.wraps() || !place.ends_at_pole()[top ? 0 : 1]) return height;

  constexpr int meridians = 16;
  const int row = top ? 0 : last_row;
  double mean = 0;
  for (int i = 0; i < meridians; ++i)
    mean += filled_.at({raw_.size().x * i / meridians, row}) / double{meridians};
  const double pole = at_level({0, top ? -0.5 : place.size().y - 0.5}, level_).y;
  return glm::mix(height, mean, std::clamp((point.y - row) / (pole - row), 0.0, 1.0));
}

bool ElevationFile::Sampler::is_sea(glm::dvec2 pixel) {
  if (const auto& stated = file_.raster().source.sea) return *stated;
  if (!sea_) sea_ = file_.sea_map(reading_);
  return !*sea_ || (*sea_)->is_sea(pixel, level_ > 0 || filter_ != Filter::bilinear);
}

}  // namespace earthrise::terrain
