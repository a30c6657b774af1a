#include "cli/picture.h"

#include <set>

#include "command/fields.h"
#include "command/poses.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "link/connect.h"
#include "media/image_file.h"
#include "record/data_files.h"
#include "record/recording.h"
#include "record/writer.h"

namespace earthrise::cli {
namespace {

std::vector<Path> inputs_of(const runtime::Setup& setup) {
  std::vector<Path> inputs = setup.scene.files;
  std::vector<command::Command> commands = setup.scene.commands;
  for (const command::EntityType& type : setup.scene.settings.type())
    *commands.emplace_back().mutable_entity() = type.entity();
  for (command::Command& command : commands) {
    if (command.has_terrain()) record::list_folders(*command.mutable_terrain());
    record::for_each_file_name(command, [&](std::string_view kind, const std::string& name) {
      if (const auto file = record::file_named(kind, name)) inputs.push_back(file->path);
    });
  }
  if (setup.recording)
    std::ranges::transform(setup.recording->files(), std::back_inserter(inputs), &record::DataFile::path);
  return inputs;
}

InputError taken_error(const Path& output) {
  return InputError("{}: this is an input, or another output, and would be lost. Choose another name.",
                    output.string());
}

}  // namespace

runtime::CameraPlace parse_camera(std::string_view text) {
  const auto numbers = parse_numbers(text, 6);
  if (!numbers)
    throw InputError("{} is not six numbers. Write it like 46.9,-121.9,3000,90,-10,0.", quote(text));
  const std::vector<double>& n = *numbers;
  if (!command::is_valid({0, 0, n[0], n[1], n[2], n[3], n[4], n[5]})) {
    throw InputError(
        "{} is no place: latitude comes first and is within -90..90, then longitude, then metres.",
        quote(text));
  }
  return {{n[0], n[1]}, n[2], {n[3], n[4], n[5]}};
}

command::Command time_command(std::string_view utc) {
  command::Command command;
  command::set_field(*command.mutable_time(), "utc", utc);
  return command;
}

command::Command exposure_command(std::string_view ev) {
  command::Command command;
  command::set_field(*command.mutable_exposure(), "ev", ev);
  return command;
}

runtime::Setup make_setup(scene::Scene scene, const PictureArguments& arguments, const Context& context) {
  if (!arguments.report.empty()) require_writable(arguments.report);
  runtime::Setup setup{.scene = std::move(scene),
                       .ground = {.cache = cache_folder()},
                       .device = {arguments.validate, arguments.device},
                       .start = context.start};
  for (const auto& [word, text] : arguments.display)
    command::set_field(*setup.scene.settings.mutable_display(), word, text);
  if (!arguments.time.empty()) setup.scene.commands.push_back(time_command(arguments.time));
  if (!arguments.exposure.empty()) setup.scene.commands.push_back(exposure_command(arguments.exposure));
  if (!arguments.terrain.empty())
    setup.scene.commands.emplace_back().mutable_use_terrain()->set_name(arguments.terrain);
  if (!arguments.camera.empty()) setup.camera = parse_camera(arguments.camera);
  if (arguments.follow == "chase") setup.follow = ui::CameraMode::chase;
  if (arguments.follow == "orbit") setup.follow = ui::CameraMode::orbit;
  return setup;
}

std::unique_ptr<runtime::Showroom> open_showroom(runtime::Setup& setup, const PictureArguments& arguments,
                                                 bool has_panel, Log& log) {
  if (!runtime::is_one_model(arguments.sources)) return nullptr;
  const bool frames = !setup.camera && (arguments.follow.empty() || setup.follow == ui::CameraMode::orbit);
  return std::make_unique<runtime::Showroom>(arguments.sources[0], setup,
                                             runtime::Showroom::Visit{frames, has_panel}, log);
}

void check_output(const Path& file, std::initializer_list<std::string_view> extensions) {
  if (file.empty()) return;
  if (file.has_extension() && std::ranges::count(extensions, to_lower(file.extension().string())) == 0) {
    throw InputError("{}: this version cannot write {} here. Name it {}.", file.string(),
                     file.extension().string(), *extensions.begin());
  }
  require_writable(file);
}

void refuse_overwriting(const runtime::Setup& setup, const std::vector<Path>& outputs) {
  const auto real = [](const Path& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  };
  std::set<Path> taken;
  for (const Path& file : inputs_of(setup)) taken.insert(real(file));
  if (!setup.record_to.empty() && !taken.insert(real(setup.record_to)).second)
    throw taken_error(setup.record_to);
  for (const Path& output : outputs) {
    if (output.empty() || output.string().starts_with("/dev/")) continue;
    if (!taken.insert(real(output)).second) throw taken_error(output);
    if (record::is_recording(output))
      throw InputError("{}: this is a recording, and would be lost. Choose another name.", output.string());
  }
}

void add_outputs(const RunArguments& arguments, runtime::Setup& setup) {
  setup.record_to = arguments.record;
  setup.overwrite = arguments.overwrite;
  refuse_overwriting(setup, {arguments.screenshot, arguments.picture.report});
  if (!arguments.record.empty()) record::require_room_for_recording(arguments.record, arguments.overwrite);
}

void add_listeners(const RunArguments& arguments, command::Settings& settings) {
  for (const std::string& url : arguments.listen) {
    const command::Connect wanted = link::parse_connect(url);
    const net::Address address = link::address_of(wanted);
    const auto& known = settings.connect();
    const auto same_port = [&](const command::Connect& each) {
      return address.port != 0 && link::address_of(each) == address;
    };
    if (std::ranges::any_of(known, same_port)) continue;
    // Type numbers and the datum belong to the host, wherever it sends.
    const auto like = std::ranges::find(known, wanted.protocol(), &command::Connect::protocol);
    command::Connect connect = like != known.end() ? *like : command::Connect();
    connect.clear_named_at();
    connect.MergeFrom(wanted);
    *settings.add_connect() = std::move(connect);
  }
}

void run_to_the_end(runtime::Viewer& viewer, const RunArguments& arguments, const Context& context) {
  viewer.run({arguments.duration, arguments.rate.value_or(arguments.headless ? 60 : 240),
              !arguments.screenshot.empty()},
             context.catch_signals());
  if (!arguments.picture.report.empty()) write_file(arguments.picture.report, to_json(viewer.report()));
  if (arguments.screenshot.empty()) return;
  media::write_png(arguments.screenshot, viewer.last_picture());
  if (!viewer.report().last_frame.settled())
    context.log.warn("terrain was still loading in the screenshot; `render` waits for all of it");
}

}  // namespace earthrise::cli
