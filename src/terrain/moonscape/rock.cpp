#include "terrain/moonscape/rock.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "terrain/moonscape/dice.h"
#include "terrain/tiles/noise.h"

namespace earthrise::terrain {
namespace {
namespace carving {

void face_outwards(RockMesh& ball) {
  for (size_t i = 0; i < ball.indices.size(); i += 3) {
    const auto corner = [&](int n) { return ball.positions[ball.indices[i + n]]; };
    if (glm::dot(glm::cross(corner(0), corner(1)), corner(2)) < 0)
      std::swap(ball.indices[i], ball.indices[i + 1]);
  }
}

/// A ring of corners between two poles, or two rings that are staggered: an octahedron or an icosahedron.
RockMesh polyhedron(uint32_t around, uint32_t rings) {
  RockMesh ball{{{0, 0, 1}, {0, 0, -1}}};
  const auto corner = [&](uint32_t ring, uint32_t n) { return 2 + ring * around + n % around; };
  for (uint32_t ring = 0; ring < rings; ++ring) {
    for (uint32_t n = 0; n < around; ++n) {
      const double angle = (2 * n + ring) * std::numbers::pi / around;
      ball.positions.emplace_back(
          glm::normalize(glm::dvec3(std::cos(angle), std::sin(angle), (rings - 1) * (0.5 - ring))));
    }
  }
  for (uint32_t n = 0; n < around; ++n) {
    ball.indices.insert(ball.indices.end(), {0, corner(0, n), corner(0, n + 1), 1, corner(rings - 1, n),
                                             corner(rings - 1, n + 1)});
    if (rings == 2)
      ball.indices.insert(ball.indices.end(), {corner(0, n), corner(0, n + 1), corner(1, n), corner(1, n),
                                               corner(1, n + 1), corner(0, n + 1)});
  }
  face_outwards(ball);
  return ball;
}

/// With each triangle cut into four. The corners that it had keep their numbers.
RockMesh subdivided(const RockMesh& coarse) {
  RockMesh ball{coarse.positions};
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> middles;
  const auto middle = [&](uint32_t a, uint32_t b) {
    const auto [found, is_new] = middles.try_emplace(std::minmax(a, b), ball.positions.size());
    if (is_new) ball.positions.push_back(glm::normalize(coarse.positions[a] + coarse.positions[b]));
    return found->second;
  };
  for (size_t i = 0; i < coarse.indices.size(); i += 3) {
    const uint32_t* old = &coarse.indices[i];
    const std::array half{middle(old[0], old[1]), middle(old[1], old[2]), middle(old[2], old[0])};
    ball.indices.insert(ball.indices.end(), {old[0], half[0], half[2], old[1], half[1], half[0], old[2],
                                             half[2], half[1], half[0], half[1], half[2]});
  }
  return ball;
}

/// From -1 to 1, with cells of 1.
float lumps(const glm::vec3& point, uint32_t seed) {
  const glm::vec3 corner = glm::floor(point);
  const glm::vec3 part = glm::smoothstep(0.0F, 1.0F, point - corner);
  float sum = 0;
  for (int i = 0; i < 8; ++i) {
    const glm::ivec3 step(i & 1, i >> 1 & 1, i >> 2);
    const glm::vec3 weights = glm::mix(1.0F - part, part, glm::vec3(step));
    sum += weights.x * weights.y * weights.z *
           (static_cast<float>(hash_of(glm::ivec3(corner) + step, seed)) * 0x1p-31F - 1);
  }
  return sum;
}

/// A block with broken faces, whose edges the rain of dust has worn more or less.
class Block {
 public:
  explicit Block(uint32_t seed) : seed_(seed) {
    Dice dice(seed);
    sharpness_ = static_cast<float>(7 * std::pow(7, dice.share()));
    for (int n = 0; n < 16; ++n) {
      glm::dvec3 normal(0);
      for (int axis = 0; axis < 3; ++axis) normal[axis] = dice.swing();
      // Six of the faces close it on every side.
      if (n < 6) normal[n / 2] += n % 2 == 0 ? 2 : -2;
      faces_.emplace_back(glm::normalize(normal) / (0.9 + 0.28 * dice.swing()));
    }
  }

  [[nodiscard]] glm::vec3 surface_towards(const glm::vec3& way) const {
    float sum = 0;
    for (const glm::vec3& face : faces_) sum += std::exp(sharpness_ * (glm::dot(way, face) - 1.2F));
    const glm::vec3 point = way / (1.2F + std::log(sum) / sharpness_);
    const float ridges = 0.4F - std::abs(lumps(point * 3.1F, seed_ + 100));
    return point * (1 + 0.09F * lumps(point * 1.7F, seed_) + 0.075F * ridges +
                    0.028F * lumps(point * 6.5F, seed_ + 200) + 0.015F * lumps(point * 12.0F, seed_ + 300));
  }

 private:
  uint32_t seed_;
  float sharpness_;
  std::vector<glm::vec3> faces_;
};

/// Sets the normals, and returns the area that it covers as seen from above.
float finish(RockMesh& mesh) {
  float cover = 0;
  mesh.normals.assign(mesh.positions.size(), glm::vec3(0, 0, 1e-12));
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](int n) { return mesh.positions[mesh.indices[i + n]]; };
    const glm::vec3 twice = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    for (int n = 0; n < 3; ++n) mesh.normals[mesh.indices[i + n]] += twice;
    cover += std::max(twice.z, 0.0F) / 2;
  }
  for (glm::vec3& normal : mesh.normals) normal = glm::normalize(normal);
  return cover;
}

/// So that it covers as much as a ball of radius 1, as the law of abundance has it.
RockMesh sized(RockMesh mesh) {
  const float scale = std::sqrt(std::numbers::pi_v<float> / finish(mesh));
  for (glm::vec3& position : mesh.positions) position *= scale;
  return mesh;
}

glm::vec3 outermost(const RockMesh& mesh, const glm::vec3& way) {
  return std::ranges::max(mesh.positions, {}, [&](const glm::vec3& it) { return glm::dot(it, way); });
}

RockShape carved(const RockShape& balls, uint32_t seed) {
  const Block block(seed);
  RockShape shape = balls;
  for (glm::vec3& position : shape.levels.front().positions) position = block.surface_towards(position);
  std::vector<glm::vec3>& finest = shape.levels.back().positions;
  for (glm::vec3& position : finest) position = block.surface_towards(position);
  for (size_t level = 1; level + 1 < shape.levels.size(); ++level)
    std::copy_n(finest.begin(), shape.levels[level].positions.size(), shape.levels[level].positions.begin());
  for (RockMesh& mesh : shape.levels) mesh = sized(std::move(mesh));
  return shape;
}

/// With about so many indices, and its seams closed.
RockMesh simplified(const RockMesh& model, size_t wanted) {
  const std::vector<glm::vec3>& points = model.positions;
  constexpr size_t stride = sizeof(glm::vec3);
  std::vector<uint32_t> welded(model.indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), model.indices.data(), welded.size(), points.data(),
                                    points.size(), stride, stride);
  RockMesh mesh{points, {}, welded};
  size_t kept = meshopt_simplify(mesh.indices.data(), welded.data(), welded.size(), &points[0].x,
                                 points.size(), stride, wanted, 1, 0, nullptr);
  // The holes of a ragged scan hold that back.
  if (kept > 2 * wanted)
    kept = meshopt_simplifySloppy(mesh.indices.data(), welded.data(), welded.size(), &points[0].x,
                                  points.size(), stride, wanted, 1, nullptr);
  mesh.indices.resize(kept);
  mesh.positions.resize(meshopt_optimizeVertexFetch(mesh.positions.data(), mesh.indices.data(), kept,
                                                    points.data(), points.size(), stride));
  return mesh;
}

/// Its levels for a few pixels are hulls.
RockShape modelled(const RockShape& balls, RockMesh model) {
  constexpr size_t hulls = 2;
  glm::vec3 low(INFINITY);
  glm::vec3 high(-INFINITY);
  for (const glm::vec3& position : model.positions)
    low = glm::min(low, position), high = glm::max(high, position);
  const float radius = (high.x - low.x + high.y - low.y) / 4;
  for (glm::vec3& position : model.positions) position = (position - (low + high) / 2.0F) / radius;
  RockShape shape = balls;
  for (size_t level = 0; level < shape.levels.size(); ++level) {
    RockMesh& mesh = shape.levels[level];
    if (level + 1 == shape.levels.size() ||
        (level >= hulls && model.indices.size() <= 4 * mesh.indices.size())) {
      mesh = model;
      continue;
    }
    if (level < hulls) {
      for (glm::vec3& position : mesh.positions) position = outermost(model, position);
    } else {
      mesh = simplified(model, 2 * mesh.indices.size());
    }
    finish(mesh);
  }
  return shape;
}

}  // namespace carving
}  // namespace

std::vector<RockShape> make_rock_shapes(const std::vector<RockMesh>& models) {
  RockShape balls{{carving::polyhedron(4, 1), carving::polyhedron(5, 2)}};
  for (size_t level = 2; level < balls.levels.size(); ++level)
    balls.levels[level] = carving::subdivided(balls.levels[level - 1]);
  std::vector<RockShape> shapes;
  shapes.reserve(own_rock_shapes + models.size());
  for (int seed = 0; seed < own_rock_shapes; ++seed) shapes.push_back(carving::carved(balls, seed));
  for (const RockMesh& model : models) shapes.push_back(carving::modelled(balls, model));
  for (RockShape& shape : shapes) {
    for (const glm::vec3& way : balls.levels[2].positions) {
      const glm::vec3 point = carving::outermost(shape.levels.back(), way);
      if (std::ranges::count(shape.hull, point) == 0) shape.hull.push_back(point);
    }
    for (const glm::vec3& position : shape.levels.back().positions)
      shape.radius = std::max(shape.radius, glm::length(position));
  }
  return shapes;
}

}  // namespace earthrise::terrain
