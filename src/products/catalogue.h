#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geo/body.h"

// The public data that `fetch` knows.
namespace earthrise::products {

enum class Use { elevation, colour, kernel };

struct Product {
  std::string_view name;
  /// Absent for what serves both.
  std::optional<BodyKind> body;
  Use use;
  /// As users are told them. The size is empty if it is not known.
  std::string_view size;
  std::string_view about;
  std::string_view credit;
  /// The host and the folder, and the files under it. A PDS label stands also for the image beside it.
  std::string_view base;
  std::vector<std::string_view> files;
  /// In place of files: it has a tile for each degree, whose name starts so.
  std::string_view tile_prefix{};
};

/// Coarser before finer.
[[nodiscard]] std::span<const Product> catalogue();

/// Without CSPICE, a scene must name none.
[[nodiscard]] bool can_read_kernels();

/// The name that stands for several, and those.
inline constexpr std::string_view moon_bundle = "moon";
[[nodiscard]] std::vector<std::string> names_in_moon_bundle();

/// In the catalogue's order, and each once. Throws InputError for an unknown name, or for two bodies.
[[nodiscard]] std::vector<const Product*> products_named(const std::vector<std::string>& names);

/// From its south-west corner eastwards, so it may cross the antimeridian.
struct Area {
  LatLon south_west;
  LatLon north_east;
};

/// Reads SOUTH,WEST,NORTH,EAST. Throws InputError.
[[nodiscard]] Area parse_area(std::string_view text);

/// The paths under its base of its files, or of the tiles that touch the area. Throws InputError.
[[nodiscard]] std::vector<std::string> paths_of(const Product& product, const std::optional<Area>& area);

/// Where one of those lies once it is fetched and checked.
[[nodiscard]] std::filesystem::path home_of(const Product& product, std::string_view path,
                                            const std::filesystem::path& folder);

}  // namespace earthrise::products
