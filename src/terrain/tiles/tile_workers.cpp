#include "terrain/tiles/tile_workers.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "terrain/raster/pyramid.h"
#include "terrain/tiles/tile_builder.h"

namespace earthrise::terrain {

TileWorkers::TileWorkers(std::shared_ptr<const Ground> ground, const Detail& detail, PrepareTile prepare,
                         bool keep_most_free)
    : ground_(std::move(ground)), detail_(detail), prepare_(std::move(prepare)) {
  const auto start = [&](int niceness, bool hurried, bool unhurried) {
    threads_.emplace_back([=, this](const std::stop_token& stop) {
      setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + niceness);
      work(stop, hurried, unhurried);
    });
  };
  const unsigned count = std::clamp(std::thread::hardware_concurrency(), 2U, 12U);
  for (unsigned i = 0; i < count; ++i) start(0, true, !keep_most_free);
  if (keep_most_free) start(8, false, true);
}

void TileWorkers::request(std::vector<FamilyRequest> requests) {
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(requests, [&](const FamilyRequest& each) { return begun_.contains(each.parent); });
    requests_.swap(requests);
    if (requests_.empty()) return;
  }
  asked_.notify_all();
}

std::vector<ReadyFamily> TileWorkers::collect() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  for (const ReadyFamily& family : ready_) {
    begun_.erase(family.parent);
  }
  return std::exchange(ready_, {});
}

void TileWorkers::wait(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  delivered_.wait_for(lock, timeout, [&] { return !ready_.empty() || failure_; });
}

void TileWorkers::work(const std::stop_token& stop, bool takes_hurried, bool takes_unhurried) {
  const auto urgency = [&](const FamilyRequest& request) {
    return (request.hurried ? takes_hurried : takes_unhurried) ? request.priority : -INFINITY;
  };
  std::unique_lock lock(mutex_);
  auto next = requests_.end();
  const auto find_next = [&] {
    next = std::ranges::max_element(requests_, {}, urgency);
    return next != requests_.end() && urgency(*next) > -INFINITY;
  };
  while (asked_.wait(lock, stop, find_next) && !stop.stop_requested()) {
    const FamilyRequest request = *next;
    std::erase_if(requests_, [&](const FamilyRequest& each) { return each.parent == request.parent; });
    begun_.insert(request.parent);
    lock.unlock();
    try {
      ReadyFamily family = make(request, stop);
      lock.lock();
      ready_.push_back(std::move(family));
    } catch (const Stopped&) {
      return;
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
    }
    delivered_.notify_all();
  }
}

ReadyFamily TileWorkers::make(const FamilyRequest& request, const std::stop_token& stop) const {
  const bool faces = request.parent == whole_planet;
  ReadyFamily family{request.parent, {}};
  Reading reading{request.hurried, stop};
  for (int i = 0; i < (faces ? face_count : 4); ++i) {
    const TileKey key = faces ? TileKey{i, 0, 0, 0} : request.parent.child(i);
    const Tile tile = build_tile(*ground_, key, request.with_textures, detail_, reading);
    family.tiles.push_back({tile.shape, prepare_(tile, stop)});
    if (stop.stop_requested()) throw Stopped();
  }
  return family;
}

}  // namespace earthrise::terrain
