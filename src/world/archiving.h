#pragma once

#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "core/error.h"
#include "world/fittings.h"
#include "world/local_frame.h"
#include "world/model_library.h"
#include "world/mounts.h"
#include "world/signals.h"
#include "world/views.h"

// How cereal writes and reads the parts of a World. A change here needs a new `World::state_version`.
namespace cereal {

template <class Archive, glm::length_t Length, class Number>
void serialize(Archive& archive, glm::vec<Length, Number>& it) {
  for (glm::length_t i = 0; i < Length; ++i) archive(it[i]);
}

template <class Archive>
void serialize(Archive& archive, glm::dquat& it) {
  archive(it.w, it.x, it.y, it.z);
}

template <class Archive, std::derived_from<google::protobuf::Message> Message>
std::string save_minimal(const Archive& /*archive*/, const Message& it) {
  return it.SerializeAsString();
}

template <class Archive, std::derived_from<google::protobuf::Message> Message>
void load_minimal(const Archive& /*archive*/, Message& it, const std::string& bytes) {
  if (!it.ParseFromString(bytes)) throw Exception("a message is damaged");
}

/// Each holder of something constant gets a copy of its own.
template <class Archive, class Value>
void save(Archive& archive, const std::shared_ptr<const Value>& it) {
  archive(it != nullptr);
  if (it) archive(*it);
}

template <class Archive, class Value>
void load(Archive& archive, std::shared_ptr<const Value>& it) {
  bool is_there = false;
  archive(is_there);
  const auto value = is_there ? std::make_shared<Value>() : nullptr;
  if (value) archive(*value);
  it = value;
}

#define EARTHRISE_ARCHIVE(Type, ...)                      \
  template <class Archive>                                \
  void serialize(Archive& archive, earthrise::Type& it) { \
    archive(__VA_ARGS__);                                 \
  }

EARTHRISE_ARCHIVE(Utc, it.seconds)
EARTHRISE_ARCHIVE(LatLon, it.lat, it.lon)
EARTHRISE_ARCHIVE(Attitude, it.heading, it.pitch, it.roll)
EARTHRISE_ARCHIVE(Pose, it.position, it.parent_from_body)
EARTHRISE_ARCHIVE(model::Circuits, it.navigation, it.beacon, it.strobe, it.landing)
EARTHRISE_ARCHIVE(model::Link, it.channel, it.control, it.at_zero, it.at_one, it.at_minus_one, it.spins)
EARTHRISE_ARCHIVE(model::Overrides, it.forward, it.up, it.unit, it.scale, it.keeps_axes)
EARTHRISE_ARCHIVE(model::Box, it.min, it.max)
EARTHRISE_ARCHIVE(model::Design, it.form, it.size, it.ratio, it.teeth, it.windings, it.marked, it.text,
                  it.points, it.columns, it.triangles, it.values, it.colours, it.colour_map, it.range,
                  it.wireframe, it.uv)
EARTHRISE_ARCHIVE(world::Thing, it.design, it.travel)
EARTHRISE_ARCHIVE(world::Coat, it.colour, it.opacity, it.gloss)
EARTHRISE_ARCHIVE(world::Tracks, it.is_on, it.gauge, it.width, it.length, it.is_clamped, it.points,
                  it.forgotten)
EARTHRISE_ARCHIVE(world::Trail, it.colour, it.width, it.length, it.points)
EARTHRISE_ARCHIVE(world::LocalFrame, it.words, it.pose, it.up, it.own_from_body, it.grid, it.floor,
                  it.background, it.illuminance)
EARTHRISE_ARCHIVE(world::Running, it.value, it.rate, it.since)
EARTHRISE_ARCHIVE(world::Drive, it.control, it.running, it.loops)
EARTHRISE_ARCHIVE(world::Articulation, it.channels, it.rotor_seconds, it.rig, it.drives, it.hidden)
EARTHRISE_ARCHIVE(world::Rates, it.axes, it.velocity, it.acceleration, it.turn, it.turn_acceleration,
                  it.retardation, it.top_speed, it.holds_attitude, it.blend)
EARTHRISE_ARCHIVE(world::Fix, it.time, it.pose)
EARTHRISE_ARCHIVE(world::Course, it.fixes, it.interval, it.is_steady, it.rates, it.easing)
EARTHRISE_ARCHIVE(features::Mark, it.time, it.pose, it.air)
EARTHRISE_ARCHIVE(features::Spell, it.since, it.born, it.words)
EARTHRISE_ARCHIVE(features::Emitter, it.said, it.spells)
EARTHRISE_ARCHIVE(world::Downwash, it.diameter, it.thrust, it.offset, it.surface, it.is_on)
EARTHRISE_ARCHIVE(world::Wake, it.hull, it.is_on)
EARTHRISE_ARCHIVE(world::Effects, it.emitters, it.downwash, it.wake, it.marks, it.course)
EARTHRISE_ARCHIVE(world::Drift, it.metres, it.velocity, it.since)
EARTHRISE_ARCHIVE(world::Mount, it.parent, it.node, it.pose, it.velocity, it.spin)
EARTHRISE_ARCHIVE(world::MountWords, it.part, it.offset, it.attitude)
EARTHRISE_ARCHIVE(world::ModelChoice, it.name, it.overrides)
EARTHRISE_ARCHIVE(world::Calendar, it.since, it.utc, it.rate)
EARTHRISE_ARCHIVE(world::Exposure, it.ev, it.compensation)
EARTHRISE_ARCHIVE(world::Views, it.views, it.groups, it.cameras)
EARTHRISE_ARCHIVE(ControlPoint, it.position, it.turn, it.speed)
EARTHRISE_ARCHIVE(SplinePlan, it.curve, it.points, it.is_closed, it.loops, it.radius, it.own_up)
// Its spline follows from the rest.
EARTHRISE_ARCHIVE(world::Route, it.words, it.plan, it.up)
EARTHRISE_ARCHIVE(world::Fittings, it.overlays, it.textures, it.materials, it.lidars, it.routes,
                  it.terrain_warning)
EARTHRISE_ARCHIVE(world::Signal, it.name, it.value, it.text)
EARTHRISE_ARCHIVE(world::Plot, it.signal, it.stride, it.next, it.values)
EARTHRISE_ARCHIVE(world::Signals, it.all, it.plots)
EARTHRISE_ARCHIVE(world::Attire::Skin, it.texture, it.replaces)
EARTHRISE_ARCHIVE(world::Attire, it.skins, it.material)
// Its id, model and lights follow from the rest.
EARTHRISE_ARCHIVE(world::Entity, it.label, it.name, it.index, it.main, it.eye, it.radius, it.placed, it.pose,
                  it.velocity, it.spice, it.attitude_in_flight, it.shading, it.circuits, it.articulation,
                  it.mount, it.course, it.clamp, it.hidden, it.is_removed, it.thing, it.coat, it.trail,
                  it.tracks, it.mask, it.spin, it.is_baked, it.effects, it.attire, it.path, it.lead)

#undef EARTHRISE_ARCHIVE

}  // namespace cereal
