#pragma once

#include <map>

#include "command/schema.pb.h"
#include "optics/view.h"
#include "world/snapshot.h"

// The views that hosts define. Each viewer chooses one of them.
namespace earthrise::world {

inline constexpr size_t most_views = 256;

/// All that has been said of each, by number.
struct Views {
  std::map<int, command::View> views;
  std::map<int, command::View> groups;
  /// In order of creation. See cameras.h.
  std::vector<command::Camera> cameras;
};

/// `before` may be null. Throws InputError.
[[nodiscard]] std::shared_ptr<const Views> views_after(const Views* before, const command::View& change,
                                                       bool is_group);

struct PlacedView {
  /// The id of the entity that it sits on, and its pose in that entity's body axes. Absent unless a host has
  /// placed it.
  std::optional<std::pair<uint32_t, Pose>> seat;
  /// Absent until all four edges are given.
  std::optional<optics::Frustum> frustum;
};

/// A view that nobody has placed, on an entity or in a group, has no seat; nor has one whose entity is gone.
[[nodiscard]] PlacedView place_view(const Snapshot& world, int number);

}  // namespace earthrise::world
