#include "render/bounced/patch_lights.h"

#include <bit>

#include "render/lights/beams.h"
#include "render/lights/carrier.h"

namespace earthrise::render {
namespace {
namespace patching {

/// Metres from the eye, beyond which a lamp does not bounce and a glow lights nothing.
constexpr double furthest_source = 300;
/// An exposed illuminance, about 1/200 of that which shows white as white.
constexpr double faintest = 0.02;
constexpr size_t most_props = 24;

/// How many times as strong as it are those that face about its way, and so light the same things.
template <class Found>
float fellows_of(const bounce::Patch& patch, const std::vector<Found>& all) {
  float candela = 0;
  for (const Found& other : all)
    candela += luminance(other.patch.candela) * (1 + glm::dot(other.patch.axis, patch.axis)) / 2;
  return candela / luminance(patch.candela);
}

/// Fills in its range, which is where it is too faint to see even with its fellows, who together are `times`
/// as strong. False if that is everywhere.
bool fit_range(PatchLight& patch, float times, float reach, double exposure) {
  patch.radius = std::max(patch.radius, 0.03F);
  const double squared = times * luminance(patch.candela) * exposure / faintest - patch.radius * patch.radius;
  patch.range = std::min(static_cast<float>(std::sqrt(std::max(squared, 0.0))), reach);
  return patch.range > 0.01F;
}

/// Names a lamp by its carrier, its shape, and its place among those that are alike.
uint64_t name_of(const LitLights& lit, uint32_t index) {
  const LocalLight& light = lit.local[index];
  uint64_t name = lit.carriers[index] != nullptr ? lit.carriers[index]->label : 0;
  for (const float trait : {light.outer_chord, light.inverse_range_squared})
    name = (name ^ std::bit_cast<uint32_t>(trait)) * 0x9E3779B97F4A7C15;
  for (uint32_t i = 0; i < index; ++i) {
    name += lit.carriers[i] == lit.carriers[index] && lit.local[i].outer_chord == light.outer_chord &&
            lit.local[i].inverse_range_squared == light.inverse_range_squared;
  }
  return name;
}

bool may_light_an_entity(const PatchLight& patch, const Company& company, const glm::dvec3& eye) {
  return std::ranges::any_of(company.entities, [&](const world::Entity* entity) {
    const glm::dvec3 way = entity->pose.position - eye - glm::dvec3(patch.offset);
    return entity->id != company.hidden &&
           !(entity->is_baked && patch.in_bakes == PatchLight::InBakes::held) &&
           glm::length(way) < patch.range + entity->radius &&
           glm::dot(way, glm::dvec3(patch.axis)) > -entity->radius;
  });
}

}  // namespace patching
}  // namespace

PatchLights::PatchLights(BounceWorkshop& workshop, const Quality& quality)
    : sources_(beam_count(quality)),
      patches_(2 * sources_),
      rays_(workshop.log, size_t{128} << 20),
      pools_(*workshop.quick, workshop.log,
             [this, &workshop](const bounce::PoolQuestion& asked) {
               return pool_of(asked, rays_, workshop.shells);
             }),
      glows_(*workshop.quick, workshop.log,
             [this](const SharedModel& model) { return bounce::glow_of(*model, patches_ + 2); }) {}

void PatchLights::add_to(Outlook& outlook, const Company& company) {
  using namespace patching;
  const LitLights& lit = outlook.lights;
  std::vector<Ranked> lamps;
  for (uint32_t i = 0; i < lit.local.size(); ++i) {
    const double distance = glm::length(lit.local[i].offset);
    // By day, even white at a metre would return too little to see.
    if (distance < furthest_source && luminance(lit.local[i].candela) * outlook.exposure > 10 * faintest &&
        !std::ranges::binary_search(lit.flashing, i))
      lamps.push_back({i, distance});
  }
  keep_nearest(lamps, sources_, furthest_source);
  for (const Ranked& lamp : lamps) add_pool(outlook, company, lamp.index, lamp.share);
  add_glows(outlook, company);
}

void PatchLights::add_pool(Outlook& outlook, const Company& company, uint32_t index, float share) {
  using namespace patching;
  using enum PatchLight::InBakes;
  LitLights& lit = outlook.lights;
  const LocalLight& light = lit.local[index];
  const glm::dvec3& eye = outlook.view.eye.position;
  bounce::PoolQuestion question{.origin = rounded_to(eye + glm::dvec3(light.offset), 0x1p-8),
                                .lamp = lamp_from(lit, index, 0.15F),
                                .patches = patches_,
                                .ground = outlook.world.has_planet ? outlook.world.ground : nullptr,
                                .databases = outlook.world.databases};
  // The answer is for one candela, so that dimming asks for nothing new.
  question.lamp.candela = glm::vec3(1);
  question.props =
      props_near(company, question.origin,
                 std::min(bounce::longest_throw, 1 / std::sqrt(light.inverse_range_squared)), most_props);
  const bounce::Pool* pool = pools_.ask(name_of(lit, index), std::move(question));
  if (pool == nullptr) return;
  for (const auto& [patch, reach, is_on_baked, sees_land] : pool->patches) {
    PatchLight made{.offset = pool->origin - eye + glm::dvec3(patch.position),
                    .axis = patch.axis,
                    .candela = patch.candela * light.candela * share,
                    .radius = patch.radius,
                    .in_bakes = lit.is_standing(index) ? (is_on_baked ? held : outside) : unknown};
    if (fit_range(made, fellows_of(patch, pool->patches), reach, outlook.exposure) &&
        (sees_land || may_light_an_entity(made, company, eye)))
      lit.patches.push_back(made);
  }
}

void PatchLights::add_glows(Outlook& outlook, const Company& company) {
  using namespace patching;
  const glm::dvec3& eye = outlook.view.eye.position;
  std::vector<Ranked> glowing;
  for (size_t i = 0; i < company.entities.size(); ++i) {
    const world::Entity& entity = *company.entities[i];
    const double distance = glm::distance(entity.pose.position, eye);
    const auto is_bright = [&](const model::Material& material) {
      return bounce::glows(material) && luminance(material.emissive) * outlook.exposure > faintest;
    };
    if (distance < furthest_source && entity.id != company.hidden && !entity.model->is_fleeting &&
        std::ranges::any_of(entity.model->materials, is_bright))
      glowing.push_back({i, distance});
  }
  keep_nearest(glowing, sources_, furthest_source);

  LightCarrier carrier(eye, 0, outlook.now);
  for (const Ranked& chosen : glowing) {
    const world::Entity& entity = *company.entities[chosen.index];
    const auto* glows = glows_.ask(std::bit_cast<uintptr_t>(entity.model.get()), entity.model);
    if (glows == nullptr) continue;
    // A shape is stretched, and its area with it.
    const glm::dmat3& stretch = entity.body_from_model;
    const glm::dmat3 cofactors = glm::transpose(glm::inverse(stretch)) * glm::determinant(stretch);
    for (const auto& [patch, node, reach] : *glows) {
      const std::optional<Pose> pose = carrier.pose_of(entity, node);
      if (!pose) continue;
      const glm::dvec3 facing = pose->parent_from_body * (cofactors * glm::dvec3(patch.axis));
      const auto growth = static_cast<float>(glm::length(facing));
      PatchLight made{.offset = pose->to_parent(stretch * glm::dvec3(patch.position)) - eye,
                      .axis = glm::normalize(facing),
                      .candela = patch.candela * (growth * chosen.share * entity.coat.opacity),
                      .radius = patch.radius * std::sqrt(growth),
                      .in_bakes = entity.is_baked ? PatchLight::InBakes::held : PatchLight::InBakes::unknown};
      if (fit_range(made, fellows_of(patch, *glows), reach, outlook.exposure))
        outlook.lights.patches.push_back(made);
    }
  }
}

}  // namespace earthrise::render
