#include "runtime/ground_probe.h"

#include <utility>

#include "terrain/surface/layers.h"

namespace earthrise::runtime {
namespace {

double surface_at(const terrain::Ground& ground, const LatLon& where) {
  terrain::Reading reading{.hurried = true};
  const auto sample =
      ground.layers().heights(terrain::patch_at(where), terrain::Filter::bilinear, reading).front();
  return (sample.under_sea ? 0 : sample.height) + ground.planet().sea_level(where);
}

}  // namespace

GroundProbe::GroundProbe(std::shared_ptr<const terrain::Ground> ground, const LatLon& start)
    : ground_(std::move(ground)),
      height_(surface_at(*ground_, start)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

double GroundProbe::height_near(const LatLon& where) {
  const std::scoped_lock lock(mutex_);
  question_ = where;
  asked_.notify_one();
  return height_;
}

void GroundProbe::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [&] { return question_.has_value(); }) && !stop.stop_requested()) {
    const LatLon where = *std::exchange(question_, std::nullopt);
    lock.unlock();
    const double height = surface_at(*ground_, where);
    lock.lock();
    height_ = height;
  }
}

}  // namespace earthrise::runtime
