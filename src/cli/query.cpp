#include <iostream>

#include "cli/arguments.h"
#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "scene/scene.h"
#include "terrain/ground.h"
#include "world/terrain_sources.h"

namespace earthrise::cli {

void query_height(const std::vector<Path>& sources, const Context& context) {
  const terrain::Ground ground(world::terrain_sources(scene::load_sources(sources).commands),
                               {.cache = cache_folder()}, context.log);
  std::ios::sync_with_stdio(false);
  csv::Reader reader(std::cin, "standard input", {csv::latitude_column(), csv::longitude_column()});
  csv::Echo echo(reader, std::cout, {"height", "height_ellipsoid", "water_height", "slope", "source"});
  while (reader.next_row()) {
    const LatLon where{reader.number(0), reader.number(1)};
    const terrain::GroundSample sample = ground.at(where);
    echo.write_row({csv::Decimal{sample.height}, csv::Decimal{sample.height_ellipsoid},
                    sample.water_height ? csv::Cell(csv::Decimal{*sample.water_height}) : csv::Cell(),
                    csv::Decimal{ground.slope_at(where)}, sample.source.string()});
  }
  if (!std::cout) throw InputError("standard output cannot be written. Check that its disk has room.");
}

}  // namespace earthrise::cli
