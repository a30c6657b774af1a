#pragma once

#include "bench/studio.h"

namespace earthrise::bench {

inline constexpr size_t town_lights = 2000;
inline constexpr size_t town_points = 20000;

/// An airliner just ahead, with Mt Rainier behind it, in the morning.
[[nodiscard]] Scene day_scene(const Context& context);

/// A moonlit plateau from 400 m above it, with no lights.
[[nodiscard]] Scene night_scene(const Context& context);

/// Street lamps and light points, each in the picture of the night scene and in plain sight of its eye.
[[nodiscard]] world::LightSet town_in(const Scene& night);

[[nodiscard]] Scene with_lights(Scene scene, world::LightSet lights);

}  // namespace earthrise::bench
