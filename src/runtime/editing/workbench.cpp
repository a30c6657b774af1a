#include "runtime/editing/workbench.h"

#include "core/error.h"

namespace earthrise::runtime {
namespace {

glm::dvec2 pixel_pressed(const UserInput& input) {
  return input.pressed_at ? glm::dvec2((*input.pressed_at)[0], (*input.pressed_at)[1])
                          : glm::dvec2(input.mouse_x, input.mouse_y);
}

}  // namespace

Workbench::Workbench(const Setup& setup, Log& log)
    : is_open_(!setup.design.empty()),
      tool_(is_open_ ? ui::Tool::path : ui::Tool::inspect),
      editor_(setup.scene, log),
      designer_(setup.design, log),
      picker_(log),
      log_(log) {}

bool Workbench::grips(glm::dvec2 pixel) const {
  if (!can_edit() || tool_ == ui::Tool::inspect) return false;
  return tool_ == ui::Tool::path ? designer_.point_at(*frame_.sight, pixel).has_value()
                                 : editor_.choice_at(*frame_.sight, pixel).has_value();
}

bool Workbench::wants_mouse(const UserInput& input) const {
  if (!input.pressed_at) return is_on_control_ || (gesture_ && gesture_->has_grip);
  return (frame_.can_change && instruments::control_at(layout_, pixel_pressed(input)) != nullptr) ||
         grips(pixel_pressed(input));
}

bool Workbench::has_overlay_left_of(double pixel) const {
  return std::ranges::any_of(layout_, [&](const instruments::Placed& it) {
    const command::Overlay::Type type = it.words->type();
    return type != command::Overlay::TYPE_GROUP && type != command::Overlay::TYPE_HUD &&
           it.pixels_from_own[2].x < pixel;
  });
}

std::optional<ui::EditState> Workbench::state() const {
  if (!is_open_ || !frame_.sight) return {};
  ui::EditState state{.tool = frame_.can_change ? tool_ : ui::Tool::inspect,
                      .can_change = frame_.can_change,
                      .model = model_,
                      .reading = reading_,
                      .problem = problem_};
  state.tool == ui::Tool::path ? designer_.describe(*frame_.sight, state)
                               : editor_.describe(*frame_.sight, state);
  return state;
}

world::Deeds Workbench::update(Frame frame, const UserInput& input, const ui::EditChange& change) {
  frame_ = std::move(frame);
  is_open_ = is_open_ != (input.pressed(Key::f2) || change.toggles);
  tool_ = change.tool.value_or(tool_);
  model_ = change.model.value_or(model_);
  if (change.tool || change.action != ui::EditChange::Action::none || input.pressed_at) problem_.clear();
  layout_ = frame_.size.x > 0 ? instruments::lay_out_window(*frame_.world, "", frame_.size)
                              : std::vector<instruments::Placed>();
  is_on_control_ = frame_.can_change && pointer_.update(input, layout_, *frame_.world, deeds_);
  try {
    if (frame_.sight) work(*frame_.sight, input, change);
  } catch (const InputError& error) {
    if (std::exchange(problem_, error.what()) != problem_) log_.warn(problem_);
  }
  return std::exchange(deeds_, {});
}

void Workbench::work(const Sight& sight, const UserInput& input, const ui::EditChange& change) {
  const glm::dvec2 pixel(input.mouse_x, input.mouse_y);
  picker_.deliver();
  if (gesture_ && (!input.buttons[0] || input.pressed_at)) {
    Gesture last = std::exchange(gesture_, {}).value();
    drag(sight, last, input.pressed_at ? last.last : pixel, input.held(Key::shift), true);
    if (!last.has_moved && !last.has_grip) {
      picker_.ask(
          sight, last.start, "",
          [this, sight, tool = can_edit() ? tool_ : ui::Tool::inspect](const std::optional<Pick>& pick) {
            if (pick) click(sight, *pick, tool);
          });
    }
  }
  if (!gesture_ && !change.is_held) designer_.end_gesture();
  if (input.pressed_at && !is_on_control_) press(sight, pixel_pressed(input));
  if (gesture_) drag(sight, *gesture_, pixel, input.held(Key::shift), false);

  ui::EditChange asked = change;
  if (input.pressed(Key::del)) asked.action = ui::EditChange::Action::remove;
  if (can_edit() && tool_ != ui::Tool::inspect)
    tool_ == ui::Tool::path ? designer_.obey(sight, asked) : editor_.obey(sight, asked, deeds_);
  if (frame_.can_change) designer_.send(sight, is_open_ && tool_ == ui::Tool::path, deeds_);
}

void Workbench::press(const Sight& sight, glm::dvec2 pixel) {
  gesture_ = {pixel, pixel, grips(pixel)};
  if (!gesture_->has_grip) return;
  if (tool_ == ui::Tool::path) return designer_.mark(designer_.point_at(sight, pixel).value());
  editor_.choose(editor_.choice_at(sight, pixel));
  picker_.ask(sight, pixel, editor_.chosen().value().name, [this](const std::optional<Pick>& pick) {
    ground_ = pick ? std::optional(pick->point) : std::nullopt;
  });
}

void Workbench::drag(const Sight& sight, Gesture& gesture, glm::dvec2 pixel, bool is_upright, bool is_last) {
  gesture.has_moved = gesture.has_moved || glm::distance(pixel, gesture.start) > 4;
  if (!gesture.has_grip || !gesture.has_moved || pixel == gesture.last) return;
  if (tool_ == ui::Tool::path)
    return designer_.drag(sight, std::exchange(gesture.last, pixel), pixel, is_upright);
  if (!editor_.chosen() || (picker_.is_busy() && !is_last)) return;
  gesture.last = pixel;
  // It goes as the ground under the mouse does, and so keeps to the slope.
  picker_.ask(sight, pixel, editor_.chosen()->name, [this, sight](const std::optional<Pick>& pick) {
    if (!pick) return;
    if (const std::optional<glm::dvec3> before = std::exchange(ground_, pick->point))
      editor_.shift(sight, pick->point - *before, deeds_);
  });
}

void Workbench::click(const Sight& sight, const Pick& pick, ui::Tool tool) {
  const world::Snapshot& world = *sight.world;
  const glm::dvec3 place = numbers_of_place(world, pick.point);
  reading_ = fmt::format(
      "{}\nslope {:.1f}°, range {:.{}f} m{}{}",
      world.has_planet ? fmt::format("{:.6f}°, {:.6f}°, {:.1f} m", place.x, place.y, place.z)
                       : fmt::format("{:.3f}, {:.3f}, {:.3f} m", place.x, place.y, place.z),
      pick.slope, pick.range, pick.range < 100 ? 2 : 0, pick.entity.empty() ? "" : "\non ", pick.entity);
  if (tool == ui::Tool::model) editor_.place_model(sight, pick.point, model_, deeds_);
  if (tool == ui::Tool::light) editor_.place_light(sight, pick.point, deeds_);
  if (tool == ui::Tool::path) designer_.insert_over(sight, pick.point);
  if (tool == ui::Tool::move) editor_.choose({});
  if (tool != ui::Tool::inspect || !frame_.can_change) return;
  const auto words = world.has_planet ? std::array{"pick.lat", "pick.lon", "pick.height"}
                                      : std::array{"pick.x", "pick.y", "pick.z"};
  for (int n = 0; n < 3; ++n) deeds_.set(words.at(n), place[n]);
  deeds_.set("pick.slope", pick.slope);
  deeds_.set("pick.range", pick.range);
  deeds_.set("pick.entity", pick.entity.empty() ? 0 : 1).set_text(pick.entity);
  deeds_.happenings.push_back({world::Happening::pick, pick.entity});
}

}  // namespace earthrise::runtime
