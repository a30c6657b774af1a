#pragma once

#include <string_view>

struct aiScene;

namespace earthrise::model {

/// Gives each 3DFACE its true colour: Assimp knows 16 of AutoCAD's 255, and no layer's. `scene` is as Assimp
/// read it from `text`, before any processing.
void recolour_dxf(const aiScene& scene, std::string_view text);

}  // namespace earthrise::model
