#include "runtime/adjustment.h"

#include <utility>

#include "command/display.h"
#include "core/error.h"
#include "core/files.h"
#include "runtime/displays.h"
#include "scene/display_words.h"

namespace earthrise::runtime {
namespace {

ui::MeshEditor::Meshes meshes_of(const optics::Rig& rig) {
  ui::MeshEditor::Meshes meshes;
  for (const optics::Rig::Member& member : rig.members) {
    if (!member.mesh.points.empty()) meshes[member.channel->name] = member.mesh;
  }
  return meshes;
}

}  // namespace

Adjustment::Adjustment(const Setup& setup, Log& log)
    : file_(setup.meshes), log_(log), editor_(meshes_of(*setup.rig)) {
  require_writable(file_);
  log.say(fmt::format("earthrise: {} to {}", ui::MeshEditor::help, file_.string()));
}

media::DrawList Adjustment::update(const UserInput& input, Easel& easel, size_t sheet) {
  const std::vector<optics::Tile> tiles = easel.tiles(sheet);
  if (const std::optional<std::string> name = editor_.update(input, tiles)) {
    easel.adjust(*name, editor_.meshes().at(*name));
    unsaved_.insert(*name);
  }
  if (input.pressed(Key::enter)) save();
  return editor_.draw(tiles);
}

void Adjustment::save() {
  if (unsaved_.empty()) return;
  command::Display changed;
  for (const std::string& name : unsaved_) {
    const optics::Lattice& mesh = editor_.meshes().at(name);
    command::DisplayChannel& channel = *changed.add_channel();
    channel.set_name(name);
    channel.mutable_mesh()->set_columns(mesh.size.x);
    for (const glm::vec4& point : mesh.points) {
      for (const float share : {point.x, point.y}) channel.mutable_mesh()->add_points(share);
    }
  }
  try {
    // Another process may have saved its own channels there meanwhile.
    command::Display all = load_meshes(file_);
    if (!std::exchange(has_saved_, true) && all.channel_size() > 0)
      write_file(file_.string() + ".bak", scene::meshes_as_scene(all));
    command::merge(all, changed);
    write_file(file_, scene::meshes_as_scene(all));
    unsaved_.clear();
    log_.say("earthrise: wrote " + file_.string());
  } catch (const InputError& error) {
    log_.warn(fmt::format("{} The meshes are:\n{}", error.what(), scene::meshes_as_scene(changed)));
  }
}

}  // namespace earthrise::runtime
