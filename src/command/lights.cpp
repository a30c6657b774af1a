#include "command/lights.h"

#include "command/fields.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::command {
namespace {

void check_light_place(const Light& light, Mount mount) {
  if (mount == Mount::entity && (light.has_pos() || light.has_to() || light.has_datum()))
    throw InputError("an entity's light moves with it, and has no pos or datum. Give offset=\"X,Y,Z\".");
  if (mount == Mount::fixed && (light.has_offset() || light.has_to_offset()))
    throw InputError("only an entity's light has an offset. Put it inside an <aircraft>, or give it pos.");
  const bool is_row = light.has_to() || light.has_to_offset();
  if (is_global(light)) {
    if (!is_row && !light.has_count() && !light.has_src() && !light.has_abreast()) return;
    throw InputError(
        "{} light reaches everywhere, so it has no row or file. Remove to, count, abreast and src.",
        choice_word(light, "type"));
  }
  if (light.has_src() && (is_row || light.has_count() || light.has_pos() || light.has_offset()))
    throw InputError("src gives the places of these lights. Remove src, or the other places and count.");
  if (mount == Mount::fixed && !light.has_pos() && !light.has_src())
    throw InputError("nothing places this light. Give it pos, xyz or src.");
  if (is_row && (light.count() < 2 || light.count() > most_lights_in_group))
    throw InputError("a row needs a count, from 2 to {}.", most_lights_in_group);
  if (!is_row && light.count() > 1) throw InputError("a row needs an end. Add to=\"...\", or remove count.");
}

void check_light_bar(const Light& light) {
  if (light.abreast() > 1 && !light.has_width())
    throw InputError("lights abreast need a width: the metres between the outer two.");
  if (!light.has_abreast() && (light.has_width() || light.has_pitch_step()))
    throw InputError("width and pitch-step are for lights side by side. Add abreast=\"N\", or remove them.");
  if (light.has_abreast() && light.has_src())
    throw InputError("src gives the places of these lights. Remove src, or abreast.");
  if (int64_t{light.abreast()} * std::max(light.count(), 1) > most_lights_in_group)
    throw InputError("count times abreast is more than {}. Split these lights.", most_lights_in_group);
}

void check_light_kind(const Light& light) {
  const std::string type = choice_word(light, "type");
  if (is_global(light) && light.has_intensity())
    throw InputError("{} light is measured in lux. Write illuminance in place of intensity.", type);
  if (!is_global(light) && light.has_illuminance())
    throw InputError("a lamp is measured in candela. Write intensity in place of illuminance.");
  if (light.type() != LIGHT_TYPE_SPOT && (light.has_cone() || light.shadows()))
    throw InputError("only a spot has a cone or shadows. Remove them, or write type=\"spot\".");
  const bool has_faces = light.has_back_colour() || light.has_lower_colour();
  if (light.type() != LIGHT_TYPE_LIGHT_POINT && (light.has_lobe() || has_faces))
    throw InputError("only a light point has a lobe or a second colour. Remove them, or use <light-point>.");
  const bool has_timing = light.has_duty() || light.has_phase() || light.has_phase_step();
  if (has_timing && !light.has_period()) throw InputError("a flashing light needs a period, in seconds.");
}

}  // namespace

void merge_light(Light& light, const Light& change) {
  // Tuples are given whole, but MergeFrom would skip their zeros.
  std::vector<const google::protobuf::FieldDescriptor*> given;
  Light::GetReflection()->ListFields(change, &given);
  for (const auto* field : given) Light::GetReflection()->ClearField(&light, field);

  if (change.has_pos() || change.has_offset()) light.clear_src();
  if (change.has_src()) {
    light.clear_pos();
    light.clear_to();
    light.clear_offset();
    light.clear_to_offset();
    light.clear_count();
    light.clear_abreast();
    light.clear_width();
    light.clear_pitch_step();
  }
  // The words of the old type would contradict the new one.
  if (change.has_type() && change.type() != light.type()) {
    light.clear_cone();
    light.clear_shadows();
    light.clear_lobe();
    light.clear_back_colour();
    light.clear_lower_colour();
  }
  if (change.has_intensity()) light.clear_illuminance();
  if (change.has_illuminance()) light.clear_intensity();
  light.MergeFrom(change);
  if (light.has_cone() && !light.has_type()) light.set_type(LIGHT_TYPE_SPOT);
}

bool only_switches(const Light& change) {
  Light rest = change;
  rest.clear_name();
  rest.clear_on();
  rest.clear_step();
  return rest.ByteSizeLong() == 0;
}

bool is_global(const Light& light) {
  return light.type() == LIGHT_TYPE_DIRECTIONAL || light.type() == LIGHT_TYPE_AMBIENT;
}

void check_light(const Light& light, Mount mount) {
  if (light.has_name() && (light.has_on() || light.has_step()) && only_switches(light)) {
    throw InputError("there is no light named {} to switch. Check the name, or give it a place.",
                     quote(light.name()));
  }
  check_light_place(light, mount);
  check_light_bar(light);
  check_light_kind(light);
  if (light.step() < 0 || light.step() > brightest_step)
    throw InputError("step must be from 0 to {}.", brightest_step);
}

}  // namespace earthrise::command
