#include "world/terrain_sources.h"

#include <algorithm>

#include "command/schema.pb.h"
#include "command/units.h"
#include "core/error.h"
#include "world/database/database.h"
#include "world/drape.h"
#include "world/land.h"
#include "world/moonscape_plan.h"

namespace earthrise::world {
namespace {

terrain::Source to_source(const command::Raster& raster, std::optional<terrain::Role> role) {
  terrain::Source source{
      .path = raster.src(), .role = role, .crs = raster.crs(), .named_at = raster.named_at()};
  if (raster.has_unit()) source.unit = metres_per(raster.unit());
  if (raster.has_datum()) {
    source.datum = raster.datum() == command::DATUM_ELLIPSOID ? Datum::ellipsoid : Datum::sea_level;
  }
  if (raster.has_sea()) source.sea = raster.sea();
  if (raster.has_bounds()) {
    const command::Bounds& bounds = raster.bounds();
    source.bounds = {bounds.west(), bounds.south(), bounds.east(), bounds.north()};
  }
  return source;
}

database::Source to_source(const command::Database& given) {
  database::Source source{
      .path = given.src(),
      .height = given.height(),
      .heading = given.heading(),
      .datum = given.datum() == command::DATUM_ELLIPSOID ? Datum::ellipsoid : Datum::sea_level,
      .crs = given.crs(),
      .named_at = given.named_at()};
  if (given.has_origin()) source.origin = {given.origin().lat(), given.origin().lon()};
  return source;
}

void add_lunar_words(std::span<const command::Command> commands, terrain::Sources& sources) {
  command::Terrain all;
  for (const command::Command& command : commands) {
    if (command.terrain().has_detail()) all.mutable_detail()->MergeFrom(command.terrain().detail());
    if (command.terrain().has_regolith()) all.mutable_regolith()->MergeFrom(command.terrain().regolith());
  }
  if (all.has_regolith()) {
    sources.regolith.emplace().is_lambert = all.regolith().reflectance() == command::REFLECTANCE_LAMBERT;
    if (all.regolith().has_albedo()) sources.regolith->albedo = all.regolith().albedo();
  }
  if (all.has_detail())
    sources.moonscape = std::make_shared<const terrain::MoonscapePlan>(moonscape_plan(all.detail()));
}

}  // namespace

terrain::Sources terrain_sources(std::span<const command::Command> commands) {
  terrain::Sources sources;
  const auto add = [&](const auto& rasters, std::optional<terrain::Role> role) {
    for (const command::Raster& raster : rasters) sources.rasters.push_back(to_source(raster, role));
  };
  for (const command::Command& command : commands) {
    if (!command.has_terrain()) continue;
    const command::Terrain& given = command.terrain();
    if (given.has_body() && given.body() != command::BODY_NONE)
      sources.body = given.body() == command::BODY_MOON ? BodyKind::moon : BodyKind::earth;
    // A database is placed before any raster is opened.
    if (given.database_size() > 0 && !sources.body) sources.body = BodyKind::earth;
    add(given.raster(), {});
    add(given.elevation(), terrain::Role::elevation);
    add(given.imagery(), terrain::Role::imagery);
  }
  if (names_a_planet(commands)) return sources;
  if (!sources.rasters.empty())
    throw InputError("a terrain whose body is none can have no rasters. Remove them, or the body.");
  sources.body = BodyKind::moon;
  return sources;
}

bool names_a_planet(std::span<const command::Command> commands) {
  const auto last = std::find_if(commands.rbegin(), commands.rend(), [](const command::Command& command) {
    return command.terrain().has_body();
  });
  return last == commands.rend() || last->terrain().body() != command::BODY_NONE;
}

std::vector<TerrainName> terrain_names(std::span<const command::Command> commands) {
  std::vector<TerrainName> names;
  for (const command::Command& command : commands) {
    const command::Terrain& given = command.terrain();
    if (given.name().empty() || std::ranges::count(names, given.name(), &TerrainName::name) > 0) continue;
    const int number = given.has_number() ? given.number() : static_cast<int>(names.size()) + 1;
    if (const auto same = std::ranges::find(names, number, &TerrainName::number); same != names.end()) {
      throw InputError("the terrains \"{}\" and \"{}\" both have the number {}. Give each its own.",
                       same->name, given.name(), number);
    }
    names.push_back({given.name(), number});
  }
  return names;
}

OpenTerrain open_terrain(std::span<const command::Command> all, const terrain::GroundOptions& options,
                         Log& log, std::string name) {
  std::vector<command::Command> commands;
  for (const command::Command& command : all) {
    if (!command.has_terrain()) continue;
    if (name.empty()) name = command.terrain().name();
    if (command.terrain().name().empty() || command.terrain().name() == name) commands.push_back(command);
  }
  terrain::Sources sources = terrain_sources(commands);
  add_lunar_words(commands, sources);
  command::Terrain together;
  for (const command::Command& command : commands) together.MergeFrom(command.terrain());
  sources.land = land_plan(together, log);
  Databases databases;
  std::optional<Planet> planet;
  for (const command::Command& command : commands) {
    for (const command::Database& given : command.terrain().database()) {
      if (!planet) planet.emplace(sources.body.value_or(BodyKind::earth));
      databases.push_back(
          std::make_shared<const database::Database>(to_source(given), *planet, options.cache, log));
      sources.inlays.push_back(databases.back()->ground());
    }
  }
  OpenTerrain opened{std::make_shared<const terrain::Ground>(sources, options, log), std::move(databases)};
  if (together.drape().has_src()) opened.drape = load_drape(together.drape(), opened.ground->planet().body());
  opened.fixtures = fixtures_on(*opened.ground, together, log);
  return opened;
}

}  // namespace earthrise::world
