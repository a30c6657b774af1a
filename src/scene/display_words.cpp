#include "scene/display_words.h"

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "command/display.h"
#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {
namespace showing {

/// Gives the messages that `fill` made of an element's children of one name their places.
template <class Message>
void name_places(google::protobuf::RepeatedPtrField<Message>& messages, const Element& parent,
                 std::string_view word) {
  auto message = messages.begin();
  for (const Element& child : parent.children) {
    if (child.name != word) continue;
    if constexpr (requires { message->name(); }) {
      const std::string name(trim(require_value(child, "name").text));
      if (std::any_of(messages.begin(), message, [&](const Message& it) { return it.name() == name; }))
        throw InputError("{}: another <{}> here is named {} too. Rename one.", child.named_at, word,
                         quote(name));
    }
    (message++)->set_named_at(child.named_at);
  }
}

void find_files(command::Calibration& files, bool is_archive, const std::string& place,
                const std::filesystem::path& base) {
  if (files.has_src() != is_archive ||
      (is_archive && (files.has_warp() || files.has_alpha() || files.has_beta()))) {
    throw InputError(
        "{}: a <calibration> has a src in <display>, and a warp, an alpha or a beta in a <channel>.", place);
  }
  at(Element{.named_at = place},
     [&] { command::for_each_file_name(files, [&](std::string& name) { name = find_path(base, name); }); });
}

}  // namespace showing
}  // namespace

void read_display(command::Display& display, const Element& element, const std::filesystem::path& base) {
  using namespace showing;
  command::Display own;
  fill(own, element);
  name_places(*own.mutable_channel(), element, "channel");
  name_places(*own.mutable_window(), element, "window");
  name_places(*own.mutable_calibration(), element, "calibration");
  for (const Element& child : element.children) {
    if (child.name != "screen") continue;
    if (own.screen().has_named_at())
      throw InputError("{}: a display has one <screen>. Join the two.", child.named_at);
    own.mutable_screen()->set_named_at(child.named_at);
    name_places(*own.mutable_screen()->mutable_projector(), child, "projector");
  }
  for (command::Calibration& archive : *own.mutable_calibration())
    find_files(archive, true, archive.named_at(), base);
  for (command::DisplayChannel& channel : *own.mutable_channel()) {
    if (channel.has_calibration())
      find_files(*channel.mutable_calibration(), false, channel.named_at(), base);
  }
  command::merge(display, std::move(own));
  at(element, [&] { command::require_possible_fov(display); });
}

command::Cluster load_cluster(const std::filesystem::path& file) {
  constexpr int newest_cluster = 1;
  const Element root = read_xml(file);
  if (root.name != "cluster")
    throw InputError("{}: this is not a cluster, as it starts with <{}>. Put its nodes inside <cluster>.",
                     root.named_at, root.name);
  if (const Element* version = find_value(root, "version");
      version != nullptr && parse_number(version->text) != newest_cluster) {
    throw InputError(
        "{}: this cluster is of version {}, and this program reads version {}. Install a newer Earthrise.",
        root.named_at, quote(version->text), newest_cluster);
  }
  command::Cluster cluster;
  fill(cluster, root);
  showing::name_places(*cluster.mutable_node(), root, "node");
  if (cluster.has_scene() == cluster.has_demo() || cluster.node_size() == 0)
    throw InputError("{}: a cluster needs a scene or a demo, and a <node> or more.", root.named_at);
  return cluster;
}

std::string meshes_as_scene(const command::Display& display) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("scene");
  root.append_attribute("version") = 1;
  pugi::xml_node list = root.append_child("display");
  for (const command::DisplayChannel& channel : display.channel()) {
    pugi::xml_node element = list.append_child("channel");
    element.append_attribute("name") = channel.name().c_str();
    pugi::xml_node mesh = element.append_child("mesh");
    const command::Mesh& given = channel.mesh();
    const int columns =
        given.has_columns()
            ? given.columns()
            : std::max(static_cast<int>(std::lround(std::sqrt(given.points_size() / 2.0))), 1);
    mesh.append_attribute("columns") = columns;
    std::string points;
    for (int n = 0; n < given.points_size() / 2; ++n)
      points += fmt::format("{}{:.6f},{:.6f}", n % columns == 0 ? "\n          " : " ", given.points(2 * n),
                            given.points(2 * n + 1));
    mesh.append_child("points").text() = (points + "\n        ").c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace earthrise::scene
