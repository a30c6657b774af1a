#include "trace/studio.h"

#include "trace/surface.h"

namespace earthrise::trace {

// A matte surface keeps 1, 2/3 and 1/4 of the first three spherical harmonics, so those are divided out.
Surroundings studio_around(const Disc& key, const glm::vec3& up) {
  const glm::vec3 aside = glm::normalize(glm::cross(up, key.towards));
  const glm::vec3 fill = 0.9F * aside - 0.25F * glm::cross(aside, up) + 0.357F * up;
  const glm::vec3 white = key.lux / pi * glm::vec3(0.985F, 1, 1.025F);
  return [=](const glm::vec3& way) {
    const float filled = glm::dot(way, fill);
    return white * (0.33F + 0.165F * glm::dot(way, up) + filled * (0.27F + 0.36F * filled));
  };
}

Surroundings studio_backdrop(const Disc& key, const glm::vec3& up, const glm::vec3& ambient) {
  return [=](const glm::vec3& way) {
    const float rise = glm::dot(way, up);
    const glm::vec3 far = rise < 0 ? glm::vec3(0.56F, 0.575F, 0.605F) : glm::vec3(0.40F, 0.44F, 0.51F);
    const glm::vec3 tone =
        glm::mix(glm::vec3(0.70F, 0.715F, 0.74F), far, glm::smoothstep(0.0F, 0.9F, std::abs(rise)));
    return (1.37F * tone * key.lux + 0.6F * ambient) / pi;
  };
}

}  // namespace earthrise::trace
