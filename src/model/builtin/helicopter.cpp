#include <array>
#include <numbers>

#include "model/builtin/assembly.h"
#include "model/builtin/lamps.h"
#include "model/builtin/machines.h"

// Drawn with z = 0 under its skids.
namespace earthrise::model::builtin {
namespace helicopter {
namespace {

constexpr int body = Assembly::body;
constexpr glm::vec3 centre_of_gravity{3.65, 0, 1.4};
constexpr glm::vec3 main_hub{3.65, 0, 3.28};
constexpr glm::vec3 tail_hub{10.45, -0.36, 2.3};

constexpr Paint red{{200, 24, 28}};
constexpr Paint white{{240, 241, 243}};
constexpr Paint yellow{{250, 196, 20}};
constexpr Paint graphite{{44, 46, 50}, 0.5F};
constexpr Paint blade_grey{{150, 154, 160}, 0.5F};
constexpr Paint steel{{170, 172, 176}, satin, 1};

constexpr auto fuselage = std::to_array<Oval>({
    // Nose and windscreen.
    {0, 1.0, 1.0, 0},
    {0.04, 1.1, 0.9, 0.15},
    {0.18, 1.22, 0.78, 0.32, 0.02},
    {0.45, 1.37, 0.66, 0.5, 0.04},
    {0.85, 1.55, 0.56, 0.66, 0.06},
    {1.25, 1.84, 0.5, 0.76, 0.08},
    {1.7, 2.07, 0.47, 0.82, 0.1},
    {2.25, 2.2, 0.45, 0.85, 0.13},
    // Cabin.
    {3.0, 2.25, 0.45, 0.86, 0.15},
    {4.3, 2.25, 0.46, 0.86, 0.15},
    {4.95, 2.25, 0.58, 0.8, 0.14},
    {5.5, 2.25, 0.86, 0.67, 0.12},
    {6.0, 2.24, 1.27, 0.49, 0.08},
    {6.45, 2.23, 1.56, 0.34, 0.04},
    // Tail boom.
    {7.0, 2.22, 1.68, 0.27},
    {10.6, 2.22, 1.94, 0.13},
    {10.85, 2.18, 2.0, 0.08},
    {10.95, 2.1, 2.1, 0},
});
constexpr int fuselage_sides = 32;
/// The doors' stations are the fuselage's, and their sill and lintel lie on its edges.
constexpr glm::vec2 door_stations{3.0, 4.3};
constexpr glm::vec2 door_turns{4.0F / fuselage_sides, 12.0F / fuselage_sides};

constexpr auto cowling = std::to_array<Oval>({{2.05, 2.12, 2.12, 0},
                                              {2.3, 2.36, 1.95, 0.3, 0.05},
                                              {2.8, 2.64, 1.85, 0.48, 0.1},
                                              {3.4, 2.82, 1.8, 0.56, 0.12},
                                              {4.1, 2.86, 1.8, 0.7, 0.14},
                                              {5.2, 2.8, 1.8, 0.68, 0.14},
                                              {5.9, 2.62, 1.9, 0.46, 0.1},
                                              {6.6, 2.36, 2.0, 0.2},
                                              {7.0, 2.25, 2.25, 0}});

Material paint_fuselage() {
  constexpr Paint glazing{{14, 22, 30}, 0.05F};
  constexpr Paint seam{{70, 22, 24}, 0.7F};
  Canvas canvas = canvas_for(fuselage, {1024, 384});
  canvas.clear(red);
  // A white belly sweeps up behind the cabin, under a yellow line.
  const auto above_sweep = [](const glm::vec3& p) {
    const float rise = std::max(p.x - 3.2F, 0.0F);
    return (p.y - 0.92F - 0.13F * rise * rise) / std::hypot(1.0F, 0.26F * rise);
  };
  canvas.fill(yellow, {0, 0}, {7, 3}, [&](const glm::vec3& p) { return above_sweep(p) - 0.08F; });
  canvas.fill(white, {0, 0}, {9.4, 3},
              [&](const glm::vec3& p) { return std::max(above_sweep(p), p.x - p.y - 7.1F); });
  letter(canvas, red, "RESCUE", {7.0, 1.87}, {1.7, 0.22}, 0.05F);

  const auto window = [&](const Outline& corners, float post = 0) {
    pane(canvas, graphite, corners, 0.085F, post);
    pane(canvas, glazing, corners, 0.06F, post + 0.025F);
  };
  window({{0.78, 1.47}, {1.36, 1.33}, {1.98, 2.08}, {1.3, 2.3}});
  window({{0.52, 0.98}, {0.7, 0.8}, {1.15, 0.78}, {1.2, 1.08}, {0.62, 1.14}}, 0.2F);
  window({{1.62, 1.24}, {2.74, 1.34}, {2.74, 1.93}, {2.16, 1.93}});
  window({{3.17, 1.38}, {4.13, 1.42}, {4.13, 1.89}, {3.17, 1.89}});
  window({{4.5, 1.5}, {4.78, 1.6}, {4.9, 1.89}, {4.5, 1.89}});
  stroke(canvas, seam, 0.016F,
         {{1.42, 0.7}, {2.9, 0.66}, {2.9, 2.06}, {2.1, 2.06}, {1.42, 1.22}, {1.42, 0.7}});
  const Oval middle = oval_at(fuselage, 3.65F);
  const float sill = middle.at(door_turns[0]).z;
  const float lintel = middle.at(door_turns[1]).z;
  stroke(canvas, seam, 0.02F, {{3, sill}, {4.3, sill}, {4.3, lintel}, {3, lintel}, {3, sill}});
  for (const float x : {2.62F, 3.14F}) stroke(canvas, graphite, 0.035F, {{x, 1.15}, {x + 0.15F, 1.15}});
  stroke(canvas, graphite, 0.025F, {{4.3, 1.28}, {5.3, 1.28}});
  return std::move(canvas).take();
}

/// The triangles for whose middles, as station and turn, `is_wanted` holds.
template <class IsWanted>
Mesh part_of(const Mesh& hull, const IsWanted& is_wanted) {
  Mesh part;
  std::vector<int> kept(hull.vertices.size(), -1);
  for (size_t i = 0; i < hull.indices.size(); i += 3) {
    const std::span corners(&hull.indices[i], 3);
    glm::vec2 middle(0);
    for (const uint32_t v : corners) middle += hull.vertices[v].uv / 3.0F;
    if (!is_wanted(middle.x * fuselage.back().x, middle.y)) continue;
    for (const uint32_t v : corners) {
      if (kept[v] < 0) {
        kept[v] = std::ssize(part.vertices);
        part.vertices.push_back(hull.vertices[v]);
      }
      part.indices.push_back(kept[v]);
    }
  }
  return part;
}

/// What an open door shows.
void add_cabin(Assembly& craft, const Mesh& walls) {
  constexpr Paint lining{{96, 98, 102}, 0.9F};
  craft.add(body, lining, inside_out(walls));
  for (const float x : {door_stations[0], door_stations[1]}) {
    Path bulkhead;
    for (int i = 0; i < fuselage_sides; ++i)
      bulkhead.push_back(oval_at(fuselage, x).at(static_cast<float>(i) / fuselage_sides));
    craft.add(body, lining, x == door_stations[0] ? facet(bulkhead) : inside_out(facet(bulkhead)));
  }
  craft.add(
      body, graphite,
      joined({block({3.65, 0, 0.6}, {1.3, 1.3, 0.04}), both_sides(block({4.0, 0.33, 0.95}, {0.5, 0.5, 0.12})),
              both_sides(block({4.23, 0.33, 1.4}, {0.1, 0.48, 0.85}))}));
}

void add_fuselage(Assembly& craft) {
  const int livery = craft.material(paint_fuselage());
  const Mesh hull = loft_for_canvas(fuselage, fuselage_sides);
  const auto within = [](float value, glm::vec2 range) { return range[0] < value && value < range[1]; };
  const auto is_door = [&](float x, float turn) {
    return within(x, door_stations) && within(std::min(turn, 1 - turn), door_turns);
  };
  craft.add(body, livery, part_of(hull, [&](float x, float turn) { return !is_door(x, turn); }));
  add_cabin(craft, part_of(hull, [&](float x, float turn) {
              return within(x, door_stations) && !is_door(x, turn);
            }));
  for (const Side& side : {left_side, right_side}) {
    const int door = craft.node(side("door"), side(glm::vec3(3.65, 0.86, 1.35)));
    const int opening = craft.control(side("door"), 0, 1);
    craft.slide(door, opening, side(starboard), {{0, 0}, {0.15, 0.07}});
    craft.slide(door, opening, aft, {{0.15, 0}, {1, 1.1}});
    craft.add(door, livery, two_faced(part_of(hull, [&](float x, float turn) {
                return is_door(x, turn) && (turn < 0.5F) == (side.sign > 0);
              })));
  }
}

void add_engines(Assembly& craft) {
  craft.add(body, red, loft_body(cowling, 16));
  craft.add(body, graphite,
            both_sides(joined({body_patch(cowling, {4.2, 4.85}, {0.27, 0.35}, 0.006F),
                               body_patch(cowling, {2.85, 3.2}, {0.34, 0.4}, 0.006F)})));
  const Mesh exhaust = both_sides(pipe({{5.4, 0.36, 2.5}, {5.9, 0.42, 2.53}, {6.2, 0.54, 2.6}}, 0.14F, 10));
  craft.add(body, {{128, 112, 98}, 0.45F, 1}, exhaust);
  craft.add(body, {{12, 12, 12}, 1}, inside_out(exhaust));
  craft.add(body, red, revolved({{0, 0.36}, {0.16, 0.24}, {0.18, 0}}, 12, {main_hub.x, 0, 2.74}, up));
  // A wire cutter, two aerials, and the beacon's lens.
  craft.add(body, graphite,
            slab({{2.15, -0.01, 2.2}, {2.4, -0.01, 2.36}, {1.9, -0.01, 2.62}}, 0.02F * starboard));
  for (const float x : {7.5F, 8.3F})
    craft.add(body, white, pipe({{x, 0, 2.2}, {x + 0.15F, 0, 2.52}}, 0.012F, 4));
  craft.add(body, red, drum({11.1, 0, 3.5}, {11.1, 0, 3.6}, 0.04F, 6));
}

void add_tail(Assembly& craft) {
  const auto fin = std::to_array<Aerofoil>({{{10.5, 0, 1.25}, 0.28, 0, 0, 0, 90},
                                            {{10.38, 0, 1.32}, 0.42, 0.1, 0, 0, 90},
                                            {{9.9, 0, 2.1}, 0.95, 0.12, 0, 0, 90},
                                            {{10.8, 0, 3.45}, 0.52, 0.1, 0, 0, 90},
                                            {{10.92, 0, 3.52}, 0.4, 0, 0, 0, 90}});
  const auto tailplane = std::to_array<Aerofoil>(
      {{{8.85, 0, 2.03}, 0.6, 0.12, 0, 0, 0}, {{8.9, 1.3, 2.03}, 0.52, 0.1, 0, 0, 0}});
  const auto end_plate = std::to_array<Aerofoil>({{{9.1, 1.3, 1.7}, 0.34, 0, 0, 0, 90},
                                                  {{8.8, 1.3, 2.03}, 0.66, 0.07, 0, 0, 90},
                                                  {{9.25, 1.3, 2.6}, 0.34, 0, 0, 0, 90}});
  craft.add(body, red, joined({loft_wing(fin, 4), both_sides(loft_wing(tailplane, 4))}));
  craft.add(body, yellow, both_sides(loft_wing(end_plate, 3)));
  craft.add(body, red, drum({tail_hub.x, 0.1, tail_hub.z}, tail_hub + 0.14F * starboard, 0.1F, 8));
  craft.add(body, steel, pipe({{10.45, 0, 1.35}, {10.75, 0, 1.1}, {11.0, 0, 1.08}}, 0.015F, 4));
}

void add_skids(Assembly& craft) {
  Mesh right =
      joined({pipe({{1.3, 1.1, 0.27}, {1.55, 1.1, 0.11}, {1.85, 1.1, 0.05}, {5.1, 1.1, 0.05}}, 0.05F, 8),
              ball({1.3, 1.1, 0.27}, 0.05F, 6), ball({5.1, 1.1, 0.05}, 0.05F, 6),
              block({3.5, 1.02, 0.33}, {2.2, 0.14, 0.03})});
  for (const float x : {2.4F, 4.6F})
    append(right, pipe({{x, 0.3, 0.53}, {x, 0.75, 0.5}, {x, 0.98, 0.38}, {x, 1.1, 0.06}}, 0.042F));
  craft.add(body, graphite, both_sides(right));
}

/// How far a blade has risen at a radius.
float coning(float radius) { return 0.006F * radius * radius; }

/// A blade along y, whose leading edge faces forward, from one radius to another.
Mesh blade(float from, float to, float chord) {
  const auto section = [&](float radius) {
    return Aerofoil{{-chord / 4, radius, coning(radius)}, chord, 0.11, 0, 10 - 1.3F * radius, 0};
  };
  const std::array sections{section(from), section((from + to) / 2), section(to)};
  return loft_wing(sections, 3);
}

/// A blade's paint, fading from the blade at the left to nothing at the right. The tip is at the bottom.
Material blur_material() {
  constexpr int size = 32;
  media::Image map{size, size, {}};
  for (int row = 0; row < size; ++row) {
    const bool is_tip = row >= size - 2;
    const glm::u8vec3 colour((is_tip ? yellow : blade_grey).colour);
    for (int column = 0; column < size; ++column) {
      const float left = 1 - column / (size - 1.0F);
      const auto alpha = static_cast<uint8_t>((is_tip ? 170 : 120) * left * left);
      map.rgba.insert(map.rgba.end(), {colour.r, colour.g, colour.b, alpha});
    }
  }
  return {.texture = std::make_shared<const media::Image>(std::move(map)),
          .shading = Shading::lambert,
          .opacity = Opacity::blended,
          .wrap_u = Wrap::clamp,
          .wrap_v = Wrap::clamp};
}

/// What a blade along y has just swept, up to the next blade.
Mesh swept_by_blade(float from, float to) {
  constexpr int steps = 8;
  Mesh sector;
  for (int step = 0; step <= steps; ++step) {
    const float behind = static_cast<float>(step) / steps;
    const float angle = behind * std::numbers::pi_v<float> / 2;
    for (const float radius : {from, to}) {
      sector.vertices.push_back({{radius * std::sin(angle), radius * std::cos(angle), coning(radius)},
                                 up,
                                 {behind, radius == to ? 1 : 0}});
    }
    if (step == steps) break;
    for (const int corner : {0, 3, 1, 0, 2, 3}) sector.indices.push_back(2 * step + corner);
  }
  return two_faced(std::move(sector));
}

/// Trails the main rotor's blades from half its speed.
void add_blur(Assembly& craft, int rotor) {
  const int blur = craft.node("blur", main_hub, rotor);
  const int speed = craft.control("blur", 0, 1);
  craft.link({.channel = Channel::rotors, .control = speed});
  craft.model().nodes[blur].conditions.push_back({.control = speed, .most = 0.499});
  craft.add(blur, craft.material(blur_material()),
            shifted(around(swept_by_blade(0.8F, 5.4F), 4, up), main_hub));
}

/// The main rotor turns anticlockwise seen from above, and the tail rotor's top blade goes aft.
void add_rotors(Assembly& craft) {
  const auto spinning = [&](const char* name, const glm::vec3& hub, const glm::vec3& axis, double rpm) {
    const int node = craft.node(name, hub);
    const int angle = craft.endless(name);
    craft.turn(node, angle, axis);
    craft.link({.channel = Channel::rotors, .control = angle, .at_one = 6 * rpm, .spins = true});
    return node;
  };
  const int main = spinning("main_rotor", main_hub, up, 395);
  const auto add_four = [&](const Paint& paint, const Mesh& mesh) {
    craft.add(main, paint, shifted(around(mesh, 4, up), main_hub));
  };
  add_four(graphite, drum({0, 0.25, 0}, {0, 0.9, 0}, 0.06F, 6));
  add_four(blade_grey, blade(0.8F, 5.05F, 0.3F));
  add_four(yellow, blade(5.05F, 5.4F, 0.3F));
  add_four(steel, pipe({{-0.12, 0.3, 0}, {-0.1, 0.2, -0.3}}, 0.016F, 4));
  craft.add(
      main, steel,
      revolved({{-0.4, 0.22}, {-0.29, 0.25}, {-0.27, 0.07}, {-0.07, 0.07}, {-0.05, 0.3}}, 10, main_hub, up));
  craft.add(main, red, revolved({{-0.05, 0.3}, {0.05, 0.33}, {0.13, 0.2}, {0.16, 0}}, 10, main_hub, up));
  add_blur(craft, main);

  const int tail = spinning("tail_rotor", tail_hub, starboard, 2050);
  for (const auto& [paint, from, to] : {std::tuple(blade_grey, 0.08F, 0.66F), {yellow, 0.66F, 0.82F}})
    craft.add(tail, paint, shifted(turned(around(blade(from, to, 0.15F), 4, up), -90, aft), tail_hub));
  craft.add(tail, steel, drum(tail_hub - 0.07F * starboard, tail_hub + 0.15F * starboard, 0.06F, 8));
}

/// Hangs under the belly, on a cable that can be let out and swung.
void add_hook(Assembly& craft) {
  constexpr glm::vec3 eye{centre_of_gravity.x, 0, 0.42};
  constexpr double longest = 6;
  constexpr float drawn = 0.1F;
  const int length = craft.control("hook", 0, longest, Freedom::z);
  const int sling = craft.node("sling", eye);
  craft.turn(sling, craft.control("sling", -45, 45, Freedom::pitch), starboard);
  craft.turn(sling, craft.control("sling", -45, 45, Freedom::roll), -aft);
  // A load rides the first node that its part moves, which must not be the one that stretches.
  const int hook = craft.node("hook", eye, sling);
  const int cable = craft.node("cable", eye + drawn * up, sling);
  craft.move(cable, {.kind = Motion::Kind::scale,
                     .control = length,
                     .curve = {{0, longest}, {{1, 1, 1, 0}, {1, 1, 1 + longest / drawn, 0}}}});
  craft.add(cable, {{255, 150, 30}, 0.8F}, pipe({eye + drawn * up, eye}, 0.035F, 6));
  craft.slide(hook, length, -up, {{0, 0}, {longest, longest}});
  craft.add(hook, yellow, revolved({{0, 0}, {0.04, 0.07}, {0.14, 0.06}, {0.2, 0}}, 6, eye, -up));
}

Light add_searchlight(Assembly& craft) {
  constexpr glm::vec3 pivot{1.2, -0.42, 0.36};
  craft.add(body, graphite, pipe({pivot, pivot + 0.3F * up}, 0.03F));
  const int lamp = craft.gimbal("searchlight", pivot, {-90, 10});
  craft.add(lamp, graphite, revolved({{-0.16, 0.13}, {0.08, 0.13}, {0.16, 0.08}, {0.17, 0}}, 10, pivot));
  craft.add(lamp, {white.colour, 0.1F, 1}, revolved({{-0.13, 0}, {-0.16, 0.13}}, 10, pivot));
  return {.position = craft.place(pivot - 0.2F * aft),
          .colour = xenon,
          .intensity = 1e6,
          .range = 1500,
          .cone = 10,
          .shadows = true,
          .node = lamp};
}

}  // namespace
}  // namespace helicopter

Model make_helicopter() {
  using namespace helicopter;
  Assembly craft("helicopter", centre_of_gravity);
  for (const auto add : {add_fuselage, add_engines, add_tail, add_skids, add_rotors, add_hook}) add(craft);
  const Light searchlight = add_searchlight(craft);
  Model& model = craft.model();
  add_navigation_lamps(model, craft.place({9.0, 1.38, 2.03}), craft.place({11.02, 0, 2.1}));
  add_beacon(model, craft.place({11.1, 0, 3.65}), 0.4F);
  for (const float y : {-1.38F, 1.38F}) add_strobe(model, craft.place({9.2, y, 2.03}));
  add_beam(model, searchlight, 1e-4F);
  return std::move(model);
}

}  // namespace earthrise::model::builtin
