#include <algorithm>

#include "model/builtin/assembly.h"
#include "model/builtin/lamps.h"
#include "model/builtin/machines.h"

// Drawn with z = 0 at its waterline.
namespace earthrise::model::builtin {
namespace ship {
namespace {

constexpr int body = Assembly::body;
constexpr float length = 43;
constexpr int stations = 24;

constexpr Paint navy{{18, 42, 84}, satin};
constexpr Paint antifouling{{120, 34, 28}, 0.6F};
constexpr Paint white{{232, 234, 234}, satin};
constexpr Paint orange{{240, 96, 16}, satin};
constexpr Paint deck_green{{74, 96, 88}, 0.8F};
constexpr Paint dark{{30, 32, 36}, 0.6F};
constexpr Paint glass{{12, 20, 28}, 0.05F};

/// On the right side: `aft_share` of the way from the stem, and `rise` from the keel at 0 to the deck at 1.
glm::vec3 hull_at(float aft_share, float rise) {
  const float sheer = 2.5F + 2.2F * std::pow(1 - aft_share, 2.5F);
  const float entry = 1 - std::pow(1 - std::min(aft_share / (0.55F - 0.2F * rise), 1.0F), 2.0F);
  const float taper = 1 - 0.12F * glm::smoothstep(0.7F, 1.0F, aft_share);
  const float stem = 4.5F * (1 - rise) * (1 - 0.5F * rise);
  return {glm::mix(stem, length, aft_share),
          4 * entry * taper * (0.85F + 0.15F * rise) * std::pow(std::min(rise / 0.45F, 1.0F), 0.45F),
          glm::mix(-2.2F, sheer, rise)};
}

float share_of(int station) { return std::pow(static_cast<float>(station) / stations, 1.4F); }

/// Between two rises, on both sides and across the stern.
Mesh strake(float from, float to) {
  constexpr int steps = 4;
  std::vector<Path> sections;
  for (int station = 0; station <= stations; ++station) {
    sections.emplace_back();
    for (int step = 0; step <= steps; ++step)
      sections.back().push_back(
          hull_at(share_of(station), glm::mix(from, to, static_cast<float>(step) / steps)));
  }
  std::vector<Path> transom;
  for (const glm::vec3& edge : sections.back()) transom.push_back({left_side(edge), edge});
  return joined({both_sides(skin(sections)), skin(transom)});
}

void add_hull(Assembly& craft) {
  craft.add(body, antifouling, strake(0, 0.46F));
  craft.add(body, navy, strake(0.46F, 0.93F));
  craft.add(body, white, strake(0.93F, 1));

  std::vector<Path> beams;
  for (int station = 0; station <= stations; ++station) {
    const glm::vec3 edge = hull_at(share_of(station), 1);
    beams.push_back({edge, left_side(edge)});
    if (station == 0) continue;
    const glm::vec3 last = hull_at(share_of(station - 1), 1);
    craft.add(body, white,
              both_sides(joined({pipe({edge, edge + up}, 0.03F, 4), pipe({last + up, edge + up}, 0.03F, 4),
                                 pipe({last + 0.5F * up, edge + 0.5F * up}, 0.02F, 4)})));
  }
  craft.add(body, deck_green, skin(beams));
}

/// A deckhouse between two stations, whose front is raked.
Mesh house(glm::vec2 ends, float width, glm::vec2 heights, float rake) {
  const glm::vec2 size(ends[1] - ends[0], width);
  const float middle = (ends[0] + ends[1]) / 2;
  return frustum(octagon({middle, 0, heights[0]}, size, 0.9F),
                 octagon({middle + rake / 2, 0, heights[1]}, size - glm::vec2(rake, 0.3F * rake), 0.9F));
}

void add_houses(Assembly& craft) {
  craft.add(body, white,
            joined({house({11, 29}, 6.2F, {2.5F, 5.4F}, 1.2F), house({13.2F, 21}, 5.6F, {5.4F, 7.2F}, 0.3F),
                    house({12.9F, 21.3F}, 6, {8.3F, 8.65F}, 0.3F)}));
  craft.add(body, glass, house({13.6F, 20.9F}, 5.4F, {7.2F, 8.3F}, -0.4F));
  for (int n = 0; n < 5; ++n)
    craft.add(body, white,
              both_sides(block({14.5F + 1.37F * static_cast<float>(n), 2.74F, 7.75F}, {0.16F, 0.14F, 1.1F})));
  for (const float y : {0.6F, 1.75F})
    craft.add(body, white, both_sides(block({13.38F, y, 7.75F}, {0.4F, 0.14F, 1.1F})));
  for (int n = 0; n < 7; ++n)
    craft.add(body, glass,
              both_sides(block({14.0F + 2 * static_cast<float>(n), 2.97F, 4.4F}, {0.8F, 0.1F, 0.55F})));
  craft.add(body, orange, house({24, 28}, 2.8F, {5.4F, 8.6F}, 1));
  craft.add(body, dark,
            joined({house({25, 28}, 2.5F, {8.6F, 9}, 0.1F),
                    both_sides(drum({26.5F, 0.4F, 9}, {26.7F, 0.4F, 9.5F}, 0.22F))}));
}

void add_fittings(Assembly& craft) {
  craft.add(body, white,
            joined({drum({19, 0, 8.6F}, {19.6F, 0, 14.5F}, 0.16F),
                    both_sides(drum({21, 1.2F, 8.6F}, {19.4F, 0, 12.5F}, 0.07F)),
                    block({19.4F, 0, 12.5F}, {0.15F, 4, 0.12F}), block({18.4F, 0, 10.6F}, {1.8F, 1, 0.1F}),
                    both_sides(ball({16, 1.7F, 9.2F}, 0.6F))}));
  const int radar = craft.node("radar", {18, 0, 11});
  const int bearing = craft.endless("radar");
  craft.turn(radar, bearing, up);
  craft.link({.channel = Channel::rotors, .control = bearing, .at_one = 144, .spins = true});
  craft.add(radar, white,
            joined({block({18, 0, 11.1F}, {0.2F, 2.4F, 0.2F}), drum({18, 0, 10.6F}, {18, 0, 11}, 0.2F)}));

  // A boat, its crane, and the windlass.
  craft.add(body, orange,
            both_sides(revolved({{0, 0}, {0.5F, 0.35F}, {5.6F, 0.38F}, {6, 0}}, 10, {33, 0.45F, 3.3F},
                                glm::normalize(glm::vec3(1, 0.07F, 0)))));
  craft.add(body, dark,
            joined({block({36.5F, 0, 3}, {5, 1.3F, 0.7F}), block({36, 0, 3.8F}, {0.8F, 0.7F, 0.9F}),
                    drum({5.5F, -0.9F, 4.5F}, {5.5F, 0.9F, 4.5F}, 0.45F)}));
  craft.add(body, white,
            joined({drum({31, 2.2F, 2.5F}, {31, 2.2F, 5.4F}, 0.25F),
                    drum({31, 2.2F, 5.2F}, {35.5F, 1, 6.4F}, 0.16F)}));
}

}  // namespace
}  // namespace ship

Model make_ship() {
  using namespace ship;
  Assembly craft("ship", {22.5F, 0, 0});
  for (const auto add : {add_hull, add_houses, add_fittings}) add(craft);
  add_navigation_lamps(craft.model(), craft.place({14, 3.1F, 8.5F}), craft.place({length + 0.1F, 0, 3.6F}));
  return std::move(craft.model());
}

}  // namespace earthrise::model::builtin
