#include "render/things/look.h"

namespace earthrise::render {
namespace {

constexpr glm::vec3 usual_paint{0.13F, 0.30F, 0.58F};
constexpr glm::vec3 usual_ink{0.012F, 0.014F, 0.02F};
constexpr float usual_gloss = 0.5F;

Style style_of(const model::Design& design) {
  using model::Form;
  if (design.form == Form::label) return Style::lettering;
  if (design.wireframe && design.form == Form::surface) return Style::wire_squares;
  return design.wireframe && design.form == Form::mesh ? Style::wire_triangles : Style::plain;
}

bool has_own_colours(const model::Design& design) {
  const bool is_sheet = design.form == model::Form::surface || design.form == model::Form::mesh;
  return design.form == model::Form::axes || (is_sheet && (design.values || design.colours));
}

}  // namespace

std::optional<Look> look_of(const world::Entity& entity) {
  const world::Coat& coat = entity.coat;
  if (!entity.thing && !coat.colour && !coat.gloss && coat.opacity == 1) return {};
  if (!entity.thing || entity.thing->design.form == model::Form::file)
    return Look{coat.colour.value_or(glm::vec3(1)), coat.colour.has_value(), coat.opacity,
                coat.gloss.value_or(-1)};
  const model::Design& design = entity.thing->design;
  Look look{.opacity = coat.opacity, .gloss = coat.gloss.value_or(usual_gloss), .style = style_of(design)};
  if (!has_own_colours(design))
    look.colour = coat.colour.value_or(look.style == Style::lettering ? usual_ink : usual_paint);
  return look;
}

bool casts_shadow(const world::Entity& entity) {
  return entity.label != unlabelled && entity.coat.opacity == 1 &&
         (!entity.thing || style_of(entity.thing->design) == Style::plain);
}

}  // namespace earthrise::render
