#include "optics/channels/sources.h"

#include <algorithm>

namespace earthrise::optics {
namespace {
namespace fitting {

constexpr int sample_cells = 64;
/// Beyond this tangent, the faces of a cube take fewer pixels than one frustum.
constexpr double widest = 3;
constexpr double longest_side = 8000;

bool is_rectangle(const Lattice& lattice) {
  if (lattice.size != glm::ivec2(2) ||
      std::ranges::any_of(lattice.points, [](const glm::vec4& point) { return point.w <= 0; }))
    return false;
  const glm::dvec3 across(lattice(1, 1) - lattice(0, 1));
  const glm::dvec3 down(lattice(0, 1) - lattice(0, 0));
  const double size = glm::length(across) * glm::length(down);
  return size > 0 && std::abs(glm::dot(across, down)) < 1e-4 * size &&
         glm::distance(glm::dvec3(lattice(1, 0) - lattice(0, 0)), across) < 1e-4 * std::sqrt(size);
}

/// Those that are shown beside one that is not, and those others if they are known.
void add_outline(const Lattice& lattice, std::vector<glm::vec3>& samples) {
  const auto is_shown = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < lattice.size.x && y < lattice.size.y && lattice(x, y).w > 0;
  };
  for (int y = 0; y < lattice.size.y; ++y) {
    for (int x = 0; x < lattice.size.x; ++x) {
      const bool own = is_shown(x, y);
      if (is_known(lattice(x, y)) && (is_shown(x - 1, y) != own || is_shown(x + 1, y) != own ||
                                      is_shown(x, y - 1) != own || is_shown(x, y + 1) != own))
        samples.emplace_back(lattice(x, y));
    }
  }
}

glm::dquat axes_along(const glm::dvec3& forward, const glm::dvec3& across) {
  glm::dvec3 down = glm::cross(forward, across);
  if (!(glm::length(down) > 1e-9))
    down = glm::cross(forward, std::abs(forward.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0));
  down = glm::normalize(down);
  return glm::quat_cast(glm::dmat3(forward, glm::cross(down, forward), down));
}

/// Of the rays whose tangents are within `reach`; and how many those are.
std::pair<Frustum, size_t> bounds_of(std::span<const glm::dvec3> rays, const glm::dquat& axes, double reach) {
  const glm::dmat3 own_from_viewer = glm::mat3_cast(glm::conjugate(axes));
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  size_t count = 0;
  for (const glm::dvec3& ray : rays) {
    const glm::dvec3 own = own_from_viewer * ray;
    if (!(std::max(std::abs(own.y), std::abs(own.z)) < reach * own.x)) continue;
    low = glm::min(low, glm::dvec2(own.y, -own.z) / own.x);
    high = glm::max(high, glm::dvec2(own.y, -own.z) / own.x);
    ++count;
  }
  return {{low.x, high.x, low.y, high.y}, count};
}

double area_of(const Frustum& it) { return (it.right - it.left) * (it.top - it.bottom); }

/// Few bits, so that every view's edges divide back into exactly the same pixel angle.
double rounded(double pixel) {
  int exponent = 0;
  const double fraction = std::frexp(pixel, &exponent);
  return std::ldexp(std::round(fraction * 256) / 256, exponent);
}

/// Widened to whole square pixels, with some to spare for the filter, and to multiples of `step`.
View with_pixels(View view, double pixel, int step) {
  constexpr double spare = 1.5;
  const auto& [left, right, bottom, top] = view.frustum;
  pixel = rounded(std::max(pixel, std::max(right - left, top - bottom) / longest_side));
  const glm::dvec2 first = glm::floor(glm::dvec2(left, bottom) / pixel - spare);
  const glm::dvec2 size =
      glm::ceil((glm::dvec2(right, top) / pixel + spare - first) / (1.0 * step)) * (1.0 * step);
  return {view.eye,
          {first.x * pixel, (first.x + size.x) * pixel, first.y * pixel, (first.y + size.y) * pixel},
          static_cast<int>(size.x),
          static_cast<int>(size.y)};
}

std::vector<View> faces_for(std::span<const glm::dvec3> rays, const glm::dquat& axes) {
  // More than the gap between two samples of a whole sphere.
  constexpr double spare = 0.2;
  std::vector<View> faces;
  for (const Attitude& look : {Attitude{180}, {0, 90}, {0, -90}, {90}, {-90}, {0}}) {
    const glm::dquat own = axes * ned_from_body(look);
    const auto [bounds, count] = bounds_of(rays, own, 1 + spare);
    const auto within = [](double tangent) { return std::clamp(tangent, -1.0, 1.0); };
    const Frustum part{within(bounds.left - spare / 2), within(bounds.right + spare / 2),
                       within(bounds.bottom - spare / 2), within(bounds.top + spare / 2)};
    if (count > 0 && area_of(part) > 0) faces.push_back({{{}, own}, part});
  }
  return faces;
}

/// Absent unless the eye is in front of it.
std::optional<View> view_of_rectangle(const Lattice& corners, const glm::dvec3& eye, glm::ivec2 size) {
  const glm::dvec3 first = glm::dvec3(corners(0, 0)) - eye;
  const glm::dvec3 last = glm::dvec3(corners(1, 1)) - eye;
  const glm::dvec3 across(corners(1, 1) - corners(0, 1));
  const glm::dvec3 forward = glm::normalize(glm::cross(across, glm::dvec3(corners(0, 1) - corners(0, 0))));
  const double depth = glm::dot(forward, first);
  if (!(depth > 1e-3)) return {};
  const glm::dquat axes = axes_along(forward, across);
  const glm::dvec3 low = glm::conjugate(axes) * first / depth;
  const glm::dvec3 high = glm::conjugate(axes) * last / depth;
  return View{{{}, axes}, {low.y, high.y, -high.z, -low.z}, size.x, size.y};
}

}  // namespace fitting
}  // namespace

Sources::Sources(SharedChannel channel)
    : channel_(std::move(channel)), is_rectangle_(fitting::is_rectangle(channel_->lattice)) {
  constexpr int side = fitting::sample_cells + 1;
  const Lattice& lattice = channel_->lattice;
  const Lattice grid = lattice_of({side, side}, [&](glm::dvec2 place) { return lattice.at(place); });
  std::vector<double> solid_angles;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (grid(x, y).w <= 0) continue;
      samples_.emplace_back(grid(x, y));
      if (x == 0 || y == 0 || grid(x - 1, y).w <= 0 || grid(x, y - 1).w <= 0) continue;
      const auto way = [&](int column, int row) { return glm::normalize(glm::dvec3(grid(column, row))); };
      const double solid_angle =
          glm::length(glm::cross(way(x, y) - way(x - 1, y), way(x, y) - way(x, y - 1)));
      if (!(solid_angle > 0)) continue;
      across_ += way(x, y) - way(x - 1, y);
      solid_angles.push_back(solid_angle);
    }
  }
  shown_share_ = static_cast<double>(samples_.size()) / (side * side);
  fitting::add_outline(lattice, samples_);
  if (solid_angles.empty()) return;
  const auto middle = solid_angles.begin() + std::ssize(solid_angles) / 2;
  std::ranges::nth_element(solid_angles, middle);
  step_ = fitting::sample_cells * std::sqrt(*middle / channel_->size.x / channel_->size.y);
}

std::vector<glm::dvec3> Sources::rays_from(const glm::dvec3& eye) const {
  std::vector<glm::dvec3> rays;
  rays.reserve(samples_.size());
  for (const glm::dvec3 sample : samples_) {
    const glm::dvec3 ray = channel_->has_screen ? sample - eye : sample;
    if (glm::length(ray) > 1e-6) rays.push_back(glm::normalize(ray));
  }
  return rays;
}

std::optional<View> Sources::fitted_to(std::span<const glm::dvec3> rays) const {
  glm::dvec3 sum(0);
  for (const glm::dvec3& ray : rays) sum += ray;
  if (!(glm::length(sum) > 1e-6)) return {};
  for (const std::optional<glm::dquat>& axes :
       {channel_->axes, std::optional(fitting::axes_along(glm::normalize(sum), across_))}) {
    if (!axes) continue;
    const auto [bounds, count] = fitting::bounds_of(rays, *axes, fitting::widest);
    if (count == rays.size()) return View{{{}, *axes}, bounds};
  }
  return {};
}

std::optional<View> Sources::frustum() const { return fitted_to(rays_from({})); }

double Sources::own_pixel() const {
  const std::optional<View> one = frustum();
  if (!one || shown_share_ == 0) return step_;
  // At least half the detail, however much of the frustum is wasted.
  return std::clamp(
      std::sqrt(fitting::area_of(one->frustum) / shown_share_ / channel_->size.x / channel_->size.y), step_,
      2 * step_);
}

Source Sources::source_of(View view, const glm::dvec3& eye) const {
  view.eye.position = eye + channel_->offset;
  const auto& [left, right, bottom, top] = view.frustum;
  const glm::dmat3 pixel_from_ray =
      glm::dmat3({principal_point(view), 1}, {view.width / (right - left), 0, 0},
                 {0, view.height / (top - bottom), 0}) *
      glm::mat3_cast(glm::conjugate(view.eye.parent_from_body));
  return {view,
          {pixel_from_ray[0], pixel_from_ray[1], pixel_from_ray[2],
           channel_->has_screen ? pixel_from_ray * -eye : glm::dvec3(0)}};
}

std::vector<Source> Sources::from(const glm::dvec3& eye, glm::ivec2 size) const {
  if (is_rectangle_) {
    const auto view =
        fitting::view_of_rectangle(channel_->lattice, channel_->has_screen ? eye : glm::dvec3(0), size);
    return view ? std::vector{source_of(*view, eye)} : std::vector<Source>();
  }
  const std::vector<glm::dvec3> rays = rays_from(eye);
  const std::optional<View> one = fitted_to(rays);
  double pixel = channel_->pixel * std::sqrt(1.0 * channel_->size.x / size.x * channel_->size.y / size.y);
  std::vector<View> views =
      one ? std::vector{*one} : fitting::faces_for(rays, channel_->axes.value_or(glm::dquat(1, 0, 0, 0)));
  double area = 0;
  for (const View& view : views) area += fitting::area_of(view.frustum);
  // An eye close to the screen, or a wild warp, must not take all the memory.
  constexpr double most_pixels_for_each = 40;
  pixel = std::max(pixel, std::sqrt(area / (most_pixels_for_each * size.x * size.y)));
  std::vector<Source> sources;
  sources.reserve(views.size());
  // A picture that follows a moving eye seldom changes its size.
  for (const View& view : views)
    sources.push_back(source_of(fitting::with_pixels(view, pixel, channel_->has_screen ? 16 : 1), eye));
  return sources;
}

}  // namespace earthrise::optics
