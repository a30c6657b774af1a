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
/// Hundreds of airliners and helicopters about a runway.
[[nodiscard]] Demo traffic_demo();
/// A landing near the south pole, and a drive from there.
[[nodiscard]] Demo moon_demo();
/// A landing at night in rain, out of a low cloud.
[[nodiscard]] Demo approach_demo();
/// A helicopter that lands on sand.
[[nodiscard]] Demo brownout_demo();
/// A ship in a rough sea.
[[nodiscard]] Demo sea_demo();
/// A circuit among the ridges, with all the displays.
[[nodiscard]] Demo cockpit_demo();
/// That demo's, for an aircraft named "own".
void add_cockpit_displays(scene::Scene& scene);

/// As in a scene file.
using Words = std::initializer_list<std::pair<std::string_view, std::string>>;
void set_words(command::Message& message, Words words);

/// The whole Earth, coarsely, with the Cumberland Mountains in detail; and a time that runs at `rate`.
[[nodiscard]] scene::Scene packaged_earth(const std::string& utc, double rate);

/// Adds an aircraft where its host will first put it. Index 0 is the main one.
command::Entity& add_aircraft(scene::Scene& scene, const std::string& name, const command::HostPose& pose);

/// The place some metres north and east of another, which is near.
[[nodiscard]] LatLon moved(const LatLon& from, glm::dvec2 metres);

/// Metres north and east of some origin, and above sea level, by the time.
using FlightPath = std::function<glm::dvec3(double)>;

/// In balanced flight, with its nose so many degrees above its path.
[[nodiscard]] command::HostPose flying(int index, const LatLon& origin, const FlightPath& path, double time,
                                       double angle_of_attack = 3);

/// Adds the ailerons, elevator and rudder that would fly the path.
void add_controls(command::ChannelBatch& batch, int index, const FlightPath& path, double time);

/// Adds the gear and flaps for an approach and a go-around, at so many metres flown past the threshold.
void add_configuration(command::ChannelBatch& batch, int index, double past_threshold);

}  // namespace earthrise::runtime
