#include "runtime/sunlight.h"

#include <future>

#include "sky/daylight.h"
#include "terrain/shadows/sunlight.h"

namespace earthrise::runtime {

std::vector<float> sunlight_of(const render::Survey& survey, const optics::View& view,
                               const world::Snapshot& snapshot, Utc utc, const std::atomic<bool>& stop) {
  std::vector<terrain::Receiver> receivers;
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      const size_t i = receivers.size();
      receivers.push_back(
          {view.eye.position + optics::ray_through(view, x + 0.5, y + 0.5) * double{survey.range[i]},
           survey.labels[i] < world::first_entity_label});
    }
  }

  const Body& body = snapshot.ground->planet().body();
  const sky::Heavens heavens = snapshot.ephemeris->at(body.kind, utc);
  const sky::Daylight daylight = sky::daylight_at(body, heavens, view.eye.position);
  const std::stop_source stopper;
  auto tracing = std::async(std::launch::async, [&] {
    return terrain::visible_fractions(*snapshot.ground, receivers, daylight.sun.direction,
                                      daylight.sun.radius, stopper.get_token());
  });
  while (tracing.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (stop) stopper.request_stop();
  }

  std::vector<float> shares = tracing.get();
  for (size_t i = 0; i < shares.size(); ++i) {
    if (!(shares[i] > 0)) continue;
    shares[i] *= static_cast<float>(sky::uneclipsed_share(body.kind, heavens, receivers[i].position));
    if (daylight.sun_is_key) shares[i] *= survey.unshaded[i];
  }
  return shares;
}

}  // namespace earthrise::runtime
