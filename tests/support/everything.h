#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "support/files.h"
#include "support/rasters.h"

namespace earthrise::testing {

/// What stands inside a `<scene>` that has all weather, water, particles and things on the ground, within a
/// few hundred metres north of a place. Its land rises from the sea in the west.
[[nodiscard]] inline std::string everything_at(const TempDir& folder, double lat, double lon) {
  const auto at = [&](double north, double east) {
    return fmt::format("{:.6f},{:.6f}", lat + north / 111e3, lon + east / 77e3);
  };
  write_dem(folder / "shore.tif",
            {.width = 200, .height = 200, .bounds = {lon - 0.1, lat - 0.1, lon + 0.1, lat + 0.1}},
            [&](double x, double) { return std::clamp(3000 * (x - lon), -50.0, 200.0); });
  folder.write(
      "house.geojson",
      fmt::format(
          R"({{"type":"Polygon","coordinates":[[[{0},{1}],[{2},{1}],[{2},{3}],[{0},{3}],[{0},{1}]]]}})",
          lon + 3e-4, lat + 2e-3, lon + 5e-4, lat + 2.2e-3));
  folder.write("parked.csv", "lat,lon\n" + at(330, 40) + "\n");
  return fmt::format(
      R"(<terrain><elevation src="shore.tif" sea="true"/><airfield start="{}" end="{}" width="30" start-height="5"/><forest/>
      <forest points="{} {} {}"/><lake points="{} {} {}"/><buildings src="house.geojson"/><models src="parked.csv" model="helicopter"/></terrain>
    <weather visibility="9000" wind-speed="6" wind-from="250" rain="3" snow="0.3" snow-cover="0.3">
      <cloud type="cumulus" cover="0.5" base="500" top="1200" lightning="true"/><cloud type="cirrus"/>
      <fog-layer top="8" visibility="2500"/><sea state="4"/></weather>
    <scenery><entity model="ship" pos="{},0" clamp="conformal"><rates axes="body" velocity="6,0,0"/><emitter preset="smoke" offset="0,0,-9"/></entity>
      <entity model="none" pos="{},6" datum="ground"><downwash surface="snow"/><emitter preset="fire"/></entity></scenery>)",
      at(500, 90), at(1900, 90), at(150, 60), at(300, 200), at(100, 200), at(300, 400), at(600, 500),
      at(300, 600), at(260, -70), at(170, 20));
}

}  // namespace earthrise::testing
