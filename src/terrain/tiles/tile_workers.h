#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <set>
#include <thread>

#include "terrain/ground.h"
#include "terrain/tiles/viewpoint.h"

namespace earthrise::terrain {

/// What the user of the tiles keeps of one, such as its place on a graphics device.
class TilePayload {
 public:
  virtual ~TilePayload() = default;
  [[nodiscard]] virtual size_t bytes() const = 0;
};

/// Runs on a worker, and may wait, but must return (with null) soon after a stop is requested.
using PrepareTile = std::function<std::shared_ptr<const TilePayload>(const Tile&, std::stop_token)>;

struct ReadyTile {
  TileShape shape;
  std::shared_ptr<const TilePayload> payload;
};

/// The parent of the six faces.
inline constexpr TileKey whole_planet{0, -1, 0, 0};

/// Tiles are made and dropped a *family* at a time: all the children of one parent.
struct FamilyRequest {
  TileKey parent;
  bool with_textures = false;
  /// Accept stand-ins. Unhurried work may take minutes on a large raster without overviews.
  bool hurried = false;
  /// Greater comes first.
  double priority = 0;
};

struct ReadyFamily {
  TileKey parent;
  std::vector<ReadyTile> tiles;
};

/// Threads that make tiles. Its methods are for one thread, and none but `wait` waits for them.
class TileWorkers {
 public:
  /// With `keep_most_free`, only one thread does unhurried work, so that it never holds up what is urgent.
  TileWorkers(std::shared_ptr<const Ground> ground, const Detail& detail, PrepareTile prepare,
              bool keep_most_free);

  /// Replaces all that was asked for and is not yet begun.
  void request(std::vector<FamilyRequest> requests);
  /// Rethrows what a worker threw.
  [[nodiscard]] std::vector<ReadyFamily> collect();
  /// Until there is something to collect, or for `timeout`.
  void wait(std::chrono::milliseconds timeout);

 private:
  void work(const std::stop_token& stop, bool takes_hurried, bool takes_unhurried);
  [[nodiscard]] ReadyFamily make(const FamilyRequest& request, const std::stop_token& stop) const;

  std::shared_ptr<const Ground> ground_;
  Detail detail_;
  PrepareTile prepare_;

  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::condition_variable delivered_;
  std::vector<FamilyRequest> requests_;
  /// Being made, or made and not yet collected.
  std::set<TileKey> begun_;
  std::vector<ReadyFamily> ready_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace earthrise::terrain
