#include <gdal_priv.h>

#include <fstream>

#include "bench/benchmark.h"
#include "bench/spawn.h"
#include "command/poses.h"
#include "core/error.h"
#include "core/files.h"
#include "record/recorder.h"

namespace earthrise::bench {
namespace {
namespace scaled {

using Path = std::filesystem::path;

/// The nth of `count` places that fill a square of degrees, which the eye looks down on.
glm::dvec2 place_of(int n, int count, double degrees) {
  return glm::dvec2(46, 8) +
         degrees * (glm::dvec2((n + 0.5) / count, glm::fract(n * std::numbers::phi)) - 0.5);
}

Path scene_of(const Path& folder, int count, std::string_view element) {
  std::string text;
  for (int n = 0; n < count; ++n) {
    const glm::dvec2 place = place_of(n, count, 0.05);
    text += fmt::format(R"(<{} name="n{}" pos="{},{},10"/>)", element, n, place.x, place.y);
  }
  write_file(folder / "scene.xml",
             R"(<scene><terrain body="earth" city-lights="false"/><scenery>)" + text + "</scenery></scene>");
  return folder / "scene.xml";
}

Path aircraft(const Path& folder, int count, Log& /*log*/) { return scene_of(folder, count, "aircraft"); }

Path lamps(const Path& folder, int count, Log& /*log*/) {
  return scene_of(folder, count, R"(light intensity="800" range="35" seen="true")");
}

/// Neighbours of 128 posts a side, 10 m apart.
Path tiles(const Path& folder, int count, Log& /*log*/) {
  constexpr int side = 128;
  constexpr double step = 1e-4;
  GDALAllRegister();
  OGRSpatialReference system;
  system.SetWellKnownGeogCS("WGS84");
  const int across = static_cast<int>(std::ceil(std::sqrt(count)));
  for (int n = 0; n < count; ++n) {
    const glm::ivec2 corner = side * (glm::ivec2(n % across, n / across) - across / 2);
    const GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        (folder / fmt::format("{}.tif", n)).c_str(), side, side, 1, GDT_Float32, nullptr));
    std::array<double, 6> placing{8 + corner.x * step, step, 0, 46 - corner.y * step, 0, -step};
    std::vector<float> heights;
    for (int y = corner.y; y < corner.y + side; ++y) {
      for (int x = corner.x; x < corner.x + side; ++x)
        heights.push_back(static_cast<float>(500 + 200 * std::sin(x / 90.0) * std::cos(y / 70.0)));
    }
    if (!file || file->SetGeoTransform(placing.data()) != CE_None ||
        file->SetSpatialRef(&system) != CE_None ||
        file->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, side, side, heights.data(), side, side, GDT_Float32,
                                         0, 0) != CE_None)
      throw InputError("{}: rasters cannot be written there.", folder.string());
  }
  return folder;
}

/// Twenty aircraft at 60 Hz.
Path flight(const Path& folder, int seconds, Log& log) {
  constexpr int fleet = 20;
  record::Opening opening;
  for (int index = 0; index < fleet; ++index)
    opening.commands.emplace_back().mutable_entity()->set_index(index);
  std::atomic<RunTime> now(RunTime(0));
  record::Recorder recorder(folder / "run.rec", [&] { return now.load(); }, log);
  world::World world(opening.commands, {}, log);
  world.keep_journal(recorder.journal());
  recorder.start(opening, true);
  for (int tick = 1; tick <= 60 * seconds; ++tick) {
    now = from_seconds(tick / 60.0);
    command::Command command;
    for (int index = 0; index < fleet; ++index) {
      const glm::dvec2 place = place_of(index, fleet, 0.05 * std::cos(tick / 6000.0));
      command::append(*command.mutable_poses(), {index, tick / 60.0, place.x, place.y, 3000, 0, 0, 0});
    }
    world.apply(command, now);
    if (tick % 60 == 0) recorder.flush();
  }
  return folder / "run.rec";
}

struct Growth {
  std::string_view what;
  int count;
  Path (*write)(const Path& folder, int count, Log& log);
  const char* utc;
};

/// Seconds of processor time and the most MiB, of a whole `render` with no cache of terrain.
glm::dvec2 cost_of(const Growth& growth, int count, const Context& context) {
  const Path folder = context.scratch / "scaling";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder / "input");
  const Path source = growth.write(folder / "input", count, context.log);
  glm::dvec2 least(INFINITY);
  // The first round compiles shaders.
  for (int round = 0; round < 2; ++round) {
    std::filesystem::remove_all(folder / "earthrise");
    // A child of this process would count this one's memory too.
    run_program({"env", "XDG_CACHE_HOME=" + folder.string(), "time", "-f", "%U %S %M", "-o", folder / "cost",
                 VIEWER_PROGRAM, "render", source, "-o", folder / "view.png", "--quality", "low", "--time",
                 growth.utc, "--camera", "45.94,8,3500,0,-25,0"});
    glm::dvec3 cost(NAN);
    std::ifstream(folder / "cost") >> cost.x >> cost.y >> cost.z;
    least = glm::min(least, {cost.x + cost.y, cost.z / 1024});
  }
  std::filesystem::remove_all(folder);
  return least;
}

}  // namespace scaled
}  // namespace

Result scaling(const Context& context) {
  using namespace scaled;
  const char* const noon = "2026-06-21T11:00Z";
  Result result{.tables =
                    "| Ten times the | From | Seconds | MiB | With one | Growth of time; of memory "
                    "|\n|---|---:|---|---|---|---|\n"};
  for (const Growth& growth : {Growth{"entities", 2000, aircraft, noon},
                               {"lights", 30'000, lamps, "2026-06-21T23:00Z"},
                               {"raster files", 200, tiles, noon},
                               {"seconds of a recording", 360, flight, noon}}) {
    const glm::dvec2 one = cost_of(growth, 1, context);
    const glm::dvec2 few = cost_of(growth, growth.count, context);
    const glm::dvec2 many = cost_of(growth, 10 * growth.count, context);
    // Beyond the cost of starting. Less than a tenth of that is lost in the noise.
    const glm::dvec2 ratio = glm::max(many - one, 0.1 * one) / glm::max(few - one, 0.1 * one);
    result.tables += fmt::format(
        "| {} | {} | {:.1f} to {:.1f} | {:.0f} to {:.0f} | {:.1f} s, {:.0f} MiB | {:.1f}; {:.1f} |\n",
        growth.what, growth.count, few.x, many.x, few.y, many.y, one.x, one.y, ratio.x, ratio.y);
    result.targets.push_back(
        {fmt::format("ten times the {} take at most 12 times the time and memory", growth.what),
         ratio.x <= 12 && ratio.y <= 12});
  }
  return result;
}

}  // namespace earthrise::bench
