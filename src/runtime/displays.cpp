#include "runtime/displays.h"

#include <algorithm>

#include "command/display.h"
#include "command/fields.h"
#include "core/error.h"
#include "optics/mpcdi/read.h"
#include "scene/xml.h"

namespace earthrise::runtime {
namespace {
namespace displaying {

void set_size(command::Size& size, glm::ivec2 pixels) {
  size.set_width(pixels.x);
  size.set_height(pixels.y);
}

command::Display display_in(const Path& file, std::vector<Path>& files) {
  command::Display display;
  if (optics::mpcdi::is_calibration(file)) {
    display.add_calibration()->set_src(file);
    return display;
  }
  const scene::Scene scene = scene::load_scene(file);
  if (scene.settings.display().ByteSizeLong() == 0)
    throw InputError("{}: this scene has no <display>. Give --display one that has, or an MPCDI file.",
                     file.string());
  files.insert(files.end(), scene.files.begin(), scene.files.end());
  return scene.settings.display();
}

std::optional<glm::ivec2> size_to_suit(const Setup& setup) {
  const command::Display& display = setup.scene.settings.display();
  const std::vector<optics::Rig::Member>& members = setup.rig->members;
  if (members.empty() || display.preview()) {
    if (display.projection() == command::PROJECTION_PERSPECTIVE) return {};
    const glm::ivec2 eye =
        display.projection() == command::PROJECTION_FISHEYE ? glm::ivec2(1024) : glm::ivec2(2048, 1024);
    const command::Stereo stereo = display.preview() ? command::STEREO_OFF : display.stereo();
    return eye * glm::ivec2(stereo == command::STEREO_SIDE_BY_SIDE ? 2 : 1,
                            stereo == command::STEREO_TOP_BOTTOM ? 2 : 1);
  }
  if (members.size() == 1) return members[0].channel->size;
  const std::vector<command::Window> windows = windows_of(setup);
  return windows.size() == 1 ? std::optional(optics::size_of(windows[0].size())) : std::nullopt;
}

bool holds_only_meshes(const scene::Element& element, size_t depth = 0) {
  constexpr std::array<std::array<std::string_view, 2>, 3> words{
      {{"version", "display"}, {"channel"}, {"name", "mesh"}}};
  return depth == words.size() || std::ranges::all_of(element.children, [&](const scene::Element& child) {
           return std::ranges::count(words[depth], child.name) > 0 && holds_only_meshes(child, depth + 1);
         });
}

}  // namespace displaying
}  // namespace

void choose_display(Setup& setup, const Choices& choices) {
  command::Display& display = *setup.scene.settings.mutable_display();
  if (!choices.display_file.empty())
    command::merge(display, displaying::display_in(choices.display_file, setup.display_files));
  if (!choices.meshes.empty()) command::merge(display, load_meshes(choices.meshes));
  for (const auto& [word, text] : choices.display) command::set_field(display, word, text);
  command::require_possible_fov(display);
  command::for_each_file_name(display,
                              [&](const std::string& name) { setup.display_files.emplace_back(name); });
  setup.rig = std::make_shared<const optics::Rig>(optics::open_rig(display));
  for (const char* word : {"projection", "look"}) {
    if (choices.display.contains(word) && !setup.rig->members.empty() && !display.preview())
      throw InputError("--{} does not change a channel, which has its own view. Leave it out, or {}.", word,
                       display.has_show() ? "--channel" : "add --projection or --preview");
  }
  setup.meshes = choices.meshes;
  if (!setup.meshes.empty() && (setup.rig->members.empty() || display.preview()))
    throw InputError(
        "--adjust is for channels, as their projectors get them. Give the display some, and leave out "
        "--preview.");
  if (const auto size = displaying::size_to_suit(setup); size && !display.has_size())
    displaying::set_size(*display.mutable_size(), *size);
}

bool is_plain(const command::Display& display) {
  return !command::shows_channels(display) && display.projection() == command::PROJECTION_PERSPECTIVE &&
         display.stereo() == command::STEREO_OFF && !display.has_look() && !display.has_head();
}

bool shows_flat_overlays(const command::Display& display) {
  return !command::shows_channels(display) || display.preview();
}

std::vector<command::Window> windows_of(const Setup& setup) {
  const command::Display& display = setup.scene.settings.display();
  const std::vector<optics::SharedChannel> channels =
      display.preview() ? std::vector<optics::SharedChannel>() : setup.rig->channels();
  std::vector<command::Window> windows;
  if (channels.empty() || std::ranges::count(channels, "", &optics::Channel::window) > 0)
    windows.emplace_back();
  for (const command::Window& window : display.window()) {
    if (std::ranges::count(channels, window.name(), &optics::Channel::window) > 0) windows.push_back(window);
  }
  for (command::Window& window : windows) {
    if (!window.has_fullscreen()) window.set_fullscreen(display.fullscreen());
    if (window.has_size()) continue;
    const bool has_one = window.has_name() && channels.size() > 1 &&
                         std::ranges::count(channels, window.name(), &optics::Channel::window) == 1;
    displaying::set_size(*window.mutable_size(),
                         has_one
                             ? (*std::ranges::find(channels, window.name(), &optics::Channel::window))->size
                             : picture_size(display));
  }
  return windows;
}

command::Display load_meshes(const Path& file) {
  if (std::error_code ignored; !exists(file, ignored)) return {};
  if (!displaying::holds_only_meshes(scene::read_xml(file)))
    throw InputError(
        "{}: this holds more than channels' meshes, which saving would lose. Give --adjust another file.",
        file.string());
  return scene::load_scene(file).settings.display();
}

}  // namespace earthrise::runtime
