#include "runtime/overrides.h"

#include <set>

#include "command/fields.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "record/data_files.h"
#include "record/recording.h"
#include "runtime/displays.h"
#include "runtime/first_view.h"

namespace earthrise::runtime {
namespace {

std::vector<Path> inputs_of(const Setup& setup) {
  std::vector<Path> inputs = setup.scene.files;
  inputs.insert(inputs.end(), setup.display_files.begin(), setup.display_files.end());
  for (const command::Script& script : setup.scene.settings.script()) inputs.emplace_back(script.src());
  if (!setup.meshes.empty()) inputs.push_back(setup.meshes);
  std::vector<command::Command> commands = setup.scene.commands;
  for (const command::EntityType& type : setup.scene.settings.type())
    *commands.emplace_back().mutable_entity() = type.entity();
  for (command::Command& command : commands) {
    if (command.has_terrain()) record::list_folders(*command.mutable_terrain());
    command::for_each_file_name(command, [&](std::string_view kind, const std::string& name) {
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

bool names_a_camera(std::string_view text) {
  return text.find_first_of(",;") == std::string_view::npos && !parse_numbers(text, 6) && !trim(text).empty();
}

CameraPlace parse_camera(std::string_view text) {
  const auto numbers = parse_numbers(text, 6);
  if (!numbers)
    throw InputError("{} is not six numbers. Write it like 46.9,-121.9,3000,90,-10,0.", quote(text));
  const std::vector<double>& n = *numbers;
  if (std::ranges::any_of(n, [](double number) { return !(std::abs(number) <= 1e10); }))
    throw InputError("{} is no place. Keep its numbers within 1e10.", quote(text));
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

Setup make_setup(scene::Scene scene, const Choices& choices) {
  Setup setup{.scene = std::move(scene),
              .ground = {.cache = cache_folder()},
              .device = {.validate = choices.validate, .name = choices.device, .cache = cache_folder()}};
  choose_display(setup, choices);
  if (!choices.time.empty()) setup.scene.commands.push_back(time_command(choices.time));
  if (!choices.exposure.empty()) setup.scene.commands.push_back(exposure_command(choices.exposure));
  if (!choices.drape.empty())
    setup.scene.commands.emplace_back().mutable_terrain()->mutable_drape()->set_src(choices.drape);
  if (!choices.terrain.empty())
    setup.scene.commands.emplace_back().mutable_use_terrain()->set_name(choices.terrain);
  if (names_a_camera(choices.camera)) {
    command::set_field(*setup.scene.settings.mutable_display(), "camera", choices.camera);
  } else if (!choices.camera.empty()) {
    setup.camera = parse_camera(choices.camera);
  }
  setup.is_follow_chosen = !choices.follow.empty();
  if (choices.follow == "chase") setup.follow = ui::CameraMode::chase;
  if (choices.follow == "orbit") setup.follow = ui::CameraMode::orbit;
  return setup;
}

void take_size_of_opening_camera(Setup& setup) {
  std::shared_ptr<const world::Views> views;
  try {
    for (const command::Command& command : setup.scene.commands) {
      if (command.has_camera()) views = world::views_after(views.get(), command.camera());
    }
  } catch (const InputError&) {
    // The world will refuse it too, and say where it is.
    return;
  }
  take_size_of_camera(setup, views.get());
}

std::unique_ptr<Showroom> open_showroom(Setup& setup, const Choices& choices, bool has_panel, Log& log) {
  if (!is_one_model(choices.sources)) return nullptr;
  const bool frames = !setup.camera && (choices.follow.empty() || setup.follow == ui::CameraMode::orbit);
  return std::make_unique<Showroom>(choices.sources[0], setup, Showroom::Visit{frames, has_panel}, log);
}

void refuse_overwriting(const Setup& setup, const std::vector<Path>& outputs) {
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

}  // namespace earthrise::runtime
