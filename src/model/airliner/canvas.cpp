#include "model/airliner/canvas.h"

#include <algorithm>
#include <span>

#include "media/srgb.h"

namespace earthrise::model::airliner {
namespace {

float from_path(const glm::vec2& point, std::span<const glm::vec2> path) {
  float nearest = 1e9F;
  for (size_t i = 1; i < path.size(); ++i) {
    const glm::vec2 along = path[i] - path[i - 1];
    const glm::vec2 offset = point - path[i - 1];
    const float t = std::clamp(glm::dot(offset, along) / glm::dot(along, along), 0.0F, 1.0F);
    nearest = std::min(nearest, glm::length(offset - t * along));
  }
  return nearest;
}

}  // namespace

void Canvas::coat(size_t texel, const Paint& paint, float cover) {
  const auto blend = [&](media::Image& map, const glm::vec3& value) {
    uint8_t* bytes = &map.rgba[4 * texel];
    for (int c = 0; c < 3; ++c) bytes[c] = static_cast<uint8_t>(glm::mix<float>(bytes[c], value[c], cover));
  };
  blend(colour_, paint.colour);
  blend(surface_, 255.0F * glm::vec3(1, paint.roughness, paint.metallic));
  blend(glow_, paint.glow);
  // Rounding must not leave a shade where there is no occlusion.
  surface_.rgba[4 * texel] = 255;
}

void Canvas::clear(const Paint& paint) {
  coat(0, paint, 1);
  for (media::Image* map : {&colour_, &surface_, &glow_}) {
    uint8_t* bytes = map->rgba.data();
    for (size_t i = 1; i < points_.size(); ++i) std::copy_n(bytes, 4, bytes + 4 * i);
  }
}

void Canvas::fill(const Paint& paint, glm::vec2 low, glm::vec2 high, const Field& distance) {
  const float soft = 1.3F * step_;
  low -= soft;
  high += soft;
  const auto column_of = [&](float x) {
    return std::clamp(static_cast<int>((x - from_x_) / step_), 0, colour_.width);
  };
  for (int column = column_of(low.x), end = column_of(high.x + step_); column < end; ++column) {
    for (int row = 0; row < colour_.height; ++row) {
      const glm::vec3& point = points_[column * colour_.height + row];
      if (point.y < low.y || point.y > high.y) continue;
      const float cover = std::min(0.5F - distance(point) / soft, 1.0F);
      if (cover > 0) coat(row * colour_.width + column, paint, cover);
    }
  }
}

void Canvas::floodlight(const Field& light) {
  const media::SrgbTables& srgb = media::srgb_tables();
  for (int column = 0; column < colour_.width; ++column) {
    for (int row = 0; row < colour_.height; ++row) {
      const int at = 4 * (row * colour_.width + column);
      // Metal mirrors the lamp away.
      const float share =
          light(points_[column * colour_.height + row]) * (1 - surface_.rgba[at + 2] / 255.0F);
      for (int c = 0; c < 3; ++c)
        glow_.rgba[at + c] = srgb.to_code(share * srgb.to_linear(colour_.rgba[at + c]));
    }
  }
}

Material Canvas::take(float luminance) && {
  const auto shared = [](media::Image& map) { return std::make_shared<const media::Image>(std::move(map)); };
  return {.texture = shared(colour_),
          .metallic = 1,
          .roughness = 1,
          .surface_texture = shared(surface_),
          .emissive = glm::vec3(luminance),
          .emissive_texture = luminance > 0 ? shared(glow_) : nullptr};
}

float from_polygon(const glm::vec2& point, const Outline& corners) {
  float distance = -1e9F;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::vec2 along = glm::normalize(corners[(i + 1) % corners.size()] - corners[i]);
    distance = std::max(distance, glm::dot(point - corners[i], glm::vec2(along.y, -along.x)));
  }
  return distance;
}

float from_round_box(const glm::vec2& point, const glm::vec2& size) {
  constexpr float radius = 0.1F;
  const glm::vec2 beyond = glm::abs(point) - size / 2.0F + radius;
  return glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F) - radius;
}

void stroke(Canvas& canvas, const Paint& paint, float width, const Outline& path, float side) {
  glm::vec2 low = path[0];
  glm::vec2 high = path[0];
  for (const glm::vec2& point : path) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  canvas.fill(paint, low - width, high + width,
              [&](const glm::vec3& p) { return p.z * side < 0 ? 1 : from_path(p, path) - width / 2; });
}

void hatch(Canvas& canvas, const Paint& paint, glm::vec2 centre, glm::vec2 size, float line) {
  canvas.fill(paint, centre - size / 2.0F - line, centre + size / 2.0F + line, [&](const glm::vec3& p) {
    const float distance = from_round_box(glm::vec2(p) - centre, size);
    return line > 0 ? std::abs(distance) - line / 2 : distance;
  });
}

}  // namespace earthrise::model::airliner
