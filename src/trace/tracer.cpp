#include "trace/tracer.h"

#include "terrain/raster/pyramid.h"
#include "trace/paths.h"

namespace earthrise::trace {
namespace {

class Exposer {
 public:
  Exposer(const Subject& subject, const Options& options, const Crew& crew, Log& log)
      : subject_(subject), options_(options), crew_(crew), scene_(subject, crew, log) {}

  Traced run() && {
    const optics::View& view = subject_.view;
    const size_t pixels = static_cast<size_t>(view.width) * view.height;
    traced_.radiance = {view.width, view.height, std::vector<float>(3 * pixels)};
    if (options_.survey) {
      traced_.range.resize(pixels, NAN);
      traced_.sunlight.resize(options_.sunlight ? pixels : 0, NAN);
      traced_.labels.resize(pixels);
    }
    const auto do_row = [&](size_t row) {
      for (int x = 0; x < view.width; ++x) {
        const size_t pixel = row * view.width + x;
        expose(pixel, glm::dvec2(x, row));
        if (options_.survey) survey(pixel, glm::dvec2(x, row));
      }
    };
    crew_.share(view.height, do_row, options_.on_row);
    return std::move(traced_);
  }

 private:
  [[nodiscard]] Sampler sampler_for(size_t pixel, int path) const {
    return {stirred(static_cast<uint32_t>(pixel), options_.seed), static_cast<uint32_t>(path)};
  }
  [[nodiscard]] glm::vec3 way_through(glm::dvec2 point) const {
    return optics::ray_through(subject_.view, point.x, point.y);
  }

  void expose(size_t pixel, glm::dvec2 corner) {
    glm::dvec3 sum(0);
    for (int path = 0; path < options_.samples && !crew_.is_stopped(); ++path) {
      Sampler sampler = sampler_for(pixel, path);
      const glm::vec3 way = way_through(corner + glm::dvec2(sampler.pair()));
      const glm::vec3 light = follow_path(scene_, subject_.lighting, way, sampler);
      // A triangle with no area has no normal.
      if (std::isfinite(light.r + light.g + light.b)) sum += light;
    }
    for (int n = 0; n < 3; ++n)
      traced_.radiance.rgb[3 * pixel + n] = static_cast<float>(sum[n] / options_.samples);
  }

  void survey(size_t pixel, glm::dvec2 corner) {
    const std::optional<Hit> hit = scene_.meet({glm::vec3(0), way_through(corner + 0.5), Purpose::survey});
    if (!hit) return;
    traced_.range[pixel] = hit->distance;
    traced_.labels[pixel] = hit->label;
    if (!options_.sunlight) return;
    constexpr int rays = 32;
    int open = 0;
    for (int path = 0; path < rays && !subject_.lighting.discs.empty(); ++path) {
      Sampler sampler = sampler_for(pixel, path);
      const glm::vec3 way = way_to(subject_.lighting.discs.front(), sampler.pair());
      open += scene_.is_blocked({hit->surface.start, way, Purpose::light, sampler.bits()}) ? 0 : 1;
    }
    traced_.sunlight[pixel] = static_cast<float>(open) / rays;
  }

  const Subject& subject_;
  const Options& options_;
  const Crew& crew_;
  Scene scene_;
  Traced traced_;
};

}  // namespace

std::optional<Traced> trace_picture(const Subject& subject, const Options& options,
                                    const std::atomic<bool>& stop, Log& log) {
  const Crew crew(options.threads, stop);
  try {
    return Exposer(subject, options, crew, log).run();
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace earthrise::trace
