#include "render/lights/lamps.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "render/lights/clusters.h"
#include "render/lights/reach.h"

namespace earthrise::render {
namespace {

// What bakes know of a light, and that it is a patch, are *marked* in it for shaders; see lamp_uniforms.glsl.

LocalLight local_light(const LitLights& lit, uint32_t index, bool is_marked) {
  LocalLight light = lit.local[index];
  if (is_marked && lit.is_standing(index)) light.inverse_range_squared *= -1;
  return light;
}

LocalLight patch_light(const PatchLight& patch, bool is_marked) {
  constexpr float nearly_half_space = 1.41F;
  LocalLight light{
      patch.offset, 1 / (patch.range * patch.range), patch.candela, nearly_half_space, patch.axis, 1};
  if (!is_marked) return light;
  if (patch.in_bakes != PatchLight::InBakes::unknown) light.inverse_range_squared *= -1;
  light.outer_chord = patch.in_bakes == PatchLight::InBakes::held ? 0 : 1;
  light.edge_sharpness = -patch.radius * patch.radius;
  return light;
}

std::vector<LocalLight> lights_without_maps(const LitLights& lit, std::span<const Beam> beams,
                                            bool are_marked) {
  std::vector<LocalLight> lights;
  lights.reserve(lit.local.size() + lit.patches.size() + lit.directional.size() + 1);
  for (uint32_t i = 0; i < lit.local.size(); ++i) {
    if (std::ranges::find(beams, i, &Beam::index) == beams.end())
      lights.push_back(local_light(lit, i, are_marked));
  }
  for (const PatchLight& patch : lit.patches) lights.push_back(patch_light(patch, are_marked));
  return lights;
}

std::vector<glm::uvec2> starts_and_ends(const LightClusters& clusters) {
  std::vector<glm::uvec2> lists(clusters.starts.size());
  for (size_t i = 0; i + 1 < lists.size(); ++i) lists[i] = {clusters.starts[i], clusters.starts[i + 1]};
  return lists;
}

}  // namespace

Lamps::Lamps(gpu::Commands& commands, const Stage& stage, const Outlook& outlook, std::span<const Beam> beams)
    : beams_(beams) {
  std::vector<LocalLight> lights = lights_without_maps(outlook.lights, beams, false);
  // With no lights, one tile covers any picture.
  constexpr int whole_picture = 1 << 20;
  LightClusters clusters =
      lights.empty() ? cluster_lights({}, outlook.view, whole_picture) : cluster_lights(lights, outlook.view);
  if (stage.lean_shaders) {
    std::vector<uint8_t> listed(lights.size());
    for (const uint32_t index : clusters.indices) listed[index] = 1;
    for (size_t i = 0; i < lights.size(); ++i) {
      if (listed[i] == 0) continue;
      const LightReach reach(lights[i]);
      reaches_.push_back({reach.centre(), reach.radius() * reach.radius()});
    }
  }
  has_patches_ = !outlook.lights.patches.empty();
  if (has_patches_ || !outlook.lights.standing.empty())
    lights = lights_without_maps(outlook.lights, beams, true);
  if (!outlook.lights.directional.empty()) features_ |= feature::directional_lights;

  constexpr float half_float_limit = 2e4F;
  const bool adapts = stage.quality.film != Film::radiance && !outlook.world.environment.exposure.ev &&
                      outlook.studio == nullptr;
  uniforms_ = {.tile_shift = std::countr_zero(static_cast<unsigned>(clusters.tile_size)),
               .columns = clusters.columns,
               .beam_count = static_cast<int32_t>(beams.size()),
               .first_directional = static_cast<int32_t>(lights.size()),
               .light_count = static_cast<int32_t>(lights.size() + outlook.lights.directional.size()),
               .brightest = stage.quality.film == Film::radiance ? std::numeric_limits<float>::max()
                                                                 : half_float_limit,
               .adaptation = adapts ? 0.125F : 0};
  std::ranges::transform(beams, uniforms_.beams.begin(), [&](const Beam& beam) {
    // Its map has sharper shadows than a bake, but lacks those of its carrier.
    const world::Entity* carrier = outlook.lights.carriers[beam.index];
    const bool needs_bake = carrier != nullptr && !carrier->model->meshes.empty();
    return LampUniforms::MappedLight{beam.clip_from_offset,
                                     local_light(outlook.lights, beam.index, needs_bake),
                                     static_cast<float>(beam.texel)};
  });
  for (const DirectionalLight& light : outlook.lights.directional)
    lights.push_back({.candela = light.lux, .axis = -light.towards});

  // No buffer may be empty.
  lights.emplace_back();
  clusters.indices.push_back(0);
  storage_ = {commands.stage(gpu::bytes_of(lights)), commands.stage(gpu::bytes_of(clusters.tiles)),
              commands.stage(gpu::bytes_of(starts_and_ends(clusters))),
              commands.stage(gpu::bytes_of(clusters.indices))};
}

Features Lamps::features_for(const Box& box) const {
  const bool lit = std::ranges::any_of(
      reaches_, [&](const Ball& ball) { return box.distance_squared(ball.centre) < ball.radius_squared; });
  const bool in_beam = std::ranges::any_of(beams_, [&](const Beam& beam) { return beam.may_reach(box); });
  return features_ | (lit ? feature::local_lights : 0) | (lit && has_patches_ ? feature::patches : 0) |
         (in_beam ? feature::beams : 0);
}

}  // namespace earthrise::render
