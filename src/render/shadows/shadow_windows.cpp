#include "render/shadows/shadow_windows.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "render/models/figures.h"
#include "render/shadows/fitted_windows.h"
#include "render/studio/studio_light.h"

namespace earthrise::render {
namespace {

/// An own window is this many times as wide as its entity, which leaves room for the penumbra. shadows.glsl
/// fades a shadow whose penumbra outgrows that room, to nothing at `widest_penumbra` of the map.
constexpr double own_margin = 1.5;
constexpr double widest_penumbra = 0.6;
constexpr std::array<double, shared_shadow_windows> shared_half_widths{50.0, 300.0, 1800.0};
/// Metres. Larger entities get sharper shadows near the eye from the shared windows.
constexpr double largest_own_radius = 120;
constexpr double longest_shared_shadow = 5000;

/// Columns: the map's x and y, and the way to the light. They turn smoothly as the Sun or the Moon moves.
glm::dmat3 light_axes(const glm::dvec3& to_light) {
  const glm::dvec3 x = glm::normalize(glm::cross(glm::dvec3(0, 0, 1), to_light));
  return {x, glm::cross(to_light, x), to_light};
}

struct Caster {
  const world::Entity* entity;
  /// Its offset along the light's axes.
  glm::dvec3 place;
  /// Pixels that the radius of its shadow may span, wherever that falls.
  double prominence;
};

std::vector<Caster> casters_of(const Outlook& outlook, const glm::dmat3& axes) {
  const double pixel_angle = optics::pixel_angle(outlook.view);
  const double lengths = 2 * own_margin * widest_penumbra / outlook.daylight.key().radius;
  std::vector<Caster> casters;
  for (const world::Entity& entity : outlook.world.entities) {
    if (!entity.shown() || entity.model->meshes.empty() || entity.radius <= 0 || !casts_shadow(entity))
      continue;
    const glm::dvec3 place = (entity.pose.position - outlook.view.eye.position) * axes;
    const glm::dvec3 nearest = place - glm::dvec3(0, 0, std::clamp(place.z, 0.0, lengths * entity.radius));
    const double prominence = entity.radius / (glm::length(nearest) + entity.radius) / pixel_angle;
    if (prominence > 1) casters.push_back({&entity, place, prominence});
  }
  std::ranges::stable_sort(casters, [](const Caster& a, const Caster& b) {
    return std::pair(a.entity->main, a.prominence) > std::pair(b.entity->main, b.prominence);
  });
  return casters;
}

ShadowWindow own_window(const Caster& caster, const glm::dmat3& axes, double light_radius, int side) {
  const double half = own_margin * caster.entity->radius;
  return {{caster.entity},
          map_of_box(axes, caster.place, glm::dvec3(half)),
          2 * half / side,
          light_radius,
          0.5 - widest_penumbra / light_radius};
}

/// The offset along the light's axes of a fixed point near the eye.
glm::dvec2 anchor_of(const glm::dvec3& eye, const glm::dmat3& axes) {
  constexpr double lattice = 4096;
  return (glm::round(eye / lattice) * lattice - eye) * axes;
}

/// Its texels keep their places on the ground as the eye moves. It may have no casters.
ShadowWindow shared_window(std::span<const Caster> casters, const glm::dmat3& axes, const glm::dvec3& eye,
                           double half, int side) {
  ShadowWindow window{.texel = 2 * half / side};
  glm::dvec2 depths(HUGE_VAL, -HUGE_VAL);
  for (const auto& [entity, place, prominence] : casters) {
    if (std::max(std::abs(place.x), std::abs(place.y)) > half + entity->radius) continue;
    window.casters.push_back(entity);
    depths = {std::min(depths.x, place.z - entity->radius - 1),
              std::max(depths.y, place.z + entity->radius + 1)};
  }
  if (window.casters.empty()) return window;
  const glm::dvec2 anchor = anchor_of(eye, axes);
  const glm::dvec3 middle(anchor - glm::round(anchor / window.texel) * window.texel,
                          (depths.x + depths.y) / 2);
  window.map_from_offset = map_of_box(axes, middle, {half, half, (depths.y - depths.x) / 2});
  window.reach = -longest_shared_shadow / (depths.y - depths.x);
  return window;
}

/// A shape's own box is often far tighter than its sphere.
BoxedCaster boxed(const Caster& caster, const Figure& figure, const glm::dmat3& axes) {
  const double radius = caster.entity->radius;
  BoxedCaster box{caster.entity, caster.place - radius, caster.place + radius,
                  glm::length(caster.place) + radius};
  if (figure.pieces.size() != 1 || !figure.joints.empty()) return box;
  const model::Batch& batch = *figure.pieces.front().batch;
  const glm::dmat4x3 placed = glm::transpose(glm::dmat3x4(figure.offset_from_model) * axes);
  const glm::dvec3 middle = placed * glm::dvec4(batch.centre, 1);
  const glm::dvec3 halves =
      glm::dmat3(glm::abs(placed[0]), glm::abs(placed[1]), glm::abs(placed[2])) * glm::dvec3(batch.halves);
  box.low = glm::max(box.low, middle - halves);
  box.high = glm::min(box.high, middle + halves);
  box.distance = std::min(box.distance, glm::length(middle) + glm::length(halves));
  return box;
}

/// On a planet, only shapes that are small and near need finer texels than the nested windows have.
bool wants_fitting(const Caster& caster) {
  return caster.entity->thing && glm::length(caster.place) + caster.entity->radius < shared_half_widths[0];
}

std::vector<ShadowWindow> fit_windows(const Outlook& outlook, std::span<const Caster> casters,
                                      const glm::dmat3& axes, const ShadowRoom& room, Figures& figures) {
  std::vector<BoxedCaster> boxes;
  boxes.reserve(casters.size());
  for (const Caster& caster : casters) {
    boxes.push_back(boxed(caster, figures.of(*caster.entity), axes));
    boxes.back().leads = outlook.studio != nullptr || wants_fitting(caster);
  }
  return fitted_windows(boxes, {axes, anchor_of(outlook.view.eye.position, axes),
                                optics::pixel_angle(outlook.view), room.side, room.windows});
}

bool has_overhead_window(const Quality& quality) { return quality.shadow_taps > 4; }

/// It looks straight down, for openness.glsl, and is over nothing. Its spread is minus the metres within
/// which things dim each other: about the size of most.
std::vector<ShadowWindow> overhead_window(const Outlook& outlook, int side, Figures& figures) {
  const glm::dmat3 axes = level_axes(*outlook.studio);
  std::vector<Caster> casters = casters_of(outlook, axes);
  if (casters.empty()) return {};
  const auto middling = casters.begin() + std::ssize(casters) / 2;
  std::ranges::nth_element(casters, middling, {}, [](const Caster& caster) { return caster.entity->radius; });
  const double reach = 0.8 * middling->entity->radius;
  std::vector<BoxedCaster> boxes(casters.size());
  std::ranges::transform(casters, boxes.begin(), [&](const Caster& caster) {
    const BoxedCaster box = boxed(caster, figures.of(*caster.entity), axes);
    return BoxedCaster{box.entity, box.low - 2 * reach, box.high + 2 * reach, box.distance, true};
  });
  std::vector<ShadowWindow> windows =
      fitted_windows(boxes, {axes, anchor_of(outlook.view.eye.position, axes), 0, side, 1});
  for (ShadowWindow& window : windows) {
    window.spread = -reach;
    window.reach = HUGE_VAL;
  }
  return windows;
}

std::vector<ShadowWindow> studio_windows(const Outlook& outlook, const Quality& quality, Figures& figures) {
  ShadowRoom room = shadow_room(quality, true);
  std::vector<ShadowWindow> windows;
  if (has_overhead_window(quality)) {
    windows = overhead_window(outlook, room.side, figures);
    --room.windows;
  }
  const glm::dmat3 axes = light_axes(outlook.daylight.key().direction);
  std::ranges::move(fit_windows(outlook, casters_of(outlook, axes), axes, room, figures),
                    std::back_inserter(windows));
  return windows;
}

}  // namespace

ShadowRoom shadow_room(const Quality& quality, bool in_studio) {
  if (in_studio)
    return {std::min(2 * quality.shadow_side, 2048),
            quality.own_shadows / 3 + (has_overhead_window(quality) ? 2 : 1)};
  return {quality.shadow_side, quality.own_shadows + shared_shadow_windows};
}

glm::dmat4 map_of_box(const glm::dmat3& axes, const glm::dvec3& middle, const glm::dvec3& halves) {
  const glm::dmat4 centred = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(0.5)), 0.5 / halves);
  return glm::translate(centred, -middle) * glm::dmat4(glm::transpose(axes));
}

std::vector<ShadowWindow> choose_shadow_windows(const Outlook& outlook, const Quality& quality,
                                                Figures& figures) {
  if (outlook.studio != nullptr) return studio_windows(outlook, quality, figures);
  const sky::Luminary& key = outlook.daylight.key();
  const glm::dmat3 axes = light_axes(key.direction);
  const std::vector<Caster> casters = casters_of(outlook, axes);
  const int fitted = std::ranges::any_of(casters, wants_fitting) ? 1 + quality.own_shadows / 6 : 0;
  std::vector<ShadowWindow> windows;
  std::vector<Caster> others;
  for (const Caster& caster : casters) {
    if (std::ssize(windows) + fitted < quality.own_shadows && caster.entity->radius <= largest_own_radius &&
        !wants_fitting(caster)) {
      windows.push_back(own_window(caster, axes, key.radius, quality.shadow_side));
    } else {
      others.push_back(caster);
    }
  }
  if (fitted > 0) {
    for (ShadowWindow& window : fit_windows(outlook, others, axes, {quality.shadow_side, fitted}, figures))
      windows.push_back(std::move(window));
  }
  for (const double half : shared_half_widths) {
    ShadowWindow window = shared_window(others, axes, outlook.view.eye.position, half, quality.shadow_side);
    if (!window.casters.empty()) windows.push_back(std::move(window));
  }
  return windows;
}

uint32_t windows_over(std::span<const ShadowWindow> windows, const glm::dvec3& middle,
                      const glm::dmat3& halves) {
  uint32_t bits = 0;
  for (size_t i = 0; i < windows.size(); ++i) {
    const glm::dvec3 at(windows[i].map_from_offset * glm::dvec4(middle, 1));
    const glm::dmat3 sides = glm::dmat3(windows[i].map_from_offset) * halves;
    const glm::dvec3 extent = glm::abs(sides[0]) + glm::abs(sides[1]) + glm::abs(sides[2]);
    if (glm::all(glm::lessThan(at - extent, glm::dvec3(1))) &&
        glm::all(glm::greaterThan(at + extent, glm::dvec3(0, 0, windows[i].reach))))
      bits |= 1U << i;
  }
  return bits;
}

}  // namespace earthrise::render
