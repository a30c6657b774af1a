#include "scene/terrain_draft.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "command/poses.h"
#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {

using Rasters = google::protobuf::RepeatedPtrField<command::Raster>;

// A file that is named again moves to the end, and keeps what was said of it before.
void add_rasters(Rasters& rasters, const Element& element, const std::filesystem::path& base) {
  command::Raster given;
  fill(given, element);
  const Element& src = require_value(element, "src");
  if (given.has_bounds() &&
      (given.bounds().west() == given.bounds().east() || given.bounds().south() >= given.bounds().north())) {
    throw InputError("{}: these bounds enclose nothing. Give west,south,east,north.", element.named_at);
  }

  std::map<std::filesystem::path, command::Raster> earlier;
  const auto paths = at(src, [&] { return find_rasters(base, given.src()); });
  for (const auto& path : paths) earlier[path.lexically_normal()];
  Rasters others;
  for (command::Raster& raster : rasters) {
    const auto again = earlier.find(std::filesystem::path(raster.src()).lexically_normal());
    (again != earlier.end() ? again->second : *others.Add()) = std::move(raster);
  }
  rasters = std::move(others);

  for (const auto& path : paths) {
    command::Raster& raster = *rasters.Add() = earlier[path.lexically_normal()];
    fill(raster, element);
    raster.set_src(path);
    raster.set_named_at(element.named_at);
  }
}

void read_detail(command::Detail& detail, const Element& element, const std::filesystem::path& base) {
  fill(detail, element, {"crater-list", "rock-list", "rock-model", "region", "pad"});
  detail.set_named_at(element.named_at);
  for (const Element& child : element.children) {
    const auto read = [&]<class Part>(Part& part, const char* needed) -> Part& {
      fill(part, child);
      std::ignore = require_value(child, needed);
      part.set_named_at(child.named_at);
      return part;
    };
    const auto read_listing = [&](command::Listing& listing) {
      read(listing, "src").set_src(at(child, [&] {
        return find_path(base, require_value(child, "src").text);
      }));
    };
    std::string name = child.name;
    std::ranges::replace(name, '_', '-');
    if (name == "crater-list") read_listing(*detail.add_crater_list());
    if (name == "rock-list") read_listing(*detail.add_rock_list());
    if (name == "rock-model") read_listing(*detail.add_rock_model());
    if (name == "region") read(*detail.add_region(), "points");
    if (name == "pad") read(*detail.add_pad(), "points");
  }
}

void read_drape(command::Drape& drape, const Element& element, const std::filesystem::path& base) {
  fill(drape, element);
  drape.set_src(at(element, [&] { return find_path(base, require_value(element, "src").text); }));
  drape.set_named_at(element.named_at);
}

int read_zone(const Element& zone) {
  const std::optional<double> number = parse_number(zone.text);
  if (!number || *number != std::floor(*number) || *number < 1 || *number > 60) {
    throw InputError("{}: zone={}: give a whole number from 1 to 60; the origin decides the hemisphere.",
                     zone.named_at, quote(zone.text));
  }
  return static_cast<int>(*number);
}

}  // namespace

void TerrainDraft::read(const Element& element, const std::vector<std::filesystem::path>& bases) {
  fill(terrain_, element,
       {"world", "zone", "origin", "raster", "elevation", "imagery", "database", "detail", "drape", "forest",
        "lake", "surface", "airfield", "buildings", "models"});
  for (const Element& child : element.children) {
    if (child.name == "raster") add_rasters(*terrain_.mutable_raster(), child, bases.front());
    if (child.name == "elevation") add_rasters(*terrain_.mutable_elevation(), child, bases.front());
    if (child.name == "imagery") add_rasters(*terrain_.mutable_imagery(), child, bases.front());
    if (child.name == "detail") read_detail(*terrain_.mutable_detail(), child, bases.front());
    if (child.name == "drape") read_drape(*terrain_.mutable_drape(), child, bases.front());
    if (child.name == "database") read_database(child, bases.front());
    read_land(child, bases);
  }
  if (find_value(element, "world") != nullptr) {
    const Element& world = require_value(element, "world");
    world_.emplace().set_src(at(world, [&] { return find_world(bases, world.text); }));
    world_->set_named_at(world.named_at);
  }
  if (const Element* zone = find_value(element, "zone")) {
    zone_ = read_zone(*zone);
    grid_named_at_ = zone->named_at;
  }
  if (const Element* origin = find_value(element, "origin")) {
    command::Place place;
    at(*origin, [&] { command::set_tuple(place, "origin", origin->text); });
    origin_ = {place.lat(), place.lon()};
    grid_named_at_ = origin->named_at;
  }
}

void TerrainDraft::read_land(const Element& element, const std::vector<std::filesystem::path>& bases) {
  const auto read = [&]<class Words>(Words& words) -> Words& {
    fill(words, element);
    words.set_named_at(element.named_at);
    if (words.has_src()) words.set_src(at(element, [&] { return find_path(bases.front(), words.src()); }));
    return words;
  };
  if (element.name == "forest") read(*terrain_.add_forest());
  if (element.name == "lake") read(*terrain_.add_lake());
  if (element.name == "surface") read(*terrain_.add_surface());
  if (element.name == "airfield") read(*terrain_.add_airfield());
  if (element.name == "buildings") read(*terrain_.add_buildings());
  if (element.name != "models") return;
  command::Models& models = read(*terrain_.add_models());
  const Element& name = require_value(element, "model");
  models.set_model(at(name, [&] { return find_model(bases, models.model()); }));
}

void TerrainDraft::read_database(const Element& element, const std::filesystem::path& base) {
  command::Database given;
  fill(given, element);
  const Element& src = require_value(element, "src");
  const std::filesystem::path file = at(src, [&] { return find_path(base, given.src()); });
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
    throw InputError("{}: {} is a folder. Name the OpenFlight file in it that refers to the others.",
                     src.named_at, file.string());
  }
  given.set_src(file.lexically_normal());
  given.set_named_at(element.named_at);

  // A file that is named again is the same database, unless it gets a second origin.
  auto& all = *terrain_.mutable_database();
  const auto same = std::find_if(all.begin(), all.end(), [&](const command::Database& old) {
    return old.src() == given.src() &&
           (!old.has_origin() || !given.has_origin() ||
            (old.origin().lat() == given.origin().lat() && old.origin().lon() == given.origin().lon()));
  });
  (same != all.end() ? *same : *all.Add()).MergeFrom(given);
}

double TerrainDraft::place_on_grid(const Element& xyz, command::Position& position) {
  command::Vector offset;
  at(xyz, [&] { command::set_tuple(offset, xyz.name, xyz.text); });
  if (offset.z() < command::lowest_height) {
    throw InputError("{}: {}={} lies deep inside the planet. Check its height.", xyz.named_at, xyz.name,
                     quote(xyz.text));
  }
  if (!origin_) {
    throw InputError("{}: xyz needs a grid. Add origin=\"LAT,LON\" to <terrain>, or use pos.", xyz.named_at);
  }
  if (!grid_) {
    // The grid needs the body now. Saying Earth aloud makes lunar rasters an error, not a misplaced entity.
    if (!terrain_.has_body()) terrain_.set_body(command::BODY_EARTH);
    at({.named_at = grid_named_at_}, [&] {
      grid_.emplace(terrain_.body() == command::BODY_MOON ? moon : earth,
                    zone_.value_or(utm_zone_of(origin_->lon)), *origin_);
    });
  }
  const std::optional<GridPlace> place = grid_->place(offset.x(), offset.y());
  if (!place) {
    throw InputError("{}: {}={} lies beyond the grid. Give metres from the origin, or use pos.", xyz.named_at,
                     xyz.name, quote(xyz.text));
  }
  position.set_lat(place->where.lat);
  position.set_lon(place->where.lon);
  position.set_height(offset.z());
  return place->convergence;
}

command::Command TerrainDraft::finish() const {
  command::Command command;
  command::Terrain& terrain = *command.mutable_terrain();
  if (world_) *terrain.add_raster() = *world_;
  terrain.MergeFrom(terrain_);
  return command;
}

}  // namespace earthrise::scene
