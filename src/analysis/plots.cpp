#include "analysis/plots.h"

#include "media/image_file.h"
#include "model/forms/colour_maps.h"

namespace earthrise::analysis {
namespace {
namespace plotting {

constexpr media::Ink paper{255, 255, 255};
constexpr media::Ink text_ink{35, 35, 35};
constexpr media::Ink rule_ink{225, 225, 225};
constexpr int map_side = 800;
constexpr double left_margin = 90;

/// A box on a canvas, and the values at its bottom left and top right corners.
struct Axes {
  media::Canvas& canvas;
  glm::dvec2 top_left;
  glm::dvec2 size;
  glm::dvec2 low;
  glm::dvec2 high;

  [[nodiscard]] media::Point place_of(glm::dvec2 value) const {
    const glm::dvec2 share = (value - low) / (high - low);
    return {top_left.x + share.x * size.x, top_left.y + (1 - share.y) * size.y};
  }

  /// Its rules lie under whatever is drawn later.
  void rule() const {
    const glm::dvec2 end = top_left + size;
    for (const double tick : media::ticks_within(low.x, high.x, 1 + static_cast<int>(size.x / 100))) {
      const double x = place_of({tick, low.y}).x;
      canvas.fill({x, top_left.y}, {x + 1, end.y + 5}, rule_ink);
      canvas.text({x, end.y + 15}, media::tick_text(tick), text_ink, 10, 0.5);
    }
    for (const double tick : media::ticks_within(low.y, high.y, 1 + static_cast<int>(size.y / 45))) {
      const double y = place_of({low.x, tick}).y;
      canvas.fill({top_left.x - 5, y}, {end.x, y + 1}, rule_ink);
      canvas.text({top_left.x - 9, y}, media::tick_text(tick), text_ink, 10, 1);
    }
  }

  void draw(const Series& series, double width) const {
    for (size_t i = 0; i < series.points.size(); ++i) {
      const media::Point at = place_of(series.points[i]);
      const media::Point before = place_of(series.points[std::max<size_t>(i, 1) - 1]);
      const bool is_dot = series.style == Series::Style::dots;
      canvas.line(is_dot ? at : before, at, series.ink, is_dot ? 2 * width : width);
      for (int x = static_cast<int>(std::ceil(before.x)); series.style == Series::Style::area && x < at.x;
           ++x)
        canvas.fill({1.0 * x, std::lerp(before.y, at.y, (x - before.x) / (at.x - before.x))},
                    {x + 1.0, top_left.y + size.y}, series.ink);
    }
  }

  /// It ends over the top right corner.
  void draw_key(const std::vector<Series>& all) const {
    double x = top_left.x + size.x;
    for (auto series = all.rbegin(); series != all.rend(); ++series) {
      if (series->name.empty()) continue;
      x -= canvas.text({x, top_left.y - 16}, series->name, text_ink, 11, 1) + 12;
      canvas.line({x - 10, top_left.y - 16}, {x, top_left.y - 16}, series->ink, 7);
      x -= 32;
    }
  }
};

/// Never empty.
glm::dvec2 range_of(double least, double most) {
  if (!(least <= most)) return {0, 1};
  return most - least > 1e-9 ? glm::dvec2(least, most)
                             : glm::dvec2(std::min(least, 0.0), std::max(most, 1.0));
}

}  // namespace plotting
}  // namespace

void plot_graphs(const std::filesystem::path& file, const std::string& title, const std::string& x_label,
                 const std::vector<Graph>& graphs) {
  using namespace plotting;
  constexpr int width = 1200;
  const int each = graphs.size() == 1 ? 500 : 240;
  const int height = 80 + each * static_cast<int>(graphs.size());
  media::Canvas canvas(width, height, paper);
  canvas.text({left_margin, 24}, title, text_ink, 14);
  canvas.text({(left_margin + width - 30) / 2, height - 20.0}, x_label, text_ink, 11, 0.5);
  for (size_t n = 0; n < graphs.size(); ++n) {
    glm::dvec2 low(INFINITY);
    glm::dvec2 high(-INFINITY);
    for (const Series& series : graphs[n].series) {
      for (const glm::dvec2& point : series.points) low = glm::min(low, point), high = glm::max(high, point);
    }
    const glm::dvec2 across = range_of(low.x, high.x);
    const glm::dvec2 up = range_of(low.y, high.y);
    const double spare = 0.04 * (up.y - up.x);
    const Axes axes{canvas,
                    {left_margin, 76.0 + static_cast<double>(each * n)},
                    {width - left_margin - 30, each - 62},
                    {across.x, up.x - spare},
                    {across.y, up.y + spare}};
    axes.rule();
    canvas.text({left_margin, axes.top_left.y - 16}, graphs[n].label, text_ink, 11);
    for (const Series& series : graphs[n].series) axes.draw(series, 1.5);
    axes.draw_key(graphs[n].series);
  }
  media::write_png(file, canvas.image());
}

int plotted_stride(const Georeference& map) {
  return (std::max(map.size().x, map.size().y) + plotting::map_side - 1) / plotting::map_side;
}

void plot_map(const std::filesystem::path& file, const std::string& title, const std::string& label,
              const Georeference& map, const Grid<float>& values, const std::vector<Series>& marks) {
  using namespace plotting;
  const glm::dvec2 cells(map.size());
  const glm::dmat2 steps =
      MapFrame(map, map.projection().body() == BodyKind::earth ? earth : moon, (cells - 1.0) / 2.0)
          .metres_from_pixels;
  const glm::dvec2 metres = cells * glm::dvec2(glm::length(steps[0]), glm::length(steps[1]));
  const glm::dvec2 size = glm::ceil(metres * (map_side / std::max(metres.x, metres.y)));
  media::Canvas canvas(map_side + 130, static_cast<int>(size.y) + 220, paper);
  const std::array<double, 6> placed = map.map_from_corner();
  const Axes on_map{canvas,
                    {left_margin, 70},
                    size,
                    {placed[0], placed[3] + cells.y * placed[5]},
                    {placed[0] + cells.x * placed[1], placed[3]}};
  // Rules along a turned map's edges would not be true.
  if (placed[2] == 0 && placed[4] == 0) on_map.rule();
  canvas.text({left_margin, 24}, title, text_ink, 13);
  canvas.text({left_margin, size.y + 110},
              fmt::format("Coordinates of {}; cells of {:.4g} m", map.projection().name(), map.resolution()),
              text_ink, 10);

  float least = INFINITY;
  float most = -INFINITY;
  for (const float value : values.cells) least = std::fmin(least, value), most = std::fmax(most, value);
  const glm::dvec2 range = range_of(least, most);
  const auto ink_at = [](double share) { return model::mapped_ink(model::ColourMap::viridis, share); };
  const Axes in_pixels{canvas, on_map.top_left, size, {-0.5, cells.y - 0.5}, {cells.x - 0.5, -0.5}};
  const double stride = plotted_stride(map);
  for (int y = 0; y < values.size.y; ++y) {
    for (int x = 0; x < values.size.x; ++x) {
      if (std::isnan(values.at(x, y))) continue;
      canvas.fill(in_pixels.place_of(glm::dvec2(x, y) * stride - 0.5),
                  in_pixels.place_of(glm::min(glm::dvec2(x + 1, y + 1) * stride, cells) - 0.5),
                  ink_at((values.at(x, y) - range.x) / (range.y - range.x)));
    }
  }
  for (const Series& series : marks) in_pixels.draw(series, series.style == Series::Style::dots ? 5 : 3);
  Axes{canvas, on_map.top_left, {map_side, 0}, {}, {}}.draw_key(marks);
  canvas.text({left_margin, size.y + 145}, label, text_ink, 11);
  canvas.colour_bar({left_margin, size.y + 160}, {left_margin + map_side, size.y + 180}, range.x, range.y,
                    ink_at, text_ink);
  media::write_png(file, canvas.image());
}

}  // namespace earthrise::analysis
