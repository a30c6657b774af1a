#include "render/terrain/tile_store.h"

#include <algorithm>
#include <cstring>

#include "render/terrain/tile_grid.h"

namespace earthrise::render {
namespace {

constexpr size_t mesh_bytes = tile_vertices * sizeof(terrain::TileVertex);
constexpr size_t texture_bytes = [] {
  size_t bytes = 0;
  for (int mipmap = 0; mipmap < terrain::texture_mipmaps; ++mipmap) {
    bytes += size_t{4} * (terrain::texture_side >> mipmap) * (terrain::texture_side >> mipmap);
  }
  return bytes;
}();
constexpr size_t staged_bytes = mesh_bytes + 2 * texture_bytes;

constexpr uint32_t meshes_per_page = 128;
constexpr uint32_t textures_per_page = 32;
constexpr size_t staging_slots = 16;

gpu::Image tile_texture_array(const gpu::Device& device, vk::Format format) {
  return {device,
          {.size = {terrain::texture_side, terrain::texture_side},
           .format = format,
           .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
           .mipmaps = terrain::texture_mipmaps,
           .layers = textures_per_page}};
}

}  // namespace

size_t StoredTile::bytes() const {
  return (textures ? staged_bytes : mesh_bytes) + rocks.size() * sizeof(terrain::TileRock) +
         trees.size() * sizeof(terrain::TileTree);
}

vk::DeviceSize StoredTile::mesh_offset() const { return mesh->index * mesh_bytes; }

TileStore::TileStore(const gpu::Device& device)
    : order_(grid_vertices()),
      meshes_(meshes_per_page,
              [&device] {
                return gpu::Buffer(
                    device, meshes_per_page * mesh_bytes,
                    vk::BufferUsageFlagBits::eVertexBuffer | vk::BufferUsageFlagBits::eTransferDst,
                    gpu::Memory::device);
              }),
      textures_(textures_per_page,
                [&device] {
                  return TexturePage{tile_texture_array(device, vk::Format::eR8G8B8A8Unorm),
                                     tile_texture_array(device, vk::Format::eA2B10G10R10UnormPack32)};
                }),
      staging_(device, staging_slots * staged_bytes, vk::BufferUsageFlagBits::eTransferSrc,
               gpu::Memory::upload) {
  for (size_t slot = 0; slot < staging_slots; ++slot) free_staging_.push_back(slot * staged_bytes);
}

std::shared_ptr<const size_t> TileStore::take_staging(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!staging_freed_.wait(lock, stop, [&] { return !free_staging_.empty(); })) return nullptr;
  const size_t taken = free_staging_.back();
  free_staging_.pop_back();
  return {new size_t(taken), [this](const size_t* offset) {
            const std::unique_ptr<const size_t> owned(offset);
            const std::scoped_lock giving_back(mutex_);
            free_staging_.push_back(*offset);
            staging_freed_.notify_one();
          }};
}

std::shared_ptr<const StoredTile> TileStore::prepare(const terrain::Tile& tile, const std::stop_token& stop) {
  const std::shared_ptr<const size_t> staged = take_staging(stop);
  if (!staged) return nullptr;
  std::byte* out = &staging_.mapped()[*staged];
  const auto write = [&](const auto* items, size_t count) {
    std::memcpy(out, items, count * sizeof *items);
    out += count * sizeof *items;
  };

  auto stored = std::make_shared<StoredTile>();
  stored->mesh = meshes_.take();
  stored->rocks = tile.rocks;
  stored->trees = tile.trees;
  for (const glm::u8vec4& vertex : order_) write(&tile.vertices[vertex.y * terrain::mesh_side + vertex.x], 1);
  if (tile.textures) {
    stored->textures = textures_.take();
    stored->shows_water =
        std::ranges::any_of(tile.textures->colour, [](glm::u8vec4 texel) { return texel.a > 0; });
    write(tile.textures->colour.data(), tile.textures->colour.size());
    write(tile.textures->surface.data(), tile.textures->surface.size());
  }
  const std::scoped_lock lock(mutex_);
  pending_.push_back({stored, staged});
  return stored;
}

void TileStore::upload(gpu::Commands& commands) {
  std::vector<Pending> batch;
  {
    const std::scoped_lock lock(mutex_);
    batch.swap(pending_);
  }
  for (const auto& [tile, staged] : batch) {
    commands->copyBuffer(staging_.get(), tile->mesh->page->get(),
                         vk::BufferCopy{*staged, tile->mesh_offset(), mesh_bytes});
    if (const auto& slot = tile->textures) {
      commands.upload({staging_.get(), *staged + mesh_bytes}, slot->page->colour.layer(slot->index));
      commands.upload({staging_.get(), *staged + mesh_bytes + texture_bytes},
                      slot->page->surface.layer(slot->index));
    }
    commands.keep_alive(tile);
    commands.keep_alive(staged);
  }
  if (!batch.empty()) commands.barrier(gpu::Use::copy_to, gpu::Use::geometry);
}

}  // namespace earthrise::render
