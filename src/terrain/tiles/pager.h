#pragma once

#include <list>

#include "terrain/tiles/tile_workers.h"
#include "terrain/tiles/viewpoint.h"

namespace earthrise::terrain {

/// A tile to draw. The pointers last until the pager's next `begin_frame`.
struct ChosenTile {
  const ReadyTile* tile;
  /// The tile itself or the nearest above it that has textures.
  const ReadyTile* textured;
  double distance;
  /// A fraction morphs the vertices that the mesh below lacks.
  double density;
  /// From 0, where the tile looks just as its parent did, to 1.
  double morph;
  /// A bit for each block to draw.
  unsigned blocks = (1U << block_count) - 1;
};

struct PagerOptions {
  Detail detail;
  /// Bytes of payloads. When the views need more, they get less detail, and the user a warning.
  size_t memory_budget = size_t{1} << 30;
  /// Draw stand-ins while slow reads go on, and load ahead of need.
  bool live = true;
};

/// Keeps the quadtree of tiles that the viewpoints need. For one thread, which it never makes wait.
/// Each frame: `begin_frame`, then `choose` and `prefetch` for any viewpoints, then `end_frame`.
class Pager {
 public:
  Pager(const std::shared_ptr<const Ground>& ground, const PagerOptions& options, PrepareTile prepare,
        Log& log);

  void begin_frame();
  /// The best tiles at hand, nearest first; asks for better ones. Once settled, this depends on nothing else.
  [[nodiscard]] std::vector<ChosenTile> choose(const Viewpoint& viewpoint);
  /// Asks for what a viewpoint would need, after all else.
  void prefetch(const Viewpoint& viewpoint);
  void end_frame();

  /// Of the families that this frame's `choose` wanted, how many are missing, and how many are stand-ins.
  /// Both are complete after `end_frame`.
  [[nodiscard]] int missing() const { return missing_; }
  [[nodiscard]] int stand_ins() const { return stand_ins_; }
  [[nodiscard]] size_t bytes() const { return bytes_; }
  /// For settling offline: until more tiles are ready, or for `timeout`.
  void wait(std::chrono::milliseconds timeout) { workers_.wait(timeout); }

 private:
  struct Family;
  struct Node {
    ReadyTile tile;
    std::optional<std::list<Family>::iterator> children;
  };
  struct Family {
    Node* parent;
    std::vector<Node> nodes;
    size_t bytes = 0;
    uint64_t last_used = 0;
    bool stand_in = false;
  };
  struct Walk;
  struct Inherited;

  void merge(ReadyFamily ready);
  [[nodiscard]] Node* find(const TileKey& key);
  void visit(Node& node, const Inherited& above, Walk& walk);
  void visit_children(Node& node, const Inherited& handed_down, double priority, Walk& walk);
  void ask_for_children(const Node& node, bool hurried, double priority);
  void evict();

  Body body_;
  PagerOptions options_;
  Log& log_;
  Node planet_;
  /// Last used first.
  std::list<Family> families_;
  std::vector<FamilyRequest> requests_;
  uint64_t frame_ = 0;
  size_t bytes_ = 0;
  /// Of the families used in this frame.
  size_t used_bytes_ = 0;
  bool full_ = false;
  /// Loading ahead of need would not push out anything that is needed.
  bool room_ahead_ = true;
  /// Long reads wait until the first view is there, since they would take the disk from it.
  bool caught_up_ = false;
  /// Families that were wanted while the budget was full.
  int starved_ = 0;
  int missing_ = 0;
  int stand_ins_ = 0;
  TileWorkers workers_;
};

}  // namespace earthrise::terrain
