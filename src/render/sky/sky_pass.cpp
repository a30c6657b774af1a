#include "render/sky/sky_pass.h"

namespace earthrise::render {
namespace {

const auto sky_vertex_shader = std::to_array<uint32_t>(
#include "sky.vert.spv"
);
const auto sky_fragment_shader = std::to_array<uint32_t>(
#include "sky.frag.spv"
);

constexpr int dome_sectors = 64;
constexpr int rings_below = 8;
constexpr int rings_above = 48;
constexpr int dome_rings = rings_below + rings_above;

std::vector<glm::vec2> dome_vertices() {
  std::vector<glm::vec2> vertices;
  for (int ring = -rings_below; ring <= rings_above; ++ring) {
    const double height = static_cast<double>(ring) / (ring < 0 ? rings_below : rings_above);
    for (int sector = 0; sector < dome_sectors; ++sector)
      vertices.emplace_back(sector / double{dome_sectors}, height);
  }
  return vertices;
}

std::vector<uint16_t> dome_indices() {
  std::vector<uint16_t> indices;
  for (int ring = 0; ring < dome_rings; ++ring) {
    for (int sector = 0; sector < dome_sectors; ++sector) {
      const int here = ring * dome_sectors + sector;
      const int next = ring * dome_sectors + (sector + 1) % dome_sectors;
      for (const int index :
           {here, next, next + dome_sectors, here, next + dome_sectors, here + dome_sectors}) {
        indices.push_back(index);
      }
    }
  }
  return indices;
}

}  // namespace

SkyPass::SkyPass(const Stage& stage, gpu::Commands& setup)
    : pipeline_(stage,
                {.vertex_shader = sky_vertex_shader,
                 .fragment_shader = sky_fragment_shader,

                 .streams = {{sizeof(glm::vec2), {{vk::Format::eR32G32Sfloat}}}},
                 .writes_depth = false},
                feature::fill_light),
      vertices_(setup.upload_geometry(gpu::bytes_of(dome_vertices()))),
      indices_(setup.upload_geometry(gpu::bytes_of(dome_indices()))) {}

void SkyPass::draw(const PassContext& context, bool over_terrain) {
  const gpu::Commands& commands = context.commands;
  pipeline_.use(context, vk::CullModeFlagBits::eNone);
  commands->bindVertexBuffers(0, vertices_.get(), {0});
  commands->bindIndexBuffer(indices_.get(), 0, vk::IndexType::eUint16);
  const int hidden_rings = over_terrain ? rings_below - 3 : 0;
  commands->drawIndexed(6 * (dome_rings - hidden_rings) * dome_sectors, 1, 6 * hidden_rings * dome_sectors, 0,
                        0);
}

}  // namespace earthrise::render
