#include "analysis/maps.h"

#include <cstring>

#include "analysis/geotiff.h"
#include "core/error.h"
#include "core/files.h"

namespace earthrise::analysis {
namespace {
namespace mapping {

/// The tiles that are done, on the leader's disk.
class Shelf {
 public:
  Shelf(const Study& study, const Maps& maps)
      : folder_(study.terms().folder / fmt::format("{}-{}.part", study.terms().name, study.key())),
        bytes_(sizeof(float) * maps.quantities.size() * maps.side * maps.side) {}

  [[nodiscard]] size_t bytes_of_tile() const { return bytes_; }
  [[nodiscard]] bool has(size_t tile) const {
    std::error_code ignored;
    return file_size(folder_ / std::to_string(tile), ignored) == bytes_;
  }
  void put(size_t tile, std::string_view bytes) const {
    std::error_code ignored;
    create_directory(folder_, ignored);
    write_file(folder_ / std::to_string(tile), bytes);
  }
  [[nodiscard]] std::vector<float> get(size_t tile, size_t first, size_t count) const {
    const std::string bytes = read_file(folder_ / std::to_string(tile));
    if (bytes.size() != bytes_)
      throw InputError("{}: a tile changed meanwhile. Run the command again.", folder_.string());
    std::vector<float> values(count);
    std::memcpy(values.data(), &bytes[sizeof(float) * first], sizeof(float) * count);
    return values;
  }
  void clear() const {
    std::error_code ignored;
    remove_all(folder_, ignored);
  }

 private:
  Path folder_;
  size_t bytes_;
};

std::vector<size_t> tiles_to_do(const Study& study, const Shelf& shelf, size_t count) {
  std::string done(count, '0');
  for (size_t tile = 0; tile < count && study.team().leads(); ++tile)
    done[tile] = shelf.has(tile) ? '1' : '0';
  done = study.team().broadcast(study.key() + done);
  if (!done.starts_with(study.key()) || done.size() != study.key().size() + count)
    throw InputError(
        "rank {} has other files or options than rank 0. Give all the same, under the same names.",
        study.team().rank());
  std::vector<size_t> left;
  for (size_t tile = 0; tile < count; ++tile) {
    if (done[study.key().size() + tile] == '0') left.push_back(tile);
  }
  if (left.size() < count)
    study.log().say(fmt::format("earthrise: going on from an earlier run, which did {} of {} tiles",
                                count - left.size(), count));
  return left;
}

/// In rounds, in each of which every rank takes a few for each of the leader's threads.
void work_out_tiles(const Study& study, const Maps& maps, const Shelf& shelf) {
  Team& team = study.team();
  const std::vector<glm::ivec2> corners = tile_corners(maps.grid, maps.side);
  const std::vector<size_t> left = tiles_to_do(study, shelf, corners.size());
  const auto bytes_of = [&](size_t tile) {
    const std::vector<float> values = maps.work_out(corners[tile]);
    return std::string(reinterpret_cast<const char*>(values.data()), sizeof(float) * values.size());
  };
  if (team.size() == 1) {
    study.share(left.size(), "tile", [&](size_t n) { shelf.put(left[n], bytes_of(left[n])); });
    return;
  }
  const auto ranks = static_cast<size_t>(team.size());
  const size_t in_round = ranks * 2 * std::stoul(team.broadcast(std::to_string(study.crew().threads())));
  const size_t bytes = shelf.bytes_of_tile();
  for (size_t first = 0; first < left.size(); first += in_round) {
    const size_t count = std::min(in_round, left.size() - first);
    const size_t own = (count + ranks - 1 - team.rank()) / ranks;
    std::string done(own * bytes, '\0');
    study.crew().share(own, [&](size_t n) {
      bytes_of(left[first + n * ranks + team.rank()]).copy(&done[n * bytes], bytes);
    });
    const std::vector<std::string> gathered = team.gather(done);
    for (size_t n = 0; n < count && team.leads(); ++n) {
      shelf.put(left[first + n], std::string_view(gathered[n % ranks]).substr(n / ranks * bytes, bytes));
      if (study.terms().on_progress) study.terms().on_progress(first + n + 1, left.size(), "tile");
    }
  }
}

}  // namespace mapping
}  // namespace

void write_maps(Study& study, const Maps& maps) {
  const mapping::Shelf shelf(study, maps);
  mapping::work_out_tiles(study, maps, shelf);
  if (!study.team().leads()) return;
  const std::vector<glm::ivec2> corners = tile_corners(maps.grid, maps.side);
  const int stride = plotted_stride(maps.grid);
  const auto cells = static_cast<size_t>(maps.side) * maps.side;
  for (size_t n = 0; n < maps.quantities.size(); ++n) {
    const Quantity& quantity = maps.quantities[n];
    Grid<float> plotted((maps.grid.size() + stride - 1) / stride, NAN);
    write_geotiff(study.output(quantity.name + ".tif"), maps.grid, quantity.label, maps.side,
                  [&](size_t tile) {
                    if (study.crew().is_stopped()) throw Stopped();
                    std::vector<float> values = shelf.get(tile, n * cells, cells);
                    for (size_t i = 0; i < cells; ++i) {
                      const glm::ivec2 cell = corners[tile] + glm::ivec2(i % maps.side, i / maps.side);
                      if (cell % stride == glm::ivec2(0) && glm::all(glm::lessThan(cell, maps.grid.size())))
                        plotted.at(cell.x / stride, cell.y / stride) = values[i];
                    }
                    return values;
                  });
    plot_map(study.output(quantity.name + ".png"), maps.title, quantity.label, maps.grid, plotted,
             maps.marks);
  }
  study.note("map", {{"crs", maps.grid.projection().definition()},
                     {"geotransform", maps.grid.map_from_corner()},
                     {"width", maps.grid.size().x},
                     {"height", maps.grid.size().y}});
  shelf.clear();
}

}  // namespace earthrise::analysis
