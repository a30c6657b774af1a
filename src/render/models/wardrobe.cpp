#include "render/models/wardrobe.h"

#include <bit>

#include "core/futures.h"
#include "core/text.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {
namespace wearing {

std::vector<uint32_t> with_straight_alpha(std::vector<uint32_t> pixels) {
  for (uint32_t& pixel : pixels) {
    const uint32_t alpha = pixel >> 24;
    if (alpha == 0 || alpha == 255) continue;
    const auto code = [&](int shift) {
      return std::min((pixel >> shift & 255) * 255 / alpha, 255U) << shift;
    };
    pixel = alpha << 24 | code(16) | code(8) | code(0);
  }
  return pixels;
}

/// Folders, endings and case do not count, since loaders find a model's textures whatever those are.
bool names_file(const std::string& name, const media::Image* image) {
  const auto stem = [](const std::string& it) {
    return to_lower(std::filesystem::path(it.substr(it.find_last_of("/\\") + 1)).stem().string());
  };
  return image != nullptr && stem(image->name) == stem(name);
}

}  // namespace wearing
}  // namespace

Wardrobe::Wardrobe(const gpu::Device& device, gpu::Commands& setup, Log& log)
    : device_(device),
      log_(log),
      clamping_(gpu::make_sampler(device, vk::SamplerAddressMode::eClampToEdge,
                                  gpu::kind_of(device) == gpu::DeviceKind::software ? 1 : 8)),
      repeating_(gpu::make_sampler(device, vk::SamplerAddressMode::eRepeat)),
      black_{std::make_shared<gpu::Image>(
          upload_with_mipmaps(device, setup, {1, 1, {0, 0, 0, 255}}, Texels::colours))} {}

void Wardrobe::begin_frame(gpu::Commands& commands, const world::Snapshot& world, const Pictures& pictures,
                           bool wait) {
  const world::Fittings& fittings = fittings_of(world);
  std::erase_if(textures_,
                [&](const auto& it) { return world::find_named(fittings.textures, it.first) == nullptr; });
  for (auto& [name, texture] : textures_) texture.is_ready = false;
  for (const auto& [name, picture] : pictures) {
    const command::Texture* words = world::find_named(fittings.textures, name);
    if (!picture || words == nullptr) continue;
    show(commands, textures_[name], picture);
    textures_[name].is_screen = words->has_overlay() || words->has_stream();
  }
  std::erase_if(materials_,
                [&](const auto& it) { return world::find_named(fittings.materials, it.first) == nullptr; });
  for (const auto& words : fittings.materials) {
    materials_[words->name()].words = words;
    compile(materials_[words->name()], wait);
  }
}

void Wardrobe::compile(CustomMaterial& material, bool wait) {
  const command::Material& words = *material.words;
  if (!material.coming.valid() && material.asked_for != words.code()) {
    material.asked_for = words.code();
    material.coming = worker_.add([code = words.code(), name = !words.named_at().empty()
                                                                   ? words.named_at()
                                                                   : "material " + quote(words.name())] {
      return compile_material(code, name);
    });
  }
  if (!may_take(material.coming, wait)) return;
  auto [spirv, errors] = material.coming.get();
  material.problem = errors;
  if (!errors.empty()) log_.warn(material.problem);
  // A settled frame owes nothing to earlier ones.
  if (errors.empty() || wait)
    material.shader = errors.empty() ? std::make_shared<CustomMaterial::Shader>(std::move(spirv)) : nullptr;
}

void Wardrobe::show(gpu::Commands& commands, LiveTexture& texture,
                    const std::shared_ptr<const media::Bitmap>& picture) const {
  const vk::Extent2D size{static_cast<uint32_t>(picture->width), static_cast<uint32_t>(picture->height)};
  if (std::max(size.width, size.height) > device_.properties().limits.maxImageDimension2D) return;
  if (const auto before = std::exchange(texture.source, picture); before != picture) {
    texture.is_clear =
        std::ranges::any_of(picture->pixels, [](uint32_t pixel) { return pixel < 0xFF000000; });
    const gpu::Slice staged = commands.stage(
        gpu::bytes_of(texture.is_clear ? wearing::with_straight_alpha(picture->pixels) : picture->pixels));
    refill(commands, texture, size, [&](vk::Image image) {
      commands->copyBufferToImage(
          staged.buffer, image, vk::ImageLayout::eTransferDstOptimal,
          vk::BufferImageCopy{.bufferOffset = staged.offset,
                              .imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                              .imageExtent = {size.width, size.height, 1}});
    });
  }
  commands.keep_alive(texture.image);
  texture.is_ready = true;
}

void Wardrobe::take_feed(gpu::Commands& commands, const std::string& name, const gpu::Image& picture) {
  const vk::ImageSubresourceLayers colours{vk::ImageAspectFlagBits::eColor, 0, 0, 1};
  const vk::Extent2D size = picture.spec().size;
  LiveTexture& texture = textures_[name];
  texture = {.image = texture.image, .is_ready = true};
  refill(commands, texture, size, [&](vk::Image image) {
    commands->copyImage(picture.layer().image, vk::ImageLayout::eTransferSrcOptimal, image,
                        vk::ImageLayout::eTransferDstOptimal,
                        vk::ImageCopy{colours, {}, colours, {}, {size.width, size.height, 1}});
  });
  commands.keep_alive(texture.image);
}

void Wardrobe::refill(gpu::Commands& commands, LiveTexture& texture, vk::Extent2D size,
                      const std::function<void(vk::Image)>& copy) const {
  using gpu::Use;
  if (!texture.image || texture.image->spec().size != size) {
    gpu::ImageSpec spec = texture_spec({size.width, size.height}, vk::Format::eB8G8R8A8Srgb,
                                       std::bit_width(std::max(size.width, size.height)));
    spec.usage |= vk::ImageUsageFlagBits::eTransferSrc;
    texture.image = std::make_shared<gpu::Image>(device_, spec);
  }
  const gpu::Layer whole = texture.image->layer();
  const auto mipmap = [&](uint32_t level) {
    gpu::Layer layer = whole;
    layer.range.baseMipLevel = level;
    layer.range.levelCount = 1;
    layer.size = vk::Extent2D{std::max(size.width >> level, 1U), std::max(size.height >> level, 1U)};
    return layer;
  };
  commands.barrier(whole, Use::sampled, Use::copy_to, gpu::Contents::discard);
  copy(whole.image);
  for (uint32_t level = 0; level < whole.range.levelCount; ++level) {
    if (level > 0) commands.blit(mipmap(level - 1), mipmap(level));
    commands.barrier(mipmap(level), Use::copy_to, Use::copy_from);
  }
  commands.barrier(whole, Use::copy_from, Use::sampled);
}

CustomMaterial* Wardrobe::material_of(const world::Entity& entity) {
  if (!entity.attire || entity.attire->material.empty()) return nullptr;
  const auto found = materials_.find(entity.attire->material);
  if (found != materials_.end()) return found->second.shader ? &found->second : nullptr;
  log_.warn_once("material " + entity.attire->material,
                 "no material is named " + quote(entity.attire->material) + ". Add one.");
  return nullptr;
}

const LiveTexture* Wardrobe::picture_on(const world::Entity& entity, const model::Material& material) const {
  if (!entity.attire) return nullptr;
  for (const auto& [texture, replaces] : entity.attire->skins) {
    if (replaces.empty() || wearing::names_file(replaces, material.texture.get()))
      return &picture_named(texture);
  }
  return nullptr;
}

const LiveTexture& Wardrobe::picture_named(const std::string& name) const {
  const auto found = textures_.find(name);
  return found != textures_.end() && found->second.is_ready ? found->second : black_;
}

int Wardrobe::missing() const {
  return static_cast<int>(
      std::ranges::count_if(materials_, [](const auto& it) { return it.second.coming.valid(); }));
}

std::vector<std::string> Wardrobe::problems() const {
  std::vector<std::string> problems;
  for (const auto& [name, material] : materials_) {
    if (!material.problem.empty()) problems.push_back(material.problem);
  }
  return problems;
}

}  // namespace earthrise::render
