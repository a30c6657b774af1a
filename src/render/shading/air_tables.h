#pragma once

#include <future>

#include "gpu/commands.h"
#include "sky/atmosphere.h"

namespace earthrise::render {

/// Keeps the atmosphere of the world's visibility on the device.
class AirTables {
 public:
  explicit AirTables(const gpu::Device& device);

  /// New tables are made on another thread. Unless told to `wait`, it keeps the old ones until they are
  /// ready.
  void update(gpu::Commands& commands, std::optional<double> visibility, bool wait);

  // Both need an `update` first.
  [[nodiscard]] const sky::Atmosphere& atmosphere() const { return stored_->atmosphere; }
  /// For the bindings of air.glsl.
  [[nodiscard]] std::vector<gpu::Texture> textures() const;

 private:
  struct Stored {
    sky::Atmosphere atmosphere;
    std::vector<gpu::Image> tables;
  };
  void start(std::optional<double> visibility);

  const gpu::Device& device_;
  vk::UniqueSampler sampler_;
  std::shared_ptr<Stored> stored_;
  /// Of the last tables that were started.
  std::optional<double> visibility_;
  std::future<sky::Atmosphere> next_;
};

}  // namespace earthrise::render
