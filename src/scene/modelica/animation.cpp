#include "scene/modelica/animation.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scene/modelica/mechanism.h"

namespace earthrise::scene::modelica {
namespace {

void put(command::Vector& to, const glm::dvec3& from) {
  to.set_x(from.x);
  to.set_y(from.y);
  to.set_z(from.z);
}

void add_row(command::Command& batch, int index, std::initializer_list<double> numbers) {
  batch.mutable_things()->add_index(index);
  batch.mutable_things()->mutable_numbers()->Add(numbers.begin(), numbers.end());
}

bool takes_colour(const Figure& figure) { return !figure.cad.has_colours; }

/// Whether it says anything that only a planet gives a meaning.
bool asks_for_a_planet(const command::Command& command) {
  const command::Terrain& it = command.terrain();
  return (it.has_body() && it.body() != command::BODY_NONE) || command.frame().has_pos() ||
         command.entity().has_pos() ||
         it.raster_size() + it.elevation_size() + it.imagery_size() + it.database_size() > 0;
}

void describe(command::Entity& entity, const Figure& figure, const Stance& stance) {
  entity.set_shape(figure.shape);
  if (figure.shape == command::SHAPE_FILE) entity.set_model(figure.cad.file);
  if (figure.cad.is_dxf) entity.set_unit(command::UNIT_M);
  put(*entity.mutable_at(), stance.at);
  put(*entity.mutable_size(), stance.size);
  entity.mutable_turn()->set_w(stance.turn.w);
  entity.mutable_turn()->set_x(stance.turn.x);
  entity.mutable_turn()->set_y(stance.turn.y);
  entity.mutable_turn()->set_z(stance.turn.z);
  set_details(entity, figure, stance);
  if (!takes_colour(figure)) return;
  entity.mutable_colour()->set_red(stance.colour.r);
  entity.mutable_colour()->set_green(stance.colour.g);
  entity.mutable_colour()->set_blue(stance.colour.b);
}

}  // namespace

Animation::Animation(Mechanism mechanism, Scene setting)
    : mechanism_(std::make_unique<const Mechanism>(std::move(mechanism))), opening_(std::move(setting)) {
  set_frame();
  add_entities();
}

Animation::~Animation() = default;

/// It comes first, so the setting's own words win.
void Animation::set_frame() {
  const Mechanism& it = *mechanism_;
  std::vector<command::Command>& commands = opening_.commands;
  const auto lowest_of = [&](const model::Box& box) {
    return std::min(glm::dot(box.min, it.up), glm::dot(box.max, it.up));
  };
  command::Command first;
  command::LocalFrame& frame = *first.mutable_frame();
  frame.set_up(fmt::format("{}{}", it.up.y + it.up.z < 0 ? "-" : "", it.up.y != 0 ? 'y' : 'z'));
  const auto places_the_frame = [](const command::Command& command) { return command.frame().has_pos(); };
  if (std::ranges::none_of(commands, asks_for_a_planet)) {
    frame.set_floor(lowest_of(it.bounds) - glm::distance(it.bounds.min, it.bounds.max) / 500);
    commands.emplace_back().mutable_terrain()->set_body(command::BODY_NONE);
  } else if (std::ranges::none_of(commands, places_the_frame)) {
    lift_ = it.up * std::max(-lowest_of(it.subject), 0.0);
  }
  commands.insert(commands.begin(), std::move(first));
}

void Animation::add_entities() {
  std::set<std::string> names;
  std::set<int> indices;
  for (const command::Command& command : opening_.commands) {
    names.insert(command.entity().name());
    if (command.entity().has_index()) indices.insert(command.entity().index());
  }
  const Mechanism& it = *mechanism_;
  int index = 0;
  for (const Figure& figure : it.figures) {
    while (indices.contains(index)) ++index;
    Role& role = roles_.emplace_back(
        Role{figure.name, index++, it.varies(figure),
             takes_colour(figure) && it.varies(figure, slot::colour, slot::gloss),
             it.varies(figure, slot::extra, slot::colour) || it.varies(figure, slot::gloss, slot::quantity)});
    while (!names.insert(role.name).second) role.name += '\'';
    Stance stance = it.stance_at(figure, blend_at(it.result.times, it.result.times.front()));
    stance.at += lift_;
    command::Command& command = opening_.commands.emplace_back();
    command.set_named_at(it.visual.parts[figure.part].named_at);
    command::Entity& entity = *command.mutable_entity();
    entity.set_name(role.name);
    entity.set_index(role.index);
    describe(entity, figure, stance);
  }
}

std::optional<command::Command> Animation::camera_for(const command::Display& display) const {
  const auto has_an_eye = [](const command::Command& it) {
    return (it.has_camera() && !it.camera().has_viewport()) || it.entity().main();
  };
  if (std::ranges::any_of(opening_.commands, has_an_eye)) return {};
  Lens lens;
  if (display.has_fov() && display.projection() == command::PROJECTION_PERSPECTIVE && !display.preview())
    lens.fov = display.fov();
  if (display.has_size()) lens.aspect = static_cast<double>(display.size().width()) / display.size().height();
  const Vantage vantage = vantage_of(mechanism_->reach(), mechanism_->subject, mechanism_->up, lens);
  command::Command command;
  command::Camera& camera = *command.mutable_camera();
  camera.set_name("overview");
  put(*camera.mutable_at(), vantage.eye + lift_);
  put(*camera.mutable_look_at(), vantage.focus + lift_);
  camera.set_fov(lens.fov);
  return command;
}

double Animation::length() const {
  return mechanism_->result.times.back() - mechanism_->result.times.front();
}

std::vector<command::Command> Animation::commands_at(double seconds) const {
  constexpr size_t poses = 0, sizes = 1, paints = 2;
  const Mechanism& it = *mechanism_;
  const Blend blend = blend_at(it.result.times, it.result.times.front() + seconds);
  std::vector<command::Command> commands(3);
  commands[poses].mutable_things()->set_aspect(command::ASPECT_POSE);
  commands[sizes].mutable_things()->set_aspect(command::ASPECT_SIZE);
  commands[paints].mutable_things()->set_aspect(command::ASPECT_PAINT);
  for (size_t n = 0; n < roles_.size(); ++n) {
    const Role& role = roles_[n];
    if (!role.moves) continue;
    const Stance stance = it.stance_at(it.figures[n], blend);
    const glm::dvec3 at = stance.at + lift_;
    const glm::dquat& turn = stance.turn;
    add_row(commands[poses], role.index, {at.x, at.y, at.z, turn.w, turn.x, turn.y, turn.z});
    add_row(commands[sizes], role.index, {stance.size.x, stance.size.y, stance.size.z});
    if (role.changes_colour)
      add_row(commands[paints], role.index, {stance.colour.r, stance.colour.g, stance.colour.b, 0});
    if (!role.changes_details) continue;
    command::Entity& entity = *commands.emplace_back().mutable_entity();
    entity.set_name(role.name);
    set_details(entity, it.figures[n], stance);
  }
  return commands;
}

}  // namespace earthrise::scene::modelica
