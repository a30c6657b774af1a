#include "features/lightning.h"

#include <algorithm>

#include "terrain/moonscape/dice.h"
#include "terrain/tiles/noise.h"

namespace earthrise::features {
namespace {

void add_channel(std::vector<BoltPiece>& pieces, terrain::Dice& dice, BoltPiece piece, const glm::dvec3& down,
                 int count) {
  glm::dvec3 way = piece.to - piece.from;
  const double stride = glm::length(way);
  for (int n = 0; n < count; ++n) {
    glm::dvec3 kink;
    for (int axis = 0; axis < 3; ++axis) kink[axis] = dice.swing();
    way = glm::normalize(0.5 * way / stride + 0.55 * down + 0.7 * kink) * stride;
    piece.to = piece.from + way;
    pieces.push_back(piece);
    piece.from = piece.to;
    if (piece.strength > 0.05 && dice.share() < 0.07)
      add_channel(pieces, dice,
                  {piece.from, piece.from + stride * glm::normalize(kink), piece.strength * 0.15},
                  glm::normalize(down + kink), count / 5);
  }
}

}  // namespace

std::optional<Flash> flash_near(const std::vector<Layer>& layers, const LatLon& where, double time) {
  // Each cell of so many degrees has one flash in so many seconds.
  constexpr double cell = 0.1;
  constexpr double interval = 50;
  constexpr double duration = 0.45;
  constexpr double stroke = 0.11;
  const auto layer = std::ranges::find(layers, true, &Layer::has_lightning);
  if (layer == layers.end()) return {};

  std::optional<Flash> brightest;
  double most = 0;
  const glm::ivec2 middle(glm::floor(glm::dvec2(where.lat, where.lon) / cell));
  for (int n = 0; n < 9; ++n) {
    const glm::ivec2 place = middle + glm::ivec2(n % 3, n / 3) - 1;
    const uint32_t seed = terrain::hash_of({place, static_cast<int>(std::floor(time / interval))}, 11);
    terrain::Dice dice(seed);
    const double age = glm::mod(time, interval) - dice.share() * (interval - duration);
    if (age < 0 || age >= duration) continue;

    const LatLon at{(place.x + dice.share()) * cell, (place.y + dice.share()) * cell};
    const double height = layer->base + std::min((layer->top - layer->base) / 3, 500.0);
    const double strength =
        (1 - 0.7 * age / duration) * (0.25 + 0.75 * std::exp(-glm::mod(age, stroke) / 0.04));
    const double seen = strength / (glm::distance(up_at(at), up_at(where)) + 1e-6);
    if (seen <= most) continue;
    most = seen;
    brightest = {to_planet(earth, {at, height}), strength, dice.share() < 0.7 ? std::max(height, 0.0) : 0,
                 seed};
  }
  return brightest;
}

std::vector<BoltPiece> bolt_of(const Flash& flash) {
  constexpr int count = 90;
  std::vector<BoltPiece> pieces;
  const glm::dvec3 down = -glm::normalize(flash.position);
  terrain::Dice dice(flash.seed + 1);
  if (flash.drop > 0)
    add_channel(pieces, dice,
                {flash.position, flash.position + down * (1.5 * flash.drop / count), flash.strength}, down,
                count);
  return pieces;
}

}  // namespace earthrise::features
