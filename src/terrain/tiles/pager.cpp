#include "terrain/tiles/pager.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace earthrise::terrain {
namespace {

/// Children morph into themselves while their parent's shortfall grows from 1 to this.
constexpr double morph_end = 1.3;
/// Children are loaded from this shortfall on, to be there when they are wanted.
constexpr double load_ahead = 0.85;

}  // namespace

struct Pager::Walk {
  TileJudge judge;
  /// Null when prefetching.
  std::vector<ChosenTile>* chosen;
};

struct Pager::Inherited {
  double shortfall = INFINITY;
  double density = 0;
  const ReadyTile* textured = nullptr;
  bool own_textures = true;
};

Pager::Pager(const std::shared_ptr<const Ground>& ground, const PagerOptions& options, PrepareTile prepare,
             Log& log)
    : body_(ground->planet().body()),
      options_(options),
      log_(log),
      planet_{{{.key = whole_planet, .finer_textures = true}, nullptr}, {}},
      workers_(ground, options.detail, std::move(prepare), options.live) {}

void Pager::begin_frame() {
  for (ReadyFamily& ready : workers_.collect()) merge(std::move(ready));
  evict();
  room_ahead_ = !full_ && used_bytes_ < options_.memory_budget / 5 * 4;
  used_bytes_ = 0;
  ++frame_;
  starved_ = 0;
  missing_ = 0;
  stand_ins_ = 0;
}

Pager::Node* Pager::find(const TileKey& key) {
  Node* node = &planet_;
  for (int level = 0; level <= key.level; ++level) {
    if (!node->children) return nullptr;
    const int shift = key.level - level;
    node = &(*node->children)->nodes[level == 0 ? key.face : (key.x >> shift & 1) + 2 * (key.y >> shift & 1)];
  }
  return node;
}

void Pager::merge(ReadyFamily ready) {
  Node* parent = find(ready.parent);
  if (parent == nullptr) return;
  if (!parent->children) {
    parent->children = families_.insert(families_.end(), {parent, std::vector<Node>(ready.tiles.size())});
    (*parent->children)->last_used = frame_;
  }
  Family& family = **parent->children;
  bytes_ -= std::exchange(family.bytes, 0);
  family.stand_in = false;
  for (size_t i = 0; i < ready.tiles.size(); ++i) {
    family.bytes += ready.tiles[i].payload->bytes();
    family.stand_in |= ready.tiles[i].shape.stand_in;
    family.nodes[i].tile = std::move(ready.tiles[i]);
  }
  bytes_ += family.bytes;
}

/// Drops families that the last frame did not use, oldest first, until the budget holds.
void Pager::evict() {
  for (auto family = families_.end(); family != families_.begin() && bytes_ >= options_.memory_budget;) {
    --family;
    const bool has_children =
        std::ranges::any_of(family->nodes, [](const Node& node) { return node.children.has_value(); });
    if (family->last_used == frame_ || has_children) continue;
    bytes_ -= family->bytes;
    family->parent->children.reset();
    family = families_.erase(family);
  }
  full_ = bytes_ >= options_.memory_budget;
}

std::vector<ChosenTile> Pager::choose(const Viewpoint& viewpoint) {
  std::vector<ChosenTile> chosen;
  Walk walk{{body_, viewpoint, options_.detail}, &chosen};
  visit_children(planet_, {}, INFINITY, walk);
  std::ranges::sort(chosen, [](const ChosenTile& a, const ChosenTile& b) {
    return std::tie(a.distance, a.tile->shape.key) < std::tie(b.distance, b.tile->shape.key);
  });
  return chosen;
}

void Pager::prefetch(const Viewpoint& viewpoint) {
  // What is in view now has the first claim on a tight budget.
  if (full_) return;
  Walk walk{{body_, viewpoint, options_.detail}, nullptr};
  visit_children(planet_, {}, 0, walk);
}

void Pager::visit(Node& node, const Inherited& above, Walk& walk) {
  const TileShape& shape = node.tile.shape;
  const double distance = walk.judge.distance_to(shape);
  if (!walk.judge.may_see(shape, distance)) return;

  // A tile has finished morphing before it is split in turn, and starts out with its parent's mesh.
  const double shortfall = std::min(walk.judge.shortfall(shape, distance), above.shortfall / morph_end);
  const double morph = std::min((above.shortfall - 1) / (morph_end - 1), 1.0);
  const double density =
      walk.chosen != nullptr ? glm::mix(above.density - 1, walk.judge.density(shape, distance), morph) : 0;
  const ReadyTile* textured = above.own_textures ? &node.tile : above.textured;

  if (shortfall > 1) {
    const double priority = walk.chosen != nullptr ? shortfall : 0.5 - 0.5 / shortfall;
    visit_children(node, {shortfall, density, textured, shape.finer_textures}, priority, walk);
    if (node.children) return;
  } else if (shortfall > load_ahead && options_.live && !node.children && room_ahead_ &&
             walk.chosen != nullptr) {
    ask_for_children(node, true, shortfall);
  }
  if (walk.chosen != nullptr) walk.chosen->push_back({&node.tile, textured, distance, density, morph});
}

void Pager::visit_children(Node& node, const Inherited& handed_down, double priority, Walk& walk) {
  const bool drawn = walk.chosen != nullptr;
  if (!node.children && full_ && &node != &planet_) {
    starved_ += drawn ? 1 : 0;
    return;
  }
  if (!node.children) {
    missing_ += drawn ? 1 : 0;
    if (drawn || room_ahead_) ask_for_children(node, options_.live, priority);
    return;
  }
  Family& family = **node.children;
  if (family.stand_in && drawn) {
    ++stand_ins_;
    if (caught_up_) ask_for_children(node, false, node.tile.shape.key.level);
  }
  for (Node& child : family.nodes) visit(child, handed_down, walk);
  if (std::exchange(family.last_used, frame_) != frame_) used_bytes_ += family.bytes;
  families_.splice(families_.begin(), families_, *node.children);
}

void Pager::ask_for_children(const Node& node, bool hurried, double priority) {
  requests_.push_back({node.tile.shape.key, node.tile.shape.finer_textures, hurried, priority});
}

void Pager::end_frame() {
  workers_.request(std::exchange(requests_, {}));
  constexpr uint64_t frames_to_catch_up = 1000;
  caught_up_ |= missing_ == 0 || frame_ > frames_to_catch_up;
  if (starved_ == 0) return;
  if (used_bytes_ < options_.memory_budget) {
    // What this frame left unused makes room in the next.
    missing_ += starved_;
    return;
  }
  log_.warn_once("terrain budget",
                 fmt::format("this view needs more than the {} MB allowed for terrain tiles, so it "
                             "has less detail. Raise --memory, or lower --quality.",
                             options_.memory_budget >> 20));
}

}  // namespace earthrise::terrain
