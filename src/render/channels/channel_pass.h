#pragma once

#include <map>

#include "gpu/commands.h"
#include "render/channels/compositor.h"
#include "render/target_images.h"

namespace earthrise::render {

/// Warps and blends. It keeps each channel's lattice and maps on the device while anyone holds them.
class ChannelPass {
 public:
  ChannelPass(const gpu::Device& device, gpu::Commands& setup, vk::Format format);

  /// Images are ready to be copied from, before and after.
  void draw(gpu::Commands& commands, const Target::Images& whole, const TileSources& tile, bool with_survey);

 private:
  using Stored = std::shared_ptr<const gpu::Image>;
  struct Maps {
    Stored alpha;
    Stored beta;
    Stored tables;
  };
  template <class Key, class Value>
  using Cache = std::map<std::weak_ptr<const Key>, Value, std::owner_less<>>;

  /// Bindings 2 to 5.
  [[nodiscard]] std::array<gpu::Texture, 4> textures_of(gpu::Commands& commands,
                                                        const optics::SharedChannel& channel);
  [[nodiscard]] Maps upload(gpu::Commands& commands, const optics::Blend& blend) const;
  /// With no constants, the survey's.
  [[nodiscard]] const gpu::Pipeline& pipeline_for(const std::vector<int32_t>& constants);

  const gpu::Device& device_;
  vk::Format format_;
  vk::UniqueSampler nearest_;
  vk::UniqueSampler linear_;
  /// One white texel.
  Stored blank_;
  std::map<std::vector<int32_t>, gpu::Pipeline> pipelines_;
  Cache<optics::Channel, Stored> lattices_;
  Cache<optics::Blend, Maps> maps_;
};

}  // namespace earthrise::render
