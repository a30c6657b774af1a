#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/measure.h"
#include "bench/studio.h"
#include "core/error.h"
#include "core/files.h"
#include "core/scratch.h"
#include "scene/scene.h"
#include "terrain/raster/pyramid.h"
#include "terrain/tiles/tile_builder.h"
#include "terrain/tiles/tile_rocks.h"
#include "world/advance.h"
#include "world/world.h"

namespace earthrise::bench {
namespace {
namespace forecasting {

/// What it adds inside each of three elements of a scene.
struct Effect {
  const char* name;
  std::string terrain{};
  std::string weather{};
  std::string scenery{};
};

constexpr LatLon eye{49.266, -123.2455};
constexpr double eye_height = 150;

std::string woods_from(double west) {
  return fmt::format("<forest points='49.215,{0} 49.268,{0} 49.268,-123.2 49.266,-123.14 49.215,-123.14'/>",
                     west);
}

std::string town() {
  std::vector<std::string> houses;
  for (int n = 0; n < 1000; ++n) {
    const glm::dvec2 corner =
        glm::dvec2(-123.228, 49.2645) + glm::dvec2(glm::ivec2(n % 50, n / 50)) * glm::dvec2(4e-4, 2.6e-4);
    houses.push_back(fmt::format("[[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}],[{0},{1}]]]", corner.x, corner.y,
                                 corner.x + 2e-4, corner.y + 1e-4));
  }
  return fmt::format(R"({{"type":"MultiPolygon","coordinates":[{}]}})", fmt::join(houses, ","));
}

std::vector<Effect> effects() {
  return {
      {"cumulus", "", "<cloud number='1' type='cumulus' cover='0.4' base='900'/>"},
      {"cirrus", "", "<cloud number='2' type='cirrus' cover='0.4'/>"},
      {"fog layer", "", "<fog-layer base='0' top='40' visibility='2000'/>"},
      {"rain and wet ground", "", "<rain>5</rain><visibility>30000</visibility>"},
      {"sea state 4 and a wake", "", "<sea state='4'/>",
       "<entity model='ship' pos='49.282,-123.225,0' clamp='conformal'><rates axes='body' "
       "velocity='8,0,0'/></entity>"},
      {"smoke and fire", "", "",
       "<entity model='none' pos='49.2675,-123.2405,0' datum='ground'><emitter preset='smoke'/><emitter "
       "preset='fire'/></entity>"},
      {"brownout", "", "",
       "<entity model='none' pos='49.2678,-123.2425,4' datum='ground'><downwash surface='sand'/></entity>"},
      {"airfield", "<airfield start='49.271,-123.228' end='49.2715,-123.205'/>"},
      {"1,000 buildings", "<buildings src='town.geojson'/>"}};
}

/// Over Point Grey, along the shore of English Bay.
Scene scene_with(const Context& context, const std::filesystem::path& folder, const Effect& effect) {
  const std::filesystem::path file = folder / "scene.xml";
  write_file(file, fmt::format("<scene><terrain><elevation "
                               "src='{}'/>{}</terrain><weather>{}</weather><scenery>{}</scenery></scene>",
                               (context.rainier.parent_path() / "N49W124.tif").string(), effect.terrain,
                               effect.weather, effect.scenery));
  world::World world(scene::load_scene(file).commands, {}, context.log);
  const auto snapshot = world::advanced_to(world.snapshot(), {}, context.log);
  const Pose pose = make_pose(
      earth, {eye, snapshot->ground->ellipsoid_height(eye, eye_height, Datum::sea_level)}, {55, -4, 0});
  return {*snapshot,
          parse_utc("2026-06-21T22:00:00Z").value_or(Utc()),
          {pose, optics::centred_frustum(60, 1280, 720), 1280, 720}};
}

/// From the tiles that are fine enough to hold them all.
double count_trees(const terrain::Ground& ground) {
  constexpr int level = 14;
  terrain::TileKey key{.level = level};
  while (glm::dot(terrain::face_axes(key.face)[2], up_at(eye)) < 0.7) ++key.face;
  const glm::ivec2 middle(terrain::place_in_tile(key, up_at({49.24, -123.19})));
  size_t trees = 0;
  terrain::Reading reading;
  for (int n = 0; n < 25 * 25; ++n) {
    key.x = middle.x + n % 25 - 12;
    key.y = middle.y + n / 25 - 12;
    trees += terrain::build_tile(ground, key, true, {}, reading).trees.size();
  }
  return static_cast<double>(trees);
}

/// Those that took 10 ms longer in the last frame.
std::string slowed_passes(Studio& studio, Studio& plain) {
  std::map<std::string, double> added;
  for (const auto& [pass, ms] : studio.renderer().pass_times()) added[std::string(pass)] += ms;
  for (const auto& [pass, ms] : plain.renderer().pass_times()) added[std::string(pass)] -= ms;
  std::vector<std::string> slowed;
  for (const auto& [pass, ms] : added)
    if (ms > 10) slowed.push_back(fmt::format("{} {:.0f}", pass, ms));
  return fmt::format("{}", fmt::join(slowed, ", "));
}

}  // namespace forecasting
}  // namespace

Result weather(const Context& context) {
  using namespace forecasting;
  const ScratchFolder folder;
  write_file(folder.path() / "town.geojson", town());
  const render::Quality& quality = render::qualities[2];
  const Scene clear = scene_with(context, folder.path(), {});
  Studio plain(clear.world.ground, quality, true, context.log);
  plain.prepare(clear);

  Result result{
      .unit = "ms a frame at medium",
      .peer_is = "the same view in clear air, with nothing on the ground",
      .tables = "\n| With | ms | Clear, ms | Adds | To these passes, ms |\n|---|---:|---:|---:|---|\n"};
  size_t more_triangles = 0;
  // Frames with it and without it take turns. The sea is worked out anew for each, as it is in a run.
  const auto measure = [&](const Effect& effect) {
    Scene scene = scene_with(context, folder.path(), effect);
    Studio studio(scene.world.ground, quality, true, context.log);
    studio.prepare(scene);
    save_picture(context, fmt::format("weather_{}", effect.name), studio);
    std::vector<double> with;
    std::vector<double> without;
    for (int round = 0; round < 7; ++round) {
      scene.now += std::chrono::milliseconds(16);
      const FrameCost ours = studio.frame(scene);
      const FrameCost peer = plain.frame(clear);
      with.push_back(ours.wall);
      without.push_back(peer.wall);
      more_triangles = ours.triangles - peer.triangles;
    }
    result.ours = quantile(with, 0.5);
    result.peer = quantile(without, 0.5);
    result.tables +=
        fmt::format("| {} | {:.0f} | {:.0f} | {:.0f}% | {} |\n", effect.name, result.ours, result.peer,
                    100 * (result.ours / result.peer - 1), slowed_passes(studio, plain));
    return result.ours / result.peer;
  };

  Effect all{"all of those"};
  for (const Effect& effect : effects()) {
    measure(effect);
    all = {all.name, all.terrain + effect.terrain, all.weather + effect.weather,
           all.scenery + effect.scenery};
  }
  measure({"forest from 35 m away", woods_from(-123.245)});
  const Effect forest{"forest from 400 m away", woods_from(-123.24)};
  const double of_forest = measure(forest);
  const double drawn = static_cast<double>(more_triangles) / 2;
  const double trees = count_trees(*scene_with(context, folder.path(), forest).world.ground);
  if (trees < 1e6 || drawn < 5000)
    throw InputError("the forest has only {} trees, of which {} are drawn.", trees, drawn);
  const double of_all = measure(all);

  result.figures = {{"device", plain.device()},
                    {"ratio_of_all", of_all},
                    {"ratio_of_forest", of_forest},
                    {"trees", trees},
                    {"tree_cards_drawn", drawn}};
  result.targets = {{"all effects together at most double a clear frame", of_all <= 2},
                    {"a million trees add at most half", of_forest <= 1.5}};
  return result;
}

}  // namespace earthrise::bench
