#include "bench/studio.h"

#include "bench/measure.h"
#include "core/error.h"
#include "media/image_file.h"

namespace earthrise::bench {

Studio::Studio(const std::shared_ptr<const terrain::Ground>& ground, const render::Quality& quality,
               bool timed, Log& log)
    : device_(gpu::open_device({}, log)),
      target_(device_),
      renderer_(
          device_, ground,
          {.quality = quality, .tile_budget = gpu::memory_of(*device_) / 2, .live = false, .timed = timed},
          log) {}

void Studio::settle(const Scene& scene) {
  const render::ViewRequest request{scene.view, &target_};
  renderer_.settle(scene.world, scene.utc, {&request, 1});
}

void Studio::prepare(const Scene& scene) {
  settle(scene);
  frame(scene);
  wait_until_idle();
}

FrameCost Studio::frame(const Scene& scene, bool survey) {
  const render::ViewRequest request{.view = scene.view, .target = &target_, .survey = survey};
  const double cpu_before = process_cpu_ms();
  const double thread_before = thread_cpu_ms();
  const WallClock::time_point start = WallClock::now();
  const render::FrameStats stats = renderer_.draw(scene.world, scene.utc, {&request, 1}, scene.now);
  if (!stats.settled())
    throw InputError("a frame was drawn before its terrain had loaded, so its time means nothing.");
  const double recording = thread_cpu_ms() - thread_before;
  gpu::wait_for(*device_, gpu::last_ticket(*device_));
  return {elapsed_ms(start), process_cpu_ms() - cpu_before, recording, stats.triangles};
}

void save_picture(const Context& context, const std::string& name, const Studio& studio) {
  if (context.pictures.empty()) return;
  std::filesystem::create_directories(context.pictures);
  media::write_png(context.pictures / (name + ".png"), studio.target().read_picture());
}

}  // namespace earthrise::bench
