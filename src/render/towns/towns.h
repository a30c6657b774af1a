#pragma once

#include <filesystem>
#include <future>
#include <tl/expected.hpp>

#include "gpu/commands.h"
#include "render/shading/outlook.h"
#include "render/towns/night_map.h"
#include "terrain/tiles/tile.h"

namespace earthrise::render {

/// Keeps what towns.glsl reads on the device. For the frame thread.
class Towns {
 public:
  static constexpr uint32_t first_binding = 12;

  /// Unless `live`, it waits for what it loads.
  Towns(const gpu::Device& device, gpu::Commands& setup, std::filesystem::path night_map, bool live,
        Log& log);

  /// Before each view is drawn. It starts to load, on another thread, when night first comes near the eye's
  /// horizon.
  void prepare(gpu::Commands& commands, const Outlook& outlook);

  // Both are for the view last prepared.
  /// False if no town on the tile could be lit.
  [[nodiscard]] bool may_light(const Outlook& outlook, const terrain::TileShape& tile) const;
  /// They are black if nothing is lit.
  [[nodiscard]] std::array<gpu::Texture, 2> textures() const;

 private:
  struct Loaded {
    NightMap map;
    std::vector<uint64_t> settlements;
  };
  void start();
  void store(gpu::Commands& commands, Loaded loaded);

  const gpu::Device& device_;
  std::filesystem::path file_;
  bool live_;
  Log& log_;
  vk::UniqueSampler sampler_;
  gpu::Image black_;
  bool started_ = false;
  std::future<tl::expected<Loaded, std::string>> loading_;
  std::optional<NightMap> map_;
  gpu::Image map_texture_;
  gpu::Image settlements_;
  bool lit_ = false;
};

}  // namespace earthrise::render
