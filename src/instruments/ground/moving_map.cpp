#include <fmt/format.h>

#include "instruments/conformal/symbols.h"
#include "instruments/ground/charts.h"

namespace earthrise::instruments {
namespace {
namespace mapping {

/// In units of the box: the radius of the range, and how far the aircraft lies under the middle.
struct Frame {
  double radius;
  double drop;
  double range;

  explicit Frame(const Overlay& words)
      : radius(words.up() == Overlay::UP_NORTH ? 42 : 64),
        drop(words.up() == Overlay::UP_NORTH ? 3 : 25),
        range(words.has_range() ? words.range() : 10 * metres_a_mile) {}

  /// Half the side of its chart, with room to move before the next.
  [[nodiscard]] double reach(glm::ivec2 pixels) const {
    const glm::dvec2 half = 50.0 * glm::dvec2(pixels) / (1.0 * std::min(pixels.x, pixels.y));
    return 1.04 * std::hypot(half.x, half.y + drop);
  }
};

glm::vec3 colour_at(const NearbyGround::Sample& sample, const ChartOrder& order, double own_height) {
  const Overlay::Scheme scheme = order.words->scheme();
  if (scheme == Overlay::SCHEME_RELIEF) {
    if (!sample.is_known) return glm::vec3(0.16F);
    return sample.is_water ? glm::vec3(0.08F, 0.2F, 0.42F)
                           : 0.8F * hill_shade(sample.slope) *
                                 relief_colour(sample.height, order.world->ground->planet().body().kind);
  }
  if (!sample.is_known && scheme == Overlay::SCHEME_HONEYWELL) return {0.55F, 0, 0.55F};
  const bool is_gear_down =
      order.entity().articulation.channels[static_cast<size_t>(model::Channel::gear)].value_or(0) > 0.5F;
  const glm::vec4 colour = warning_colour(scheme, sample.highest - own_height, is_gear_down);
  return glm::vec3(colour) * colour.a;
}

class Map {
 public:
  Map(const Face& face, const world::Entity& entity) : face_(face), entity_(entity) {}

  void draw(const Chart& chart) {
    const glm::dvec2 half = enter_instrument(face_);
    pen_.fill(box(-half, half), inks::black);
    pen_.move({0, frame_.drop});
    {
      const Pen::Scope scope(pen_);
      pen_.move(place_of(chart.order.entity().pose.position), -up_);
      const glm::dvec2 reach(frame_.reach(chart.order.pixels) * Frame(*chart.order.words).range /
                             frame_.range);
      pen_.image(chart.bitmap, -reach, 2.0 * reach);
    }
    for (const auto& corners : runway_corners(face_.world)) {
      const Points ends{place_of((corners[0] + corners[1]) / 2.0), place_of((corners[2] + corners[3]) / 2.0)};
      if (glm::distance(corners[0], entity_.pose.position) > 4 * frame_.range + 5000) continue;
      pen_.line(ends, 1.8, inks::black);
      pen_.line(ends, 1, inks::white);
    }
    draw_range_rings(face_, {0, 0}, frame_.radius, frame_.range, {-180, 180});
    compass();
    traffic(half);
    pen_.line({{0, 0},
               std::min(60 * flight_.ground_speed() / frame_.range, 1.0) * frame_.radius *
                   toward(flight_.track() - up_)},
              0.5, inks::magenta);
    arrow({0, 0}, flight_.attitude.heading, 4, inks::white);
    label({2 - half.x, 4.5 - half.y - frame_.drop}, fmt::format("GS {:.0f}", flight_.ground_speed() / knot),
          4.4, inks::white, 0);
    label({half.x - 2, 4.5 - half.y - frame_.drop}, up_text(), 4.4, inks::green, 1);
    draw_alert(face_, {0, half.y - frame_.drop - 7}, 5);
  }

 private:
  [[nodiscard]] std::string up_text() const {
    if (face_.words.up() == Overlay::UP_NORTH) return "NORTH UP";
    return fmt::format("{} {:03}", face_.words.up() == Overlay::UP_TRACK ? "TRK" : "HDG",
                       (std::lround(up_) + 359) % 360 + 1);
  }

  [[nodiscard]] glm::dvec2 place_of(const glm::dvec3& position) const {
    const glm::dvec3 ned = ned_from_planet_ * (position - entity_.pose.position);
    return (toward(-up_) * ned.x + toward(90 - up_) * ned.y) * (frame_.radius / frame_.range);
  }

  void label(glm::dvec2 at, const std::string& words, double size, const Ink& ink, double align = 0.5) {
    pen_.text(at, words, {size, ink, {align, 0.5}, face_.font, true});
  }

  void arrow(glm::dvec2 at, double heading, double size, const Ink& ink) {
    const Pen::Scope scope(pen_);
    pen_.move(at, heading - up_, size);
    const Points outline{{0, -1}, {0.7, 0.85}, {0, 0.45}, {-0.7, 0.85}};
    pen_.line(outline, 0.25, inks::black, true);
    pen_.fill(outline, ink);
  }

  void compass() {
    for (int degrees = 0; degrees < 360; degrees += 10) {
      const glm::dvec2 way = toward(degrees - up_);
      pen_.line({frame_.radius * way, (frame_.radius + (degrees % 30 == 0 ? 2.2 : 1.2)) * way}, 0.35,
                inks::white);
      if (degrees % 30 == 0)
        label((frame_.radius + 5) * way,
              degrees % 90 == 0 ? std::string(1, "NESW"[degrees / 90]) : std::to_string(degrees / 10), 4,
              inks::white);
    }
  }

  /// What moves, with its height over ours in hundreds of feet.
  void traffic(glm::dvec2 half) {
    constexpr int most_shown = 200;
    int shown = 0;
    for (const world::Entity& other : face_.world.entities) {
      const bool is_traffic = other.index >= 0 || glm::length(other.velocity) > 1;
      if (!other.shown() || other.mount || other.id == entity_.id || !is_traffic) continue;
      const glm::dvec2 at = place_of(other.pose.position);
      if (std::abs(at.x) > half.x || std::abs(at.y + frame_.drop) > half.y ||
          glm::distance(other.pose.position, entity_.pose.position) > 4 * frame_.range + 20'000 ||
          ++shown > most_shown)
        continue;
      const world::Flight flight = flight_of(other, face_.world);
      const int64_t hundreds = std::lround((flight.height - flight_.height) / metres_a_foot / 100);
      arrow(at, flight.track(), 2.4, inks::cyan);
      label(at + glm::dvec2(0, hundreds < 0 ? 4.6 : -4.6), fmt::format("{:+03}", hundreds), 3.6, inks::cyan);
    }
  }

  const Face& face_;
  const world::Entity& entity_;
  Pen& pen_ = face_.pen;
  Frame frame_{face_.words};
  world::Flight flight_ = flight_of(entity_, face_.world);
  glm::dquat ned_from_planet_ = glm::conjugate(planet_from_ned(flight_.where));
  /// The azimuth of its top.
  double up_ = face_.words.up() == Overlay::UP_NORTH   ? 0
               : face_.words.up() == Overlay::UP_TRACK ? flight_.track()
                                                       : flight_.attitude.heading;
};

}  // namespace mapping
}  // namespace

media::Bitmap terrain_map(const ChartOrder& order, NearbyGround& ground) {
  const mapping::Frame frame(*order.words);
  const double reach = frame.reach(order.pixels);
  const int side =
      std::clamp(static_cast<int>(reach / 60 * std::min(order.pixels.x, order.pixels.y)), 8, 1024);
  media::Bitmap bitmap(side, side);
  if (order.words->scheme() == Overlay::SCHEME_NONE) return bitmap;
  const world::Flight flight = flight_of(order.entity(), *order.world);
  ground.centre_on(order.world->ground, flight.where);
  const NearbyGround::Ray north = ground.ray_toward(0);
  const NearbyGround::Ray east = ground.ray_toward(90);
  const double cell = 2 * reach * frame.range / frame.radius / side;
  const int level = ground.level_for(cell);
  for (int n = 0; n < side * side; ++n) {
    const glm::dvec2 lean = (glm::dvec2(glm::ivec2(n % side, n / side)) + (1 - side) / 2.0) * cell /
                            glm::dvec2(east.radius, -north.radius);
    if (glm::dot(lean, lean) > 0.25) continue;
    const glm::dvec2 spot =
        north.start * std::sqrt(1 - glm::dot(lean, lean)) + east.onward * lean.x + north.onward * lean.y;
    const NearbyGround::Sample sample = ground.at(spot, level);
    bitmap.pixels[n] = pixel_of(mapping::colour_at(sample, order, flight.height));
  }
  return bitmap;
}

void draw_map(const Face& face, const Chart& chart, const world::Entity& entity) {
  mapping::Map(face, entity).draw(chart);
}

}  // namespace earthrise::instruments
