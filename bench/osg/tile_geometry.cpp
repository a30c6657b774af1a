#include "bench/osg/tile_geometry.h"

#include <algorithm>
#include <cstring>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

namespace earthrise::bench {
namespace {

/// The grid's border, anticlockwise. The skirt's vertices follow the grid's in this order.
std::vector<int> border_of(int cells) {
  const int side = cells + 1;
  std::vector<int> border;
  int vertex = 0;
  for (const int step : {1, side, -1, -side}) {
    for (int i = 0; i < cells; ++i, vertex += step) border.push_back(vertex);
  }
  return border;
}

osg::Vec3f to_osg(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace

osg::ref_ptr<osg::DrawElementsUShort> grid_triangles(int density) {
  // Narrow bands suit the vertex cache, as they do in Earthrise.
  constexpr int band_cells = 12;
  const int cells = 1 << density;
  const int side = cells + 1;
  osg::ref_ptr triangles = new osg::DrawElementsUShort(GL_TRIANGLES);
  const auto quad = [&](int a, int b, int c, int d) {
    for (const int index : {a, b, c, a, c, d}) triangles->push_back(index);
  };
  for (int band = 0; band < cells; band += band_cells) {
    for (int j = 0; j < cells; ++j) {
      for (int i = band; i < std::min(cells, band + band_cells); ++i)
        quad(j * side + i, j * side + i + 1, (j + 1) * side + i + 1, (j + 1) * side + i);
    }
  }
  const std::vector<int> border = border_of(cells);
  for (int i = 0; i < 4 * cells; ++i) {
    const int next = (i + 1) % (4 * cells);
    quad(side * side + i, side * side + next, border[next], border[i]);
  }
  triangles->setElementBufferObject(new osg::ElementBufferObject);
  return triangles;
}

osg::ref_ptr<osg::StateSet> textured_state(const terrain::TileTextures& textures) {
  const size_t bytes = textures.colour.size() * sizeof(glm::u8vec4);
  auto* texels = new unsigned char[bytes];
  std::memcpy(texels, textures.colour.data(), bytes);
  const osg::ref_ptr image = new osg::Image;
  image->setImage(terrain::texture_side, terrain::texture_side, 1, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE,
                  texels, osg::Image::USE_NEW_DELETE);
  osg::Image::MipmapDataType offsets;
  for (unsigned side = terrain::texture_side, end = 0; offsets.size() + 1 < terrain::texture_mipmaps;
       side /= 2)
    offsets.push_back(end += 4 * side * side);
  image->setMipmapLevels(offsets);

  const osg::ref_ptr texture = new osg::Texture2D(image);
  texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR_MIPMAP_LINEAR);
  texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
  texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
  texture->setUnRefImageDataAfterApply(true);
  osg::ref_ptr state = new osg::StateSet;
  state->setTextureAttribute(0, texture);
  return state;
}

osg::ref_ptr<osg::Node> tile_geometry(const terrain::Tile& tile, const TileLook& look) {
  using terrain::mesh_cells;
  const auto at = [&](int i, int j) {
    return tile.vertices[std::clamp(j, 0, mesh_cells) * terrain::mesh_side + std::clamp(i, 0, mesh_cells)]
        .position;
  };
  const terrain::TileKey& key = tile.shape.key;
  const double scale = std::ldexp(1.0, look.textured.level - key.level);
  const glm::dvec2 corner = glm::fract(glm::dvec2(key.x, key.y) * scale);

  const osg::ref_ptr positions = new osg::Vec3Array;
  const osg::ref_ptr normals = new osg::Vec3Array;
  const osg::ref_ptr places = new osg::Vec2Array;
  const int stride = mesh_cells >> look.density;
  for (int j = 0; j <= mesh_cells; j += stride) {
    for (int i = 0; i <= mesh_cells; i += stride) {
      const glm::dvec2 within = corner + glm::dvec2(i, j) * (scale / mesh_cells);
      const glm::vec2 place = (within * double{terrain::texture_span} + double{terrain::texture_gutter}) /
                              double{terrain::texture_side};
      positions->push_back(to_osg(at(i, j)));
      normals->push_back(
          to_osg(glm::normalize(glm::cross(at(i + 1, j) - at(i - 1, j), at(i, j + 1) - at(i, j - 1)))));
      places->push_back({place.x, place.y});
    }
  }
  for (const int vertex : border_of(1 << look.density)) {
    positions->push_back((*positions)[vertex] - to_osg(tile.shape.axes[2] * look.skirt));
    normals->push_back((*normals)[vertex]);
    places->push_back((*places)[vertex]);
  }

  const osg::ref_ptr geometry = new osg::Geometry;
  geometry->setDataVariance(osg::Object::STATIC);
  geometry->setUseDisplayList(false);
  geometry->setUseVertexBufferObjects(true);
  geometry->setVertexArray(positions);
  geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
  geometry->setTexCoordArray(0, places, osg::Array::BIND_PER_VERTEX);
  geometry->addPrimitiveSet(look.triangles);
  geometry->setStateSet(look.state);
  const glm::dvec3& origin = tile.shape.origin;
  const osg::ref_ptr placed = new osg::MatrixTransform(osg::Matrixd::translate(origin.x, origin.y, origin.z));
  placed->addChild(geometry);
  return placed;
}

}  // namespace earthrise::bench
