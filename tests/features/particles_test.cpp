#include "features/particles.h"

#include "command/fields.h"
#include "command/schema.pb.h"
#include "support/files.h"

namespace earthrise::features {
namespace {
namespace spraying {

using ::testing::HasSubstr;
using Words = std::initializer_list<std::pair<std::string_view, std::string_view>>;

const Medium air{{{1, 0, 0}, {0, 1, 0}}, {0, 0, 9.81}};

command::Emitter said(Words words) {
  command::Emitter emitter;
  for (const auto& [word, text] : words) command::set_field(emitter, word, text);
  return emitter;
}

/// It has moved steadily since time 0, in a steady wind.
std::vector<Particle> particles_at(const Emitter& emitter, double time,
                                   const glm::dvec3& velocity = {0, 0, 0}, glm::dvec2 wind = {0, 0},
                                   const Medium& medium = air) {
  const std::array<Mark, 2> way{{{}, {time, {velocity * time}, wind * time}}};
  std::vector<Particle> particles;
  add_particles(particles, emitter, way, medium, 1);
  return particles;
}

TEST(Particles, FollowTheirEquationOfMotionInAirAndInAVacuum) {
  const Emitter emitter = emitter_after(nullptr,
                                        said({{"rate", "1"},
                                              {"lifetime", "5"},
                                              {"velocity", "3,0,-20"},
                                              {"spread", "0"},
                                              {"gravity", "0.5"},
                                              {"drag", "0.7"},
                                              {"size", "0"}}),
                                        0);
  const glm::dvec3 carrier(10, 0, 0);
  const glm::dvec3 wind(0, 4, 0);
  for (const bool has_air : {true, false}) {
    const std::vector<Particle> particles =
        particles_at(emitter, 20.5, carrier, wind, {air.level, air.gravity, has_air});
    ASSERT_EQ(particles.size(), 5);

    // The oldest was born at 16 s.
    glm::dvec3 position = carrier * 16.0;
    glm::dvec3 velocity = carrier + glm::dvec3(3, 0, -20);
    for (int step = 0; step < 45'000; ++step) {
      velocity += 1e-4 * (has_air ? 0.5 * air.gravity + 0.7 * (wind - velocity) : air.gravity);
      position += 1e-4 * velocity;
    }
    EXPECT_LT(glm::distance(particles.front().position, position), 0.01) << has_air;
  }
}

TEST(Particles, StartAlongALineOrOverAnAreaAndSpreadByTheDeviationGiven) {
  const auto deviation = [](Words words) {
    command::Emitter emitter = said({{"rate", "2000"},
                                     {"lifetime", "1"},
                                     {"velocity", "0,0,0"},
                                     {"spread", "0"},
                                     {"gravity", "0"},
                                     {"drag", "0"}});
    emitter.MergeFrom(said(words));
    glm::dvec3 squares(0);
    for (const Particle& particle : particles_at(emitter_after(nullptr, emitter, 0), 3))
      squares += particle.position * particle.position / 2000.0;
    return glm::sqrt(squares);
  };
  const double even = 1 / std::sqrt(12.0);
  EXPECT_LT(glm::distance(deviation({{"offset", "0,-5,0"}, {"to", "0,5,0"}}), {0, 10 * even, 0}), 0.1);
  EXPECT_LT(glm::distance(deviation({{"extent", "4,10,0"}}), {4 * even, 10 * even, 0}), 0.1);
  // Their ages are even over a second.
  EXPECT_LT(glm::distance(deviation({{"spread", "2"}}), glm::dvec3(2 / std::sqrt(3.0))), 0.1);
}

TEST(Particles, TakeTheirListsOverTheirLives) {
  const Emitter emitter = emitter_after(nullptr,
                                        said({{"rate", "1"},
                                              {"lifetime", "4"},
                                              {"opacity", "0,1,0"},
                                              {"glow", "100,0"},
                                              {"colours", "1,0,0 0,0,1"}}),
                                        0);
  const Particle quarter = particles_at(emitter, 10).back();
  EXPECT_FLOAT_EQ(quarter.opacity, 0.5);
  EXPECT_FLOAT_EQ(quarter.glow, 75);
  EXPECT_EQ(quarter.paint, glm::vec3(0.75, 0, 0.25));
}

TEST(Particles, LiveOutTheirLivesAsTheyWereBornWhenTheirEmitterChanges) {
  const Emitter before = emitter_after(nullptr, said({{"rate", "10"}, {"lifetime", "4"}}), 2);
  EXPECT_EQ(particles_at(before, 3).size(), 10);
  const Emitter off = emitter_after(&before, said({{"on", "false"}, {"velocity", "50,0,0"}}), 10);
  EXPECT_EQ(particles_at(off, 11).size(), 30);
  EXPECT_EQ(particles_at(off, 11).front().position, particles_at(before, 11).front().position);
  EXPECT_TRUE(particles_at(off, 14.1).empty());
}

TEST(Particles, ImpossibleWordsAreErrors) {
  const auto error = [](Words words) {
    return testing::input_error_of([&] { std::ignore = emitter_after(nullptr, said(words), 0); });
  };
  EXPECT_THAT(error({{"rate", "1e5"}}), HasSubstr("particles at once"));
  EXPECT_THAT(error({{"opacity", "0,2"}}), HasSubstr("opacity"));
  EXPECT_THAT(error({{"colours", "1,0"}}), HasSubstr("red, green and blue"));
  EXPECT_THAT(error({{"texture", "/no/such.png"}}), HasSubstr("such.png"));
}

}  // namespace spraying
}  // namespace
}  // namespace earthrise::features
