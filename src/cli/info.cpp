#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/arguments.h"
#include "cli/info_animation.h"
#include "cli/info_calibration.h"
#include "cli/info_capture.h"
#include "cli/info_databases.h"
#include "cli/info_recording.h"
#include "cli/model_info.h"
#include "command/fields.h"
#include "core/error.h"
#include "core/text.h"
#include "link/capture.h"
#include "link/connect.h"
#include "model/load.h"
#include "optics/mpcdi/read.h"
#include "runtime/sources.h"
#include "scene/modelica/sources.h"
#include "scene/paths.h"
#include "scene/scene.h"
#include "terrain/landmark.h"
#include "terrain/raster/height_range.h"
#include "terrain/surface/layers.h"
#include "world/spacecraft.h"
#include "world/world.h"

namespace earthrise::cli {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value, double parts) { return std::round(value * parts) / parts; }

Json describe(const terrain::Raster& raster) {
  const terrain::Georeference& place = raster.place;
  const glm::dvec2 far = glm::dvec2(place.size()) - 0.5;
  const auto lat_lon = [&](glm::dvec2 pixel) {
    const LatLon where = place.lat_lon_at(pixel);
    return Json{rounded(where.lat, 1e7), rounded(where.lon, 1e7)};
  };
  const bool elevation = raster.role == terrain::Role::elevation;
  const auto overviews = std::ranges::count_if(raster.overviews, [](int index) { return index >= 0; });
  Json json{{"file", raster.source.path.string()},
            {"kind", elevation ? "elevation" : "imagery"},
            {"format", raster.format},
            {"pixels", {place.size().x, place.size().y}},
            {"bands", raster.bands},
            {"type", raster.data_type},
            {"body", place.projection().body() == BodyKind::earth ? "earth" : "moon"},
            {"crs", place.projection().name()},
            {"resolution_m", rounded(place.resolution(), 1000)},
            {"centre", lat_lon((far - 0.5) / 2.0)},
            {"top_left", lat_lon({-0.5, -0.5})},
            {"bottom_right", lat_lon(far)},
            {"overviews_used", overviews}};
  if (const auto& nodata = elevation ? raster.heights.nodata : raster.colours.nodata)
    json["nodata"] = *nodata;
  if (elevation) {
    json["datum"] = raster.heights.datum == Datum::ellipsoid ? "ellipsoid" : "sea-level";
    json["scale"] = raster.heights.scale;
    json["offset"] = raster.heights.offset;
  }
  json["notes"] = raster.notes;
  return json;
}

/// Reads the raster through, if that takes only a moment, for its range of heights and for voids and damage.
void add_heights(const terrain::Raster& raster, Log& log, Json& json) {
  if (raster.role != terrain::Role::elevation ||
      int64_t{raster.place.size().x} * raster.place.size().y > 200'000'000)
    return;
  const terrain::HeightRange range = terrain::height_range(raster, log);
  if (range.void_share < 1) json["heights_m"] = {rounded(range.lowest, 1000), rounded(range.highest, 1000)};
  json["void_percent"] = rounded(100 * range.void_share, 100);
}

Json describe_lights(const std::shared_ptr<const world::LightGroups>& groups) {
  Json list = Json::array();
  if (!groups) return list;
  for (const world::LightGroup& group : *groups) {
    list.push_back({{"name", group.name},
                    {"lights", group.members->lights.size()},
                    {"light_points", group.members->points.size()},
                    {"level", rounded(group.level, 100)}});
  }
  return list;
}

Json describe_rasters(const terrain::Ground& ground) {
  Json rasters = Json::array();
  for (const terrain::Role role : {terrain::Role::elevation, terrain::Role::imagery}) {
    for (const terrain::Raster* raster : ground.layers().rasters(role)) rasters.push_back(describe(*raster));
  }
  return rasters;
}

Json describe(const scene::Scene& scene, const world::Snapshot& world) {
  Json json{{"kind", scene.files.empty() ? "folder" : "scene"},
            {"body", world.has_planet ? to_lower(world.ground->planet().body().name) : "none"},
            {"files", Json::array()},
            {"listens", Json::array()},
            {"entities", Json::array()},
            {"lights", describe_lights(world.lights)},
            {"rasters", describe_rasters(*world.ground)}};
  if (!world.databases.empty()) json["databases"] = describe_databases(world.databases);
  if (const auto utc = world.utc_at({})) json["utc"] = to_string(*utc);
  for (const sky::Kernel& kernel : world::kernels_of(scene.commands))
    json["kernels"].push_back(kernel.file.string());
  if (json.contains("kernels")) json["kernels_cover"] = world.ephemeris->coverage();
  for (const world::TerrainName& each : world.terrains)
    json["terrains"].push_back({{"name", each.name}, {"number", each.number}});
  for (const Path& file : scene.files) json["files"].push_back(file.string());
  for (const command::Connect& connect : scene.settings.connect()) {
    json["listens"].push_back(command::choice_word(connect, "protocol") + "://" +
                              net::to_string(link::address_of(connect)));
  }
  for (const world::Entity& entity : world.entities) {
    json["entities"].push_back({{"name", entity.name},
                                {"index", entity.index},
                                {"main", entity.main},
                                {"placed", entity.placed},
                                {"lights", describe_lights(entity.lights)},
                                {"triangles", model::triangle_count(*entity.model)}});
  }
  return json;
}

Json describe_file(const Path& file) {
  if (optics::mpcdi::is_calibration(file)) return describe_calibration(file);
  if (link::is_capture(file)) return describe_capture(file);
  Json warnings = Json::array();
  Log log([&](const std::string& line) { warnings.push_back(line.substr(line.find("warning: ") + 9)); });
  for (const char* extension : {".bsp", ".bpc", ".tf", ".tls", ".tpc", ".tm"}) {
    if (to_lower(file.extension().string()) != extension) continue;
    throw InputError(
        "{}: SPICE kernels work as a set. Name them in a scene's <spice>, and give info the scene.",
        file.string());
  }

  if (runtime::names_a_recording(file) || runtime::names_a_track(file)) {
    Json json = runtime::names_a_recording(file) ? describe_recording(file, log) : describe_track(file);
    json["warnings"] = warnings;
    return json;
  }

  if (scene::modelica::names_an_animation(file)) {
    Json json = describe_animation(file, log);
    json["warnings"] = warnings;
    return json;
  }

  const scene::Scene scene = scene::load_sources({file});
  const auto world = world::World(scene.commands, {}, log).snapshot();
  const bool one_raster = scene.files.empty() && !std::filesystem::is_directory(file);
  Json json = one_raster ? describe(*terrain::finest_raster(*world->ground)) : describe(scene, *world);
  if (one_raster) add_heights(*terrain::finest_raster(*world->ground), log, json);
  if (const optics::Rig rig = optics::open_rig(scene.settings.display()); !rig.members.empty()) {
    json["channels"] = describe_channels(rig.channels());
    for (const std::string& warning : rig.warnings) log.warn(warning);
  }
  json["warnings"] = warnings;
  return json;
}

/// The model in a folder that is no terrain. Without one it throws, and names any model that lies deeper.
Path model_instead(const Path& folder, const InputError& as_terrain) {
  namespace fs = std::filesystem;
  std::optional<Path> deeper;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const Path& file = entry->path();
    if (file.filename().string().starts_with('.') || !model::is_model_file(file)) continue;
    if (entry.depth() == 0) return scene::model_in(folder);
    if (!deeper || file < *deeper) deeper = file;
  }
  if (!deeper) throw as_terrain;
  throw InputError("{}: for a model under this folder, name its file, such as {}. As terrain: {}",
                   folder.string(), deeper->string(), as_terrain.what());
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// One line a fact; the items of a list of texts or records are indented under its name.
void print_facts(const Json& facts, const std::string& indent) {
  const auto plain = [](const Json& value) {
    return value.is_string() ? value.get<std::string>() : dump(value, -1);
  };
  for (const auto& fact : facts.items()) {
    const Json& value = fact.value();
    if (value.is_array() && value.empty()) continue;
    const bool list = value.is_array() && (value[0].is_string() || value[0].is_object());
    std::cout << indent << fact.key() << (list ? ":" : ": " + plain(value)) << '\n';
    for (size_t i = 0; list && i < value.size(); ++i) {
      if (value[i].is_string()) {
        std::cout << indent << "  " << plain(value[i]) << '\n';
        continue;
      }
      if (i > 0) std::cout << '\n';
      print_facts(value[i], indent + "  ");
    }
  }
}

}  // namespace

void info(const InfoArguments& arguments, const Context& /*context*/) {
  if (names_a_model(arguments.file)) {
    std::cout << describe_model(arguments.file, arguments.json);
    return;
  }
  Json facts;
  try {
    facts = describe_file(arguments.file);
  } catch (const InputError& as_terrain) {
    std::cout << describe_model(model_instead(arguments.file, as_terrain), arguments.json);
    return;
  }
  if (arguments.json) {
    std::cout << dump(facts, 2) << '\n';
  } else {
    print_facts(facts, "");
  }
}

}  // namespace earthrise::cli
