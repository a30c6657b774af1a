#include "model/assimp_dxf.h"

#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "core/text.h"

namespace earthrise::model {
namespace {
namespace dxf {

constexpr int by_layer = 256;

/// The AutoCAD Color Index, from 1 to 255. Between nine named colours and six greys lie 24 hues, each in five
/// shades, full and pale.
aiColor4D indexed(int index) {
  const auto grey = [](float level) { return aiColor4D(level, level, level, 1); };
  if (index >= 250) return grey(0.2F + 0.16F * static_cast<float>(index - 250));
  if (index >= 7 && index <= 9) return grey(std::array{1.0F, 0.5F, 0.75F}.at(index - 7));
  if (index < 7) index = 40 * index - 30;
  const float value = std::array{1.0F, 0.8F, 0.6F, 0.5F, 0.3F}.at(index % 10 / 2);
  const auto channel = [&](int phase) {
    const int step = (index / 10 - 1 + phase) % 24;
    const float lack = static_cast<float>(std::clamp(std::min(step, 16 - step), 0, 4)) / 4;
    return value * (1 - lack * (index % 2 == 0 ? 1 : 0.5F));
  };
  return {channel(20), channel(12), channel(4), 1};
}

/// The first three.
using Corners = std::array<double, 9>;

/// Finds a face by its corners, which Assimp has rounded.
class Faces {
 public:
  void add(const Corners& corners, const aiColor4D& colour) {
    if (std::isfinite(key_of(corners))) faces_.emplace(key_of(corners), std::pair(corners, colour));
  }

  /// Null if there is none.
  [[nodiscard]] const aiColor4D* colour_of(const Corners& corners) const {
    constexpr int reach = 16;
    const aiColor4D* best = nullptr;
    double least = 0;
    for (const double number : corners) least += 1e-6 * std::abs(number);
    auto face = faces_.lower_bound(key_of(corners));
    for (int n = 0; n < reach && face != faces_.begin(); ++n) --face;
    for (int n = 0; n < 2 * reach && face != faces_.end(); ++n, ++face) {
      double apart = 0;
      for (size_t i = 0; i < corners.size(); ++i) apart += std::abs(face->second.first[i] - corners[i]);
      if (!(apart <= least)) continue;
      least = apart;
      best = &face->second.second;
    }
    return best;
  }

 private:
  static double key_of(const Corners& corners) {
    double key = 0;
    for (const double number : corners) key = key * 0.8379 + number;
    return key;
  }

  std::multimap<double, std::pair<Corners, aiColor4D>> faces_;
};

struct Record {
  std::string_view kind;
  /// That it is on, or that it defines.
  std::string_view layer;
  int index = by_layer;
  int rgb = -1;
  Corners corners{};
};

int integer_in(std::string_view text, int otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

Faces faces_in(std::string_view text) {
  const auto next_line = [&] {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trim(line);
  };
  std::map<std::string_view, aiColor4D> layers;
  Faces faces;
  const auto finish = [&](const Record& it) {
    const auto byte = [&](int shift) { return static_cast<float>(it.rgb >> shift & 255) / 255; };
    aiColor4D colour(byte(16), byte(8), byte(0), 1);
    if (it.rgb < 0 && it.index > 0 && it.index < by_layer) {
      colour = indexed(it.index);
    } else if (it.rgb < 0) {
      if (!layers.contains(it.layer)) return;
      colour = layers[it.layer];
    }
    // White is what a layer has when nobody chose.
    if (it.kind == "LAYER" && (it.index != 7 || it.rgb >= 0)) layers[it.layer] = colour;
    if (it.kind == "3DFACE") faces.add(it.corners, colour);
  };
  for (Record record; !text.empty();) {
    const int group = integer_in(next_line(), -1);
    const std::string_view value = next_line();
    if (group == 0) finish(std::exchange(record, {value}));
    if (group == (record.kind == "LAYER" ? 2 : 8)) record.layer = value;
    if (group == 62) record.index = integer_in(value, by_layer);
    if (group == 420) record.rgb = integer_in(value, -1);
    if (record.kind == "3DFACE" && group >= 10 && group < 40 && group % 10 < 3)
      record.corners.at(group % 10 * 3 + group / 10 - 1) = parse_number(value).value_or(0);
  }
  return faces;
}

}  // namespace dxf
}  // namespace

void recolour_dxf(const aiScene& scene, std::string_view text) {
  const dxf::Faces faces = dxf::faces_in(text);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiFace& face : std::span(mesh->mFaces, mesh->HasVertexColors(0) ? mesh->mNumFaces : 0)) {
      dxf::Corners corners{};
      for (unsigned n = 0; n < 9 && face.mNumIndices >= 3; ++n)
        corners.at(n) = mesh->mVertices[face.mIndices[n / 3]][n % 3];
      const aiColor4D* colour = faces.colour_of(corners);
      for (unsigned n = 0; colour != nullptr && n < face.mNumIndices; ++n)
        mesh->mColors[0][face.mIndices[n]] = *colour;
    }
  }
}

}  // namespace earthrise::model
