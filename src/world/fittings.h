#pragma once

#include <algorithm>

#include "world/routes.h"

// What commands add to the world beside its entities, each by a name. See the schema for their words.
namespace earthrise::world {

inline constexpr size_t most_overlays = 4096;
/// Of each other kind.
inline constexpr size_t most_fittings = 256;
inline constexpr size_t most_material_textures = 16;
inline constexpr size_t most_material_values = 16;

/// In order of creation. None is null.
template <class Item>
using Named = std::vector<std::shared_ptr<const Item>>;

/// Null if there is none.
template <class Item>
[[nodiscard]] const Item* find_named(const Named<Item>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found != items.end() ? found->get() : nullptr;
}

struct Fittings {
  Named<command::Overlay> overlays;
  Named<command::Texture> textures;
  /// Each has its `code`.
  Named<command::Material> materials;
  Named<command::Lidar> lidars;
  Named<Route> routes;
  /// Null while it is off.
  std::shared_ptr<const command::TerrainWarning> terrain_warning;
};

[[nodiscard]] const Fittings& fittings_of(const Snapshot& world);

[[nodiscard]] bool is_for_fittings(const command::Command& command);
/// Whether it has the fitting or the signal that the command names.
[[nodiscard]] bool holds(const Snapshot& world, const command::Command& command);
/// It may read a file, and throws InputError.
[[nodiscard]] std::shared_ptr<const Fittings> fittings_after(const Snapshot& world,
                                                             const command::Command& command,
                                                             const FrameSource& frame);
/// Completes those of a saved world. What is the same in `present` is shared with that. `locate` may be
/// empty.
[[nodiscard]] std::shared_ptr<const Fittings> restored(
    Fittings saved, const Snapshot& present, const std::function<std::string(const std::string&)>& locate);

/// What it was given, if the command says nothing of it. Throws InputError.
[[nodiscard]] std::shared_ptr<const Attire> attire_after(std::shared_ptr<const Attire> before,
                                                         const command::Entity& change);

/// Those of a word that has commas between them.
[[nodiscard]] std::vector<std::string> names_in(std::string_view list);

/// The placed entity of this name, or for none the main one. It may be null.
[[nodiscard]] const Entity* carrier_named(const Snapshot& world, const std::string& name);

}  // namespace earthrise::world
