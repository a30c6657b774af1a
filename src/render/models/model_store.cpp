#include "render/models/model_store.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/futures.h"

namespace earthrise::render {
namespace {

/// A frame starts no more uploads once it has this many bytes of them.
constexpr size_t model_bytes_per_frame = size_t{16} << 20;
constexpr std::array wrap_modes{vk::SamplerAddressMode::eRepeat, vk::SamplerAddressMode::eClampToEdge,
                                vk::SamplerAddressMode::eMirroredRepeat};

}  // namespace

void StoredModel::bind(const gpu::Commands& commands) const {
  commands->bindVertexBuffers(1, {geometry.get(), geometry.get()}, {influences_offset, 0});
  commands->bindIndexBuffer(geometry.get(), indices_offset, vk::IndexType::eUint32);
}

ModelStore::ModelStore(const gpu::Device& device, gpu::Commands& setup, Log& log)
    : device_(device),
      log_(log),
      white_(upload_with_mipmaps(device, setup, {1, 1, {255, 255, 255, 255}}, Texels::colours)),
      flat_(upload_with_mipmaps(device, setup, {1, 1, {128, 128, 255, 255}}, Texels::data)),
      textures_(device) {
  const float anisotropy = gpu::kind_of(device) == gpu::DeviceKind::software ? 1 : 8;
  for (const vk::SamplerAddressMode u : wrap_modes) {
    for (const vk::SamplerAddressMode v : wrap_modes)
      samplers_.push_back(gpu::make_sampler(device, u, anisotropy, v));
  }
}

void ModelStore::update(gpu::Commands& commands, const world::Snapshot& snapshot, bool wait) {
  std::erase_if(models_, [&](const auto& item) {
    const bool is_unused = item.second.stored && item.second.model.use_count() == 1;
    if (is_unused) commands.keep_alive(item.second.stored);
    return is_unused;
  });
  for (const world::Entity& entity : snapshot.entities) {
    const model::Model* model = entity.model.get();
    if (models_.contains(model)) continue;
    models_[model].model = entity.model;
    pending_.emplace_back(model, worker_.add([this, model] { return prepare(*model); }));
  }
  for (size_t bytes = 0; !pending_.empty() && (wait || bytes < model_bytes_per_frame); pending_.pop_front()) {
    auto& [model, future] = pending_.front();
    if (!may_take(future, wait)) break;
    const Prepared prepared = future.get();
    prepared.stored->serial = next_serial_++;
    bytes += upload(commands, prepared);
    models_.at(model).stored = prepared.stored;
  }
}

const StoredModel* ModelStore::find(const model::Model* model) const {
  const auto found = models_.find(model);
  return found != models_.end() ? found->second.stored.get() : nullptr;
}

ModelStore::Prepared ModelStore::prepare(const model::Model& model) {
  Prepared prepared{std::make_shared<StoredModel>()};
  try {
    fill(prepared, model);
  } catch (const std::exception& error) {
    log_.warn(fmt::format("A model is not drawn, since the graphics device has no room for it ({}).",
                          error.what()));
    // Its textures still go, since later models may share them.
    prepared.staged.reset();
    prepared.stored->batches.clear();
  }
  return prepared;
}

void ModelStore::fill(Prepared& prepared, const model::Model& model) {
  model::Batches made = model::make_batches(model);
  if (made.indices.empty()) return;
  StoredModel& stored = *prepared.stored;
  stored.materials.resize(made.materials.size());
  for (const model::Batch& batch : made.batches) {
    stored.materials[batch.material] = prepare(made.materials[batch.material], prepared);
    stored.has_gates = stored.has_gates || batch.gate >= 0;
  }
  stored.batches = std::move(made.batches);
  stored.joints = std::move(made.joints);
  stored.is_always_posed = made.is_always_posed;

  using Usage = vk::BufferUsageFlagBits;
  const std::array parts{gpu::bytes_of(made.vertices), gpu::bytes_of(made.influences),
                         gpu::bytes_of(made.indices)};
  stored.influences_offset = parts[0].size();
  stored.indices_offset = parts[0].size() + parts[1].size();
  prepared.geometry_bytes = stored.indices_offset + parts[2].size();
  stored.geometry = {device_, prepared.geometry_bytes,
                     Usage::eVertexBuffer | Usage::eIndexBuffer | Usage::eTransferDst, gpu::Memory::device};
  prepared.staged = std::make_shared<gpu::Buffer>(device_, prepared.geometry_bytes, Usage::eTransferSrc,
                                                  gpu::Memory::upload);
  std::byte* out = prepared.staged->mapped().data();
  for (const std::span<const std::byte> part : parts) out = std::ranges::copy(part, out).out;
}

StoredMaterial ModelStore::prepare(const model::Material& material, Prepared& prepared) {
  const vk::Sampler sampler = *samplers_[static_cast<size_t>(material.wrap_u) * wrap_modes.size() +
                                         static_cast<size_t>(material.wrap_v)];
  const auto texture = [&](const std::shared_ptr<const media::Image>& image, Texels texels,
                           const gpu::Image& neutral) {
    if (!image) return gpu::Texture{neutral.layer().view, *samplers_[0]};
    const auto& held =
        prepared.stored->textures.emplace_back(textures_.take(image, texels, prepared.textures));
    return gpu::Texture{held->image.layer().view, sampler};
  };
  return {material,
          {texture(material.texture, Texels::colours, white_),
           texture(material.surface_texture, Texels::data, white_),
           texture(material.normal_texture, Texels::data, flat_),
           texture(material.specular_texture, Texels::colours, white_),
           texture(material.emissive_texture, Texels::colours, white_)},
          material.surface_texture || material.normal_texture || material.specular_texture ||
              material.emissive_texture};
}

size_t ModelStore::upload(gpu::Commands& commands, const Prepared& prepared) {
  if (prepared.staged) {
    commands->copyBuffer(prepared.staged->get(), prepared.stored->geometry.get(),
                         vk::BufferCopy{0, 0, prepared.geometry_bytes});
    commands.barrier(gpu::Use::copy_to, gpu::Use::geometry);
    commands.keep_alive(prepared.staged);
  }
  size_t bytes = prepared.geometry_bytes;
  for (const TextureUpload& texture : prepared.textures) {
    texture.record(commands);
    bytes += texture.staged->mapped().size();
  }
  return bytes;
}

}  // namespace earthrise::render
