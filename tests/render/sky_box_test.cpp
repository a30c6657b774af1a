// The sky box's pictures lie as docs/heavens.md says.

#include <thread>

#include "studio.h"

namespace earthrise::testing {
namespace {

using Rgba = std::array<uint8_t, 4>;

constexpr Rgba grey{180, 180, 180, 255};

/// Of one colour, but for a grey top left quarter if it is `marked`.
std::shared_ptr<const media::Image> face_of(const Rgba& colour, int width, int height, bool marked = false) {
  media::Image image{width, height};
  for (int i = 0; i < width * height; ++i) {
    const Rgba texel = marked && i % width < width / 2 && i / width < height / 2 ? grey : colour;
    image.rgba.insert(image.rgba.end(), texel.begin(), texel.end());
  }
  return std::make_shared<const media::Image>(std::move(image));
}

double apart_from(const glm::dvec3& colour, const Rgba& expected) {
  return glm::distance(colour, glm::dvec3(expected[0], expected[1], expected[2]));
}

/// From so far out that the Moon hides only the middle of the picture below.
Shot look_from_afar(Studio& studio, const Attitude& attitude) {
  return studio.shoot(view_of(make_pose(moon, {{35, 70}, 2e6}, attitude), 90, 256, 256));
}

TEST(SkyBoxFaces, LieUprightInTheirSixDirectionsWhateverTheirSizes) {
  constexpr std::array<Attitude, 6> looks{{{0}, {90}, {180}, {270}, {0, 90}, {0, -90}}};
  constexpr std::array<Rgba, 6> colours{{{200, 20, 20, 255},
                                         {20, 200, 20, 255},
                                         {20, 20, 200, 255},
                                         {200, 200, 20, 255},
                                         {20, 200, 200, 255},
                                         {200, 20, 200, 255}}};
  for (const render::Quality& quality : {basic, high}) {
    Studio studio({}, quality, BodyKind::moon);
    for (int i = 0; i < 6; ++i)
      studio.world.environment.sky_box.faces[i] = face_of(colours[i], 16 + 60 * i, 32, true);
    for (size_t i = 0; i < 6; ++i) {
      const Shot shot = look_from_afar(studio, looks[i]);
      EXPECT_LT(apart_from(shot.colour(40, 40), grey), 4) << i;
      for (const glm::ivec2 pixel : {glm::ivec2(215, 40), {40, 215}, {215, 215}})
        EXPECT_LT(apart_from(shot.colour(pixel.x, pixel.y), colours[i]), 8) << i;
    }
  }
}

TEST(SkyBoxFaces, LetTheSkyThroughByTheirAlphaAndStayBehindTheGround) {
  render::Quality quality = basic;
  quality.film = render::Film::radiance;
  Studio studio({}, quality);
  const optics::View view = view_of(studio.pose({45, 5}, 500, Datum::ground, {45, 0, 0}), 60, 16, 16);
  const std::vector<float> bare = studio.shoot(view).radiance.rgb;
  studio.world.environment.sky_box = {{face_of({255, 255, 255, 102}, 1, 1)}, 20000};
  const std::vector<float> boxed = studio.shoot(view).radiance.rgb;
  const auto green_at = [](int x, int y) { return 3 * (16 * y + x) + 1; };
  EXPECT_NEAR(boxed[green_at(3, 3)], 0.6 * bare[green_at(3, 3)] + 0.4 * 20000, 100);
  EXPECT_EQ(boxed[green_at(12, 3)], bare[green_at(12, 3)]);
  EXPECT_EQ(boxed[green_at(3, 12)], bare[green_at(3, 12)]);
}

TEST(SkyBoxFaces, MeetWithoutSeamsAndHideTheSunUntilTheyAreTakenAway) {
  Studio studio({}, basic, BodyKind::moon);
  studio.utc = parse_utc("2026-01-01T12:00:00Z");
  const optics::View view =
      view_of(studio.pose({20.1908, 30.7717}, 2, Datum::ground, {200, 55, 0}), 80, 64, 64);
  const Shot bare = studio.shoot(view);
  for (const Rgba& colour : {Rgba{90, 120, 150, 255}, Rgba{150, 60, 30, 255}}) {
    for (int i = 0; i < 6; ++i)
      studio.world.environment.sky_box.faces[i] = face_of(colour, 1 + 70 * i, 1 + 70 * i);
    const Shot shot = studio.shoot(view);
    double worst = 0;
    for (int i = 0; i < 64 * 64; ++i)
      worst = std::max(worst, apart_from(shot.colour(i % 64, i / 64), colour));
    EXPECT_LT(worst, 2);
  }
  studio.world.environment.sky_box = {};
  EXPECT_EQ(studio.shoot(view).picture.rgba, bare.picture.rgba);
}

TEST(SkyBoxFaces, ReachALiveViewInTheEndHoweverOftenTheyChange) {
  Studio studio({}, basic, BodyKind::moon);
  Log log([](const std::string& line) { ADD_FAILURE() << line; });
  const auto device = gpu::open_device({.validate = true}, log);
  render::Renderer live(device, studio.world.ground, {.quality = basic, .lean_shaders = false}, log);
  render::Target target(device);
  const std::array views{
      render::ViewRequest{view_of(studio.pose({0, 0}, 100, Datum::ground, {0, 20, 0}), 20, 8, 8), &target}};
  const auto red_with = [&](const std::shared_ptr<const media::Image>& north) {
    studio.world.environment.sky_box.faces[0] = north;
    live.draw(studio.world, *parse_utc("2026-01-01T12:00:00Z"), views);
    return target.read_picture().rgba[0];
  };
  for (uint8_t red = 10; red < 100; red += 10) red_with(face_of({red, 0, 0, 255}, 4, 4));
  const auto last = face_of({200, 0, 0, 255}, 4, 4);
  for (int frame = 0; frame < 20000 && red_with(last) < 199; ++frame) std::this_thread::yield();
  EXPECT_NEAR(red_with(last), 200, 1);
}

TEST(SkyBoxFaces, ShowInAMirror) {
  Studio studio({}, basic, BodyKind::moon);
  model::Model mirror = plate(4);
  mirror.materials[0].metallic = 1;
  mirror.materials[0].roughness = 0.05F;
  const Pose eye = studio.pose({10, 10}, 100, Datum::ground, {0, -15, 0});
  studio.add(mirror, {eye.to_parent({10, 0, 0}), eye.parent_from_body});
  constexpr Rgba behind{30, 200, 60, 255};
  studio.world.environment.sky_box.faces[2] = face_of(behind, 4, 4);
  EXPECT_LT(apart_from(studio.shoot(view_of(eye, 30, 16, 16)).colour(8, 8), behind), 15);
}

}  // namespace
}  // namespace earthrise::testing
