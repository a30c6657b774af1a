#include "runtime/sources.h"

#include <set>
#include <sstream>

#include "command/file_names.h"
#include "command/path_file.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "optics/mpcdi/read.h"
#include "runtime/timeline.h"
#include "scene/modelica/sources.h"

namespace earthrise::runtime {
namespace {

Setup open_recording(const Path& file, Choices arguments, Log& log) {
  if (arguments.sources.size() > 1)
    throw InputError("{}: a recording must be the only source. It names its own data.", file.string());
  if (!arguments.terrain.empty())
    throw InputError("{}: a recording keeps to the terrains that its run used. Leave out --terrain.",
                     file.string());
  const auto recording = std::make_shared<const record::Recording>(file, log);
  const auto& [commands, display, vantage] = recording->opening();
  scene::Scene scene{.commands = commands, .files = {file}};
  *scene.settings.mutable_display() = display;
  // Among the opening commands, these would last only until the first snapshot.
  const std::string time = std::exchange(arguments.time, {});
  const std::string exposure = std::exchange(arguments.exposure, {});

  Setup setup = make_setup(std::move(scene), arguments);
  setup.recording = recording;
  if (!time.empty()) setup.retouch.utc = Utc{time_command(time).time().utc().seconds()};
  if (!exposure.empty()) setup.retouch.ev = exposure_command(exposure).exposure().ev();
  setup.chase = {{vantage.chase[0], vantage.chase[1], vantage.chase[2]},
                 std::max(vantage.chase[3], ui::closest_distance)};
  if (!arguments.camera.empty() || !arguments.follow.empty()) return setup;
  setup.follow = static_cast<ui::CameraMode>(vantage.follow);
  setup.is_follow_chosen = vantage.is_follow_chosen;
  if (const auto& at = vantage.camera)
    setup.camera = {{(*at)[0], (*at)[1]}, (*at)[2], {(*at)[3], (*at)[4], (*at)[5]}};
  return setup;
}

/// One for each index that the scene lacks. `model` may be empty.
void add_aircraft(scene::Scene& scene, const link::Track& track, const Path& model) {
  std::set<int> known;
  std::set<std::string> names;
  bool has_main = false;
  for (const command::Command& command : scene.commands) {
    if (command.entity().has_index()) known.insert(command.entity().index());
    names.insert(command.entity().name());
    has_main = has_main || command.entity().main();
  }
  for (const auto& [index, rows] : track.rows) {
    if (known.contains(index)) continue;
    command::Entity& aircraft = *scene.commands.emplace_back().mutable_entity();
    aircraft.set_name(fmt::format("aircraft-{}", index));
    while (names.contains(aircraft.name())) *aircraft.mutable_name() += '\'';
    aircraft.set_index(index);
    aircraft.set_main(!std::exchange(has_main, true));
    if (!model.empty()) aircraft.set_model(model);
  }
}

Setup open_track(const Path& file, const Choices& arguments) {
  std::vector<Path> others = arguments.sources;
  std::erase(others, file);
  if (const auto second = std::ranges::find_if(others, names_a_track); second != others.end()) {
    throw InputError("{}: only one track can play. Join it to {}, with a column named index.",
                     second->string(), file.string());
  }
  Path model;
  const auto is_model = [](const Path& source) { return is_one_model({source}); };
  if (const auto found = std::ranges::find_if(others, is_model); found != others.end()) {
    model = *found;
    others.erase(found);
  }
  const auto track = std::make_shared<const link::Track>(load_track(file));
  scene::Scene scene = scene::load_sources(others);
  scene.files.push_back(file);
  if (others.empty() && link::body_of(*track) == BodyKind::moon)
    scene.commands[0].mutable_terrain()->set_body(command::BODY_MOON);
  const auto sets_time = [](const command::Command& command) { return command.time().has_utc(); };
  if (track->is_utc && std::ranges::none_of(scene.commands, sets_time))
    scene.commands.emplace_back().mutable_time()->mutable_utc()->set_seconds(track->start());
  add_aircraft(scene, *track, model);
  Setup setup = make_setup(std::move(scene), arguments);
  setup.track = track;
  return setup;
}

/// With a camera that follows it, and fills the picture.
Setup open_with_path(const Path& file, Choices arguments, Log& log) {
  const std::string name = file.filename().string();
  std::erase(arguments.sources, file);
  if (std::ranges::any_of(arguments.sources, names_a_recording))
    throw InputError(
        "{}: a recording keeps to the cameras that its run had. Give the path with a scene, rasters or a "
        "track.",
        file.string());
  if (arguments.camera.empty()) arguments.display["camera"] = name;
  Setup setup = open_sources(arguments, log);
  command::Path& path = *setup.scene.commands.emplace_back().mutable_path();
  path.set_name(name);
  path.set_src(file);
  command::read_in_text(setup.scene.commands.back());
  command::Camera& camera = *setup.scene.commands.emplace_back().mutable_camera();
  camera.set_name(name);
  camera.set_path(name);
  return setup;
}

Setup open_animation(const Choices& arguments, Log& log) {
  const auto animation = scene::modelica::open_animation(arguments.sources, log);
  Setup setup = make_setup(animation->opening(), arguments);
  setup.animation = animation;
  if (const auto camera = animation->camera_for(setup.scene.settings.display()))
    setup.scene.commands.push_back(*camera);
  return setup;
}

}  // namespace

bool names_a_recording(const Path& file) {
  return to_lower(file.extension().string()) == ".rec" || record::is_recording(file);
}

bool names_a_track(const Path& file) {
  const std::string extension = to_lower(file.extension().string());
  return extension == ".csv" || extension == ".tsv";
}

link::Track load_track(const Path& file) {
  constexpr double longest = 1e9;
  std::istringstream text(read_file(file));
  link::Track track = link::read_track(text, file.string());
  if (track.end() - track.start() > longest)
    throw InputError("{}: this track lasts for more than 30 years. Give its times in seconds.",
                     file.string());
  return track;
}

Setup open_sources(const Choices& arguments, Log& log) {
  const std::vector<Path>& sources = arguments.sources;
  if (const auto found = std::ranges::find_if(sources, command::names_a_path_file); found != sources.end())
    return open_with_path(*found, arguments, log);
  if (const auto found = std::ranges::find_if(sources, optics::mpcdi::is_calibration); found != sources.end())
    throw InputError("{}: this is a calibration. Give it as --display, beside a scene or rasters.",
                     found->string());
  if (const auto found = std::ranges::find_if(sources, names_a_recording); found != sources.end())
    return open_recording(*found, arguments, log);
  if (std::ranges::any_of(sources, scene::modelica::names_an_animation))
    return open_animation(arguments, log);
  if (const auto found = std::ranges::find_if(sources, names_a_track); found != sources.end())
    return open_track(*found, arguments);
  return make_setup(is_one_model(sources) ? scene::Scene{.files = sources} : scene::load_sources(sources),
                    arguments);
}

std::optional<RunTime> end_of_camera_path(const Setup& setup, Log& log) {
  const auto found = std::find_if(setup.scene.commands.rbegin(), setup.scene.commands.rend(),
                                  [](const command::Command& it) { return it.camera().has_path(); });
  if (found == setup.scene.commands.rend()) return {};
  const world::World world = open_world(setup, log);
  const world::Route* route = route_named(world.state(), found->camera().path());
  return route != nullptr
             ? std::optional(from_seconds(std::min(route->words->start() + route->spline->duration(), 1e9)))
             : std::nullopt;
}

RunTime time_within(const Setup& setup, double seconds, std::string_view option, Log& log) {
  const std::optional<RunTime> length = length_of(setup);
  if (seconds < 0 && !length)
    throw InputError("{} {} counts back from the end, and a scene has none. Give 0 or more.", option,
                     seconds);
  if (seconds < 0) return std::max(*length + from_seconds(seconds), RunTime(0));
  if (!length || from_seconds(seconds) <= *length) return from_seconds(seconds);
  if (seconds > to_seconds(*length) + 1e-3)
    log.warn(fmt::format("{} is past the end, so that is taken: {:.3f} s.", option, to_seconds(*length)));
  return *length;
}

}  // namespace earthrise::runtime
