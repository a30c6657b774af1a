#pragma once

#include <array>
#include <filesystem>

#include "command/schema.pb.h"
#include "scene/xml.h"

// What a scene says of its hosts. Both throw InputError.
namespace earthrise::scene {

/// Adds a `<connect>`, or merges it into the one of the same address.
void read_connect(command::Settings& settings, const Element& element);

/// Those of an entity that a `<type>` cannot have.
inline constexpr std::array words_of_one_entity{
    "name",        "index",  "main",      "pos",        "rot",    "xyz",   "datum", "spice", "parent",
    "parent-part", "offset", "cartesian", "quaternion", "remove", "rates", "at",    "turn"};

/// A `<type>`. `bases` are the folders of the file being read, then of those that import it.
[[nodiscard]] command::EntityType read_type(const Element& element,
                                            const std::vector<std::filesystem::path>& bases);

}  // namespace earthrise::scene
