#include "instruments/conformal/symbols.h"

#include <fmt/format.h>

#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"
#include "world/local_frame.h"

namespace earthrise::instruments {
namespace {
namespace heads_up {

/// Its symbols are measured in *units*, of which 30 span its field.
class Symbols {
 public:
  Symbols(const Face& face, const Projector& projector, const world::Entity& entity)
      : face_(face),
        projector_(projector),
        entity_(entity),
        flight_(flight_of(entity, face.world)),
        is_synthetic_(face.words.type() == Overlay::TYPE_SYNTHETIC_VISION),
        unit_(fov_of(face.words) / (is_synthetic_ ? 24 : 30)),
        ink_(colour_of(face.words, is_synthetic_ ? inks::white : inks::green)),
        width_(std::max(glm::radians(0.075 * unit_) / optics::pixel_angle(projector.view()), 1.1)),
        level_(planet_from_ned(flight_.where)) {}

  void draw() const {
    const Pen::Scope scope(pen_);
    if (!is_synthetic_) pen_.clip(patch({-15, 9}, {15, -14}));
    readouts();
    for (const double side : {-1, 1})
      pen_.spare(patch({(aside_ - 2.3) * side, -2}, {(aside_ + 2.3) * side, -5.4}));
    pen_.spare(patch({-1.7, 8.4}, {1.7, 6.8}));
    runways();
    horizon();
    for (int pitch = -85; pitch < 90; pitch += 5) {
      if (pitch != 0 &&
          std::abs(pitch - flight_.attitude.pitch + 2 * unit_) < (is_synthetic_ ? 7 : 11) * unit_)
        rung(pitch);
    }
    on_body(0, 0,
            [&] { stroke({{-1.1, 0}, {-0.5, 0}, {-0.25, 0.35}, {0, 0}, {0.25, 0.35}, {0.5, 0}, {1.1, 0}}); });
    if (glm::length(entity_.velocity) > 1)
      at(entity_.velocity, entity_.pose.parent_from_body * glm::dvec3(0, 1, 0),
         [&] { flight_path_marker(); });
    on_body(0, is_synthetic_ ? -8 : -11.5, [&] { draw_alert(face_, {0, 0}, 1.2); });
  }

 private:
  [[nodiscard]] glm::dvec3 in_level(double azimuth, double elevation) const {
    return level_ * (ned_from_body({azimuth, elevation}) * glm::dvec3(1, 0, 0));
  }
  [[nodiscard]] glm::dvec3 in_body(double right, double up) const {
    return entity_.pose.parent_from_body *
           glm::dvec3(1, std::tan(glm::radians(right * unit_)), -std::tan(glm::radians(up * unit_)));
  }
  [[nodiscard]] Points patch(glm::dvec2 from, glm::dvec2 to) const {
    return projector_.polygon(
        {in_body(from.x, from.y), in_body(to.x, from.y), in_body(to.x, to.y), in_body(from.x, to.y)});
  }

  template <class Drawing>
  void at(const glm::dvec3& direction, const glm::dvec3& right, const Drawing& drawing) const {
    const Pen::Scope scope(pen_);
    if (projector_.move_to(direction, right, unit_)) drawing();
  }
  template <class Drawing>
  void on_body(double right, double up, const Drawing& drawing) const {
    at(in_body(right, up), in_body(right + 1, up) - in_body(right, up), drawing);
  }

  void stroke(const Points& points, bool is_closed = false) const {
    pen_.line(points, 2.2 * width_ / pen_.pixels_a_unit(), {0, 0, 0, 0.25}, is_closed);
    pen_.line(points, width_ / pen_.pixels_a_unit(), ink_, is_closed);
  }
  void label(glm::dvec2 place, const std::string& words, double size) const {
    pen_.text(place, words, {size, ink_, {0.5, 0.5}, face_.font, true});
  }

  void runways() const {
    for (const auto& corners : runway_corners(face_.world)) {
      Projector::Offsets offsets;
      for (const glm::dvec3& corner : corners) offsets.push_back(corner - projector_.view().eye.position);
      if (glm::length(offsets[0]) > 20 * metres_a_mile) continue;
      const Points outline = projector_.polygon(offsets);
      if (is_synthetic_) pen_.fill(outline, {0.12, 0.12, 0.14, 1});
      pen_.line(outline, width_, is_synthetic_ ? inks::cyan : ink_, true);
    }
  }

  void horizon() const {
    Projector::Offsets circle;
    for (int azimuth = 0; azimuth <= 360; azimuth += 10) {
      circle.push_back(in_level(azimuth, 0));
      if (azimuth == 0) continue;
      at(circle.back(), in_level(azimuth + 90, 0), [&] {
        stroke({{0, 0}, {0, -0.35}});
        label({0, -0.9}, fmt::format("{:02}", azimuth / 10), 0.75);
      });
    }
    projector_.line(circle, 2.2 * width_, {0, 0, 0, 0.25});
    projector_.line(circle, width_, ink_);
  }

  /// Those under the horizon are dashed, and their ends point to it.
  void rung(int pitch) const {
    const double heading = flight_.attitude.heading;
    at(in_level(heading, pitch), in_level(heading + 90, 0), [&] {
      for (const double side : {-1, 1}) {
        stroke({{(pitch > 0 ? 1.8 : 3.6) * side, 0}, {4 * side, 0}, {4 * side, pitch > 0 ? 0.4 : -0.4}});
        for (const double from : {1.8, 2.7}) {
          if (pitch < 0) stroke({{from * side, 0}, {(from + 0.5) * side, 0}});
        }
        label({5 * side, 0}, std::to_string(pitch), 0.75);
      }
    });
  }

  void flight_path_marker() const {
    const Ink ink = is_synthetic_ ? inks::green : ink_;
    for (const Points& part : {arc({0, 0}, glm::dvec2(0.5)), Points{{0.5, 0}, {1.4, 0}},
                               Points{{-0.5, 0}, {-1.4, 0}}, Points{{0, -0.5}, {0, -1}}}) {
      pen_.line(part, 0.24, {0, 0, 0, 0.35});
      pen_.line(part, 0.13, ink);
    }
  }

  void readouts() const {
    const auto boxed = [&](double right, double value, const std::string& below) {
      on_body(right, -3, [&] {
        stroke(box({-2.1, -0.85}, {2.1, 0.85}), true);
        label({0, 0}, fmt::format("{}", std::lround(value)), 1.2);
        label({0, 1.7}, below, 0.75);
      });
    };
    const double climb = 60 * face_.reading(entity_.name + ".climb") / metres_a_foot;
    boxed(-aside_, face_.reading(entity_.name + ".speed") / knot,
          fmt::format("GS {:.0f}", flight_.ground_speed() / knot));
    boxed(aside_, face_.reading(entity_.name + ".height") / metres_a_foot,
          fmt::format("{:+} VS", 50 * std::lround(climb / 50)));
    on_body(0, 7.6, [&] {
      label({0, 0}, fmt::format("{:03}", (std::lround(flight_.attitude.heading) + 359) % 360 + 1), 1.1);
    });
  }

  const Face& face_;
  const Projector& projector_;
  Pen& pen_ = projector_.pen();
  const world::Entity& entity_;
  world::Flight flight_;
  bool is_synthetic_;
  /// Degrees; and the pixels across a line.
  double unit_;
  Ink ink_;
  double width_;
  glm::dquat level_;
  /// Of the boxes for speed and height.
  double aside_ = is_synthetic_ ? 9 : 11;
};

}  // namespace heads_up
}  // namespace

double fov_of(const Overlay& words) {
  return words.has_fov() ? words.fov() : (words.type() == Overlay::TYPE_HUD ? 30 : 60);
}

optics::View view_from(const world::Entity& entity, double fov, glm::ivec2 size) {
  return {{entity.pose.to_parent(entity.eye), entity.pose.parent_from_body},
          optics::centred_frustum(fov, size.x, size.y),
          size.x,
          size.y};
}

void draw_head_up(const Face& face, const Projector& projector, const world::Entity& entity) {
  heads_up::Symbols(face, projector, entity).draw();
}

std::vector<std::array<glm::dvec3, 4>> runway_corners(const world::Snapshot& world) {
  std::vector<std::array<glm::dvec3, 4>> all;
  const terrain::LandUse* land = world.ground->layers().land_use();
  if (land == nullptr) return all;
  for (const terrain::Runway& runway : land->runways()) {
    const auto corner = [&](double along, double side) {
      const LatLon where = runway.place_of({along, side * runway.plan().width / 2});
      return to_planet(earth, {where, runway.height_at(along) + world.ground->planet().sea_level(where)});
    };
    all.push_back({corner(0, -1), corner(0, 1), corner(runway.length(), 1), corner(runway.length(), -1)});
  }
  return all;
}

void draw_route(const Projector& projector, const world::Route& route) {
  Pen& pen = projector.pen();
  const glm::dvec3 eye = projector.view().eye.position;
  const int steps = std::clamp(24 * static_cast<int>(route.plan.points.size()), 96, 2000);
  Projector::Offsets way;
  for (int n = 0; n <= steps; ++n)
    way.push_back(route.spline->at(route.spline->duration() * (1 - 1e-9) * n / steps).pose.position - eye);
  Projector::Offsets hull;
  for (const ControlPoint& point : route.plan.points) hull.push_back(point.position - eye);
  projector.line(hull, 1, faded(inks::white, 0.5));
  projector.line(way, 4.5, faded(inks::black, 0.5));
  projector.line(way, 2.5, inks::amber);
  for (size_t n = 0; n < std::min<size_t>(hull.size(), 500); ++n) {
    const std::optional<glm::dvec2> pixel = pixel_in(projector.view(), hull[n]);
    if (!pixel) continue;
    if (const auto& turn = route.plan.points[n].turn)
      projector.line({hull[n], hull[n] + *turn * glm::dvec3(45 * optics::pixel_angle(projector.view()) *
                                                                glm::length(hull[n]),
                                                            0, 0)},
                     2, inks::cyan);
    pen.fill(arc(*pixel, glm::dvec2(10)), inks::black);
    pen.fill(arc(*pixel, glm::dvec2(8.5)),
             std::cmp_equal(n + 1, route.words->marked()) ? inks::cyan : inks::white);
    pen.text(*pixel, std::to_string(n + 1), {11, inks::black});
  }
}

}  // namespace earthrise::instruments
