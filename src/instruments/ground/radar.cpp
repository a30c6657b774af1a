#include "instruments/ground/radar.h"

#include <fmt/format.h>

#include <glm/gtc/noise.hpp>
#include <numbers>
#include <numeric>

namespace earthrise::instruments {
namespace {
namespace sweeping {

/// Its words, with their defaults.
struct Antenna {
  const Overlay& words;
  double range = words.has_range() ? words.range() : 20 * metres_a_mile;
  double sector = words.has_sector() ? words.sector() : 120;
  double beam_width = words.has_beam_width() ? words.beam_width() : 1.5;
  double beam_height = words.has_beam_height() ? words.beam_height() : 20;
  double tilt = words.has_tilt() ? words.tilt() : -5;
  double sweep = words.has_sweep() ? words.sweep() : 60;

  [[nodiscard]] bool is_round() const { return sector >= 360; }
  /// Out and back, through a Gaussian beam whose height is between its half powers.
  [[nodiscard]] float gain_at(double elevation) const {
    const double off = (glm::degrees(elevation) - tilt) / beam_height;
    return std::exp(static_cast<float>(-8 * std::numbers::ln2 * off * off));
  }
};

/// In units of the box.
struct Screen {
  glm::dvec2 centre{0};
  double radius = 46;

  Screen(const Antenna& antenna, glm::dvec2 half) {
    if (antenna.sector > 180) return;
    radius =
        std::min(2 * half.y - 16, (half.x - 2) / std::sin(glm::radians(std::min(antenna.sector / 2, 38.0))));
    centre = {0, radius / 2 + 3};
  }
};

class Sweeper {
 public:
  Sweeper(const ChartOrder& order, NearbyGround& ground) : order_(order), ground_(ground) {
    ground.centre_on(order.world->ground, flight_.where);
    const int rays = std::clamp(static_cast<int>(3 * antenna_.sector), 120, 720);
    const size_t cells = static_cast<size_t>(rays) * RadarSweep::bins;
    sweep_ = {antenna_.sector * (0.5 / rays - 0.5), antenna_.sector / rays,    antenna_.range,
              std::vector<uint8_t>(cells),          std::vector<float>(cells), std::vector<float>(cells)};
    horizons_.resize(cells);
  }

  RadarSweep run() && {
    for (int ray = 0; ray < sweep_.rays(); ++ray) march(ray);
    for (const world::Entity& entity : order_.world->entities) {
      if (entity.shown() && !entity.mount && entity.id != order_.carrier) add_echo(entity);
    }
    for (const features::Fall& fall : order_.world->environment.conditions.falls) add_rain(fall);
    widen(sweep_.power);
    widen(sweep_.rain);
    return std::move(sweep_);
  }

 private:
  /// The tangent of the elevation at which it sees a height at a range.
  [[nodiscard]] double tangent_to(double height, double range) const {
    return (height - flight_.height) / range - range / (2 * radius_);
  }

  void march(int index) {
    constexpr int steps = 5;
    const NearbyGround::Ray ray = ground_.ray_toward(flight_.attitude.heading + sweep_.azimuth_of(index));
    const double stride = sweep_.range / (steps * RadarSweep::bins);
    const int level = ground_.level_for(2 * stride);
    const glm::vec2 onward = glm::normalize(ray.onward);
    double horizon = -INFINITY;
    for (int n = 0; n < steps * RadarSweep::bins; ++n) {
      const double range = (n + 0.5) * stride;
      const double angle = range / ray.radius;
      const NearbyGround::Sample sample =
          ground_.at(ray.spot_at(1 - angle * angle / 2, angle - angle * angle * angle / 6), level);
      const double tangent = tangent_to(sample.height, range);
      const size_t cell = static_cast<size_t>(index) * RadarSweep::bins + n / steps;
      const double facing = glm::dot(sample.slope, onward) - range / radius_ - tangent;
      const bool is_lit = tangent >= horizon && facing >= 0;
      if (n % steps == steps / 2) sweep_.lit[cell] = is_lit ? 1 : 0;
      horizons_[cell] = static_cast<float>(horizon = std::max(horizon, tangent));
      if (!is_lit || !sample.is_known) continue;
      const double grazing =
          facing / std::sqrt((1 + tangent * tangent) * (1 + glm::dot(sample.slope, sample.slope)));
      const float scatter =
          std::exp(0.1F * std::numbers::ln10_v<float> * static_cast<float>(sample.backscatter));
      sweep_.power[cell] +=
          scatter * static_cast<float>(grazing) * antenna_.gain_at(std::atan(tangent)) / steps;
    }
  }

  void add_echo(const world::Entity& entity) {
    const glm::dvec3 ned = glm::conjugate(planet_from_ned(flight_.where)) *
                           (entity.pose.position - order_.entity().pose.position);
    const double range = std::hypot(ned.x, ned.y);
    const double azimuth =
        std::remainder(glm::degrees(std::atan2(ned.y, ned.x)) - flight_.attitude.heading, 360);
    const auto ray = static_cast<int>(std::lround((azimuth - sweep_.first_azimuth) / sweep_.azimuth_step));
    if (!(range > 1 && range < sweep_.range && glm::length(ned) < 2 * sweep_.range + 20'000) || ray < 0 ||
        ray >= sweep_.rays())
      return;
    const auto bin = static_cast<int>(range / sweep_.range * RadarSweep::bins);
    const double tangent = tangent_to(flight_of(entity, *order_.world).height + entity.radius / 2, range);
    const size_t first = static_cast<size_t>(ray) * RadarSweep::bins;
    if (bin > 0 && tangent < horizons_[first + bin - 1]) return;
    // Its cross section is taken as a sphere's. A pulse is some cells long.
    const auto echo = static_cast<float>(std::min(entity.radius * entity.radius / 200, 4.0)) *
                      antenna_.gain_at(std::atan(tangent));
    for (int n = std::max(bin - 1, 0); n <= std::min(bin + 1, RadarSweep::bins - 1); ++n)
      sweep_.power[first + n] += echo;
  }

  /// Z is 200 R to the 1.6, after Marshall and Palmer. The showers are made up, and drift with the wind.
  void add_rain(const features::Fall& fall) {
    constexpr double shower = 24000;
    const float z = 200 * std::pow(static_cast<float>(fall.rate), 1.6F) *
                    (fall.kind == features::FallKind::snow ? 0.2F : 1);
    const glm::dvec2 drift = order_.world->environment.drift_at(0, order_.time);
    for (int index = 0; index < sweep_.rays(); index += 2) {
      const NearbyGround::Ray ray = ground_.ray_toward(flight_.attitude.heading + sweep_.azimuth_of(index));
      for (int bin = 0; bin < RadarSweep::bins; bin += 2) {
        const double range = sweep_.range_of(bin);
        const size_t cell = static_cast<size_t>(index) * RadarSweep::bins + bin;
        const auto share_under = [&](double tangent) {
          return glm::smoothstep(-0.7, 0.7,
                                 (glm::degrees(std::atan(tangent)) - antenna_.tilt) / antenna_.beam_height);
        };
        const double filled =
            std::max(share_under(tangent_to(fall.top, range)) - share_under(horizons_[cell]), 0.0);
        const glm::vec2 place = (ray.spot_at(1, range / ray.radius) - glm::dvec2(drift.y, drift.x)) / shower;
        const float echo = z * static_cast<float>(filled) *
                           std::exp(4 * glm::simplex(place) + 1.2F * glm::simplex(3.1F * place) +
                                    0.5F * glm::simplex(9.7F * place) - 2.2F);
        for (const int near : {0, 1, RadarSweep::bins, RadarSweep::bins + 1}) {
          if (cell + near < sweep_.rain.size()) sweep_.rain[cell + near] += echo;
        }
      }
    }
  }

  /// By the beam's width.
  void widen(std::vector<float>& cells) const {
    const double width = antenna_.beam_width / sweep_.azimuth_step;
    const auto reach = static_cast<int>(width);
    const int rays = sweep_.rays();
    const std::vector<float> sharp = std::exchange(cells, std::vector<float>(cells.size()));
    std::vector<float> weights;
    for (int off = -reach; off <= reach; ++off)
      weights.push_back(off == 0 ? 1 : std::exp(-8 * std::numbers::ln2 * off * off / (width * width)));
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (int ray = 0; ray < rays; ++ray) {
      for (int off = -reach; off <= reach; ++off) {
        const int other =
            antenna_.is_round() ? (ray + off + rays) % rays : std::clamp(ray + off, 0, rays - 1);
        for (int bin = 0; bin < RadarSweep::bins; ++bin)
          cells[ray * RadarSweep::bins + bin] +=
              sharp[other * RadarSweep::bins + bin] * (weights[off + reach] / sum);
      }
    }
  }

  const ChartOrder& order_;
  NearbyGround& ground_;
  Antenna antenna_{*order_.words};
  world::Flight flight_ = flight_of(order_.entity(), *order_.world);
  const Body& body_ = order_.world->ground->planet().body();
  double radius_ = body_.kind == BodyKind::earth ? 6371e3 * 4 / 3 : body_.equatorial_radius;
  RadarSweep sweep_;
  /// For each cell, the tangent under which its far side is hidden.
  std::vector<float> horizons_;
};

glm::vec3 colour_of_echo(float power, float z, float gain, const glm::vec3& phosphor) {
  const float level = std::clamp((10 * std::log10(power + 1e-12F) + gain + 40) / 22, 0.0F, 1.5F);
  const glm::vec3 ground =
      glm::mix(phosphor * (0.05F + 0.95F * std::min(level, 1.0F) * std::min(level, 1.0F)), glm::vec3(1),
               std::max(2 * level - 2, 0.0F));
  const float dbz = z > 0 ? 10 * std::log10(z) + gain : 0;
  if (dbz < 20) return ground;
  const glm::vec3 rain = dbz < 30   ? glm::vec3(0.1F, 0.45F, 1)
                         : dbz < 40 ? glm::vec3(1, 0.9F, 0)
                         : dbz < 50 ? glm::vec3(1, 0.1F, 0.05F)
                                    : glm::vec3(1, 0.2F, 1);
  return glm::mix(ground, rain, 0.7F);
}

/// What the beam passed longest ago has faded most.
void draw_sweep(const Face& face, const Antenna& antenna, const Screen& screen) {
  constexpr int wedges = 24;
  const double swept = antenna.sweep * to_seconds(face.time);
  const double phase = glm::mod(swept, 2 * antenna.sector);
  const bool goes_right = antenna.is_round() || phase < antenna.sector;
  const double beam = antenna.is_round() ? swept : antenna.sector / 2 - std::abs(phase - antenna.sector);
  const double end = antenna.is_round() ? beam + 300 : (goes_right ? 0.5 : -0.5) * antenna.sector;
  const double turning =
      antenna.is_round() ? 1 : 1 - std::abs(beam) / (antenna.sector / 2) * ((beam < 0) == goes_right ? 1 : 0);
  for (int n = 1; n <= wedges; n += 4) {
    Points wedge =
        arc(screen.centre, glm::dvec2(screen.radius), beam, std::lerp(beam, end, (n + 3.0) / wedges));
    wedge.push_back(screen.centre);
    face.pen.fill(wedge, faded(inks::black, 0.06 * turning));
  }
  face.pen.line({screen.centre, screen.centre + screen.radius * toward(beam)}, 0.5, faded(inks::white, 0.75));
}

}  // namespace sweeping
}  // namespace

RadarSweep sweep_radar(const ChartOrder& order, NearbyGround& ground) {
  return sweeping::Sweeper(order, ground).run();
}

media::Bitmap radar_picture(const ChartOrder& order, NearbyGround& ground) {
  const RadarSweep sweep = sweep_radar(order, ground);
  const sweeping::Antenna antenna{*order.words};
  const double unit = std::min(order.pixels.x, order.pixels.y) / 100.0;
  const glm::dvec2 half = glm::dvec2(order.pixels) / (2 * unit);
  const sweeping::Screen screen(antenna, half);
  const glm::vec3 phosphor = colour_of(*order.words, {0.25, 1, 0.4, 1});
  media::Bitmap bitmap(order.pixels.x, order.pixels.y);
  for (int n = 0; n < bitmap.width * bitmap.height; ++n) {
    const glm::vec2 at =
        (glm::dvec2(glm::ivec2(n % bitmap.width, n / bitmap.width)) + 0.5) / unit - half - screen.centre;
    const float ray = (glm::degrees(std::atan2(at.x, -at.y)) - sweep.first_azimuth) / sweep.azimuth_step;
    const float bin = glm::length(at) / screen.radius * RadarSweep::bins - 0.5;
    bitmap.pixels[n] = pixel_of(glm::vec3(0));
    if (ray < -0.51F || ray > sweep.rays() - 0.49F || bin > RadarSweep::bins - 1) continue;
    const glm::vec2 place =
        glm::clamp(glm::vec2(ray, bin), glm::vec2(0), glm::vec2(sweep.rays(), RadarSweep::bins) - 1.001F);
    const glm::vec2 part = glm::fract(place);
    const auto read = [&](const std::vector<float>& cells) {
      const float* it = &cells[static_cast<int>(place.x) * RadarSweep::bins + static_cast<int>(place.y)];
      return glm::mix(glm::mix(it[0], it[1], part.y),
                      glm::mix(it[RadarSweep::bins], it[RadarSweep::bins + 1], part.y), part.x);
    };
    bitmap.pixels[n] = pixel_of(sweeping::colour_of_echo(read(sweep.power), read(sweep.rain),
                                                         static_cast<float>(order.words->gain()), phosphor));
  }
  return bitmap;
}

void draw_radar(const Face& face, const Chart& chart) {
  const glm::dvec2 half = enter_instrument(face);
  const sweeping::Antenna antenna{*chart.order.words};
  const sweeping::Screen screen(antenna, half);
  face.pen.image(chart.bitmap, -half, 2.0 * half);
  if (antenna.sweep > 0) sweeping::draw_sweep(face, antenna, screen);
  draw_range_rings(face, screen.centre, screen.radius, antenna.range,
                   {-antenna.sector / 2, antenna.sector / 2});
  for (int degrees = -170; degrees <= 180; degrees += 10) {
    if (std::abs(degrees) > antenna.sector / 2) continue;
    face.pen.line({screen.centre + screen.radius * toward(degrees),
                   screen.centre + (screen.radius + (degrees % 30 == 0 ? 2.5 : 1.3)) * toward(degrees)},
                  0.35, inks::white);
  }
  face.pen.fill({screen.centre + glm::dvec2(0, -2), screen.centre + glm::dvec2(1.6, 2),
                 screen.centre + glm::dvec2(-1.6, 2)},
                inks::white);
  face.pen.text({2 - half.x, half.y - 4}, fmt::format("TILT {:+.1f}°", antenna.tilt),
                {4, inks::cyan, {0, 0.5}, face.font, true});
  face.pen.text({half.x - 2, half.y - 4}, fmt::format("GAIN {:+.0f}", antenna.words.gain()),
                {4, inks::cyan, {1, 0.5}, face.font, true});
}

}  // namespace earthrise::instruments
