#include "render/bounced/company.h"

#include <algorithm>

#include "render/things/look.h"

namespace earthrise::render {

bool is_prop(const world::Entity& entity) { return casts_shadow(entity) && !entity.model->is_fleeting; }

bounce::Prop prop_of(const world::Entity& entity, const Pose& origin) {
  const glm::dquat place_from_planet = glm::conjugate(origin.parent_from_body);
  const glm::dmat3 axes =
      glm::mat3_cast(place_from_planet * entity.pose.parent_from_body) * entity.body_from_model;
  const Look look = look_of(entity).value_or(Look());
  bounce::Prop prop{.model = entity.model,
                    .coat = {look.colour, look.replaces_colour, entity.shading},
                    .is_baked = entity.is_baked};
  // As model.frag has it.
  if (look.gloss >= 0) prop.coat.specular = std::min(3 * look.gloss, 0.8F) + 0.7F * look.gloss * look.gloss;
  for (int i = 0; i < 3; ++i) prop.place_from_model[i] = {rounded_to(axes[i], 0x1p-24), 0};
  prop.place_from_model[3] = {
      rounded_to(place_from_planet * (entity.pose.position - origin.position), 0x1p-18), 1};
  return prop;
}

std::vector<bounce::Prop> props_near(const Company& company, const glm::dvec3& point, double range,
                                     size_t most, const world::Entity* first) {
  std::vector<Ranked> near;
  for (size_t i = 0; i < company.entities.size(); ++i) {
    const world::Entity& entity = *company.entities[i];
    const double distance = glm::distance(entity.pose.position, point) - entity.radius;
    if (distance < range && is_prop(entity)) near.push_back({i, &entity == first ? -HUGE_VAL : distance});
  }
  std::ranges::stable_sort(near, {}, &Ranked::distance);
  std::vector<bounce::Prop> props(std::min(near.size(), most));
  for (size_t i = 0; i < props.size(); ++i) props[i] = prop_of(*company.entities[near[i].index], {point});
  return props;
}

bounce::Lamp lamp_from(const LitLights& lit, uint32_t index, float housing) {
  const LocalLight& light = lit.local[index];
  const world::Entity* carrier = lit.carriers[index];
  return {
      .candela = light.candela,
      .axis = light.axis,
      .inverse_range_squared = light.inverse_range_squared,
      .outer_chord = light.outer_chord,
      .edge_sharpness = light.edge_sharpness,
      .housing = carrier != nullptr && !carrier->model->meshes.empty() ? housing : bounce::Lamp().housing};
}

glm::dvec3 key_from(const Outlook& outlook, const glm::dvec3& place) {
  if (outlook.studio != nullptr) return outlook.daylight.key().direction;
  const sky::Heavens& heavens = outlook.heavens;
  return glm::normalize((outlook.daylight.sun_is_key ? heavens.sun : heavens.companion.position) - place);
}

void keep_nearest(std::vector<Ranked>& ranked, size_t most, double limit) {
  std::erase_if(ranked, [&](const Ranked& it) { return !(it.distance < limit); });
  std::ranges::stable_sort(ranked, {}, &Ranked::distance);
  const double next = ranked.size() > most ? ranked[most].distance : HUGE_VAL;
  ranked.resize(std::min(ranked.size(), most));
  for (Ranked& it : ranked) {
    it.share = static_cast<float>((1 - glm::smoothstep(0.5, 1.0, it.distance / limit)) *
                                  (1 - glm::smoothstep(0.85, 1.0, (it.distance + 1e-9) / (next + 1e-9))));
  }
  std::erase_if(ranked, [](const Ranked& it) { return it.share == 0; });
}

}  // namespace earthrise::render
