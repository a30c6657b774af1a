#include "products/export/export.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "media/image_file.h"
#include "products/export/formats.h"

namespace earthrise::products {
namespace {
namespace exporting {

using Palette = std::array<glm::u8vec3, 256>;

Palette palette_in(const std::filesystem::path& file) {
  const auto image = media::read_image(file);
  if (!image) throw InputError("{}", image.error());
  if (image->width != 256)
    throw InputError("{}: it is {} pixels wide. Give one of 256, with the lowest colour at the left.",
                     file.string(), image->width);
  Palette palette;
  for (size_t x = 0; x < palette.size(); ++x) {
    const uint8_t* pixel = &image->rgba[4 * (256 * (image->height - 1) + x)];
    palette[x] = {pixel[0], pixel[1], pixel[2]};
  }
  return palette;
}

glm::ivec2 tile_size_of(const ExportOrder& order, glm::ivec2 area) {
  const int longest = std::max(area.x, area.y);
  if (order.tile) return glm::ivec2(*order.tile);
  if (order.kind == Export::unreal)
    return glm::ivec2(std::min(*std::ranges::lower_bound(unreal_sides, std::min(longest, 2017)), 2017));
  const int most = order.kind == Export::mesh ? 1025 : 4097;
  return longest <= most ? area : glm::ivec2(most / 2 + 1);
}

class Exporter {
 public:
  Exporter(const terrain::Ground& ground, const ExportOrder& order, Log& log)
      : order_(order), log_(log), grid_(ground, order.grid) {
    constexpr double most_tiles = 10'000;
    if (1.0 * count_.x * count_.y > most_tiles)
      throw InputError("that would be {} by {} tiles. Give a larger --tile, or a coarser --resolution.",
                       count_.x, count_.y);
    if (order.kind == Export::colours) palette_ = palette_in(order.palette);
    for (int n = 0; n < count_.x * count_.y; ++n) tiles_.emplace_back(n % count_.x, n / count_.x);
  }

  void run() {
    std::vector<std::filesystem::path> outputs{order_.folder / "export.json"};
    for (const glm::ivec2 tile : tiles_) {
      for (const char* name : names()) outputs.push_back(file_of(name, tile));
    }
    order_.check_outputs(outputs);
    std::error_code ignored;
    create_directories(order_.folder, ignored);
    require_writable(outputs.front());
    remove(outputs.front(), ignored);
    if (order_.kind != Export::normals && order_.kind != Export::mesh)
      range_ = order_.range ? *order_.range : find_range();
    for (size_t n = 0; n < tiles_.size(); order_.on_progress(++n, tiles_.size())) write_tile(tiles_[n]);
    warn();
    write_file(outputs.front(), manifest().dump(2) + '\n');
  }

 private:
  [[nodiscard]] std::vector<const char*> names() const {
    const std::array<std::vector<const char*>, 5> names{{{"heights.png", "heights.tif"},
                                                         {"normals.png"},
                                                         {"colours.png"},
                                                         {"mesh.glb"},
                                                         {"heights.png", "imagery.png"}}};
    return names.at(static_cast<size_t>(order_.kind));
  }
  [[nodiscard]] std::filesystem::path file_of(const std::filesystem::path& name, glm::ivec2 tile) const {
    return order_.folder /
           fmt::format("{}_x{}_y{}{}", name.stem().string(), tile.x, tile.y, name.extension().string());
  }
  [[nodiscard]] glm::ivec2 corner_of(glm::ivec2 tile) const { return grid_.first() + tile * (side_ - 1); }

  /// With one more post on each side. The last tile's are kept.
  const PostGrid::Heights& heights_of(glm::ivec2 tile) {
    if (std::exchange(sampled_, tile) != tile) heights_ = grid_.heights(corner_of(tile) - 1, side_ + 2);
    return heights_;
  }

  template <class Cell, class Make>
  terrain::Grid<Cell> map_of(glm::ivec2 tile, const Make& make) {
    const terrain::Grid<float>& heights = heights_of(tile).grid;
    terrain::Grid<Cell> map(side_);
    for (int y = 0; y < side_.y; ++y) {
      for (int x = 0; x < side_.x; ++x)
        map.at(x, y) = make(heights.at(x + 1, y + 1), glm::ivec2(x + 1, y + 1));
    }
    return map;
  }

  glm::dvec2 find_range() {
    glm::dvec2 range(INFINITY, -INFINITY);
    for (const glm::ivec2 tile : tiles_) {
      const auto [least, most] =
          std::ranges::minmax(map_of<float>(tile, [](float height, glm::ivec2) { return height; }).cells);
      range = {std::min<double>(range.x, least), std::max<double>(range.y, most)};
    }
    return {range.x, std::max(range.y, range.x + 1)};
  }

  double share_of(float height) {
    is_clipped_ = is_clipped_ || height < range_.x || height > range_.y;
    return std::clamp((height - range_.x) / (range_.y - range_.x), 0.0, 1.0);
  }

  std::optional<Colours> imagery_of(glm::ivec2 tile) {
    std::optional<Colours> imagery = grid_.imagery(corner_of(tile), side_);
    lacks_imagery_ = lacks_imagery_ || !imagery;
    return imagery;
  }

  /// Empty if there is nothing to put in it.
  std::string bytes_of(std::string_view name, glm::ivec2 tile) {
    if (name == "heights.tif")
      return geotiff_of(map_of<float>(tile, [](float height, glm::ivec2) { return height; }), grid_,
                        corner_of(tile));
    if (name == "heights.png")
      return png_of(map_of<uint16_t>(tile, [&](float height, glm::ivec2) {
        return std::min(std::lround(65536 * share_of(height)), 65535L);
      }));
    if (name == "colours.png")
      return png_of(map_of<glm::u8vec3>(
          tile, [&](float height, glm::ivec2) { return palette_.at(std::lround(255 * share_of(height))); }));
    if (name == "normals.png")
      return png_of(map_of<glm::u8vec3>(tile, [&](float, glm::ivec2 post) {
        return glm::round(127.5F * (normal_at(heights_.grid, post.x, post.y, grid_.spacing()) + 1.0F));
      }));
    std::optional<Colours> imagery = imagery_of(tile);
    if (name == "imagery.png") return imagery ? png_of(*imagery) : "";
    return glb_of({heights_of(tile).grid, grid_.spacing(), glm::dvec2(tile * (side_ - 1)) * grid_.spacing(),
                   order_.error, std::move(imagery)});
  }

  void write_tile(glm::ivec2 tile) {
    const glm::dvec2 first = grid_.point_of(corner_of(tile));
    nlohmann::ordered_json& entry = entries_.emplace_back(
        nlohmann::ordered_json{{"x", tile.x}, {"y", tile.y}, {"east", first.x}, {"north", first.y}});
    for (const char* name : names()) {
      const std::string bytes = bytes_of(name, tile);
      if (bytes.empty()) continue;
      write_file(file_of(name, tile), bytes);
      entry["files"].push_back(file_of(name, tile).filename().string());
    }
    unknown_ += heights_of(tile).unknown;
  }

  void warn() {
    if (unknown_ > 0)
      log_.warn(fmt::format("{:.2g}% of the posts lie beyond all heights, and are at sea level.",
                            100.0 * unknown_ / (1.0 * tiles_.size() * (side_.x + 2) * (side_.y + 2))));
    if (is_clipped_) log_.warn("some heights lie outside --range, and are cut off at it.");
    if (lacks_imagery_ && order_.kind == Export::unreal)
      log_.warn("there is no imagery for some tiles, so those have only heights.");
  }

  [[nodiscard]] nlohmann::ordered_json manifest() const {
    nlohmann::ordered_json it{{"version", 1},
                              {"crs", grid_.crs()},
                              {"spacing", grid_.spacing()},
                              {"tile_posts", {side_.x, side_.y}}};
    if (range_.x < range_.y) it["range"] = {range_.x, range_.y};
    if (order_.kind == Export::unreal)
      it["unreal"] = {{"xy_scale", 100 * grid_.spacing()},
                      {"z_scale", (range_.y - range_.x) * 100 / 512},
                      {"z_offset", 50 * (range_.x + range_.y)}};
    it["tiles"] = entries_;
    return it;
  }

  const ExportOrder& order_;
  Log& log_;
  PostGrid grid_;
  glm::ivec2 side_ = tile_size_of(order_, grid_.size());
  glm::ivec2 count_ = (grid_.size() - 2) / (side_ - 1) + 1;
  std::vector<glm::ivec2> tiles_;
  Palette palette_{};
  glm::dvec2 range_{0};
  glm::ivec2 sampled_{-1};
  PostGrid::Heights heights_;
  std::vector<nlohmann::ordered_json> entries_;
  size_t unknown_ = 0;
  bool is_clipped_ = false;
  bool lacks_imagery_ = false;
};

}  // namespace exporting
}  // namespace

void export_terrain(const terrain::Ground& ground, const ExportOrder& order, Log& log) {
  exporting::Exporter(ground, order, log).run();
}

}  // namespace earthrise::products
