#pragma once

#include "command/fields.h"
#include "runtime/demos/demo.h"

// What the demos are made of. Each function throws InputError if a package is missing.
namespace earthrise::runtime {

/// Two airliners over the Cumberland Mountains.
[[nodiscard]] Demo flight_demo();
/// Circuits over a lit runway, from sunset into the night.
[[nodiscard]] Demo dusk_demo();
/// A time lapse from orbit.
[[nodiscard]] Demo orbit_demo();

/// As in a scene file.
using Words = std::initializer_list<std::pair<std::string_view, std::string>>;
void set_words(command::Message& message, Words words);

/// The whole Earth, coarsely, with the Cumberland Mountains in detail; and a time that runs at `rate`.
[[nodiscard]] scene::Scene packaged_earth(const std::string& utc, double rate);

/// Adds an airliner where its host will first put it. Index 0 is the main one.
command::Entity& add_airliner(scene::Scene& scene, const std::string& name, const command::HostPose& pose);

/// The place some metres north and east of another, which is near.
[[nodiscard]] LatLon moved(const LatLon& from, glm::dvec2 metres);

/// In balanced flight along a path, which gives metres north and east of `origin` and above sea level, by the
/// time.
[[nodiscard]] command::HostPose flying(int index, const LatLon& origin,
                                       const std::function<glm::dvec3(double)>& path, double time);

}  // namespace earthrise::runtime
