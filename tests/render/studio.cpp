#include "studio.h"

#include "sky/sun.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {

std::shared_ptr<const terrain::Ground> open_ground(const std::vector<std::filesystem::path>& rasters,
                                                   std::optional<BodyKind> body, Log& log) {
  terrain::Sources sources{body, {}};
  for (const std::filesystem::path& path : rasters) sources.rasters.push_back({path});
  return std::make_shared<terrain::Ground>(sources, terrain::GroundOptions(), log);
}

}  // namespace

glm::dvec3 Shot::colour(int x, int y) const {
  const uint8_t* pixel = &picture.rgba[4 * (y * view.width + x)];
  return {pixel[0], pixel[1], pixel[2]};
}

glm::dvec3 Shot::light(int x, int y) const {
  const float* pixel = &radiance.rgb[3 * (y * view.width + x)];
  return {pixel[0], pixel[1], pixel[2]};
}

glm::ivec2 Shot::pixel_of(const glm::dvec3& point) const {
  const glm::dvec4 clip = optics::clip_from_offset(view) * glm::dvec4(point - view.eye.position, 1);
  return (glm::dvec2(clip) / clip.w + 1.0) * glm::dvec2(view.width, view.height) / 2.0;
}

glm::dvec3 Shot::point(int x, int y) const {
  return view.eye.position + optics::ray_through(view, x + 0.5, y + 0.5) * double{range(x, y)};
}

Studio::Studio(const std::vector<std::filesystem::path>& rasters, const render::Quality& quality,
               std::optional<BodyKind> body, std::optional<bool> lean_shaders)
    : log_([](const std::string& line) { ADD_FAILURE() << line; }),
      world{open_ground(rasters, body, log_)},
      measures_(quality.film == render::Film::radiance),
      device_(gpu::open_device({.validate = true}, log_)),
      renderer_(device_, world.ground, {.quality = quality, .live = false, .lean_shaders = lean_shaders},
                log_) {}

Pose Studio::pose(const LatLon& where, double height, Datum datum, const Attitude& attitude) const {
  return make_pose(body(), {where, ground().ellipsoid_height(where, height, datum)}, attitude);
}

uint32_t Studio::add(model::Model model, const Pose& pose) {
  const auto id = static_cast<uint32_t>(world.entities.size());
  const double radius = model::radius_of(model);
  world.entities.push_back({.id = id,
                            .label = world::first_entity_label + id,
                            .model = std::make_shared<model::Model>(std::move(model)),
                            .radius = radius,
                            .placed = true,
                            .pose = pose});
  return world.entities.back().label;
}

std::vector<Shot> Studio::shoot_all(const std::vector<optics::View>& views) {
  if (!utc) utc = sky::well_lit_time(body().kind, to_geodetic(body(), views[0].eye.position).where, 0);
  std::vector<render::Target> targets(views.size(), render::Target(device_));
  std::vector<render::ViewRequest> requests;
  requests.reserve(views.size());
  for (size_t i = 0; i < views.size(); ++i)
    requests.push_back(
        {.view = views[i], .target = &targets[i], .hidden_entity = hidden_entity, .survey = true});
  renderer_.settle(world, *utc, requests, {}, now);
  EXPECT_TRUE(renderer_.draw(world, *utc, requests, now).settled());
  std::vector<Shot> shots;
  shots.reserve(views.size());
  for (size_t i = 0; i < views.size(); ++i) {
    shots.push_back({views[i], measures_ ? media::Image() : targets[i].read_picture(),
                     targets[i].read_survey(), measures_ ? targets[i].read_radiance() : media::Radiance()});
  }
  return shots;
}

optics::View view_of(const Pose& eye, double fov, int width, int height) {
  return {eye, optics::centred_frustum(fov, width, height), width, height};
}

model::Model plate(double side, const glm::vec4& colour) {
  model::Mesh mesh{.indices = {0, 1, 2, 0, 2, 3}};
  for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {-1, 1}, {1, 1}, {1, -1}}) {
    mesh.vertices.push_back({glm::dvec3(0, corner * side / 2.0), {-1, 0, 0}});
  }
  const model::Opacity opacity = colour.a < 1 ? model::Opacity::blended : model::Opacity::opaque;
  return {{{.meshes = {0}}}, {mesh}, {{.colour = colour, .opacity = opacity, .two_sided = true}}};
}

std::filesystem::path write_mountains(const TempDir& folder) {
  return write_dem(
      folder / "mountains.tif", {.width = 400, .height = 400, .bounds = {8.25, 46.25, 8.75, 46.75}},
      [](double lon, double lat) {
        double height = 400;
        for (int octave = 0; octave < 6; ++octave) {
          const double scale = std::pow(2.1, octave);
          const double along = lon * std::cos(octave) + lat * std::sin(octave);
          const double across = lat * std::cos(octave) - lon * std::sin(octave);
          height += 1150 / scale * std::abs(std::sin(24 * scale * along + 2 * std::sin(17 * scale * across)));
        }
        return height;
      });
}

}  // namespace earthrise::testing
