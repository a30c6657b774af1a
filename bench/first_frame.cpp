#include <nlohmann/json.hpp>

#include "bench/rasters.h"
#include "bench/spawn.h"
#include "core/clock.h"
#include "core/files.h"

namespace earthrise::bench {
namespace {

/// The whole DEM as 4 GiB of pixels, about 3 m apart.
constexpr int dem_side = 1200;
constexpr int huge_side = 32768;

struct StartUp {
  double first_picture_s;
  double relief_s;
  /// Infinite, which JSON shows as null, if the probe gave up.
  double settled_s;
  double peak_mb;
};

enum class Cache { cold, warm };

/// The raster comes from the disk either way; only Earthrise's own cache may be warm.
StartUp probe(const std::filesystem::path& raster, Cache cache, const Context& context) {
  const std::filesystem::path folder = context.scratch / "cache";
  const std::filesystem::path result = context.scratch / "start_up.json";
  if (cache == Cache::cold) std::filesystem::remove_all(folder);
  drop_from_page_cache(raster);

  run_program({FIRST_FRAME_PROBE, raster, folder,
               std::to_string(RunTime(WallClock::now().time_since_epoch()).count()), result});
  const auto json = nlohmann::json::parse(read_file(result));
  return {json.at("first_picture_s"), json.at("relief_s"),
          json.at("settled").get<bool>() ? json.at("settled_s").get<double>() : INFINITY, json.at("peak_mb")};
}

void add_start_up(Result& result, const std::string& name, const StartUp& start_up) {
  result.figures.insert(result.figures.end(), {{name + "_first_picture_s", start_up.first_picture_s},
                                               {name + "_relief_s", start_up.relief_s},
                                               {name + "_settled_s", start_up.settled_s},
                                               {name + "_peak_mb", std::round(start_up.peak_mb)}});
}

}  // namespace

Result first_frame(const Context& context) {
  constexpr double memory_limit_mb = 1500;
  const std::array<FineRaster, 2> rasters{
      {{"stripped", dem_side, huge_side, {"BIGTIFF=YES"}},
       {"deflate",
        dem_side,
        huge_side,
        {"BIGTIFF=YES", "TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1", "NUM_THREADS=ALL_CPUS"}}}};
  for (const FineRaster& raster : rasters) std::ignore = generated(raster, context);

  // The first start also reads the libraries from disk, which would make the allowance too generous.
  probe(context.rainier, Cache::cold, context);
  const StartUp small = probe(context.rainier, Cache::cold, context);
  Result result{.peer = 2 * small.relief_s + 1,
                .unit = "s until the relief shows",
                .peer_is = "the target: twice our own time with the 3 MB file, plus 1 s"};
  add_start_up(result, "small", small);

  for (const FineRaster& raster : rasters) {
    const std::filesystem::path file = generated(raster, context);
    context.log.say(fmt::format("first_frame: starting over {}", file.string()));
    const StartUp cold = probe(file, Cache::cold, context);
    const StartUp warm = probe(file, Cache::warm, context);
    const std::string& name = raster.name;
    result.ours = std::max(result.ours, cold.relief_s);
    result.figures.push_back(
        {name + "_file_gb", static_cast<double>(std::filesystem::file_size(file)) / 1e9});
    add_start_up(result, name + "_cold", cold);
    add_start_up(result, name + "_warm", warm);
    result.targets.insert(
        result.targets.end(),
        {{name + ": the relief shows within twice the small file's time plus 1 s",
          cold.relief_s <= result.peer},
         {name + ": memory stays under 1.5 GB", std::max(cold.peak_mb, warm.peak_mb) < memory_limit_mb},
         {name + ": the distance is cached, so a second start settles in under half the time",
          warm.settled_s < cold.settled_s / 2}});
  }
  std::filesystem::remove_all(context.scratch / "cache");
  return result;
}

}  // namespace earthrise::bench
