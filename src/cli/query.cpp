#include <iostream>

#include "cli/arguments.h"
#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "scene/scene.h"
#include "sky/sighting.h"
#include "terrain/ground.h"
#include "world/spacecraft.h"
#include "world/terrain_sources.h"

namespace earthrise::cli {

void require_written() {
  if (!std::cout) throw InputError("standard output cannot be written. Check that its disk has room.");
}

void query_height(const std::vector<Path>& sources, const Context& context) {
  const std::vector<command::Command> commands = scene::load_sources(sources).commands;
  const world::OpenTerrain opened = world::open_terrain(commands, {.cache = cache_folder()}, context.log);
  world::Environment around;
  for (const command::Command& command : commands) {
    if (command.has_weather()) world::warn_of_skipped(around.apply(command.weather()), context.log);
  }
  const terrain::Ground& ground = *opened.ground;
  std::ios::sync_with_stdio(false);
  csv::Reader reader(std::cin, "standard input", {csv::latitude_column(), csv::longitude_column()});
  csv::Echo echo(reader, std::cout, {"height", "height_ellipsoid", "water_height", "slope", "source"});
  while (reader.next_row()) {
    const LatLon where{reader.number(0), reader.number(1)};
    terrain::GroundSample sample = ground.at(where);
    if (sample.water_height) *sample.water_height += around.swell_at(where, *sample.water_height, {});
    echo.write_row({csv::Decimal{sample.height}, csv::Decimal{sample.height_ellipsoid},
                    sample.water_height ? csv::Cell(csv::Decimal{*sample.water_height}) : csv::Cell(),
                    csv::Decimal{ground.slope_at(where)}, sample.source.string()});
  }
  require_written();
}

void query_sky(const std::vector<Path>& sources, const Context& context) {
  const scene::Scene scene = scene::load_sources(sources);
  const Body body = terrain::Ground(world::terrain_sources(scene.commands), {}, context.log).planet().body();
  const sky::Ephemeris ephemeris(world::kernels_of(scene.commands));
  ephemeris.warn_of_gaps(body.kind, context.log);
  const bool by_series = ephemeris.coverage().empty();
  const Utc first = *parse_utc("1900-01-01");
  const Utc last = *parse_utc("2101-01-01");
  const std::string companion = body.kind == BodyKind::earth ? "moon" : "earth";

  enum : size_t { lat, lon, utc, target };
  std::ios::sync_with_stdio(false);
  csv::Reader reader(
      std::cin, "standard input",
      {csv::latitude_column(), csv::longitude_column(), {{"utc", "time_utc", "time"}}, {{"target"}}});
  csv::Echo echo(reader, std::cout, {"azimuth", "elevation", "range_km"});
  while (reader.next_row()) {
    const LatLon where{reader.number(lat), reader.number(lon)};
    const std::optional<Utc> when = parse_utc(reader.text(utc));
    if (!when) reader.reject(utc, "is not a time. Write it like 2026-06-21T18:00:00Z.");
    const std::string name = to_lower(trim(reader.text(target)));
    if (name != "sun" && name != companion) {
      reader.reject(target,
                    fmt::format("is not in the sky of the {}, which is the sources' body. Write sun or {}.",
                                body.name, companion));
    }
    if (by_series && (when->seconds < first.seconds || when->seconds >= last.seconds))
      context.log.warn_once("years", "without kernels, places before 1900 and after 2100 are less exact.");
    sky::Heavens heavens;
    try {
      heavens = ephemeris.at(body.kind, *when);
    } catch (const InputError& error) {
      reader.reject(utc, fmt::format("has no answer: {}", error.what()));
    }
    const sky::Sighting seen =
        sky::sight(body, {where, 0}, name == "sun" ? heavens.sun : heavens.companion.position);
    echo.write_row(
        {csv::Decimal{seen.azimuth, 6}, csv::Decimal{seen.elevation, 6}, csv::Decimal{seen.range / 1000}});
  }
  require_written();
}

}  // namespace earthrise::cli
