#include "cli/picture.h"
#include "core/error.h"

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

}  // namespace

void run(const RunArguments& arguments, const Context& context) {
  context.catch_signals();
  check_output(arguments.screenshot, {".png"});
  runtime::Setup setup = open_sources(arguments.picture, context);
  if (setup.is_replay()) return replay(setup, arguments, context);
  if (arguments.at || arguments.speed)
    throw InputError(
        "--at and --speed are for a recording or a track, and a scene runs live. Leave them out.");
  add_outputs(arguments, setup);
  add_listeners(arguments, setup.scene.settings);
  const auto showroom = open_showroom(setup, arguments.picture, !arguments.headless, context.log);
  const bool listens = !setup.scene.settings.connect().empty();
  const auto has_own_aircraft = [](const command::Connect& connect) {
    return connect.protocol() != command::PROTOCOL_DIS;
  };
  if (setup.scene.files.empty() && std::ranges::any_of(setup.scene.settings.connect(), has_own_aircraft))
    add_own_aircraft(setup.scene);
  if (!listens && waits_for_a_host(setup.scene)) {
    context.log.warn(
        "aircraft have an index, but nothing listens for a host. Add <connect port=\"5500\"/>, or --listen.");
  }
  runtime::Viewer viewer(setup, arguments.headless, context.log);
  run_to_the_end(viewer, arguments, context);
}

}  // namespace earthrise::cli
