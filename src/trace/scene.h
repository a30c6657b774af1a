#pragma once

#include "trace/pieces.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace earthrise::trace {

enum class Purpose {
  /// From the eye. It passes the backs of one-sided faces, as the real-time picture does.
  picture,
  /// The same, and it passes all that is blended.
  survey,
  light
};

struct Ray {
  glm::vec3 origin;
  glm::vec3 direction;
  Purpose purpose = Purpose::light;
  /// Decides which clear surfaces stop it.
  uint32_t luck = 0;
  float length = INFINITY;
  /// The entity that carries the lamp at its end, if any.
  const world::Entity* carrier = nullptr;
};

struct Hit {
  float distance;
  Surface surface;
  /// As in a survey.
  uint32_t label;
  /// Of its facet, with the ray.
  float cosine;
};

/// All of a subject's surfaces, in Embree, in floats about the eye. Safe from any thread.
class Scene {
 public:
  /// `subject` must outlive this. Reads from disk. Throws InputError, and as `Crew::share` does.
  Scene(const Subject& subject, const Crew& crew, Log& log);

  [[nodiscard]] const Pieces& pieces() const { return pieces_; }
  /// `least_roughness` is as for `Pieces::surface_at`.
  [[nodiscard]] std::optional<Hit> meet(const Ray& ray, float least_roughness = 0) const;
  [[nodiscard]] bool is_blocked(const Ray& ray) const;

 private:
  std::unique_ptr<const Land> land_;
  Pieces pieces_;
  std::shared_ptr<RTCDeviceTy> device_;
  /// Its geometries are numbered as the pieces, and then the plots.
  std::shared_ptr<RTCSceneTy> whole_;
};

}  // namespace earthrise::trace
