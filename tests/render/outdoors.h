#pragma once

#include <fmt/format.h>

#include "studio.h"
#include "support/scenes.h"

namespace earthrise::testing {

/// A studio whose world comes from a scene's words.
class Outdoors : public Studio {
 public:
  explicit Outdoors(const render::Quality& quality, std::optional<bool> lean_shaders = {})
      : Studio({}, quality, {}, lean_shaders) {}

  void set(const std::string& inside, double seconds = 0) {
    now = from_seconds(seconds);
    const auto last = world.ground;
    world = *scene_at(folder, inside, scene_log_, now);
    // Tiles are kept, where there is nothing but the bare Earth.
    if (inside.find("<terrain") == std::string::npos) world.ground = last;
  }

  [[nodiscard]] Shot from(const LatLon& where, double height, const Attitude& attitude, double fov,
                          int side) {
    return shoot(view_of(pose(where, height, Datum::sea_level, attitude), fov, side, side));
  }

  TempDir folder;

 private:
  Log scene_log_{[](const std::string& line) { ADD_FAILURE() << line; }};
};

/// Over the pixels of a square picture.
template <class Value>
[[nodiscard]] double mean_over(const Shot& shot, const Value& value_at) {
  double sum = 0;
  for (int n = 0; n < shot.view.width * shot.view.height; ++n)
    sum += value_at(n % shot.view.width, n / shot.view.width);
  return sum / (shot.view.width * shot.view.height);
}

}  // namespace earthrise::testing
