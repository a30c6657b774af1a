// The primary flight display, in a square of 100 units about its middle.
#include <fmt/format.h>

#include "instruments/flat/faces.h"

namespace earthrise::instruments {
namespace {
namespace primary {

constexpr Ink tape_ground{0.26, 0.28, 0.33, 1};
constexpr glm::dvec2 middle{-3, -10};
/// Half of the tapes' height.
constexpr double reach = 31;

struct Tape {
  double left;
  double right;
  /// Between ticks, between numbers, and from its middle to an end.
  double tick;
  int ticks_a_number;
  double span;
  double least;
};

class Display {
 public:
  explicit Display(const Face& face) : face_(face), pen_(face.pen) {}

  void horizon(const Attitude& attitude) {
    constexpr double units_a_degree = 1.25;
    const Pen::Scope scope(pen_);
    pen_.move(middle);
    pen_.clip(box({-26, -reach + 1}, {26, reach - 1}, 6));
    {
      const Pen::Scope rolled(pen_);
      pen_.move({0, 0}, -attitude.roll);
      // Some of both sky and ground always stays in sight.
      const double level = std::clamp(attitude.pitch * units_a_degree, -25.0, 25.0);
      pen_.fill(box({-60, -60}, {60, 60}), {0.07, 0.47, 0.85, 1});
      pen_.fill(box({-60, level}, {60, 60}), {0.47, 0.28, 0.1, 1});
      pen_.line({{-60, level}, {60, level}}, 0.45, inks::white);
      pen_.line({{0, -25}, {2, -22}, {-2, -22}}, 0.45,
                std::abs(attitude.roll) > 35 ? inks::amber : inks::white, true);
      for (int step = -36; step <= 36; ++step) {
        const double y = (attitude.pitch - 2.5 * step) * units_a_degree;
        const double half = step % 4 == 0 ? 8 : (step % 2 == 0 ? 4 : 2);
        if (step == 0 || y < -19.5 || y > 26) continue;
        pen_.line({{-half, y}, {half, y}}, 0.35, inks::white);
        for (const double x : {-11.5, 11.5}) {
          if (step % 4 == 0) label({x, y}, fmt::format("{}", std::abs(step) * 5 / 2), 3.4);
        }
      }
    }
    for (const int roll : {-60, -45, -30, -20, -10, 10, 20, 30, 45, 60})
      pen_.line({25.0 * toward(roll), (roll % 30 == 0 ? 28.5 : 27.0) * toward(roll)}, 0.4, inks::white);
    pen_.fill({{0, -25.2}, {1.8, -28}, {-1.8, -28}}, inks::white);
    for (const Points& part :
         {Points{{-21, 0}, {-9, 0}, {-9, 3}}, Points{{21, 0}, {9, 0}, {9, 3}}, Points{{0, 0}, {0, 0}}}) {
      pen_.line(part, 1.9, inks::amber);
      pen_.line(part, 1.1, inks::black);
    }
  }

  /// Its ticks are on the side of the horizon.
  void tape(const Tape& tape, double value, const char* unit) {
    const double inner = tape.left < 0 ? tape.right : tape.left;
    const double outward = tape.left < 0 ? -1 : 1;
    const double centre = (tape.left + tape.right) / 2 + outward;
    label({centre - outward, middle.y - reach - 3.5}, unit, 3.2, inks::cyan);
    const Pen::Scope scope(pen_);
    pen_.move({0, middle.y});
    pen_.clip(box({tape.left, -reach}, {tape.right, reach}));
    pen_.fill(box({tape.left, -reach}, {tape.right, reach}), tape_ground);
    value = std::clamp(value, -1e8, 1e8);
    for (auto n = static_cast<int>(std::max(value - 1.2 * tape.span, tape.least) / tape.tick);
         n * tape.tick < value + 1.2 * tape.span; ++n) {
      const double y = (value - n * tape.tick) / tape.span * reach;
      pen_.line({{inner, y}, {inner + 1.8 * outward, y}}, 0.35, inks::white);
      if (n % tape.ticks_a_number == 0) label({centre, y}, fmt::format("{:.0f}", n * tape.tick), 3.6);
    }
    const double outer = tape.left + tape.right - inner - 0.3 * outward;
    const double neck = inner + 2 * outward;
    const Points window{{inner, 0}, {neck, -1.8}, {neck, -4}, {outer, -4},
                        {outer, 4}, {neck, 4},    {neck, 1.8}};
    pen_.fill(window, inks::black);
    pen_.line(window, 0.4, inks::white, true);
    label({centre, 0}, fmt::format("{}", std::lround(value)), std::abs(value) < 9999.5 ? 4.8 : 4);
  }

  /// Feet a minute, on a scale that is finer near 0.
  void climb(double rate) {
    const auto y_of = [](double it) {
      return middle.y - 24 * std::copysign(std::sqrt(std::min(std::abs(it), 6000.0) / 6000), it);
    };
    pen_.fill(box({43.5, middle.y - 26}, {49.5, middle.y + 26}, 1.5), tape_ground);
    for (const int thousands : {-6, -2, -1, 0, 1, 2, 6})
      label({45, y_of(1000 * thousands)}, std::to_string(std::abs(thousands)), 2.8);
    pen_.line({{48, middle.y}, {48, y_of(rate)}}, 1.4, inks::green);
    if (std::abs(rate) >= 100)
      label({46, middle.y + (rate > 0 ? -28.5 : 28.5)},
            fmt::format("{:.0f}", 50 * std::round(std::abs(rate) / 50)), 2.8, inks::green);
  }

  void compass(double heading, double track) {
    constexpr glm::dvec2 hub{middle.x, 59};
    constexpr double radius = 28;
    pen_.fill(arc(hub, glm::dvec2(radius), -80, 80), tape_ground);
    for (int degrees = 0; degrees < 360; degrees += 5) {
      const double turn = std::remainder(degrees - heading, 360);
      if (std::abs(turn) > 75) continue;
      const Pen::Scope scope(pen_);
      pen_.move(hub, turn);
      pen_.line({{0, -radius}, {0, (degrees % 10 == 0 ? 2.4 : 1.3) - radius}}, 0.35, inks::white);
      if (degrees % 30 == 0)
        label({0, 5 - radius},
              degrees % 90 == 0 ? std::string(1, "NESW"[degrees / 90]) : std::to_string(degrees / 10), 4);
    }
    pen_.line({hub + 12.0 * toward(track - heading), hub + (radius - 8) * toward(track - heading)}, 0.6,
              inks::magenta);
    pen_.fill(
        {{hub.x, hub.y - radius + 0.5}, {hub.x - 1.6, hub.y - radius - 2}, {hub.x + 1.6, hub.y - radius - 2}},
        inks::white);
    label({hub.x, hub.y - radius - 5.2}, fmt::format("{:03}°", (std::lround(heading) + 359) % 360 + 1), 4.6);
  }

  /// Up to two on each side of the compass.
  void engines(const std::vector<std::string>& signals) {
    const glm::dvec2 limits = limits_of(face_.words, {0, 100});
    const size_t count = std::min<size_t>(signals.size(), 4);
    const double radius = count > 2 ? 5.2 : 7.5;
    for (size_t n = 0; n < count; ++n) {
      const glm::dvec2 hub =
          count > 2 ? glm::dvec2(n < 2 ? -41 : 37, n % 2 == 0 ? 29 : 42) : glm::dvec2(n == 0 ? -40 : 37, 35);
      const double value = face_.reading(signals[n]);
      const double turn = -120 + 240 * std::clamp((value - limits.x) / (limits.y - limits.x), 0.0, 1.05);
      pen_.line(arc(hub, glm::dvec2(radius), -120, 120), 1.1, tape_ground);
      pen_.line(arc(hub, glm::dvec2(radius), -120, turn), 1.1, value > limits.y ? inks::red : inks::green);
      pen_.line({(radius - 1.2) * toward(120) + hub, (radius + 1.2) * toward(120) + hub}, 0.5, inks::red);
      label(hub, fmt::format("{:.{}f}", value, std::abs(value) < 1000 ? 1 : 0), 0.5 * radius);
      label(hub + glm::dvec2(0, 0.9 * radius), signals[n], 0.4 * radius, inks::cyan);
    }
  }

 private:
  void label(glm::dvec2 at, const std::string& words, double size, const Ink& ink = inks::white) {
    pen_.text(at, words, {size, ink, {0.5, 0.5}, face_.font});
  }

  const Face& face_;
  Pen& pen_;
};

}  // namespace primary
}  // namespace

void draw_flight_display(const Face& face, const world::Entity& entity) {
  const glm::dvec2 half = enter_instrument(face);
  const world::Flight flight = flight_of(entity, face.world);
  face.pen.fill(box(-half, half), fill_of(face.words, inks::black));
  primary::Display display(face);
  display.horizon(flight.attitude);
  display.tape({-47, -32, 10, 2, 60, 0}, face.reading(entity.name + ".speed") / knot, "KT");
  display.tape({25.5, 42.5, 100, 2, 500, -1e9}, face.reading(entity.name + ".height") / metres_a_foot, "FT");
  display.climb(60 * face.reading(entity.name + ".climb") / metres_a_foot);
  display.compass(flight.attitude.heading, flight.track());
  display.engines(world::names_in(face.words.signal()));
  if (const auto clearance = reading_of(face.world, "terrain-clearance", face.time);
      clearance && *clearance < 2500 * metres_a_foot)
    face.pen.text({primary::middle.x, 16.5},
                  fmt::format("{:.0f}", 10 * std::round(*clearance / metres_a_foot / 10)),
                  {4.4, inks::green, {0.5, 0.5}, face.font, true});
  draw_alert(face, {primary::middle.x, 4}, 5);
}

}  // namespace earthrise::instruments
