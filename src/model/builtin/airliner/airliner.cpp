#include "model/builtin/airliner/lines.h"
#include "model/builtin/airliner/livery.h"
#include "model/builtin/airliner/sections.h"
#include "model/builtin/lamps.h"
#include "model/builtin/machines.h"

namespace earthrise::model::builtin {
namespace airliner {
namespace {

/// A quarter of the way along the mean chord.
constexpr glm::vec3 centre_of_gravity{16.0, 0, -0.3};

void add_fuselage(Assembly& plane) {
  plane.add(Assembly::body, plane.material(paint_fuselage()), loft_for_canvas(fuselage, 32));
  plane.add(Assembly::body, fairing_paint, loft_body(belly, 16));
  const Oval& tail = fuselage.back();
  plane.add(Assembly::body, soot,
            revolved({{0, tail.half_width}, {-0.1, 0}}, 16, {tail.x, 0, (tail.top + tail.bottom) / 2}));
}

void add_lamps(Model& model) {
  add_navigation_lamps(model, {-3.8, 16.65, -0.95}, {-21.7, 0, -1.1});
  add_beacon(model, {1, 0, -2.47}, 0.25F);
  add_beacon(model, {0, 0, 2.28}, 0.25F);
  for (const double side : {-1, 1}) add_strobe(model, {-4.1, 17.2 * side, -1.0});
  add_strobe(model, {-21.7, 0, -1.65});
  // In the inner leading edges, and aimed down the glide path at the attitude of an approach. They stand far
  // enough out, and turn far enough out, for their beams to miss the fuselage.
  for (const double side : {-1, 1}) {
    add_beam(model,
             {.position = {3.2, 3.5 * side, 0.52},
              .direction = {1, 0.05 * side, std::tan(glm::radians(5.0))},
              .colour = halogen,
              .intensity = 300'000,
              .range = 2000,
              .cone = 14,
              .softness = 1,
              .shadows = true},
             2e-4F);
  }
}

}  // namespace
}  // namespace airliner

Model make_airliner() {
  Assembly plane("airliner", airliner::centre_of_gravity);
  airliner::add_fuselage(plane);
  airliner::add_landing_gear(plane);
  airliner::add_flying_surfaces(plane);
  airliner::add_engines(plane);

  airliner::add_lamps(plane.model());
  return std::move(plane.model());
}

}  // namespace earthrise::model::builtin
