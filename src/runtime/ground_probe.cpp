#include "runtime/ground_probe.h"

#include <fmt/core.h>

#include <utility>

#include "terrain/surface/layers.h"

namespace earthrise::runtime {

void warn_if_underground(const Geodetic& eye, double ground_height, const Planet& planet, Log& log) {
  const double depth = ground_height + planet.sea_level(eye.where) - eye.height;
  if (depth < 0.01) return;
  log.warn_once("underground",
                fmt::format("the eye is {:.2f} m under the ground, which is {:.2f} m above sea level at "
                            "{:.5f},{:.5f}. Check its height, and the units and datums.",
                            depth, ground_height, eye.where.lat, eye.where.lon));
}

GroundProbe::GroundProbe(std::shared_ptr<const terrain::Ground> ground, const Geodetic& eye, Log& log)
    : ground_(std::move(ground)),
      log_(log),
      height_(look_up(*ground_, eye)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

double GroundProbe::height_under(std::shared_ptr<const terrain::Ground> ground, const Geodetic& eye) {
  const std::scoped_lock lock(mutex_);
  ground_ = std::move(ground);
  question_ = eye;
  asked_.notify_one();
  return height_;
}

double GroundProbe::look_up(const terrain::Ground& ground, const Geodetic& eye) const {
  terrain::Reading reading{.hurried = true};
  const auto sample =
      ground.layers().heights(terrain::patch_at(eye.where), terrain::Filter::bilinear, reading).front();
  if (!reading.used_stand_in) warn_if_underground(eye, sample.height, ground.planet(), log_);
  return sample.surface() + ground.planet().sea_level(eye.where);
}

void GroundProbe::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [&] { return question_.has_value(); }) && !stop.stop_requested()) {
    const Geodetic eye = *std::exchange(question_, std::nullopt);
    const auto ground = ground_;
    lock.unlock();
    const double height = look_up(*ground, eye);
    lock.lock();
    height_ = height;
  }
}

}  // namespace earthrise::runtime
