// What commands do to the World's shapes, traces and local frame.
#include <algorithm>

#include "command/lists.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "model/forms/wrapping.h"
#include "world/articulate.h"
#include "world/cameras.h"
#include "world/fittings.h"
#include "world/local_frame.h"
#include "world/signals.h"
#include "world/world.h"

namespace earthrise::world {
namespace {

Pose local_pose_of(std::span<const double> row) {
  Pose pose{{row[0], row[1], row[2]}, {row[3], row[4], row[5], row[6]}};
  const double size = glm::length(pose.parent_from_body);
  if (!(glm::length(pose.position) < 2e9 && size > 1e-6 && size < 1e6))
    throw InputError("its pose is impossible. Give metres within 1e9, and a quaternion that is not 0.");
  pose.parent_from_body /= size;
  return pose;
}

/// Of a child's body axes in its parent's.
Pose mount_pose_of(const Pose& in_own_axes, const LocalFrame& frame) {
  const glm::dquat body_from_own = glm::conjugate(frame.own_from_body);
  return {body_from_own * in_own_axes.position,
          body_from_own * in_own_axes.parent_from_body * frame.own_from_body};
}

/// Radians about each axis.
glm::dvec3 turn_between(const glm::dquat& from, const glm::dquat& to) {
  const glm::dquat turn = to * glm::conjugate(from);
  const glm::dvec3 axis(turn.x, turn.y, turn.z);
  const double sine = glm::length(axis);
  return sine > 1e-14 ? axis * (2 * std::atan(sine / turn.w) / sine) : glm::dvec3(0);
}

/// How many numbers each entity takes; 0 for any.
size_t width_of(command::Aspect aspect) {
  constexpr std::array<size_t, 4> widths{7, 3, 4, 1};
  return static_cast<size_t>(aspect) < widths.size() ? widths.at(aspect) : 0;
}

}  // namespace

const LocalFrame& World::frame() {
  if (!state_.frame) set_frame({});
  return *state_.frame;
}

void World::set_frame(const command::LocalFrame& change) {
  state_.frame = frame_after(state_.frame.get(), change, *state_.ground, state_.has_planet);
  state_.extent.reset();
  for (const Entity& entity : state_.entities) {
    if (!entity.is_removed) note_looks(entity);
  }
}

void World::set_fittings(const command::Command& command) {
  if (command.has_signal()) state_.signals = signals_after(state_.signals.get(), command.signal());
  if (!is_for_fittings(command)) return;
  state_.fittings = fittings_after(state_, command, [this]() -> const LocalFrame& { return frame(); });
  if (command.has_overlay()) state_.signals = signals_after(state_, command.overlay(), now_);
}

void World::set_camera(const command::Camera& change) {
  std::ignore = frame();
  std::shared_ptr<const Views> after = views_after(state_.views.get(), change);
  if (change.has_parent_part() && !change.remove()) {
    const Entity* parent =
        named(std::ranges::find(after->cameras, change.name(), &command::Camera::name)->parent());
    if (parent != nullptr && !awaited_.contains(parent->id) &&
        !outfits_[parent->id].loaded.get().is_placeholder && !mount_on(*parent, {change.parent_part()})) {
      throw InputError(
          "the model of \"{}\" has no part \"{}\" to carry the camera \"{}\". `earthrise info` lists its "
          "parts.",
          parent->name, change.parent_part(), change.name());
    }
  }
  state_.views = std::move(after);
}

/// A command's `at` and `turn` become the words that the rest of the World knows.
std::optional<command::Entity> World::without_local_words(const command::Entity& change,
                                                          const Entity* known) {
  if (!change.has_at() && !change.has_turn()) return {};
  if (change.has_pos() || change.has_cartesian() || change.has_offset() ||
      (change.has_turn() && change.has_rot()))
    throw InputError("\"{}\" is placed twice. Keep at and turn, or else pos, offset and rot.", change.name());
  const LocalFrame& local = frame();
  const bool was_carried = known != nullptr && known->mount;
  const bool is_carried = change.has_parent() ? !change.parent().empty() : was_carried;
  Pose was;
  if (known != nullptr && known->placed && !was_carried && !is_carried) was = local.to_local(known->pose);
  const command::Vector& at = change.at();
  const command::Quaternion& turn = change.turn();
  if (change.has_at()) was.position = {at.x(), at.y(), at.z()};
  if (change.has_turn()) was.parent_from_body = {turn.w(), turn.x(), turn.y(), turn.z()};
  const glm::dquat& q = was.parent_from_body;
  const Pose own =
      local_pose_of(std::array{was.position.x, was.position.y, was.position.z, q.w, q.x, q.y, q.z});

  command::Entity plain = change;
  plain.clear_at();
  plain.clear_turn();
  const auto put = [](command::Vector& to, const glm::dvec3& from) {
    to.set_x(from.x);
    to.set_y(from.y);
    to.set_z(from.z);
  };
  if (is_carried) {
    const Pose mounted = mount_pose_of(own, local);
    if (change.has_at()) put(*plain.mutable_offset(), mounted.position);
    if (!change.has_turn()) return plain;
    const Attitude attitude = attitude_of(mounted.parent_from_body);
    plain.mutable_rot()->set_heading(attitude.heading);
    plain.mutable_rot()->set_pitch(attitude.pitch);
    plain.mutable_rot()->set_roll(attitude.roll);
    return plain;
  }
  const command::Rotation& rot = change.rot();
  const Pose pose = change.has_rot() ? local.eye_at(own.position, {rot.heading(), rot.pitch(), rot.roll()},
                                                    state_.ground->planet().body())
                                     : local.to_planet(own);
  plain.clear_rot();
  plain.clear_frame();
  put(*plain.mutable_cartesian(), pose.position);
  plain.mutable_quaternion()->set_w(pose.parent_from_body.w);
  plain.mutable_quaternion()->set_x(pose.parent_from_body.x);
  plain.mutable_quaternion()->set_y(pose.parent_from_body.y);
  plain.mutable_quaternion()->set_z(pose.parent_from_body.z);
  return plain;
}

void World::take_thing_words(Entity& entity, const command::Entity& change) {
  try {
    entity.thing = thing_after(entity.thing, change, now_);
    entity.coat = coat_after(entity.coat, change);
    entity.trail = trail_after(entity.trail, change);
    entity.effects = effects_after(entity.effects, change, now_);
    const bool has_dust = state_.has_planet && state_.ground->planet().body().kind == BodyKind::moon;
    if (has_dust) entity.tracks = tracks_after(entity.tracks, change);
  } catch (const InputError& error) {
    throw InputError("\"{}\": {}", entity.name, error.what());
  }
  if (change.has_mask()) entity.mask = change.mask();
  if (entity.thing) {
    std::ignore = frame();
  } else {
    entity.body_from_model = glm::dmat3(1);
  }
}

void World::note_looks(const Entity& entity) {
  if (entity.trail || entity.tracks) traced_.insert(entity.id);
  if (entity.effects) marked_.insert(entity.id);
  if (entity.thing) unformed_.insert(entity.id);
  Outfit& outfit = outfits_[entity.id];
  const model::Box of_model = awaited_.contains(entity.id) ? model::Box() : outfit.loaded.get().bounds;
  const double radius = std::max(glm::length(of_model.min), glm::length(of_model.max));
  outfit.bounds = entity.thing ? bounds_of(entity.thing->design, of_model)
                               : model::Box{glm::dvec3(-radius), glm::dvec3(radius)};
  if (placements_[entity.id].is_local && !entity.mount) widen_extent(entity, frame().to_local(entity.pose));
}

void World::widen_extent(const Entity& entity, const Pose& local) {
  const model::Box& own = outfits_[entity.id].bounds;
  if (own.min == own.max || entity.hidden) return;
  const glm::dmat3 turn = glm::mat3_cast(local.parent_from_body);
  const glm::dvec3 centre = local.position + turn * (own.min + own.max) / 2.0;
  const glm::dvec3 half =
      glm::dmat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (own.max - own.min) / 2.0;
  const model::Box before = state_.extent.value_or(model::Box{centre, centre});
  state_.extent = {glm::min(before.min, centre - half), glm::max(before.max, centre + half)};
}

size_t World::set_things(const command::ThingBatch& batch) {
  const std::span<const double> numbers = command::span_of(batch.numbers());
  const size_t rows = batch.index_size();
  if (rows == 0) return 0;
  const size_t width = numbers.size() / rows;
  if (!command::Aspect_IsValid(batch.aspect()) || width * rows != numbers.size() ||
      (width_of(batch.aspect()) != 0 && width != width_of(batch.aspect())))
    throw InputError("{} numbers do not suit {} things.", numbers.size(), rows);
  const RunTime clock = batch.has_time() && std::abs(batch.time()) < 4e9 ? from_seconds(batch.time()) : now_;
  size_t unknown = 0;
  for (size_t row = 0; row < rows; ++row) {
    const auto found = id_of_index_.find(batch.index(static_cast<int>(row)));
    if (found == id_of_index_.end()) ++unknown;
    if (found == id_of_index_.end()) continue;
    Entity& entity = state_.entities[found->second];
    try {
      const std::span<const double> share = numbers.subspan(row * width, width);
      if (batch.aspect() == command::ASPECT_POSE) {
        move_locally(entity, local_pose_of(share), clock);
      } else {
        set_aspect(entity, batch.aspect(), share);
      }
    } catch (const InputError& error) {
      if (refused_row_.empty()) refused_row_ = fmt::format("\"{}\": {}", entity.name, error.what());
    }
  }
  published_.reset();
  return unknown;
}

void World::set_aspect(Entity& entity, int aspect, std::span<const double> row) {
  if (aspect == command::ASPECT_PAINT) {
    if (!std::ranges::all_of(row, [](double share) { return share >= 0 && share <= 1; }))
      throw InputError("its colour and transparency must be from 0 to 1.");
    command::Paint paint;
    paint.set_red(row[0]);
    paint.set_green(row[1]);
    paint.set_blue(row[2]);
    entity.coat.colour = linear_of(paint);
    entity.coat.opacity = static_cast<float>(1 - row[3]);
    return;
  }
  if (!entity.thing) throw InputError("it is no shape, so it has no size, speed or points.");
  Thing thing = *entity.thing;
  if (aspect == command::ASPECT_SIZE) set_size(thing.design, {row[0], row[1], row[2]});
  if (aspect == command::ASPECT_POINTS) set_points(thing.design, row);
  if (aspect == command::ASPECT_VALUES) set_values(thing.design, row);
  if (aspect == command::ASPECT_POINT_COLOURS) set_point_colours(thing.design, row);
  if (aspect == command::ASPECT_SPEED) {
    if (!(std::abs(row[0]) <= 1e9)) throw InputError("its speed is impossible. Keep it within 1e9.");
    thing.travel = {thing.travel.at(now_), row[0], now_};
  }
  entity.thing = std::make_shared<const Thing>(std::move(thing));
  if (aspect != command::ASPECT_SPEED) note_looks(entity);
}

void World::move_locally(Entity& entity, const Pose& own, RunTime clock) {
  const LocalFrame& local = frame();
  Placement& placement = placements_[entity.id];
  const double seconds = to_seconds(clock - placement.moved.value_or(clock));
  const auto note_motion = [&](auto& mover, const Pose& from, const Pose& to) {
    if (seconds <= 0) return;
    mover.velocity = (to.position - from.position) / seconds;
    mover.spin = turn_between(from.parent_from_body, to.parent_from_body) / seconds;
  };
  placement.moved = clock;
  entity.course.reset();
  if (entity.mount) {
    Mount motion = *entity.mount;
    MountWords& words = outfits_[entity.id].mount;
    const Pose mounted = mount_pose_of(own, local);
    words = {words.part, mounted.position, attitude_of(mounted.parent_from_body)};
    mount(entity, words, {});
    Mount& now = entity.mount.value();
    note_motion(motion, motion.pose, now.pose);
    now.velocity = motion.velocity;
    now.spin = motion.spin;
    return;
  }
  const Pose pose = local.to_planet(own);
  note_motion(entity, entity.pose, pose);
  placement.datum = Datum::ellipsoid;
  placement.is_local = true;
  placement.is_parked = false;
  entity.pose = pose;
  entity.clamp = Clamp::none;
  entity.placed = true;
  widen_extent(entity, own);
}

void World::extend_trails() {
  std::erase_if(traced_,
                [&](uint32_t id) { return !state_.entities[id].trail && !state_.entities[id].tracks; });
  for (const uint32_t id : traced_) {
    Entity& entity = state_.entities[id];
    if (placements_[id].is_parked && !entity.mount) continue;
    // Standing it on the ground could read from disk.
    if (entity.clamp != Clamp::none) {
      if (entity.tracks && entity.placed)
        entity.tracks = extended(entity.tracks, {&entity.pose.position, 1}, true);
      continue;
    }
    const auto extend = [&](const Entity& now) {
      if (now.placed && entity.trail) entity.trail = extended(entity.trail, now.pose.position);
      // `advance` adds what its rates have made of them since its last pose.
      const Entity& on_tracks = !entity.mount && entity.course && entity.course->rates.moves() ? entity : now;
      if (now.placed && entity.tracks)
        entity.tracks = extended(entity.tracks, {&on_tracks.pose.position, 1}, false);
    };
    entity.mount || entity.course ? extend(advanced(id)) : extend(entity);
  }
}

void World::leave_marks() {
  std::erase_if(marked_, [&](uint32_t id) { return !state_.entities[id].effects; });
  for (const uint32_t id : marked_) {
    Entity& entity = state_.entities[id];
    const Effects& effects = *entity.effects;
    if (effects.memory() == 0 || (placements_[id].is_parked && !entity.mount)) continue;
    const bool has_new_rates =
        entity.course != effects.course && !effects.course && entity.course && entity.course->rates.moves();
    const double since = effects.marks.empty() ? HUGE_VAL : to_seconds(now_) - effects.marks.back().time;
    if (since < effects.stride() && since > 0 && !has_new_rates) continue;

    // Standing it on the ground could read from disk.
    Entity now = entity.mount ? advanced(id) : entity;
    if (!entity.mount && entity.course)
      now.pose = pose_on(*entity.course, now_, Smoothing::as_sent, &state_.ground->planet().body());
    if (!now.placed) continue;
    const auto has_moved = [&](const Pose& last) {
      return last.position != now.pose.position || last.parent_from_body != now.pose.parent_from_body;
    };
    if (since == 0 && !has_new_rates && (!effects.course || entity.course == effects.course) &&
        !has_moved(effects.marks.back().pose))
      continue;
    now.clamp = Clamp::none;
    entity.effects = with_marks_until(now, state_, now_);
    published_.reset();
  }
}

void World::form_things() {
  for (const uint32_t id : std::exchange(unformed_, {})) {
    Entity& entity = state_.entities[id];
    if (!entity.thing) continue;
    const model::Design& design = entity.thing->design;
    glm::dvec3 stretch = glm::max(design.size, 1e-7);
    if (design.form != model::Form::file) {
      model::Formed formed = forms_->make(design);
      entity.model =
          entity.attire ? model::wrapped(*formed.model, design, frame().up) : std::move(formed.model);
      entity.radius = formed.radius;
      stretch = formed.stretch;
    } else if (!awaited_.contains(id)) {
      const LoadedModel& loaded = outfits_[id].loaded.get();
      entity.radius =
          bounding_radius(entity, loaded.radius, loaded.reach) * std::max({stretch.x, stretch.y, stretch.z});
    }
    const glm::dmat3 turn = glm::mat3_cast(glm::conjugate(frame().own_from_body));
    entity.body_from_model = {turn[0] * stretch.x, turn[1] * stretch.y, turn[2] * stretch.z};
    published_.reset();
  }
}

}  // namespace earthrise::world
