#pragma once

#include "render/renderer.h"
#include "support/files.h"

namespace earthrise::render {
inline std::ostream& operator<<(std::ostream& out, const Quality& quality) { return out << quality.name; }
}  // namespace earthrise::render

namespace earthrise::testing {

struct Shot {
  optics::View view;
  media::Image picture;
  render::Survey survey;
  /// In place of the picture, on the film for that.
  media::Radiance radiance;

  [[nodiscard]] float range(int x, int y) const { return survey.range[y * view.width + x]; }
  [[nodiscard]] uint32_t label(int x, int y) const { return survey.labels[y * view.width + x]; }
  [[nodiscard]] glm::dvec3 colour(int x, int y) const;
  /// Candela per square metre, from `radiance`.
  [[nodiscard]] glm::dvec3 light(int x, int y) const;
  /// Where a point is seen.
  [[nodiscard]] glm::ivec2 pixel_of(const glm::dvec3& point) const;
  /// The surface point at the centre of a pixel.
  [[nodiscard]] glm::dvec3 point(int x, int y) const;
};

inline constexpr const render::Quality& basic = render::qualities[0];
inline constexpr const render::Quality& low = render::qualities[1];
inline constexpr const render::Quality& high = render::qualities[3];

[[nodiscard]] constexpr render::Quality measuring(render::Quality quality) {
  quality.film = render::Film::radiance;
  return quality;
}

/// A renderer under the validation layer. Any warning, from the layer or from us, fails the test.
class Studio {
 public:
  Studio(const std::vector<std::filesystem::path>& rasters, const render::Quality& quality,
         std::optional<BodyKind> body = {}, std::optional<bool> lean_shaders = {});

  [[nodiscard]] const terrain::Ground& ground() const { return *world.ground; }
  [[nodiscard]] const Body& body() const { return ground().planet().body(); }

  [[nodiscard]] const gpu::Device& device() const { return *device_; }

  [[nodiscard]] Pose pose(const LatLon& where, double height, Datum datum, const Attitude& attitude) const;
  /// Adds an entity, and returns its label.
  uint32_t add(model::Model model, const Pose& pose);

  /// Settles, then draws all the views in one frame.
  [[nodiscard]] std::vector<Shot> shoot_all(const std::vector<optics::View>& views);
  [[nodiscard]] Shot shoot(const optics::View& view) { return shoot_all({view}).front(); }

 private:
  Log log_;

 public:
  world::Snapshot world;
  /// Absent: a well-lit hour for the first view drawn.
  std::optional<Utc> utc;
  std::optional<uint32_t> hidden_entity;
  RunTime now{0};

 private:
  bool measures_;
  std::shared_ptr<gpu::Device> device_;
  render::Renderer renderer_;
};

[[nodiscard]] optics::View view_of(const Pose& eye, double fov, int width, int height);

/// A square across the y and z axes, seen from both sides.
[[nodiscard]] model::Model plate(double side, const glm::vec4& colour = glm::vec4(1));

/// Rough made-up mountains, 400 m to 2,600 m high, half a degree square around 46.5 N 8.5 E.
std::filesystem::path write_mountains(const TempDir& folder);

}  // namespace earthrise::testing
