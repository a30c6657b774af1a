#include "model/airliner/lamps.h"

#include <cmath>

// Places are in body axes, just clear of the skin.
namespace earthrise::model {
namespace {

constexpr glm::vec3 signal_red{1, 0.02, 0.01};
constexpr glm::vec3 signal_green{0.02, 1, 0.25};
constexpr glm::vec3 halogen{1, 0.85, 0.65};
constexpr glm::vec3 xenon{0.9, 0.95, 1};

/// Seen between two bearings, clockwise from the nose.
LightPoint navigation_lamp(const glm::dvec3& position, const glm::vec3& colour, float from, float to) {
  const float middle = glm::radians(from + to) / 2;
  return {.position = position,
          .colour = light_colour(colour),
          .intensity = 40,
          .size = 0.1F,
          .lobe = {.ahead = {std::cos(middle), std::sin(middle), 0},
                   .widths = {to - from, 360},
                   .softness = 0.05F},
          .circuit = Circuit::navigation};
}

LightPoint beacon_lamp(const glm::dvec3& position, float phase) {
  return {.position = position,
          .colour = light_colour(signal_red),
          .intensity = 400,
          .size = 0.12F,
          .flash = {.period = 1.2, .duty = 0.1F, .phase = phase},
          .circuit = Circuit::beacon};
}

LightPoint strobe_lamp(const glm::dvec3& position) {
  return {.position = position,
          .colour = light_colour(xenon),
          .intensity = 2000,
          .size = 0.1F,
          .flash = {.period = 1.2, .duty = 0.06F, .phase = 0.75F},
          .circuit = Circuit::strobe};
}

/// In a wing's root, and aimed down the glide path at the attitude of an approach.
void add_landing_lamp(Model& model, double side) {
  const Light beam{.kind = LightKind::spot,
                   .position = {3.7, 2.6 * side, 0.6},
                   .direction = glm::normalize(glm::dvec3(1, 0.02 * side, std::tan(glm::radians(5.0)))),
                   .colour = light_colour(halogen),
                   .intensity = 300'000,
                   .range = 2000,
                   .cone = 14,
                   .softness = 1,
                   .shadows = true,
                   .circuit = Circuit::landing};
  model.lights.push_back(beam);
  LightPoint lamp = lamp_of(beam);
  lamp.lobe.spill = 2e-4F;
  model.light_points.push_back(lamp);
}

}  // namespace

void add_lamps(Model& airliner) {
  airliner.light_points.insert(
      airliner.light_points.end(),
      {navigation_lamp({-3.8, -16.65, -0.95}, signal_red, -110, 15),
       navigation_lamp({-3.8, 16.65, -0.95}, signal_green, -15, 110),
       navigation_lamp({-21.7, 0, -1.1}, halogen, 110, 250), beacon_lamp({1, 0, -2.47}, 0.25F),
       beacon_lamp({0, 0, 2.28}, 0.25F), strobe_lamp({-4.1, -17.2, -1.0}), strobe_lamp({-4.1, 17.2, -1.0}),
       strobe_lamp({-21.7, 0, -1.65})});
  for (const double side : {-1, 1}) add_landing_lamp(airliner, side);
}

}  // namespace earthrise::model
