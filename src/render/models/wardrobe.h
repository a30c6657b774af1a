#pragma once

#include "core/work_queue.h"
#include "render/models/custom_shader.h"
#include "render/renderer.h"
#include "render/scene_pipeline.h"
#include "world/fittings.h"

namespace earthrise::render {

/// One of the world's textures, on the device.
struct LiveTexture {
  std::shared_ptr<gpu::Image> image;
  /// Null for a camera's.
  std::shared_ptr<const media::Bitmap> source;
  /// It has a picture in this frame; and that is not all opaque.
  bool is_ready = false;
  bool is_clear = false;
  /// It glows.
  bool is_screen = true;
};

struct CustomMaterial {
  struct Shader {
    std::vector<uint32_t> code;
    /// Opaque and blended; each is made when first used.
    std::array<std::optional<ScenePipeline>, 2> pipelines{};
  };

  std::shared_ptr<const command::Material> words;
  /// The last that could be compiled; may be null.
  std::shared_ptr<Shader> shader;
  std::string problem;
  std::string asked_for;
  std::future<CompiledMaterial> coming;
};

/// The live textures and the custom materials that entities wear. A worker compiles.
class Wardrobe {
 public:
  /// `log` must outlive this.
  Wardrobe(const gpu::Device& device, gpu::Commands& setup, Log& log);

  /// Without `wait`, a material whose code has changed keeps its last shader until it has another.
  void begin_frame(gpu::Commands& commands, const world::Snapshot& world, const Pictures& pictures,
                   bool wait);
  /// From a camera's picture, which is ready to be copied from.
  void take_feed(gpu::Commands& commands, const std::string& name, const gpu::Image& picture);

  /// Both are null if it wears none.
  [[nodiscard]] CustomMaterial* material_of(const world::Entity& entity);
  [[nodiscard]] const LiveTexture* picture_on(const world::Entity& entity,
                                              const model::Material& material) const;
  /// Black if there is none.
  [[nodiscard]] const LiveTexture& picture_named(const std::string& name) const;
  [[nodiscard]] gpu::Texture texture_of(const LiveTexture& picture, bool repeats) const {
    return {picture.image->layer().view, *(repeats ? repeating_ : clamping_)};
  }

  [[nodiscard]] int missing() const;
  [[nodiscard]] std::vector<std::string> problems() const;

 private:
  void show(gpu::Commands& commands, LiveTexture& texture,
            const std::shared_ptr<const media::Bitmap>& picture) const;
  /// `copy` fills its largest mipmap.
  void refill(gpu::Commands& commands, LiveTexture& texture, vk::Extent2D size,
              const std::function<void(vk::Image)>& copy) const;
  void compile(CustomMaterial& material, bool wait);

  const gpu::Device& device_;
  Log& log_;
  vk::UniqueSampler clamping_;
  vk::UniqueSampler repeating_;
  LiveTexture black_;
  std::map<std::string, LiveTexture> textures_;
  std::map<std::string, CustomMaterial> materials_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::render
