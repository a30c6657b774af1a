// The ground is marched along each azimuth, from near to far, and each pixel then looks up where its ray
// ends.
#include "instruments/conformal/symbols.h"
#include "instruments/ground/charts.h"

namespace earthrise::instruments {
namespace {
namespace synthesis {

/// A *bearing* rises with an angle as steadily as the angle does, from -2 to 2, and needs no arc tangent.
float bearing_of(float along, float across) {
  const float share = across / (std::abs(along) + std::abs(across) + 1e-30F);
  return along >= 0 ? share : std::copysign(2.0F, across) - share;
}

double degrees_of(double bearing) {
  const double along = 1 - std::abs(bearing);
  return glm::degrees(std::atan2(std::copysign(1 - std::abs(along), bearing), along));
}

/// The bearings of a pixel's ray from the heading and over the level.
glm::vec2 bearings_of(const glm::vec3& ray) {
  return {bearing_of(ray.x, ray.y), bearing_of(std::sqrt(ray.x * ray.x + ray.y * ray.y), -ray.z)};
}

/// For each of a grid of bearings, the radians of the planet's curve to the ground that is seen there.
class Panorama {
 public:
  struct Column {
    NearbyGround::Ray ray;
    float skyline = -2;
  };

  Panorama(glm::vec2 low, glm::vec2 high, float step)
      : low_(low),
        per_step_(1 / step),
        size_(glm::ivec2((high - low) / step) + 2),
        columns_(size_.x),
        angles_(static_cast<size_t>(size_.x) * size_.y) {}

  void march(NearbyGround& ground, const world::Flight& eye, double range, double pixel_angle) {
    struct Step {
      double angle, cosine, sine;
      int level;
    };
    const NearbyGround::Ray first = ground.ray_toward(0);
    const double clearance = std::max(eye.height - ground.height_at(first.start, ground.level_for(1)), 1.0);
    std::vector<Step> steps;
    for (double along = 0; along < std::min(range, 0.5 * first.radius);) {
      const double spacing = 2.2 * pixel_angle * std::hypot(along, clearance);
      const double angle = along / first.radius;
      steps.push_back({angle, std::cos(angle), std::sin(angle), ground.level_for(spacing)});
      along += std::max(spacing, std::ldexp(0.5, steps.back().level));
    }
    for (int x = 0; x < size_.x; ++x) {
      Column& column = columns_[x];
      column.ray =
          ground.ray_toward(eye.attitude.heading + degrees_of(std::remainder(low_.x + x / per_step_, 4)));
      float* angles = &angles_[static_cast<size_t>(x) * size_.y];
      int row = 0;
      float last = -1;
      for (size_t n = 1; n < steps.size() && row < size_.y; ++n) {
        const auto& [angle, cosine, sine, level] = steps[n];
        const double radius = column.ray.radius + ground.height_at(column.ray.spot_at(cosine, sine), level);
        const float bearing = bearing_of(radius * sine, radius * cosine - column.ray.radius - eye.height);
        for (; row < size_.y && low_.y + row / per_step_ < bearing; ++row)
          angles[row] = glm::mix(steps[n - 1].angle, angle,
                                 std::max((low_.y + row / per_step_ - last) / (bearing - last), 0.0F));
        last = bearing;
        column.skyline = std::max(column.skyline, bearing);
      }
      std::fill(angles + row, angles + size_.y, row > 0 ? angles[row - 1] : 0);
    }
  }

  struct Sight {
    /// The share of the pixel that is ground; that ground's spot; and the metres to it along the ground.
    float cover = 0;
    glm::dvec2 spot{0};
    double distance = 0;
  };

  [[nodiscard]] Sight look(glm::vec2 bearings) const {
    const glm::vec2 place =
        glm::clamp((bearings - low_) * per_step_, glm::vec2(0), glm::vec2(size_) - 1.001F);
    const glm::ivec2 cell(place);
    const glm::vec2 part = place - glm::vec2(cell);
    const Column& left = columns_[cell.x];
    const Column& right = columns_[cell.x + 1];
    const float cover = (glm::mix(left.skyline, right.skyline, part.x) - bearings.y) * per_step_ + 0.5F;
    if (cover <= 0) return {};
    const float* it = &angles_[static_cast<size_t>(cell.x) * size_.y + cell.y];
    // Across a crest there is nothing between the near ground and the far.
    const auto blend = [](float a, float b, float share) {
      return std::abs(a - b) < 0.15F * a ? glm::mix(a, b, share) : (share < 0.5F ? a : b);
    };
    const double angle =
        blend(blend(it[0], it[1], part.y), blend(it[size_.y], it[size_.y + 1], part.y), part.x);
    const glm::dvec2 onward = glm::mix(left.ray.onward, right.ray.onward, part.x);
    return {std::min(cover, 1.0F),
            left.ray.start * (1 - angle * angle / 2) + onward * (angle - angle * angle * angle / 6),
            angle * left.ray.radius};
  }

 private:
  glm::vec2 low_;
  float per_step_;
  glm::ivec2 size_;
  std::vector<Column> columns_;
  std::vector<float> angles_;
};

/// How much of a pixel a grid's lines cover, where it spans so many metres along each axis.
float grid_cover(glm::dvec2 spot, glm::dvec2 footprint, double spacing) {
  const glm::vec2 away = glm::abs(glm::fract(spot / spacing + 0.5) - 0.5) * spacing / footprint;
  const glm::vec2 cover =
      glm::max(1.0F - away, 0.0F) * glm::clamp(glm::vec2(spacing / footprint) / 8.0F - 0.4F, 0.0F, 1.0F);
  return std::max(cover.x, cover.y);
}

}  // namespace synthesis
}  // namespace

media::Bitmap synthetic_view(const ChartOrder& order, NearbyGround& ground) {
  using namespace synthesis;
  const optics::View view = view_from(order.entity(), fov_of(*order.words), order.pixels);
  const BodyKind body = order.world->ground->planet().body().kind;
  world::Entity seat = order.entity();
  seat.pose = view.eye;
  const world::Flight eye = flight_of(seat, *order.world);
  ground.centre_on(order.world->ground, eye.where);

  const auto pixel_angle = static_cast<float>(optics::pixel_angle(view));
  const glm::mat3 level_from_eye = glm::mat3_cast(ned_from_body({0, eye.attitude.pitch, eye.attitude.roll}));
  std::vector<glm::vec2> bearings(static_cast<size_t>(view.width) * view.height);
  glm::vec2 low(2);
  glm::vec2 high(-2);
  for (int n = 0; n < view.width * view.height; ++n) {
    const glm::vec2 aside =
        (glm::vec2(glm::ivec2(n % view.width, n / view.width)) + 0.5F - glm::vec2(order.pixels) / 2.0F) *
        pixel_angle;
    bearings[n] = bearings_of(level_from_eye * glm::vec3(1, aside));
    low = glm::min(low, bearings[n]);
    high = glm::max(high, bearings[n]);
  }
  const float step = std::max(0.8F * pixel_angle, (high.x - low.x) / 2000);
  Panorama panorama(low - step, high + step, step);
  const double horizon = 3600 * (std::sqrt(std::max(eye.height, 0.0)) + std::sqrt(4000.0));
  panorama.march(ground, eye, order.words->has_range() ? order.words->range() : horizon,
                 std::max(pixel_angle, 1e-3F));

  media::Bitmap bitmap(view.width, view.height);
  std::vector<glm::dvec2> spots_above(view.width, glm::dvec2(0));
  glm::dvec2 spot_before(0);
  for (int n = 0; n < view.width * view.height; ++n) {
    const glm::vec3 sky = glm::mix(glm::vec3(0.38F, 0.62F, 0.95F), glm::vec3(0.04F, 0.25F, 0.75F),
                                   std::clamp(4 * bearings[n].y, 0.0F, 1.0F));
    const auto [cover, spot, distance] = panorama.look(bearings[n]);
    bitmap.pixels[n] = pixel_of(sky);
    if (cover == 0) continue;
    const int level = ground.level_for(2.2 * pixel_angle * distance + 1);
    const NearbyGround::Sample sample = ground.at(spot, level);
    glm::vec3 colour = sample.is_water ? glm::vec3(0.05F, 0.16F, 0.34F) : relief_colour(sample.height, body);
    if (!sample.is_known) colour = glm::vec3(0.3F);
    const glm::vec4 warning = warning_colour(order.words->scheme(), sample.height - eye.height, false);
    colour = glm::mix(colour, glm::vec3(warning), 0.75F * warning.a) *
             hill_shade(ground.smooth_slope_at(spot, level));
    const glm::dvec2 footprint = glm::abs(spot - std::exchange(spot_before, spot)) +
                                 glm::abs(spot - std::exchange(spots_above[n % view.width], spot)) + 1e-3;
    colour *= 1 - 0.45F * grid_cover(spot, footprint, metres_a_mile / 2);
    colour = glm::mix(colour, glm::vec3(0.42F, 0.46F, 0.44F),
                      static_cast<float>(0.7 * distance / (distance + 25'000)));
    bitmap.pixels[n] = pixel_of(glm::mix(sky, colour, cover));
  }
  return bitmap;
}

void draw_synthetic_vision(const Face& face, const Chart& chart) {
  const glm::dvec2 pixels(chart.order.pixels);
  face.pen.clip(box({0, 0}, face.placed.size));
  face.pen.transform(
      {{face.placed.size.x / pixels.x, 0, 0}, {0, face.placed.size.y / pixels.y, 0}, {0, 0, 1}});
  face.pen.image(chart.bitmap, {0, 0}, pixels);
  if (face.words.has_symbols() && !face.words.symbols()) return;
  // Its symbols are of the chart's own moment, so that they stay on their ground.
  const Face then{face.pen, face.placed, *chart.order.words, *chart.order.world, chart.order.time, face.font};
  draw_head_up(then, {face.pen, view_from(chart.order.entity(), fov_of(then.words), chart.order.pixels)},
               chart.order.entity());
}

}  // namespace earthrise::instruments
