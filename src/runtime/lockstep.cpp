#include "runtime/lockstep.h"

#include <cstring>

#include "core/error.h"
#include "world/advance.h"
#include "world/digest.h"

namespace earthrise::runtime {

FrameLog::FrameLog(const std::filesystem::path& file) {
  if (file.empty()) return;
  file_.open(file);
  if (!(file_ << "frame,time,digest\n" << std::flush))
    throw InputError("{}: cannot write it: {}. Choose another place.", file.string(), std::strerror(errno));
}

void FrameLog::add(uint64_t number, RunTime time, uint64_t digest) {
  // The letter keeps a spreadsheet from taking it for a number.
  if (file_.is_open())
    file_ << fmt::format("{},{:.6f},x{:016x}\n", number, to_seconds(time), digest) << std::flush;
}

Lead::Lead(const Setup& setup, Log& log)
    : smoothing_(smoothing_of(setup.scene.settings.display())),
      leader_(setup.cluster.value().terms, log),
      frames_(setup.cluster->frame_log) {}

void Lead::send(const Sitting& sitting, world::Footings::Known footings) {
  const Moment& moment = sitting.moment;
  const uint64_t digest = world::digest_of(*moment.world, moment.time);
  const uint64_t number = leader_.send({.time = moment.time,
                                        .utc = moment.utc,
                                        .eye = moment.shot.eye,
                                        .velocity = sitting.velocity,
                                        .inside = moment.shot.inside,
                                        .shines = sitting.shines,
                                        .pattern = sitting.pattern,
                                        .coarseness = sitting.coarseness,
                                        .smoothing = smoothing_,
                                        .footings = std::move(footings),
                                        .digest = digest});
  frames_.add(number, moment.time, digest);
}

Follower::Follower(const Setup& setup, Log& log)
    : log_(log),
      world_(setup.is_replay() ? std::nullopt : std::optional(open_world(setup, log))),
      timeline_(world_ ? std::nullopt : std::make_optional<Timeline>(setup, true, log)),
      node_(setup.cluster.value().terms, world_ ? &*world_ : nullptr, log),
      frames_(setup.cluster->frame_log) {}

std::shared_ptr<const world::Snapshot> Follower::first_world() {
  return world_ ? world::advanced_to(world_->snapshot(), {}, log_) : timeline_.value().at({}).value().world;
}

std::optional<Sitting> Follower::next() {
  std::optional<cluster::Cue> cue = node_.next(std::chrono::milliseconds(100));
  if (!cue) return {};
  footings_.tell(std::move(cue->footings));
  const auto world =
      world_ ? world::advanced_to(world_->snapshot(), cue->time, log_, {cue->smoothing, &footings_})
             : timeline_.value().at(cue->time).value().world;
  digest_ = world::digest_of(*world, cue->time);
  frames_.add(cue->number, cue->time, digest_);
  return Sitting{{cue->time, world, cue->utc, {.eye = cue->eye, .inside = cue->inside}},
                 cue->velocity,
                 cue->shines,
                 command::Pattern_IsValid(cue->pattern) ? static_cast<command::Pattern>(cue->pattern)
                                                        : command::PATTERN_NONE,
                 cue->coarseness};
}

}  // namespace earthrise::runtime
