#include "render/models/model_store.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/futures.h"

namespace earthrise::render {
namespace {

/// A frame starts no more uploads once it has this many bytes of them.
constexpr size_t model_bytes_per_frame = size_t{16} << 20;
constexpr std::array wrap_modes{vk::SamplerAddressMode::eRepeat, vk::SamplerAddressMode::eClampToEdge,
                                vk::SamplerAddressMode::eMirroredRepeat};

std::array<std::span<const std::byte>, 4> parts_of(const model::Batches& made) {
  return {gpu::bytes_of(made.vertices), gpu::bytes_of(made.influences), gpu::bytes_of(made.indices),
          gpu::bytes_of(made.baked)};
}

}  // namespace

void StoredModel::bind(const gpu::Commands& commands) const {
  // Shaders ignore the baked light of a model that has none, but something must be there.
  static_assert(sizeof(model::BakedLight) <= sizeof(model::Vertex));
  const gpu::Slice& baked = parts[3].buffer ? parts[3] : parts[0];
  commands->bindVertexBuffers(1, {parts[1].buffer, parts[0].buffer, baked.buffer},
                              {parts[1].offset, parts[0].offset, baked.offset});
  commands->bindIndexBuffer(parts[2].buffer, parts[2].offset, vk::IndexType::eUint32);
}

ModelStore::ModelStore(const gpu::Device& device, gpu::Commands& setup, Log& log)
    : device_(device),
      log_(log),
      white_(upload_with_mipmaps(device, setup, {1, 1, {255, 255, 255, 255}}, Texels::colours)),
      flat_(upload_with_mipmaps(device, setup, {1, 1, {128, 128, 255, 255}}, Texels::data)),
      generated_textures_(device),
      textures_(device) {
  const float anisotropy = gpu::kind_of(device) == gpu::DeviceKind::software ? 1 : 8;
  for (const vk::SamplerAddressMode u : wrap_modes) {
    for (const vk::SamplerAddressMode v : wrap_modes)
      samplers_.push_back(gpu::make_sampler(device, u, anisotropy, v));
  }
}

void ModelStore::update(gpu::Commands& commands, const world::Snapshot& snapshot, bool wait) {
  ++frame_;
  const model::Model* last = nullptr;
  for (const world::Entity& entity : snapshot.entities) {
    if (std::exchange(last, entity.model.get()) != entity.model.get()) ask_for(commands, entity.model);
  }
  drop_unused(commands);
  for (size_t bytes = 0; !pending_.empty() && (wait || bytes < model_bytes_per_frame); pending_.pop_front()) {
    auto& [model, future] = pending_.front();
    if (!may_take(future, wait)) break;
    const Prepared prepared = future.get();
    prepared.stored->serial = next_serial_++;
    bytes += upload(commands, prepared);
    models_.at(model).stored = prepared.stored;
  }
}

void ModelStore::ask_for(gpu::Commands& commands, const std::shared_ptr<const model::Model>& model) {
  Entry& entry = models_[model.get()];
  if (std::exchange(entry.frame, frame_) == frame_ || (entry.model && !entry.is_staged)) return;
  entry.model = model;
  if (model->is_generated) return store_generated(commands, entry);
  pending_.emplace_back(model.get(),
                        worker_.add([this, held = model.get()] { return prepare(*held, textures_); }));
}

/// A fleeting model gets memory of its own only if a second frame asks for it.
void ModelStore::store_generated(gpu::Commands& commands, Entry& entry) {
  const model::Model& model = *entry.model;
  for (const std::string& warning : model.warnings) log_.warn_once(warning, warning);
  entry.is_staged = model.is_fleeting && !entry.is_staged;
  Prepared prepared =
      entry.is_staged ? Prepared{std::make_shared<StoredModel>()} : prepare(model, generated_textures_);
  if (entry.is_staged && !model.meshes.empty()) {
    model::Batches made = model::make_batches(model);
    describe(prepared, made, generated_textures_);
    std::ranges::transform(
        parts_of(made), prepared.stored->parts.begin(),
        [&](std::span<const std::byte> part) { return part.empty() ? gpu::Slice() : commands.stage(part); });
  }
  prepared.stored->serial = next_serial_++;
  upload(commands, prepared);
  entry.stored = prepared.stored;
}

/// Generated models are soon made again, and a shelf or a history may hold many that are never drawn again.
void ModelStore::drop_unused(gpu::Commands& commands) {
  constexpr uint64_t frames_kept = 600;
  std::erase_if(models_, [&](const auto& item) {
    const auto& [model, stored, frame, is_staged] = item.second;
    const bool is_stale = model->is_generated && frame_ - frame > (model->is_fleeting ? 0 : frames_kept);
    const bool is_unused = stored && (model.use_count() == 1 || is_stale);
    if (is_unused) commands.keep_alive(stored);
    return is_unused;
  });
}

const StoredModel* ModelStore::find(const model::Model* model) const {
  const auto found = models_.find(model);
  return found != models_.end() ? found->second.stored.get() : nullptr;
}

ModelStore::Prepared ModelStore::prepare(const model::Model& model, ModelTextures& textures) {
  Prepared prepared{std::make_shared<StoredModel>()};
  try {
    fill(prepared, model, textures);
  } catch (const std::exception& error) {
    log_.warn(fmt::format("A model is not drawn, since the graphics device has no room for it ({}).",
                          error.what()));
    // Its textures still go, since later models may share them.
    prepared.staged.reset();
    prepared.stored->batches.clear();
  }
  return prepared;
}

void ModelStore::describe(Prepared& prepared, model::Batches& made, ModelTextures& textures) {
  StoredModel& stored = *prepared.stored;
  stored.materials.resize(made.materials.size());
  for (const model::Batch& batch : made.batches) {
    stored.materials[batch.material] = prepare(made.materials[batch.material], prepared, textures);
    stored.has_gates = stored.has_gates || batch.gate >= 0;
  }
  stored.batches = std::move(made.batches);
  stored.joints = std::move(made.joints);
  stored.is_always_posed = made.is_always_posed;
}

void ModelStore::fill(Prepared& prepared, const model::Model& model, ModelTextures& textures) {
  model::Batches made = model::make_batches(model);
  if (made.indices.empty()) return;
  describe(prepared, made, textures);

  using Usage = vk::BufferUsageFlagBits;
  StoredModel& stored = *prepared.stored;
  const auto parts = parts_of(made);
  prepared.geometry_bytes = parts[0].size() + parts[1].size() + parts[2].size() + parts[3].size();
  stored.geometry = {device_, prepared.geometry_bytes,
                     Usage::eVertexBuffer | Usage::eIndexBuffer | Usage::eTransferDst, gpu::Memory::device};
  prepared.staged = std::make_shared<gpu::Buffer>(device_, prepared.geometry_bytes, Usage::eTransferSrc,
                                                  gpu::Memory::upload);
  for (size_t i = 0, offset = 0; i < parts.size(); offset += parts[i++].size()) {
    if (parts[i].empty()) continue;
    std::ranges::copy(parts[i], &prepared.staged->mapped()[offset]);
    stored.parts[i] = {stored.geometry.get(), offset};
  }
}

StoredMaterial ModelStore::prepare(const model::Material& material, Prepared& prepared,
                                   ModelTextures& textures) {
  const vk::Sampler sampler = *samplers_[static_cast<size_t>(material.wrap_u) * wrap_modes.size() +
                                         static_cast<size_t>(material.wrap_v)];
  const auto texture = [&](const std::shared_ptr<const media::Image>& image, Texels texels,
                           const gpu::Image& neutral) {
    if (!image) return gpu::Texture{neutral.layer().view, *samplers_[0]};
    const auto& held =
        prepared.stored->textures.emplace_back(textures.take(image, texels, prepared.textures));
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
