#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "model/finish.h"
#include "model/load.h"
#include "model/posture.h"

namespace earthrise::model::builtin_tests {
namespace {

/// A built-in model with its controls set, as the rig or a part's name would set them.
struct Posed {
  Model model;
  std::vector<double> values = rest_values(model);

  explicit Posed(const char* name) : model(load_model(name)) {}

  /// What spins has run for `value` seconds.
  void set(Channel channel, double value) {
    for (const Link& link : model.rig) {
      if (link.channel != channel) continue;
      const double end = value < 0 ? link.at_minus_one.value_or(2 * link.at_zero - link.at_one) : link.at_one;
      values[link.control] = glm::mix(link.at_zero, end, std::abs(value));
    }
  }

  void set(const std::string& part, double value, Freedom freedom = Freedom::value) {
    const auto found = std::ranges::find_if(model.controls, [&](const Control& control) {
      return control.name == part &&
             (freedom == Freedom::value ? control.is_main : control.freedom == freedom);
    });
    values.at(found - model.controls.begin()) = value;
  }

  [[nodiscard]] int node(const std::string& name) const {
    return std::ranges::find(model.nodes, name, &Node::name) - model.nodes.begin();
  }

  /// How far the corner of a node that lay farthest along `way` has moved from rest.
  [[nodiscard]] glm::dvec3 shift(const std::string& name, const glm::dvec3& way) const {
    if (node(name) == std::ssize(model.nodes)) throw std::out_of_range(name);
    const glm::dvec3 corner = std::ranges::max(corners_of(model, node(name), node_transforms(model)), {},
                                               [&](const glm::dvec3& point) { return glm::dot(point, way); });
    return glm::dvec3(moved_by(model, node(name), values) * glm::dvec4(corner, 1)) - corner;
  }

  /// Of what is shown, in the nodes whose names end so.
  [[nodiscard]] Box box(std::string_view ending = "") const {
    Posture posture;
    take_posture(model, values, {}, posture);
    Box box{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
    for (int n = 0; n < std::ssize(model.nodes); ++n) {
      if (posture.shown[n] == 0 || !model.nodes[n].name.ends_with(ending)) continue;
      for (const glm::dvec3& corner : corners_of(model, n, posture.model_from_node))
        box = {glm::min(box.min, corner), glm::max(box.max, corner)};
    }
    return box;
  }
};

constexpr glm::dvec3 front{1, 0, 0};
constexpr glm::dvec3 right{0, 1, 0};
constexpr glm::dvec3 bottom{0, 0, 1};

TEST(Builtins, AreSmallAndSoundWithFacesThatAgreeWithTheirNormals) {
  ASSERT_THAT(builtin_names(), ::testing::ElementsAre("airliner", "helicopter", "rover", "lander", "ship"));
  for (const std::string& name : builtin_names()) {
    const Model model = load_model(name);
    require_sound_geometry(model);
    EXPECT_LT(triangle_count(model), 10'000) << name;
    EXPECT_LE(model.materials.size(), 4) << name;
    const std::vector<glm::dmat4> transforms = node_transforms(model);
    for (int n = 0; n < std::ssize(model.nodes); ++n) {
      SCOPED_TRACE(name + " " + model.nodes[n].name);
      EXPECT_GT(glm::determinant(transforms[n]), 1e-4);
      for (const int m : model.nodes[n].meshes) {
        const Mesh& mesh = model.meshes[m];
        // By the divergence theorem, a skin that faces outward encloses a positive volume.
        double volume = 0;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
          const auto corner = [&](int k) { return mesh.vertices[mesh.indices[i + k]]; };
          const glm::vec3 area =
              glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
          volume += (corner(0).position.y + corner(1).position.y + corner(2).position.y) * area.y / 6;
          ASSERT_NEAR(glm::length(corner(0).normal), 1, 1e-5);
          ASSERT_GT(glm::dot(area, corner(0).normal + corner(1).normal + corner(2).normal), 0) << i;
        }
        EXPECT_GT(volume, n == 0 ? 0.1 : -0.02) << "material " << mesh.material;
      }
    }
  }
}

TEST(Builtins, TheAirlinersGearIsHiddenInsideItAndComesDownLevel) {
  Posed plane("airliner");
  const Box clean = plane.box();
  EXPECT_NEAR(clean.max.x - clean.min.x, 37.6, 0.1);
  EXPECT_NEAR(clean.max.y, 17.9, 0.1);
  EXPECT_NEAR(plane.box("rudder").min.z, -8.1, 0.1);
  EXPECT_EQ(plane.box("wheels").min.z, HUGE_VAL);
  plane.set(Channel::gear, 0.1);
  EXPECT_LT(plane.box("wheels").max.z, 2.0);
  plane.set(Channel::gear, 1);
  for (const char* wheels : {"left_wheels", "right_wheels", "nose_wheels"})
    EXPECT_NEAR(plane.box(wheels).max.z, 3.55, 1e-4) << wheels;
  EXPECT_NEAR(plane.box().max.z, 3.55, 1e-4);
  // It would sit on its tail if the main wheels were not behind the centre of gravity.
  EXPECT_LT(plane.box("left_wheels").max.x, 0);
}

TEST(Builtins, TheAirlinersSurfacesMoveAsTheirChannelsSay) {
  Posed plane("airliner");
  for (const double sign : {-1, 1}) {
    for (const Channel channel : {Channel::ailerons, Channel::elevator, Channel::rudder})
      plane.set(channel, sign);
    EXPECT_LT(sign * plane.shift("right_aileron", -front).z, -0.1);
    EXPECT_GT(sign * plane.shift("left_aileron", -front).z, 0.1);
    EXPECT_LT(sign * plane.shift("left_elevator", -front).z, -0.08);
    EXPECT_GT(sign * plane.shift("rudder", -front).y, 0.2);
  }
  plane.set(Channel::flaps, 1);
  plane.set(Channel::spoilers, 1);
  for (const std::string side : {"left_", "right_"}) {
    EXPECT_GT(plane.shift(side + "inner_flap", -front).z, 0.4);
    EXPECT_LT(plane.shift(side + "inner_flap", front).x, -0.2);
    EXPECT_GT(plane.shift(side + "outer_flap", -front).z, 0.2);
    EXPECT_LT(plane.shift(side + "outer_spoilers", -front).z, -0.2);
  }
  plane.set(Channel::rotors, 0.005);
  EXPECT_GT(plane.shift("left_fan", -bottom).y, 0.05);
}

TEST(Builtins, TheHelicoptersRotorsDoorHookAndSearchlightMove) {
  Posed craft("helicopter");
  EXPECT_NEAR(craft.box().max.z, 1.4, 0.01);
  EXPECT_LT(craft.box("tail_rotor").max.x, craft.box("main_rotor").min.x);
  // A quarter of a turn at 395 rpm takes the right blade to the front.
  craft.set(Channel::rotors, 60.0 / 395 / 4);
  EXPECT_LT(glm::distance(craft.shift("main_rotor", right), {5.4, -5.4, 0}), 0.35);
  craft.set(Channel::rotors, 0.002);
  EXPECT_LT(craft.shift("tail_rotor", -bottom).x, -0.2);
  craft.set("left_door", 1);
  EXPECT_LT(glm::distance(craft.shift("left_door", front), {-1.1, -0.07, 0}), 1e-6);
  craft.set("hook", 4);
  EXPECT_LT(craft.node("hook"), craft.node("cable")) << "a load would stretch with the cable";
  EXPECT_NEAR(craft.box("cable").max.z, craft.box("hook").min.z, 1e-4);
  EXPECT_NEAR(craft.shift("hook", bottom).z, 4, 1e-6);
  craft.set("searchlight", 90);
  craft.set("searchlight", -30, Freedom::pitch);
  const Light& beam = craft.model.lights.at(0);
  const glm::dvec3 aim = moved_by(craft.model, beam.node, craft.values) * glm::dvec4(beam.direction, 0);
  EXPECT_LT(glm::distance(aim, {0, std::sqrt(0.75), 0.5}), 1e-6);
}

TEST(Builtins, TheHelicoptersBlurShowsOnlyWhileItsRotorTurnsFast) {
  Posed craft("helicopter");
  craft.set(Channel::rotors, 0.3);
  EXPECT_EQ(craft.box("blur").min.z, HUGE_VAL);
  craft.set(Channel::rotors, 1);
  EXPECT_NEAR(craft.box("blur").max.y, 5.4, 0.05);
}

TEST(Builtins, TheAirlinersLandingLightsMissItsOwnSkin) {
  const Model plane = load_model("airliner");
  ASSERT_EQ(plane.lights.size(), 2);
  for (const Light& beam : plane.lights) {
    for (const glm::dvec3& corner : corners_of(plane, 0, node_transforms(plane))) {
      const double off_axis = std::acos(glm::dot(glm::normalize(corner - beam.position), beam.direction));
      ASSERT_GT(glm::degrees(off_axis), beam.cone / 2 * (1 + beam.softness)) << corner.x;
    }
  }
}

TEST(Builtins, TheRoverStandsRollsAndSteersOnItsWheels) {
  Posed rover("rover");
  EXPECT_NEAR(rover.box().max.z, 0, 1e-4);
  EXPECT_NEAR(rover.box("rear_left_wheel").max.z, 0, 1e-4);
  // In a tenth of a second at 0.2 m/s, the tread goes back as far as the rover goes on.
  rover.set(Channel::rotors, 0.1);
  EXPECT_NEAR(rover.shift("front_left_wheel", bottom).x, -0.02, 1e-4);
  rover.set(Channel::rudder, 1);
  EXPECT_GT(rover.shift("front_right_wheel", front).y, 0.1);
  EXPECT_LT(rover.shift("rear_right_wheel", front).y, -0.1);
  for (const Light& lamp : rover.model.lights) EXPECT_EQ(lamp.node, rover.node("head"));
  EXPECT_EQ(rover.model.lights.size(), 2);
}

TEST(Builtins, TheLanderStandsOnLegsThatFoldWithTheirStruts) {
  Posed lander("lander");
  EXPECT_NEAR(lander.box().max.z, 0, 1e-4);
  EXPECT_NEAR(lander.box("front_left_leg").max.z, 0, 1e-4);
  lander.set("ramp", 1);
  EXPECT_NEAR(lander.box("ramp_end").max.z, 0, 0.05);
  lander.set(Channel::gear, 0);
  EXPECT_LT(lander.box("leg").max.y, 1.7);
  // The struts end within a footpad's radius of the lowest point.
  EXPECT_NEAR(lander.box("strut").max.z, lander.box("leg").max.z, 0.41);
  // Thrust below the centre of gravity lifts the nose when it pushes forward, and rolls right when it pushes
  // left.
  lander.set(Channel::elevator, 1);
  lander.set(Channel::ailerons, 1);
  EXPECT_LT(lander.shift("engine", bottom).x, -0.05);
  EXPECT_GT(lander.shift("engine", bottom).y, 0.05);
}

}  // namespace
}  // namespace earthrise::model::builtin_tests
