#include "cli/outlets.h"
#include "cli/picture.h"
#include "core/error.h"
#include "core/files.h"
#include "link/native/server.h"
#include "runtime/undrawn.h"

namespace earthrise::cli {
namespace {

/// With rasters alone there is nothing for a host to move, so its first aircraft becomes the eye.
void add_own_aircraft(scene::Scene& scene) {
  command::Entity& own = *scene.commands.emplace_back().mutable_entity();
  own.set_name("own");
  own.set_index(0);
  own.set_main(true);
}

bool waits_for_a_host(const scene::Scene& scene) {
  return std::ranges::any_of(scene.commands, [](const command::Command& command) {
    return command.entity().has_index() && command.entity().index() >= 0;
  });
}

/// With no sources, clients that bring no terrain get a plain local frame.
void prepare_for_clients(scene::Scene& scene, const RunArguments& arguments) {
  command::Settings& settings = scene.settings;
  if (!link::native::has_native_connect(settings)) {
    if (!arguments.once && arguments.assets.empty()) return;
    throw InputError("--once and --assets are for native clients. Add --listen native://127.0.0.1:5600.");
  }
  settings.set_allow_streams(arguments.allows_streams);
  for (const Path& folder : arguments.assets) settings.add_assets(folder);
  if (settings.assets().empty() && !scene.files.empty() && scene::is_scene_file(scene.files.front()))
    settings.add_assets(scene.files.front().parent_path());
  const auto is_native = [](const command::Connect& it) { return it.protocol() == command::PROTOCOL_NATIVE; };
  if (arguments.picture.sources.empty() && std::ranges::all_of(settings.connect(), is_native))
    scene.commands.emplace_back().mutable_terrain()->set_body(command::BODY_NONE);
}

void replay(runtime::Setup& setup, const RunArguments& arguments, const Context& context) {
  if (!arguments.listen.empty() || !arguments.record.empty()) {
    throw InputError("a replay has no host, and is not recorded again. Leave out {}.",
                     arguments.record.empty() ? "--listen" : "--record");
  }
  add_outputs(arguments, setup);
  setup.play = {time_within(setup, arguments.at.value_or(0), "--at", context.log),
                arguments.speed.value_or(1)};
  runtime::Viewer viewer(setup, arguments.headless, context.log);
  run_to_the_end(viewer, arguments, context);
}

/// Returns whether its scene must be opened anew, and then sets `camera` to where the eye was.
bool run_scene(const RunArguments& arguments, std::optional<runtime::CameraPlace>& camera,
               const Context& context) {
  runtime::Setup setup = open_sources(picture_of(arguments), context);
  if (setup.is_replay()) return replay(setup, arguments, context), false;
  if (camera) setup.camera = camera;
  if (arguments.at || arguments.speed)
    throw InputError(
        "--at and --speed are for a recording or a track, and a scene runs live. Leave them out.");
  add_outputs(arguments, setup);
  add_listeners(arguments, setup.scene.settings);
  prepare_for_clients(setup.scene, arguments);
  const auto showroom = open_showroom(setup, arguments.picture, !arguments.headless, context.log);
  const bool listens = !setup.scene.settings.connect().empty();
  const auto has_own_aircraft = [](const command::Connect& connect) {
    return connect.protocol() != command::PROTOCOL_DIS && connect.protocol() != command::PROTOCOL_NATIVE;
  };
  if (setup.scene.files.empty() && std::ranges::any_of(setup.scene.settings.connect(), has_own_aircraft))
    add_own_aircraft(setup.scene);
  if (!listens && !setup.follows() && waits_for_a_host(setup.scene)) {
    context.log.warn(
        "aircraft have an index, but nothing listens for a host. Add <connect port=\"5500\"/>, or --listen.");
  }
  if (arguments.rate == 0) {
    const std::string report =
        runtime::serve_undrawn(setup, pace_of(arguments), context.catch_signals(), context.log);
    if (!arguments.picture.report.empty()) write_file(arguments.picture.report, report);
    return false;
  }
  setup.may_reopen = arguments.record.empty() && setup.trace.empty() && !setup.cluster &&
                     !link::native::has_native_connect(setup.scene.settings);
  runtime::Viewer viewer(setup, arguments.headless, context.log);
  run_to_the_end(viewer, arguments, context);
  camera = viewer.own_place();
  return viewer.must_reopen() && !context.catch_signals();
}

}  // namespace

void run(const RunArguments& arguments, const Context& context) {
  context.catch_signals();
  check_output(arguments.screenshot, {".png"});
  for (std::optional<runtime::CameraPlace> camera; run_scene(arguments, camera, context);)
    context.log.say("earthrise: opening the scene anew");
}

}  // namespace earthrise::cli
