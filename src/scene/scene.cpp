#include "scene/scene.h"

#include <algorithm>
#include <fstream>

#include "core/text.h"
#include "model/load.h"
#include "model/osg/osgconv.h"
#include "scene/display_words.h"
#include "scene/fittings_draft.h"
#include "scene/host_words.h"
#include "scene/paths.h"
#include "scene/scenery_draft.h"
#include "scene/sky_words.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {

using Path = std::filesystem::path;

constexpr int newest_version = 1;

void check_root(const Element& root) {
  if (root.name == "cluster")
    throw InputError("{}: this is not a scene but a cluster's file. Give it to `earthrise cluster`.",
                     root.named_at);
  if (root.name != "scene") {
    throw InputError("{}: this is not a scene, as it starts with <{}>. Put everything inside <scene>.",
                     root.named_at, root.name);
  }
  if (const Element* version = find_value(root, "version")) {
    const std::optional<double> number = parse_number(version->text);
    if (number > newest_version) {
      throw InputError(
          "{}: this scene is of version {}, and this program reads version {}. Install a newer "
          "Earthrise.",
          version->named_at, *number, newest_version);
    }
    if (number != newest_version) {
      throw InputError("{}: version={}: write {}, or leave it out.", version->named_at, quote(version->text),
                       newest_version);
    }
  }
  require_words(root, {"import",          "terrain", "time",   "spice",   "weather",  "exposure", "skybox",
                       "connect",         "scenery", "type",   "display", "database", "frame",    "camera",
                       "assets",          "overlay", "signal", "texture", "material", "path",     "lidar",
                       "terrain-warning", "script",  "version"});
}

class SceneReader {
 public:
  explicit SceneReader(const Path& file) { read_file_of_scene(file); }

  Scene finish() && {
    std::vector<command::Command> entities = scenery_.finish(terrain_);
    scene_.commands.push_back(terrain_.finish());
    for (const std::string& name : terrain_names_)
      scene_.commands.push_back(named_terrains_.at(name).finish());
    for (command::Command* single : {&time_, &spice_, &weather_, &exposure_, &sky_box_, &frame_}) {
      if (single->kind_case() != command::Command::KIND_NOT_SET)
        scene_.commands.push_back(std::move(*single));
    }
    std::ranges::move(fittings_.commands, std::back_inserter(scene_.commands));
    std::ranges::move(entities, std::back_inserter(scene_.commands));
    std::ranges::move(cameras_, std::back_inserter(scene_.commands));
    return std::move(scene_);
  }

 private:
  void read_file_of_scene(const Path& file) {
    const Element root = read_xml(file);
    check_root(root);
    if (std::ranges::count(scene_.files, file) == 0) scene_.files.push_back(file);
    open_files_.push_back(file);
    std::vector<Path> bases;
    for (const Path& open : open_files_) bases.insert(bases.begin(), open.parent_path());

    for (const Element& child : root.children) {
      if (child.name == "import") read_import(child, bases.front());
      if (child.name == "terrain") read_terrain(child, bases);
      if (child.name == "type") *scene_.settings.add_type() = read_type(child, bases);
      if (child.name == "database") terrain_.read_database(child, bases.front());
      if (child.name == "scenery") scenery_.read(child, bases);
      if (child.name == "connect") read_connect(scene_.settings, child);
      if (child.name == "display") read_display(*scene_.settings.mutable_display(), child, bases.front());
      if (child.name == "time") read_command(time_, *time_.mutable_time(), child);
      if (child.name == "spice") read_spice(*spice_.mutable_spice(), child, bases.front());
      if (child.name == "weather") read_command(weather_, *weather_.mutable_weather(), child);
      if (child.name == "exposure") read_exposure(*exposure_.mutable_exposure(), child);
      if (child.name == "skybox") read_sky_box(sky_box_, child, bases.front());
      if (child.name == "frame") read_command(frame_, *frame_.mutable_frame(), child);
      if (child.name == "camera") read_camera(child);
      if (child.name == "script") read_script(*scene_.settings.add_script(), child, bases.front());
      fittings_.read(child, bases.front());
      if (child.name == "assets") read_assets(child, bases.front());
    }
    open_files_.pop_back();
  }

  static void read_command(command::Command& command, command::Message& kind, const Element& element) {
    fill(kind, element);
    command.set_named_at(element.named_at);
  }

  void read_camera(const Element& element) {
    command::Command& command = cameras_.emplace_back();
    read_command(command, *command.mutable_camera(), element);
  }

  void read_assets(const Element& element, const Path& base) {
    require_words(element, {"folder"});
    const Element& name = require_value(element, "folder");
    scene_.settings.add_assets(at(name, [&] { return find_path(base, trim(name.text)); }));
  }

  void read_terrain(const Element& element, const std::vector<Path>& bases) {
    if (find_value(element, "name") == nullptr) {
      if (find_value(element, "number") != nullptr) std::ignore = require_value(element, "name");
      return terrain_.read(element, bases);
    }
    for (const char* word : {"origin", "zone"}) {
      if (find_value(element, word) != nullptr)
        throw InputError("{}: a scene has one grid. Give {} in a <terrain> with no name.", element.named_at,
                         word);
    }
    const std::string name(trim(require_value(element, "name").text));
    if (!named_terrains_.contains(name)) terrain_names_.push_back(name);
    named_terrains_[name].read(element, bases);
  }

  void read_import(const Element& element, const Path& base) {
    require_words(element, {"file"});
    const Element& name = require_value(element, "file");
    const Path file = at(name, [&] { return find_path(base, name.text); });
    std::string cycle;
    for (const Path& open : open_files_) {
      std::error_code ignored;
      if (!cycle.empty() || std::filesystem::equivalent(open, file, ignored))
        cycle += open.string() + " imports ";
    }
    if (!cycle.empty()) {
      throw InputError("{}: import cycle: {}{}. Remove one of these imports.", element.named_at, cycle,
                       file.string());
    }
    read_file_of_scene(file);
  }

  Scene scene_;
  TerrainDraft terrain_;
  std::map<std::string, TerrainDraft> named_terrains_;
  /// In order of first mention.
  std::vector<std::string> terrain_names_;
  SceneryDraft scenery_;
  FittingsDraft fittings_;
  command::Command time_;
  command::Command spice_;
  command::Command weather_;
  command::Command exposure_;
  command::Command sky_box_;
  command::Command frame_;
  std::vector<command::Command> cameras_;
  /// The scene file, down to the import being read.
  std::vector<Path> open_files_;
};

}  // namespace

Scene load_scene(const Path& file) { return SceneReader(file).finish(); }

Scene load_sources(const std::vector<Path>& sources) {
  if (sources.size() == 1 && is_scene_file(sources.front())) return load_scene(sources.front());
  Scene scene;
  command::Terrain& terrain = *scene.commands.emplace_back().mutable_terrain();
  // The shell's `dem/*` brings side files with it.
  const bool only_side_files = std::ranges::all_of(sources, is_side_file);
  for (const Path& source : sources) {
    if (is_side_file(source) && !only_side_files) continue;
    model::refuse_osg_file(source);
    if (model::is_model_file(source)) {
      throw InputError(
          "{}: this is a model. Place it in a scene file with <entity model=\"...\" "
          "pos=\"LAT,LON,HEIGHT\"/>.",
          source.string());
    }
    if (is_scene_file(source)) {
      throw InputError("{}: a scene file must be the only source. Name the others inside it.",
                       source.string());
    }
    for (const Path& path : find_rasters({}, source.string())) terrain.add_raster()->set_src(path);
  }
  return scene;
}

bool is_scene_file(const Path& file) {
  if (to_lower(file.extension().string()) != ".xml" || is_side_file(file)) return false;
  // Lunar rasters in the PDS4 format are opened through their XML labels.
  std::string start(4096, '\0');
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  }
  return start.find("<Product_Observational") == std::string::npos;
}

}  // namespace earthrise::scene
