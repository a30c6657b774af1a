#include "products/export/formats.h"

#include <gdal.h>
#include <meshoptimizer.h>
#include <ogr_srs_api.h>

#include <cpl_vsi.h>

#include "core/error.h"
#include "model/gltf/write.h"
#include "terrain/raster/gdal_session.h"

namespace earthrise::products {
namespace {
namespace formatting {

using Dataset = std::unique_ptr<void, decltype(&GDALClose)>;

template <class Cell>
std::string encoded(const terrain::Grid<Cell>& grid, GDALDataType type, const char* driver,
                    const std::function<void(GDALDatasetH)>& place = {}) {
  const terrain::GdalScope gdal;
  const int bytes = GDALGetDataTypeSizeBytes(type);
  const int bands = static_cast<int>(sizeof(Cell)) / bytes;
  const Dataset memory(
      GDALCreate(GDALGetDriverByName("MEM"), "", grid.size.x, grid.size.y, bands, type, nullptr), GDALClose);
  const std::string name = fmt::format("/vsimem/export-{}", static_cast<const void*>(&grid));
  const std::array<const char*, 2> options{place ? "COMPRESS=DEFLATE" : nullptr};
  if (memory && GDALDatasetRasterIO(memory.get(), GF_Write, 0, 0, grid.size.x, grid.size.y,
                                    const_cast<Cell*>(grid.cells.data()), grid.size.x, grid.size.y, type,
                                    bands, nullptr, sizeof(Cell), 0, bytes) == CE_None) {
    if (place) place(memory.get());
    const Dataset copy(GDALCreateCopy(GDALGetDriverByName(driver), name.c_str(), memory.get(), 0,
                                      options.data(), nullptr, nullptr),
                       GDALClose);
  }
  vsi_l_offset size = 0;
  const std::unique_ptr<GByte, decltype(&VSIFree)> file(VSIGetMemFileBuffer(name.c_str(), &size, 1), VSIFree);
  VSIUnlink((name + ".aux.xml").c_str());
  if (!file)
    throw InputError("a tile cannot be encoded: {}. Give a smaller --tile.",
                     terrain::GdalScope::last_error());
  return {file.get(), file.get() + size};
}

void simplify(model::Mesh& mesh, double error) {
  std::vector<uint32_t>& indices = mesh.indices;
  std::vector<model::Vertex>& vertices = mesh.vertices;
  const float scale = meshopt_simplifyScale(&vertices[0].position.x, vertices.size(), sizeof(model::Vertex));
  indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &vertices[0].position.x,
                                  vertices.size(), sizeof(model::Vertex), 0,
                                  static_cast<float>(error) / scale, meshopt_SimplifyLockBorder, nullptr));
  vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                              vertices.data(), vertices.size(), sizeof(model::Vertex)));
}

std::shared_ptr<const media::Image> image_of(const Colours& colours) {
  media::Image image{colours.size.x, colours.size.y};
  for (const glm::u8vec3 it : colours.cells) image.rgba.insert(image.rgba.end(), {it.r, it.g, it.b, 255});
  return std::make_shared<const media::Image>(std::move(image));
}

}  // namespace formatting
}  // namespace

std::string geotiff_of(const terrain::Grid<float>& heights, const PostGrid& grid, glm::ivec2 corner) {
  return formatting::encoded(heights, GDT_Float32, "GTiff", [&](GDALDatasetH file) {
    const glm::dvec2 first = grid.point_of(corner);
    std::array<double, 6> placed{
        first.x - grid.spacing() / 2, grid.spacing(), 0, first.y + grid.spacing() / 2, 0, -grid.spacing()};
    GDALSetGeoTransform(file, placed.data());
    const std::unique_ptr<void, decltype(&OSRRelease)> system(OSRNewSpatialReference(nullptr), OSRRelease);
    OSRSetFromUserInput(system.get(), grid.crs().c_str());
    GDALSetSpatialRef(file, system.get());
  });
}

std::string png_of(const terrain::Grid<uint16_t>& values) {
  return formatting::encoded(values, GDT_UInt16, "PNG");
}

std::string png_of(const Colours& colours) { return formatting::encoded(colours, GDT_Byte, "PNG"); }

glm::vec3 normal_at(const terrain::Grid<float>& heights, int x, int y, double spacing) {
  return glm::normalize(glm::vec3(heights.at(x - 1, y) - heights.at(x + 1, y),
                                  heights.at(x, y + 1) - heights.at(x, y - 1), 2 * spacing));
}

std::string glb_of(const MeshTile& tile) {
  const glm::ivec2 size = tile.heights.size - 2;
  model::Model model{.nodes = {{.name = "terrain", .meshes = {0}}}};
  model::Mesh& mesh = model.meshes.emplace_back();
  for (int n = 0; n < size.x * size.y; ++n) {
    const glm::ivec2 post(n % size.x, n / size.x);
    const glm::dvec2 place = tile.corner + glm::dvec2(post) * tile.spacing;
    const glm::vec3 normal = normal_at(tile.heights, post.x + 1, post.y + 1, tile.spacing);
    // Forward becomes glTF's +z, and right its -x.
    mesh.vertices.push_back({{place.y, -place.x, -tile.heights.at(post.x + 1, post.y + 1)},
                             {-normal.y, -normal.x, -normal.z},
                             (glm::vec2(post) + 0.5F) / glm::vec2(size)});
    if (post.x + 1 == size.x || post.y + 1 == size.y) continue;
    for (const int corner : {0, size.x, 1, 1, size.x, size.x + 1}) mesh.indices.push_back(n + corner);
  }
  if (tile.error > 0) formatting::simplify(mesh, tile.error);
  model.materials.push_back({.colour = tile.imagery ? glm::vec4(1) : glm::vec4(0.3F, 0.28F, 0.24F, 1),
                             .texture = tile.imagery ? formatting::image_of(*tile.imagery) : nullptr,
                             .roughness = 1,
                             .wrap_u = model::Wrap::clamp,
                             .wrap_v = model::Wrap::clamp});
  return model::encode_glb(std::move(model));
}

std::string ply_of(const query::Scan& scan) {
  std::string text = fmt::format(
      "ply\nformat ascii 1.0\ncomment metres: x forward, y right, z down\nelement vertex {}\nproperty float "
      "x\nproperty float y\nproperty float z\n"
      "property float intensity\nproperty uint label\nend_header\n",
      scan.echoes.size());
  for (const auto& [point, intensity, label] : scan.echoes)
    text += fmt::format("{:.4f} {:.4f} {:.4f} {:.4f} {}\n", point.x, point.y, point.z, intensity, label);
  return text;
}

std::string csv_of(const query::Scan& scan, const world::Snapshot& world) {
  const Planet& planet = world.ground->planet();
  std::string text = world.has_planet ? "x,y,z,intensity,label,lat,lon,height\n" : "x,y,z,intensity,label\n";
  for (const auto& [point, intensity, label] : scan.echoes) {
    const auto [where, height] = to_geodetic(planet.body(), scan.pose.to_parent(point));
    text += fmt::format("{:.4f},{:.4f},{:.4f},{:.4f},{}", point.x, point.y, point.z, intensity, label);
    text += world.has_planet ? fmt::format(",{:.9f},{:.9f},{:.4f}\n", where.lat, where.lon,
                                           height - planet.sea_level(where))
                             : "\n";
  }
  return text;
}

}  // namespace earthrise::products
