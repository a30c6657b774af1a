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
                  const std::function<void(const Report&, int64_t)>& on_frame, const std::atomic<bool>& stop,
                  Log& log, Team& team) {
  const glm::ivec2 size = picture_size(setup.scene.settings.display());
  std::optional<media::VideoWriter> video;
  if (team.leads()) video.emplace(file, size.x, size.y, reel.rate);
  Timeline timeline(setup, false, log);
  const auto shoot = [&](auto studio) {
    // Empty past the end, and after a stop.
    const auto pixels_of = [&](int64_t frame) {
      if (frame >= reel.frames() || stop) return std::string();
      const std::optional<Moment> moment =
          timeline.at(reel.from + from_seconds(static_cast<double>(frame) * reel.speed / reel.rate),
                      [&] { return !stop; });
      const std::optional<Still> still = moment ? studio.take(*moment, stop) : std::nullopt;
      return still ? std::string(still->picture.rgba.begin(), still->picture.rgba.end()) : std::string();
    };
    int64_t done = 0;
    for (int64_t first = 0; !team.broadcast(done == first && done < reel.frames() ? "more" : "").empty();
         first += team.size()) {
      for (const std::string& pixels : team.gather(pixels_of(first + team.rank()))) {
        if (pixels.empty()) break;
        video.value().add({size.x, size.y, {pixels.begin(), pixels.end()}});
        on_frame(studio.report(), ++done);
      }
    }
    if (video && done == 0) throw InputError(stopped_too_soon);
    if (video) video->finish();
    return studio.report();
  };
  return reel.samples ? shoot(TracingStudio(setup, {}, {*reel.samples}, log)) : shoot(Studio(setup, {}, log));
}

}  // namespace earthrise::runtime
