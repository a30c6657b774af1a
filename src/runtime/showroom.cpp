#include "runtime/showroom.h"

#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "model/gltf/write.h"
#include "model/load.h"
#include "runtime/demos/parts.h"
#include "runtime/framing.h"
#include "sky/sun.h"
#include "ui/panel.h"

namespace earthrise::runtime {
namespace {
namespace apron {

/// The Sun stands 40 degrees high there at this time.
constexpr LatLon place{0, 0};
constexpr const char* morning = "2026-03-20T08:47:00Z";
/// Degrees from straight behind the eye.
constexpr double sun_aside = 40;
constexpr double field_of_view = 45;
/// Of the picture, that the model may fill.
constexpr double share = 0.88;

/// A GDAL virtual raster of plain concrete, fine enough to be drawn as it is.
std::string concrete() {
  std::string bands;
  for (const int level : {158, 157, 153}) {
    bands += fmt::format(
        "<VRTRasterBand dataType='Byte'><NoDataValue>{}</NoDataValue><HideNoDataValue>1</HideNoDataValue>"
        "</VRTRasterBand>",
        level);
  }
  return fmt::format("<VRTDataset rasterXSize='512' rasterYSize='512'>{}</VRTDataset>", bands);
}

std::vector<command::Command> backdrop(double radius) {
  std::vector<command::Command> commands(3);
  command::Terrain& terrain = *commands[0].mutable_terrain();
  set_words(*terrain.add_imagery(), {{"src", concrete()}, {"bounds", "-0.19,-0.19,0.19,0.19"}});
  terrain.set_city_lights(false);
  set_words(*commands[1].mutable_time(), {{"utc", morning}, {"rate", "0"}});
  commands[2].mutable_weather()->set_visibility(std::clamp(400 * radius, 25e3, 200e3));
  return commands;
}

double heading_of_view() {
  const glm::dvec3 sun =
      glm::conjugate(planet_from_ned(place)) * sky::sun_from(BodyKind::earth, *parse_utc(morning)).direction;
  return glm::degrees(std::atan2(-sun.y, -sun.x)) - sun_aside;
}

std::vector<double> with_gear_down(const model::Model& model) {
  std::vector<double> values = model::rest_values(model);
  for (const model::Link& link : model.rig) {
    if (link.channel == model::Channel::gear) values[link.control] = link.at_one;
  }
  return values;
}

/// If its levels' ranges hide all of it from there, its finest level is given every range.
bool lift_cut_off(model::Model& model, model::Values values, const model::Sight& sight) {
  model::Posture posture;
  model::take_posture(model, values, sight, posture);
  const std::vector<bool> finest = finest_nodes(model, values);
  bool has_any = false;
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    if (model.nodes[n].meshes.empty()) continue;
    if (posture.shown[n] != 0) return false;
    has_any = has_any || finest[n];
  }
  if (!has_any) return false;
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    if (std::optional<model::Level>& level = model.nodes[n].level) level = {0, finest[n] ? HUGE_VAL : 0};
  }
  return true;
}

/// Returns the model's own frame, with its bulk resting on the apron's middle.
Pose stand(const Bulk& bulk, double heading, const Planet& planet) {
  const glm::dvec3 foot(bulk.centre().x, bulk.centre().y, bulk.lowest + 0.01 * bulk.radius());
  const Pose on_apron = make_pose(planet.body(), {place, planet.sea_level(place)}, {heading});
  return {on_apron.to_parent(-foot), on_apron.parent_from_body};
}

CameraPlace place_of(const Pose& pose, const Planet& planet) {
  const Geodetic at = to_geodetic(planet.body(), pose.position);
  return {at.where, at.height - planet.sea_level(at.where), attitude_of(planet.body(), pose)};
}

command::Command entity_at(const CameraPlace& at, const std::filesystem::path& file, bool has_host) {
  command::Command command;
  command::Entity& entity = *command.mutable_entity();
  entity.set_name("model");
  entity.set_model(file);
  entity.set_main(true);
  if (has_host) entity.set_index(0);
  entity.set_gear(1);
  entity.mutable_pos()->set_lat(at.where.lat);
  entity.mutable_pos()->set_lon(at.where.lon);
  entity.mutable_pos()->set_height(at.height);
  entity.mutable_rot()->set_heading(at.attitude.heading);
  entity.mutable_rot()->set_pitch(at.attitude.pitch);
  entity.mutable_rot()->set_roll(at.attitude.roll);
  return command;
}

}  // namespace apron
}  // namespace

bool is_one_model(const std::vector<std::filesystem::path>& sources) {
  if (sources.size() != 1) return false;
  std::error_code ignored;
  return model::is_model_file(sources[0])
             ? !is_directory(sources[0], ignored)
             : std::ranges::count(model::builtin_names(), sources[0].string()) > 0 &&
                   !exists(sources[0], ignored);
}

Showroom::Showroom(const std::filesystem::path& source, Setup& setup, const Visit& visit, Log& log) {
  using namespace apron;
  model::Model model = model::load_model(source);
  const std::vector<double> values = with_gear_down(model);
  const Bulk bulk = bulk_of(model, values);
  for (const auto& [node, mesh] : bulk.sky_box) std::erase(model.nodes[node].meshes, mesh);
  if (!bulk.sky_box.empty())
    log.say(fmt::format("earthrise: {}: its sky box and sea are left out of this view", source.string()));

  command::Display& display = *setup.scene.settings.mutable_display();
  if (visit.frames && !display.has_fov()) display.set_fov(field_of_view);
  const optics::View view = view_from({}, display, picture_size(display));
  const double free_share = visit.has_panel ? ui::share_beside_panel(view.width) : 1;
  const Attitude look = best_look(model, values, bulk);
  const double distance = std::max(
      framing_distance(bulk, look, share * glm::dvec2(free_share * view.frustum.right, view.frustum.top)),
      ui::closest_distance * bulk.radius() + 2 * optics::near_plane);
  const glm::dvec3 eye = bulk.centre() - ned_from_body(look) * glm::dvec3(distance, 0, 0);

  std::filesystem::path file = source;
  const model::Sight sight{eye, model::range_scale_for(optics::pixel_angle(view))};
  if ((visit.frames && lift_cut_off(model, values, sight)) || !bulk.sky_box.empty()) {
    for (const std::string& warning : std::exchange(model.warnings, {}))
      log.warn(fmt::format("{}: {}", source.string(), warning));
    const std::string bytes = model::encode_glb(std::move(model));
    file = scratch_.emplace().path() / "model.glb";
    write_file(file, bytes);
  }

  const Planet planet(BodyKind::earth);
  const Pose pose = stand(bulk, heading_of_view() - look.heading, planet);
  std::vector<command::Command> commands = backdrop(bulk.radius());
  commands.push_back(entity_at(place_of(pose, planet), file, !setup.scene.settings.connect().empty()));
  setup.scene.commands.insert(setup.scene.commands.begin(), commands.begin(), commands.end());
  if (!visit.frames) return;
  setup.camera = place_of({pose.to_parent(eye), pose.parent_from_body * ned_from_body(look)}, planet);
  setup.follow = ui::CameraMode::orbit;
}

bool orbits_from_camera(const Setup& setup) { return setup.camera && setup.follow == ui::CameraMode::orbit; }

}  // namespace earthrise::runtime
