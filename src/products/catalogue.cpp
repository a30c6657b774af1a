#include "products/catalogue.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::products {
namespace {

std::vector<Product> make_catalogue() {
  const auto copernicus = [](auto name, auto size, auto about, auto credit, auto base, auto prefix) {
    return Product{name, BodyKind::earth, Use::elevation, size, about, credit, base, {}, prefix};
  };
  const auto pds = [](auto name, auto size, auto about, std::string_view file) {
    return Product{name,
                   BodyKind::moon,
                   Use::elevation,
                   size,
                   about,
                   "Lunar heights: NASA's LRO LOLA team, through the PDS Geosciences Node",
                   "pds-geosciences.wustl.edu/lro/lro-l-lola-3-rdr-v1/lrolol_1xxx/data/lola_gdr/",
                   {file}};
  };
  const auto pgda = [](auto name, auto size, auto about, std::string_view file) {
    return Product{name,
                   BodyKind::moon,
                   Use::elevation,
                   size,
                   about,
                   "Lunar polar heights: LRO LOLA, from NASA Goddard's Planetary Geodesy Data Archive",
                   "pgda.gsfc.nasa.gov/data/",
                   {file}};
  };
  const auto moon_kit = [](auto name, auto size, auto about, std::string_view file) {
    return Product{name,
                   BodyKind::moon,
                   Use::colour,
                   size,
                   about,
                   "Lunar colour: NASA's Scientific Visualization Studio, from LROC",
                   "svs.gsfc.nasa.gov/vis/a000000/a004700/a004720/",
                   {file}};
  };
  return {
      copernicus("copernicus-90", "by --area", "the Earth's surface at 90 m",
                 "Copernicus WorldDEM-90 © DLR e.V. 2010-2014 and © Airbus Defence and Space GmbH 2014-2018, "
                 "provided under COPERNICUS by the European Union and ESA; all rights reserved",
                 "copernicus-dem-90m.s3.amazonaws.com/", "Copernicus_DSM_COG_30"),
      copernicus("copernicus-30", "by --area", "the Earth's surface at 30 m",
                 "Copernicus WorldDEM-30 © DLR e.V. 2010-2014 and © Airbus Defence and Space GmbH 2014-2018, "
                 "provided under COPERNICUS by the European Union and ESA; all rights reserved",
                 "copernicus-dem-30m.s3.amazonaws.com/", "Copernicus_DSM_COG_10"),
      pds("lola-global-4", "2 MB", "the whole Moon at 7.6 km", "cylindrical/img/ldem_4.lbl"),
      pds("lola-global", "33 MB", "the whole Moon at 1.9 km", "cylindrical/img/ldem_16.lbl"),
      pds("lola-global-64", "530 MB", "the whole Moon at 470 m", "cylindrical/img/ldem_64.lbl"),
      pds("lola-south", "29 MB", "south of 75°S at 240 m", "polar/img/ldem_75s_240m.lbl"),
      pds("lola-north", "115 MB", "north of 75°N at 120 m", "polar/img/ldem_75n_120m.lbl"),
      pgda("lola-south-80m", "189 MB", "south of 80°S at 80 m", "LOLA_20mpp/LDEM_80S_80MPP_ADJ.TIF"),
      pgda("lola-south-20m", "2.7 GB", "south of 80°S at 20 m", "LOLA_20mpp/LDEM_80S_20MPP_ADJ.TIF"),
      pgda("lola-south-5m", "3.5 GB", "south of 87°S at 5 m", "LOLA_5mpp/87S/ldem_87s_5mpp.tif"),
      pgda("connecting-ridge", "41 MB", "that south polar site at 5 m",
           "LOLA_5mpp/Site01/Site01_final_adj_5mpp_surf.tif"),
      pgda("shackleton-rim", "", "that south polar site at 5 m",
           "LOLA_5mpp/Site04/Site04_final_adj_5mpp_surf.tif"),
      pgda("nobile-rim", "", "that south polar site at 5 m",
           "LOLA_5mpp/Site06/Site06_final_adj_5mpp_surf.tif"),
      pgda("de-gerlache-rim", "", "that south polar site at 5 m",
           "LOLA_5mpp/Site11/Site11_final_adj_5mpp_surf.tif"),
      pgda("malapert", "", "that south polar site at 5 m", "LOLA_5mpp/Site23/Site23_final_adj_5mpp_surf.tif"),
      {"apollo-17",
       BodyKind::moon,
       Use::elevation,
       "463 MB",
       "Taurus-Littrow at 5 m",
       "Apollo 17 heights: NASA/GSFC/Arizona State University, from LROC",
       "pds.lroc.im-ldi.com/data/LRO-L-LROC-5-RDR-V1.0/LROLRC_2001/DATA/SDP/NAC_DTM/APOLLO17/",
       {"NAC_DTM_APOLLO17.TIF"}},
      moon_kit("moon-colour", "3 MB", "the whole Moon's colour at 5.3 km", "lroc_color_poles_2k.tif"),
      moon_kit("moon-colour-8k", "", "the whole Moon's colour at 1.3 km", "lroc_color_poles_8k.tif"),
      {"kernels",
       {},
       Use::kernel,
       "34 MB",
       "DE440 from 1849 to 2150, leap seconds and the Moon's frame",
       "SPICE kernels: NASA JPL's Navigation and Ancillary Information Facility",
       "naif.jpl.nasa.gov/pub/naif/generic_kernels/",
       {"lsk/naif0012.tls", "spk/planets/de440s.bsp", "pck/moon_pa_de421_1900-2050.bpc",
        "fk/satellites/moon_080317.tf"}},
  };
}

}  // namespace

std::span<const Product> catalogue() {
  static const std::vector<Product> all = make_catalogue();
  return all;
}

bool can_read_kernels() { return WITH_CSPICE != 0; }

std::vector<std::string> names_in_moon_bundle() {
  return {"lola-global", "lola-south", "connecting-ridge", "moon-colour", "kernels"};
}

std::vector<const Product*> products_named(const std::vector<std::string>& names) {
  std::vector<std::string> known{std::string(moon_bundle)};
  for (const Product& product : catalogue()) known.emplace_back(product.name);
  std::set<std::string, std::less<>> wanted;
  for (const std::string& typed : names) {
    std::string name = to_lower(typed);
    if (const size_t at = name.find("color"); at != std::string::npos) name.insert(at + 4, "u");
    if (std::ranges::count(known, name) == 0)
      throw InputError("no data are named {}. {}", quote(typed), did_you_mean(name, known));
    const std::vector<std::string> meant = name == moon_bundle ? names_in_moon_bundle() : std::vector{name};
    wanted.insert(meant.begin(), meant.end());
  }
  std::vector<const Product*> products;
  for (const Product& product : catalogue()) {
    if (!wanted.contains(product.name)) continue;
    if (!products.empty() && product.body && product.body != products.front()->body) {
      throw InputError("{} is of the Earth and {} of the Moon, and a scene has one body. Fetch them apart.",
                       products.front()->name, product.name);
    }
    products.push_back(&product);
  }
  return products;
}

Area parse_area(std::string_view text) {
  const auto numbers = parse_numbers(text, 4);
  if (!numbers)
    throw InputError("{} is not four numbers. Write SOUTH,WEST,NORTH,EAST, like 46.5,7.8,46.8,8.3.",
                     quote(text));
  const Area area{{(*numbers)[0], (*numbers)[1]}, {(*numbers)[2], (*numbers)[3]}};
  const auto& [south, west] = area.south_west;
  const auto& [north, east] = area.north_east;
  if (south < -90 || north > 90 || south > north || std::abs(west) > 360 || std::abs(east) > 360) {
    throw InputError("{} is no area. Write SOUTH,WEST,NORTH,EAST, with latitudes that rise within -90..90.",
                     quote(text));
  }
  return area;
}

std::vector<std::string> paths_of(const Product& product, const std::optional<Area>& area) {
  constexpr int most_tiles = 200;
  if (product.tile_prefix.empty()) return {product.files.begin(), product.files.end()};
  if (!area)
    throw InputError("{} comes in tiles. Say which with --area SOUTH,WEST,NORTH,EAST.", product.name);
  const auto [south, west] = area->south_west;
  auto [north, east] = area->north_east;
  while (east < west) east += 360;
  const glm::ivec2 first(std::floor(west), std::min(std::floor(south), 89.0));
  const glm::ivec2 count = glm::max(glm::ivec2(std::ceil(east), std::ceil(north)) - first, 1);
  if (count.x * count.y > most_tiles) {
    throw InputError(
        "this area takes {} tiles of one degree, and {} are the most at once. Check that it is "
        "SOUTH,WEST,NORTH,EAST, or fetch it in parts.",
        count.x * count.y, most_tiles);
  }
  std::vector<std::string> paths;
  for (int lat = first.y; lat < first.y + count.y; ++lat) {
    for (int column = 0; column < count.x; ++column) {
      const int lon = (first.x + column + 540) % 360 - 180;
      paths.push_back(fmt::format(
          "{0}/{0}.tif", fmt::format("{}_{}{:02}_00_{}{:03}_00_DEM", product.tile_prefix, lat < 0 ? 'S' : 'N',
                                     std::abs(lat), lon < 0 ? 'W' : 'E', std::abs(lon))));
    }
  }
  return paths;
}

std::filesystem::path home_of(const Product& product, std::string_view path,
                              const std::filesystem::path& folder) {
  return folder / product.name / std::filesystem::path(path).filename();
}

}  // namespace earthrise::products
