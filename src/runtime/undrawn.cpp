#include "runtime/undrawn.h"

#include "runtime/hub.h"
#include "world/advance.h"

namespace earthrise::runtime {

std::string serve_undrawn(const Setup& setup, const Pace& pace, const std::atomic<bool>& stop, Log& log) {
  Hub hub(setup, log);
  hub.start(false);
  log.say("ready: drawing nothing" + listening_on(hub.status()));
  const WallClock::time_point first = WallClock::now();
  while (!stop && !(pace.serves_once && hub.has_served()) &&
         !(pace.duration && to_seconds(WallClock::now() - first) >= *pace.duration)) {
    hub.tick();
    // Hosts wait for the replies that follow a frame.
    hub.intake().frame_done(hub.intake().latest());
    std::this_thread::sleep_for(from_seconds(1 / Pace().rate));
  }
  hub.finish();
  Report report{.datagrams = hub.status().counters};
  const auto note = [&](world::World& world, RunTime now) {
    report.snapshot = world::advanced_to(world.snapshot(), now, log);
    report.time = now;
  };
  if (const std::shared_ptr<Take> take = hub.take()) {
    take->with_world(note);
  } else {
    hub.intake().with_world(note);
  }
  report.eye = first_view(setup, *report.snapshot, true);
  report.utc = report.snapshot->utc_at(report.time).value_or(first_time(setup, *report.snapshot, report.eye));
  return to_json(report);
}

}  // namespace earthrise::runtime
