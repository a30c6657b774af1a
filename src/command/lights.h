#pragma once

// The rules of the Light command, which scene files and the world share.
namespace earthrise::command {

class Light;

inline constexpr int brightest_step = 5;
inline constexpr int most_lights_in_group = 1'000'000;
inline constexpr double most_candela = 1e10;

enum class Mount { fixed, entity };

/// Later words win. A file takes the place of a position, and a position that of a file. A light that has a
/// cone and no type becomes a spot.
void merge_light(Light& light, const Light& change);

/// Whether it has no words but `name`, `on` and `step`.
[[nodiscard]] bool only_switches(const Light& change);

/// Whether it is directional or ambient, and so has no place.
[[nodiscard]] bool is_global(const Light& light);

/// Throws InputError if its words are incomplete or contradict each other. The caller adds the place.
void check_light(const Light& light, Mount mount);

}  // namespace earthrise::command
