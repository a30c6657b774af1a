// A database in pictures: the raster ground stays under it, and its references are paged.

#include "world/database/database.h"

#include "gpu/device.h"
#include "scene/scene.h"
#include "sky/sun.h"
#include "studio.h"
#include "support/flt_writer.h"
#include "world/terrain_sources.h"

namespace earthrise::testing {
namespace {

/// A sloping field in the mountains, which are hundreds of metres higher in places and lower in others. It is
/// red from near, and from far a blue one that dips in the middle.
world::Snapshot open_field(const TempDir& folder, Log& log) {
  const auto ramp = [](double west, double east, double west_dip, double east_dip) {
    return std::vector<glm::dvec3>{{west, -1000, 1500 + west / 50 - west_dip},
                                   {east, -1000, 1500 + east / 50 - east_dip},
                                   {east, 1000, 1500 + east / 50 - east_dip},
                                   {west, 1000, 1500 + west / 50 - west_dip}};
  };
  const FltFace blue{.colour = 0xFF0000, .is_terrain = true};
  folder.write("fine.flt",
               FltWriter().face(ramp(-1000, 1000, 0, 0), {.colour = 0xFF, .is_terrain = true}).bytes());
  FltWriter master = FltWriter().geography(0, {46.5, 8.5});
  master.lod("near", 0, 9000, {0, 0, 1500}).push().reference("fine.flt").pop();
  master.lod("far", 9000, 1e6, {0, 0, 1500}).push();
  folder.write("field.flt",
               master.face(ramp(-1000, 0, 0, 30), blue).face(ramp(0, 1000, 30, 0), blue).pop().bytes());
  write_mountains(folder);
  const scene::Scene scene = scene::load_scene(folder.write(
      "scene.xml",
      R"(<scene><terrain><elevation src="mountains.tif"/></terrain><database src="field.flt"/></scene>)"));
  auto [ground, databases, drape, fixtures] = world::open_terrain(scene.commands, {}, log);
  return {.ground = std::move(ground), .databases = std::move(databases)};
}

TEST(DatabasePicture, NoRasterShowsThroughItFromNearOrFar) {
  const TempDir folder;
  Log log([](const std::string& line) { ADD_FAILURE() << line; });
  const world::Snapshot world = open_field(folder, log);
  const auto at = [&](const glm::dvec3& point) { return world.databases[0]->placement().to_planet(point); };
  const Utc utc = sky::well_lit_time(BodyKind::earth, {46.5, 8.5}, 0);
  const auto device = gpu::open_device({.validate = true}, log);
  struct Case {
    glm::dvec3 eye;
    double pitch;
    double fov;
    /// Of the level that is seen: 0 for red, 2 for blue.
    int channel;
  };
  for (const render::Quality& quality : {basic, high}) {
    render::Renderer renderer(device, world.ground, {.quality = quality, .live = false}, log);
    render::Target target(device);
    for (const auto& [eye, pitch, fov, channel] :
         {Case{{0, -900, 1503}, -10, 60, 0}, Case{{0, 0, 31'000}, -90, 20, 2},
          Case{{0, -900, 3000}, -60, 90, 0}}) {
      // Finer presets take long, and differ most from afar.
      if (quality.name != basic.name && channel == 0) continue;
      const Pose pose = make_pose(earth, to_geodetic(earth, at(eye)), {0, pitch, 0});
      const std::array views{
          render::ViewRequest{.view = view_of(pose, fov, 128, 96), .target = &target, .survey = true}};
      ASSERT_TRUE(renderer.settle(world, utc, views));
      EXPECT_TRUE(renderer.draw(world, utc, views).settled());
      const Shot shot{views[0].view, target.read_picture(), target.read_survey()};
      int seen = 0;
      int wrong = 0;
      for (int i = 0; i < 128 * 96; ++i) {
        const int x = i % 128;
        const int y = i / 128;
        if (shot.label(x, y) == 0) continue;
        const glm::dvec3 offset =
            glm::conjugate(planet_from_ned({46.5, 8.5})) * (shot.point(x, y) - at({0, 0, 1500}));
        // Pixels at its edge are mixed.
        const double margin = 1.5 * shot.range(x, y) * optics::pixel_angle(shot.view);
        if (std::max(std::abs(offset.x), std::abs(offset.y)) > 1000 - margin ||
            shot.range(x, y) > 300 * (eye.z - 1500))
          continue;
        ++seen;
        wrong += shot.colour(x, y)[channel] > 1.3 * shot.colour(x, y).g ? 0 : 1;
      }
      EXPECT_GT(seen, 300) << quality << " from " << eye.z;
      EXPECT_EQ(wrong, 0) << quality << " from " << eye.z;
    }
  }
}

}  // namespace
}  // namespace earthrise::testing
