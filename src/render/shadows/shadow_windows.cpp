#include "render/shadows/shadow_windows.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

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

/// `middle` is an offset, and `halves` are metres, both along the light's axes.
glm::dmat4 map_of_box(const glm::dmat3& axes, const glm::dvec3& middle, const glm::dvec3& halves) {
  const glm::dmat4 centred = glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(0.5)), 0.5 / halves);
  return glm::translate(centred, -middle) * glm::dmat4(glm::transpose(axes));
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
    if (!entity.shown() || entity.model->meshes.empty() || entity.radius <= 0) continue;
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

/// Its texels keep their places on the ground as the eye moves. It may have no casters.
ShadowWindow shared_window(std::span<const Caster> casters, const glm::dmat3& axes, const glm::dvec3& eye,
                           double half, int side) {
  constexpr double lattice = 4096;
  ShadowWindow window{.texel = 2 * half / side};
  glm::dvec2 depths(HUGE_VAL, -HUGE_VAL);
  for (const auto& [entity, place, prominence] : casters) {
    if (std::max(std::abs(place.x), std::abs(place.y)) > half + entity->radius) continue;
    window.casters.push_back(entity);
    depths = {std::min(depths.x, place.z - entity->radius - 1),
              std::max(depths.y, place.z + entity->radius + 1)};
  }
  if (window.casters.empty()) return window;
  const glm::dvec2 anchor((glm::round(eye / lattice) * lattice - eye) * axes);
  const glm::dvec3 middle(anchor - glm::round(anchor / window.texel) * window.texel,
                          (depths.x + depths.y) / 2);
  window.map_from_offset = map_of_box(axes, middle, {half, half, (depths.y - depths.x) / 2});
  window.reach = -longest_shared_shadow / (depths.y - depths.x);
  return window;
}

}  // namespace

std::vector<ShadowWindow> choose_shadow_windows(const Outlook& outlook, const Quality& quality) {
  const sky::Luminary& key = outlook.daylight.key();
  const glm::dmat3 axes = light_axes(key.direction);
  std::vector<ShadowWindow> windows;
  std::vector<Caster> others;
  for (const Caster& caster : casters_of(outlook, axes)) {
    if (std::ssize(windows) < quality.own_shadows && caster.entity->radius <= largest_own_radius) {
      windows.push_back(own_window(caster, axes, key.radius, quality.shadow_side));
    } else {
      others.push_back(caster);
    }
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
