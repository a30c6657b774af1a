#include "runtime/film.h"

#include "core/error.h"
#include "media/video.h"
#include "runtime/traced_still.h"

namespace earthrise::runtime {

int64_t Reel::frames() const {
  constexpr double rounding = 1e-5;
  return std::max<int64_t>(std::llround(std::ceil(to_seconds(to - from) / speed * rate - rounding)), 1);
}

Report shoot_film(const Setup& setup, const Reel& reel, const std::filesystem::path& file,
                  const std::function<void(const Report&)>& on_frame, const std::atomic<bool>& stop,
                  Log& log) {
  const glm::ivec2 size = picture_size(setup.scene.settings.display());
  media::VideoWriter video(file, size.x, size.y, reel.rate);
  Timeline timeline(setup, false, log);
  const auto shoot = [&](auto studio) {
    int64_t done = 0;
    while (done < reel.frames() && !stop) {
      const std::optional<Moment> moment =
          timeline.at(reel.from + from_seconds(static_cast<double>(done) * reel.speed / reel.rate),
                      [&] { return !stop; });
      const std::optional<Still> still = moment ? studio.take(*moment, stop) : std::nullopt;
      if (!still) break;
      video.add(still->picture);
      ++done;
      on_frame(still->report);
    }
    if (done == 0) throw InputError(stopped_too_soon);
    video.finish();
    return studio.report();
  };
  return reel.samples ? shoot(TracingStudio(setup, {}, {*reel.samples}, log)) : shoot(Studio(setup, {}, log));
}

}  // namespace earthrise::runtime
