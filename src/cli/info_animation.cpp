#include "cli/info_animation.h"

#include <set>

#include "core/error.h"
#include "scene/modelica/mechanism.h"
#include "scene/modelica/sources.h"

namespace earthrise::cli {
namespace {

void add_run(const scene::modelica::Mechanism& it, nlohmann::ordered_json& json) {
  const std::vector<double>& times = it.result.times;
  const auto corner = [](const glm::dvec3& point) {
    const glm::dvec3 near = glm::round(point * 1e4) / 1e4 + 0.0;
    return nlohmann::ordered_json{near.x, near.y, near.z};
  };
  json["variables"] = it.result.variables_in_file;
  json["samples"] = it.result.samples_in_file;
  json["start_s"] = times.front();
  json["stop_s"] = times.back();
  if (it.result.planned_stop) json["planned_stop_s"] = *it.result.planned_stop;
  json["up"] = corner(it.up);
  json["bounds_m"] = {corner(it.bounds.min), corner(it.bounds.max)};
  json["moving"] = std::ranges::count_if(
      it.figures, [&](const auto& figure) { return !figure.is_second_head && it.varies(figure); });
  std::set<std::string> files;
  for (const scene::modelica::Figure& figure : it.figures) {
    if (!figure.cad.file.empty()) files.insert(figure.cad.file);
    if (figure.shape == command::SHAPE_ARROW && !figure.is_second_head)
      json["arrows"].push_back({{"name", figure.name}, {"metres_per_unit", figure.scale}});
  }
  json["cad_files"] = files;
}

}  // namespace

nlohmann::ordered_json describe_animation(const Path& file, Log& log) {
  using namespace scene::modelica;
  const Files files = find_files({file}, log);
  Visual visual = read_visual(files.visual);
  for (const std::string& warning : visual.warnings) log.warn(warning);
  const auto vectors = std::ranges::count_if(visual.parts, &Part::is_vector);
  std::map<std::string, int> types;
  for (const Part& part : visual.parts) {
    if (!part.is_vector) ++types[shape_named(part.type) ? part.type : "file"];
  }
  nlohmann::ordered_json json{{"file", files.visual.string()},
                              {"kind", "animation"},
                              {"shapes", std::ssize(visual.parts) - vectors},
                              {"types", types},
                              {"vectors", vectors},
                              {"surfaces", visual.surfaces.size()},
                              {"plays", false}};
  try {
    if (files.result.empty()) throw InputError("{}", no_result_for(files.visual));
    json["result"] = files.result.string();
    add_run(assemble(std::move(visual), files.result, library_folders(), log), json);
    json["plays"] = true;
  } catch (const InputError& error) {
    log.warn(error.what());
  }
  return json;
}

}  // namespace earthrise::cli
