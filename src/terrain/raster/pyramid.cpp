#include "terrain/raster/pyramid.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/files.h"

namespace earthrise::terrain {
namespace {

/// A block this many levels above what the file stores covers too much of it to read in a hurry.
constexpr int costly_depth = 3;

bool is_void(float height) { return std::isnan(height); }
bool is_void(Colour colour) { return colour.a == 0; }

template <class Pixel>
Pixel void_pixel() {
  return Pixel(std::is_same_v<Pixel, float> ? NAN : 0);
}

float mean_of(float a, float b, float c, float d) {
  float sum = 0;
  float count = 0;
  for (const float height : {a, b, c, d}) {
    sum += is_void(height) ? 0 : height;
    count += is_void(height) ? 0.0F : 1.0F;
  }
  return sum / count;
}

Colour mean_of(Colour a, Colour b, Colour c, Colour d) {
  return {(glm::ivec4(a) + glm::ivec4(b) + glm::ivec4(c) + glm::ivec4(d) + 2) / 4};
}

template <class Pixel>
Grid<Pixel> halve(const Grid<Pixel>& fine) {
  Grid<Pixel> coarse((fine.size + 1) / 2);
  for (int y = 0; y < coarse.size.y; ++y) {
    const Pixel* upper = &fine.at(0, 2 * y);
    const Pixel* lower = &fine.at(0, std::min(2 * y + 1, fine.size.y - 1));
    Pixel* out = &coarse.at(0, y);
    const int pairs = fine.size.x / 2;
    for (int x = 0; x < pairs; ++x)
      out[x] = mean_of(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    if (pairs < coarse.size.x)
      out[pairs] = mean_of(upper[2 * pairs], upper[2 * pairs], lower[2 * pairs], lower[2 * pairs]);
  }
  return coarse;
}

/// Copies the part of `from` that falls on `to` when its first cell is put at `corner`.
template <class Pixel>
void paste(const Grid<Pixel>& from, glm::ivec2 corner, Grid<Pixel>& to) {
  const glm::ivec2 low = glm::max(corner, 0);
  const glm::ivec2 high = glm::min(corner + from.size, to.size);
  for (int y = low.y; y < high.y && low.x < high.x; ++y) {
    std::copy_n(&from.at(low.x - corner.x, y - corner.y), high.x - low.x, &to.at(low.x, y));
  }
}

template <class Pixel>
std::shared_ptr<const Block<Pixel>> finished(Block<Pixel> block) {
  block.has_voids = std::ranges::any_of(block.cells, [](Pixel pixel) { return is_void(pixel); });
  return std::make_shared<const Block<Pixel>>(std::move(block));
}

}  // namespace

template <class Pixel>
int Pyramid<Pixel>::top_level() const {
  const glm::ivec2 size = raster_.place.size();
  return std::bit_width(static_cast<unsigned>(std::max(size.x, size.y) - 1));
}

template <class Pixel>
int Pyramid<Pixel>::level_for(double spacing) const {
  return std::min(std::ilogb(std::max(1.0, spacing / raster_.place.resolution())), top_level());
}

template <class Pixel>
int Pyramid<Pixel>::stored_level_under(int level) const {
  while (level > 0 && raster_.overviews[level] < 0) --level;
  return level;
}

template <class Pixel>
glm::ivec2 Pyramid<Pixel>::block_size(int level, glm::ivec2 index) const {
  return glm::min(size_at(level) - index * block_side, block_side);
}

template <class Pixel>
auto Pyramid<Pixel>::block(int level, glm::ivec2 index, Reading& reading) const -> BlockPtr {
  const MemoryCache::Key key{this, level, index.x, index.y};
  const int stored = stored_level_under(level);
  const bool small_overview = stored > 0 && size_at(stored).x <= 1024 && size_at(stored).y <= 1024;
  const bool costly = storage_.large && level - stored >= costly_depth && !small_overview;
  if (costly && reading.hurried) {
    BlockPtr ready = storage_.memory.find<Block<Pixel>>(key);
    if (ready) return ready;
    ready = from_disk(level, index);
    if (!ready) return stand_in(level, index, reading);
    storage_.memory.put(key, ready);
    return ready;
  }
  return storage_.memory.get<Block<Pixel>>(key, [&] {
    if (costly) return make_costly(level, index, reading);
    if (level == stored || (storage_.large && !small_overview))
      return from_file(level, index, 1, reading).front();
    return from_finer_blocks(level, index, reading);
  });
}

template <class Pixel>
auto Pyramid<Pixel>::make_costly(int level, glm::ivec2 index, Reading& reading) const -> BlockPtr {
  if (BlockPtr saved = from_disk(level, index)) return saved;
  const auto save = [&](glm::ivec2 where, const BlockPtr& made) {
    if (!made->damaged) storage_.disk.save(name_on_disk(level, where), std::as_bytes(std::span(made->cells)));
    return made;
  };
  if (level - stored_level_under(level) > costly_depth)
    return save(index, from_finer_blocks(level, index, reading));
  if (raster_.chunk.x < raster_.place.size().x)
    return save(index, from_file(level, index, 1, reading).front());

  // Strips are decoded whole, so the whole row of blocks comes for the price of one.
  const int count = (size_at(level).x - 1) / block_side + 1;
  const std::vector<BlockPtr> row = from_file(level, {0, index.y}, count, reading);
  for (int x = 0; x < count; ++x) storage_.memory.put({this, level, x, index.y}, save({x, index.y}, row[x]));
  return row[index.x];
}

template <class Pixel>
auto Pyramid<Pixel>::from_finer_blocks(int level, glm::ivec2 index, Reading& reading) const -> BlockPtr {
  Block<Pixel> made(block_size(level, index));
  for (const glm::ivec2 quarter : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const glm::ivec2 corner = quarter * (block_side / 2);
    if (!made.holds(corner.x, corner.y)) continue;
    const BlockPtr finer = block(level - 1, index * 2 + quarter, reading);
    paste(halve(*finer), corner, made);
    made.damaged |= finer->damaged;
  }
  return finished(std::move(made));
}

template <class Pixel>
auto Pyramid<Pixel>::from_file(int level, glm::ivec2 first, int count, Reading& reading) const
    -> std::vector<BlockPtr> {
  const int stored = stored_level_under(level);
  const int depth = level - stored;
  const glm::ivec2 corner = (first * block_side) << depth;
  const glm::ivec2 size = glm::min(size_at(stored) - corner, (glm::ivec2(count, 1) * block_side) << depth);
  const int rows_at_once = count > 1 ? 32 : block_side;

  std::vector<Block<Pixel>> row;
  row.reserve(count);
  for (int x = 0; x < count; ++x) row.emplace_back(block_size(level, first + glm::ivec2(x, 0)));
  for (int y = 0; y < size.y; y += rows_at_once) {
    if (reading.stop.stop_requested()) throw Stopped();
    Block<Pixel> band =
        read({stored, corner + glm::ivec2(0, y), {size.x, std::min(rows_at_once, size.y - y)}});
    Grid<Pixel>& pixels = band;
    for (int step = 0; step < depth; ++step) pixels = halve(pixels);
    for (int x = 0; x < count; ++x) {
      paste(pixels, {-x * block_side, y >> depth}, row[x]);
      row[x].damaged |= band.damaged;
    }
  }
  std::vector<BlockPtr> blocks;
  blocks.reserve(count);
  for (Block<Pixel>& each : row) blocks.push_back(finished(std::move(each)));
  return blocks;
}

template <class Pixel>
Block<Pixel> Pyramid<Pixel>::read(const Window& window) const {
  if (storage_.before_read) storage_.before_read();
  Block<Pixel> pixels(window.size);
  if (raster_.read(storage_.datasets, window, std::span(pixels.cells))) return pixels;

  const std::string file = raster_.source.path.string();
  storage_.log.warn_once(
      file,
      fmt::format("{}: part of it cannot be read ({}), and coarser data stand in there. {}", file,
                  GdalScope::last_error(),
                  is_address(file) ? "Check its server, or download it." : "Copy or download it again."));
  pixels = Block<Pixel>(window.size, void_pixel<Pixel>());
  pixels.damaged = true;
  const glm::ivec2 step = glm::max(raster_.chunk, 8);
  const glm::ivec2 end = window.corner + window.size;
  for (int y = window.corner.y / step.y * step.y; y < end.y; y += step.y) {
    for (int x = window.corner.x / step.x * step.x; x < end.x; x += step.x) {
      const glm::ivec2 corner = glm::max(glm::ivec2(x, y), window.corner);
      Grid<Pixel> part(glm::min(glm::ivec2(x, y) + step, end) - corner);
      if (raster_.read(storage_.datasets, {window.level, corner, part.size}, std::span(part.cells))) {
        paste(part, corner - window.corner, pixels);
      }
    }
  }
  return pixels;
}

template <class Pixel>
std::string Pyramid<Pixel>::name_on_disk(int level, glm::ivec2 index) const {
  return fmt::format("{} {} {} {}", level, index.x, index.y, raster_.fingerprint);
}

template <class Pixel>
auto Pyramid<Pixel>::from_disk(int level, glm::ivec2 index) const -> BlockPtr {
  Block<Pixel> saved(block_size(level, index));
  if (!storage_.disk.load(name_on_disk(level, index), std::as_writable_bytes(std::span(saved.cells))))
    return nullptr;
  return finished(std::move(saved));
}

template <class Pixel>
Grid<Pixel> Pyramid<Pixel>::make_sketch() const {
  if (storage_.before_read) storage_.before_read();
  const glm::ivec2 size = raster_.place.size();
  Grid<Pixel> sketch(glm::clamp(size / 2048, 2, 8));
  Pixel last_known(0);
  for (int y = 0; y < sketch.size.y; ++y) {
    for (int x = 0; x < sketch.size.x; ++x) {
      const glm::ivec2 pixel((glm::dvec2(x, y) + 0.5) * glm::dvec2(size) / glm::dvec2(sketch.size));
      Pixel value{};
      if (raster_.read(storage_.datasets, {0, pixel}, std::span(&value, 1)) && !is_void(value))
        last_known = value;
      sketch.at(x, y) = last_known;
    }
  }
  return sketch;
}

template <class Pixel>
auto Pyramid<Pixel>::stand_in(int level, glm::ivec2 index, Reading& reading) const -> BlockPtr {
  using Value = std::conditional_t<std::is_same_v<Pixel, float>, float, glm::vec4>;
  reading.used_stand_in = true;
  const auto sketch = storage_.memory.get<Grid<Pixel>>(
      {this, -1}, [&] { return std::make_shared<Grid<Pixel>>(make_sketch()); });
  const glm::dvec2 scale =
      glm::dvec2(sketch->size) / glm::dvec2(raster_.place.size()) * std::ldexp(1.0, level);
  auto guess = std::make_shared<Block<Pixel>>(block_size(level, index));
  for (int y = 0; y < guess->size.y; ++y) {
    for (int x = 0; x < guess->size.x; ++x) {
      const glm::dvec2 point = (glm::dvec2(index * block_side + glm::ivec2(x, y)) + 0.5) * scale - 0.5;
      guess->at(x, y) = Pixel(sketch->template bilinear<Value>(point));
    }
  }
  return guess;
}

template class Pyramid<float>;
template class Pyramid<Colour>;

}  // namespace earthrise::terrain
