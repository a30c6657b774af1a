#include "render/shading/reflection_table.h"

#include <numbers>

namespace earthrise::render {
namespace {

/// Samples the normals that the eye sees (Dupuy and Benyoub 2023) on a golden spiral.
glm::vec4 reflected_shares(float cos_eye, float alpha) {
  constexpr int samples = 200;
  constexpr float golden_angle = 2.39996323F;
  const glm::vec3 stretch(alpha, alpha, 1);
  const glm::vec3 to_eye(std::sqrt(1 - cos_eye * cos_eye), 0, cos_eye);
  const glm::vec3 stretched = glm::normalize(to_eye * stretch);
  const auto hidden = [&](float cosine) {
    return std::sqrt(cosine * cosine * (1 - alpha * alpha) + alpha * alpha) / cosine;
  };
  glm::vec2 sum(0);
  for (int i = 0; i < samples; ++i) {
    const auto turn = golden_angle * static_cast<float>(i);
    const float z = 1 - (static_cast<float>(i) + 0.5F) / samples * (1 + stretched.z);
    const glm::vec3 on_cap(std::sqrt(1 - z * z) * glm::vec2(std::cos(turn), std::sin(turn)), z);
    const glm::vec3 halfway = glm::normalize((on_cap + stretched) * stretch);
    const float cos_light = glm::reflect(-to_eye, halfway).z;
    if (cos_light <= 0) continue;
    const float grazing = std::pow(1 - glm::dot(to_eye, halfway), 5.0F);
    sum += glm::vec2(1 - grazing, grazing) * (1 + hidden(cos_eye)) / (hidden(cos_eye) + hidden(cos_light));
  }
  return {sum / float{samples}, 0, 0};
}

}  // namespace

gpu::Image upload_reflection_table(const gpu::Device& device, gpu::Commands& commands) {
  constexpr int side = 32;
  std::vector<glm::vec4> texels;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const glm::vec2 place = glm::max(glm::vec2(column, row) / float{side - 1}, 0.005F);
      texels.push_back(reflected_shares(place.x, place.y * place.y));
    }
  }
  return upload_table(device, commands, {side, side}, texels);
}

}  // namespace earthrise::render
