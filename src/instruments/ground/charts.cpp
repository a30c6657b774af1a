// What the charts share, and the lidar's.
#include "instruments/ground/charts.h"

#include <fmt/format.h>

#include "model/forms/colour_maps.h"
#include "query/lidar.h"

namespace earthrise::instruments {

glm::vec4 warning_colour(Overlay::Scheme scheme, double above, bool is_gear_down) {
  constexpr glm::vec3 red{1, 0.05F, 0.05F};
  constexpr glm::vec3 yellow{1, 0.9F, 0};
  constexpr glm::vec3 green{0, 0.85F, 0.1F};
  const double feet = above / metres_a_foot;
  if (scheme == Overlay::SCHEME_GARMIN) return {feet > -100 ? red : yellow, feet > -1000 ? 1 : 0};
  if (scheme != Overlay::SCHEME_HONEYWELL || feet <= -2000) return glm::vec4(0);
  if (feet > 2000) return {red, 0.85F};
  if (feet > (is_gear_down ? -250 : -500)) return {yellow, feet > 1000 ? 0.85F : 0.45F};
  return {green, feet > -1000 ? 0.7F : 0.3F};
}

glm::vec3 relief_colour(float height, BodyKind body) {
  if (body == BodyKind::moon) return glm::vec3(0.55F + height / 30000);
  constexpr std::array<glm::vec4, 7> stops{{{0.2F, 0.42F, 0.22F, 0},
                                            {0.33F, 0.5F, 0.25F, 350},
                                            {0.55F, 0.56F, 0.3F, 800},
                                            {0.62F, 0.5F, 0.3F, 1500},
                                            {0.55F, 0.38F, 0.25F, 2400},
                                            {0.62F, 0.56F, 0.52F, 3400},
                                            {0.86F, 0.86F, 0.88F, 4500}}};
  size_t n = 1;
  while (n + 1 < stops.size() && stops[n].w < height) ++n;
  return glm::mix(stops[n - 1], stops[n],
                  std::clamp((height - stops[n - 1].w) / (stops[n].w - stops[n - 1].w), 0.0F, 1.0F));
}

float hill_shade(glm::vec2 slope) {
  slope *= 1.6F;
  return std::clamp(0.3F + (0.68F + 0.52F * (slope.x - slope.y)) / std::sqrt(1 + glm::dot(slope, slope)),
                    0.4F, 1.3F);
}

void draw_range_rings(const Face& face, glm::dvec2 centre, double radius, double metres, glm::dvec2 angles) {
  for (const double share : {0.5, 1.0}) {
    face.pen.line(arc(centre, glm::dvec2(share * radius), angles.x, angles.y), 0.3, faded(inks::white, 0.7));
    const std::string length = metres < metres_a_mile
                                   ? fmt::format("{:.3g} m", share * metres)
                                   : fmt::format("{:.3g} NM", share * metres / metres_a_mile);
    const glm::dvec2 at = centre + (share * radius - 4) * toward(std::max(angles.x * 0.6, -24.0));
    const glm::dvec2 half =
        face.pen.text(at, length, {3.8, Ink(0), {0.5, 0.5}, face.font}) / 2.0 + glm::dvec2(0.6, 0);
    face.pen.fill(box(at - half, at + half, 0.8), faded(inks::black, 0.7));
    face.pen.text(at, length, {3.8, inks::cyan, {0.5, 0.5}, face.font, true});
  }
}

media::Bitmap lidar_picture(const ChartOrder& order, query::Rays& rays) {
  const query::Scan scan = query::scan_with({rays, order.world, order.time}, order.words->lidar());
  media::Bitmap bitmap(order.pixels.x, order.pixels.y);
  std::ranges::fill(bitmap.pixels, pixel_of({0.02F, 0.02F, 0.04F}));
  if (scan.echoes.empty()) return bitmap;
  const auto [top, bottom] =
      std::ranges::minmax(scan.echoes, {}, [](const query::Echo& it) { return it.point.z; });
  const double scale = 0.47 * std::min(bitmap.width, bitmap.height) /
                       (order.words->has_range() ? order.words->range() : scan.range);
  const int dot = 1 + std::min(bitmap.width, bitmap.height) / 300;
  for (const query::Echo& echo : scan.echoes) {
    const glm::dvec2 at = glm::dvec2(order.pixels) / 2.0 + scale * glm::dvec2(echo.point.y, -echo.point.x);
    if (!(at.x >= 0 && at.y >= 0 && at.x + dot < bitmap.width && at.y + dot < bitmap.height)) continue;
    const double share = (bottom.point.z - echo.point.z) / (bottom.point.z - top.point.z + 1e-9);
    const uint32_t pixel = pixel_of(
        glm::sqrt(model::mapped_colour(model::ColourMap::viridis, static_cast<float>(0.3 + 0.7 * share))));
    for (int n = 0; n < dot * dot; ++n)
      bitmap.at(static_cast<int>(at.x) + n % dot, static_cast<int>(at.y) + n / dot) = pixel;
  }
  return bitmap;
}

void draw_lidar(const Face& face, const Chart& chart) {
  const glm::dvec2 half = enter_instrument(face);
  face.pen.image(chart.bitmap, -half, 2.0 * half);
  const Overlay& words = *chart.order.words;
  const command::Lidar& lidar = *world::find_named(fittings_of(*chart.order.world).lidars, words.lidar());
  draw_range_rings(face, {0, 0}, 47, words.has_range() ? words.range() : query::range_of(lidar), {-180, 180});
  face.pen.fill({{0, -2}, {1.4, 1.6}, {-1.4, 1.6}}, inks::white);
}

}  // namespace earthrise::instruments
