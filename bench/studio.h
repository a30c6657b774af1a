#pragma once

#include "bench/benchmark.h"
#include "render/renderer.h"

namespace earthrise::bench {

/// One frame's worth of world, seen at 1280 by 720 pixels and 60 degrees wide.
struct Scene {
  world::Snapshot world;
  Utc utc;
  optics::View view;
  RunTime now{0};
};

/// Milliseconds: on the wall, in all threads, and in the frame thread until it has submitted the frame.
struct FrameCost {
  double wall = 0;
  double cpu = 0;
  double recording = 0;
  size_t triangles = 0;
};

/// A renderer that draws settled frames, and loads nothing meanwhile.
class Studio {
 public:
  Studio(const std::shared_ptr<const terrain::Ground>& ground, const render::Quality& quality, bool timed,
         Log& log);

  /// Loads all that the scene needs.
  void settle(const Scene& scene);
  /// And draws it once, which compiles its shaders.
  void prepare(const Scene& scene);
  /// Until the device has finished it.
  FrameCost frame(const Scene& scene, bool survey = false);

  [[nodiscard]] const render::Target& target() const { return target_; }
  [[nodiscard]] const render::Renderer& renderer() const { return renderer_; }
  [[nodiscard]] std::string device() const { return gpu::name_of(*device_); }

 private:
  std::shared_ptr<gpu::Device> device_;
  render::Target target_;
  render::Renderer renderer_;
};

/// Does nothing unless the context asks for pictures.
void save_picture(const Context& context, const std::string& name, const Studio& studio);

}  // namespace earthrise::bench
