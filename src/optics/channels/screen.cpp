#include "optics/channels/screen.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "core/error.h"

namespace earthrise::optics {
namespace {
namespace screens {

/// Degrees over which the light fades, just outside what is lit.
constexpr double feather = 0.5;

/// About its centre.
class Surface {
 public:
  explicit Surface(const command::Screen& screen)
      : radius_(screen.radius()), curved_(1, 1, screen.shape() == command::Screen::FORM_DOME ? 1 : 0) {
    if (!screen.has_radius() || screen.projector_size() == 0)
      throw InputError("a screen needs a radius, and a <projector> or more.");
    if (screen.has_azimuth()) azimuth_ = {screen.azimuth().low(), screen.azimuth().high()};
    if (screen.has_elevation()) elevation_ = {screen.elevation().low(), screen.elevation().high()};
    if (azimuth_.x >= azimuth_.y || elevation_.x >= elevation_.y)
      throw InputError("its azimuth and its elevation must each be LOW,HIGH, as in -120,120.");
  }

  /// Where a ray last meets it, so from inside.
  [[nodiscard]] std::optional<glm::dvec3> hit(const glm::dvec3& from, const glm::dvec3& way) const {
    const double a = glm::dot(way * curved_, way);
    const double b = glm::dot(from * curved_, way);
    const double along =
        (std::sqrt(b * b - a * (glm::dot(from * curved_, from) - radius_ * radius_)) - b) / a;
    return along > 0 && along < 100 * radius_ ? std::optional(from + along * way) : std::nullopt;
  }

  /// Degrees by which a point lies outside what is lit; negative inside.
  [[nodiscard]] double outside(const glm::dvec3& point) const {
    const double elevation = glm::degrees(std::atan2(-point.z, std::hypot(point.x, point.y)));
    const double aside =
        std::remainder(glm::degrees(std::atan2(point.y, point.x)) - (azimuth_.x + azimuth_.y) / 2, 360);
    return std::max({std::abs(aside) - (azimuth_.y - azimuth_.x) / 2, elevation_.x - elevation,
                     elevation - elevation_.y});
  }

  [[nodiscard]] bool is_bounded() const { return elevation_.y - elevation_.x < 180; }

 private:
  double radius_;
  glm::dvec3 curved_;
  glm::dvec2 azimuth_{-360, 360};
  glm::dvec2 elevation_{-180, 180};
};

/// A projector, about the screen's centre.
struct Beam {
  Beam(const command::Projector& given, const glm::dvec3& centre)
      : size(given.has_size() ? size_of(given.size()) : glm::ivec2(1920, 1200)),
        at(vector_of(given.at()) - centre),
        axes(glm::mat3_cast(axes_of(given.rot()))) {
    if (!given.has_name() || given.has_frustum() == given.has_fov())
      throw InputError("a projector needs a name, and either a fov or a frustum.");
    frustum = given.has_fov() ? centred_frustum(given.fov(), size.x, size.y) : frustum_of(given.frustum());
  }

  [[nodiscard]] glm::dvec3 ray_at(glm::dvec2 place) const {
    return axes * glm::dvec3(1, glm::mix(frustum.left, frustum.right, place.x),
                             -glm::mix(frustum.top, frustum.bottom, place.y));
  }

  /// Its claim on a point of the screen, which rises smoothly from 0 at the edges of its picture.
  [[nodiscard]] double weight_at(const glm::dvec3& point) const {
    const glm::dvec3 own = (point - at) * axes;
    if (own.x <= 0) return 0;
    const double x = (own.y / own.x - frustum.left) / (frustum.right - frustum.left);
    const double y = (frustum.top + own.z / own.x) / (frustum.top - frustum.bottom);
    if (std::min({x, y, 1 - x, 1 - y}) <= 0) return 0;
    const double product = x * (1 - x) * y * (1 - y);
    return product * std::sqrt(product);
  }

  glm::ivec2 size;
  glm::dvec3 at;
  glm::dmat3 axes;
  Frustum frustum{};
};

struct Cover {
  double weight = 0;
  int projectors = 0;
};

Cover cover_at(const std::vector<Beam>& beams, const glm::dvec3& point) {
  Cover cover;
  for (const Beam& beam : beams) {
    const double weight = beam.weight_at(point);
    cover.weight += weight;
    cover.projectors += weight > 0 ? 1 : 0;
  }
  return cover;
}

/// The most projectors on any lit point, and the share of those points that have none.
std::pair<int, double> survey(const Surface& surface, const std::vector<Beam>& beams) {
  int deepest = 1;
  double lit = 0;
  double dark = 0;
  for (int row = -179; row < 180; ++row) {
    for (int column = -360; column < 360; ++column) {
      const double up = glm::radians(row / 2.0);
      const double round = glm::radians(column / 2.0);
      const glm::dvec3 way(std::cos(up) * std::cos(round), std::cos(up) * std::sin(round), -std::sin(up));
      const auto point = surface.outside(way) < 0 ? surface.hit({}, way) : std::nullopt;
      if (!point) continue;
      const int count = cover_at(beams, *point).projectors;
      deepest = std::max(deepest, count);
      lit += std::cos(up);
      dark += count == 0 ? std::cos(up) : 0;
    }
  }
  return {deepest, dark / std::max(lit, 1e-9)};
}

Blend blend_of(const Beam& beam, const std::vector<Beam>& beams, const Surface& surface,
               const command::Screen& screen, int deepest) {
  const double gamma = screen.has_gamma() ? screen.gamma() : usual_gamma;
  const glm::ivec2 size =
      glm::max(glm::ivec2(glm::dvec2(beam.size) * (480.0 / std::max(beam.size.x, beam.size.y))), 2);
  Blend blend{.decode_gamma = gamma, .alpha = {size}, .encode_gamma = gamma};
  if (screen.black() > 0) blend.beta.size = size;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const auto point = surface.hit(beam.at, beam.ray_at((glm::dvec2(x, y) + 0.5) / glm::dvec2(size)));
      const Cover cover = point ? cover_at(beams, *point) : Cover();
      const double shown =
          cover.projectors > 0 ? 1 - glm::smoothstep(0.2 * feather, feather, surface.outside(*point)) : 0;
      const double alpha = shown > 0 ? shown * beam.weight_at(*point) / cover.weight : 0;
      blend.alpha.halves.push_back(glm::packHalf1x16(static_cast<float>(alpha)));
      if (screen.black() <= 0) continue;
      // Each place is raised to the black of the deepest overlap.
      const double missing = std::max(deepest - cover.projectors, 0) / std::max(1.0 * cover.projectors, 1.0);
      blend.beta.halves.push_back(glm::packHalf1x16(static_cast<float>(shown * screen.black() * missing)));
    }
  }
  return blend;
}

template <class Action>
auto at(const std::string& place, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", place, error.what());
  }
}

}  // namespace screens
}  // namespace

std::vector<Channel> channels_of(const command::Screen& screen, const Wanted& wanted,
                                 std::vector<std::string>& warnings) {
  using namespace screens;
  constexpr glm::ivec2 points(81, 51);
  const glm::dvec3 centre = vector_of(screen.centre());
  const Surface surface = at(screen.named_at(), [&] { return Surface(screen); });
  std::vector<Beam> beams;
  for (const command::Projector& given : screen.projector())
    beams.push_back(at(given.named_at(), [&] { return Beam(given, centre); }));
  const auto [deepest, dark] = survey(surface, beams);
  if (dark > 0 && surface.is_bounded() && screen.has_azimuth()) {
    warnings.push_back(fmt::format("{}: no projector reaches {:.2g}% of the screen. Widen or turn them.",
                                   screen.named_at(), 100 * dark));
  }

  std::vector<Channel> channels;
  for (int n = 0; n < screen.projector_size(); ++n) {
    const Beam& beam = beams[n];
    const auto point_at = [&](glm::dvec2 place) {
      const auto point = surface.hit(beam.at, beam.ray_at(place));
      return point ? glm::vec4(*point + centre, 2 * feather - surface.outside(*point)) : nowhere;
    };
    Channel& channel = channels.emplace_back(
        Channel{screen.projector(n).name(), beam.size, lattice_of(points, point_at), true});
    if (std::ranges::none_of(channel.lattice.points, [](const glm::vec4& point) { return point.w > 0; })) {
      throw InputError(
          "{}: this projector misses the screen. Check its at and rot: x is forward, y right, z down.",
          screen.projector(n).named_at());
    }
    if (wanted(channel.name))
      channel.blend = std::make_shared<const Blend>(blend_of(beam, beams, surface, screen, deepest));
  }
  return channels;
}

}  // namespace earthrise::optics
