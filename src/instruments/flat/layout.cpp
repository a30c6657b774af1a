#include "instruments/flat/layout.h"

#include <map>

#include "command/fields.h"
#include "core/error.h"

namespace earthrise::instruments {
namespace {
namespace laying {

glm::dvec2 usual_size(Overlay::Type type) {
  switch (type) {
    case Overlay::TYPE_GROUP:
    case Overlay::TYPE_TEXT:
    case Overlay::TYPE_LINE:
    case Overlay::TYPE_POLYGON:
      return {0, 0};
    case Overlay::TYPE_BUTTON:
      return {0.2, 0.06};
    case Overlay::TYPE_CHECK_BOX:
      return {0.3, 0.045};
    case Overlay::TYPE_SLIDER:
      return {0.35, 0.08};
    case Overlay::TYPE_SCOPE:
      return {0.6, 0.3};
    default:
      return {1, 1};
  }
}

bool is_inside(const Points& polygon, glm::dvec2 point) {
  bool is_in = false;
  for (size_t n = 0; n < polygon.size(); ++n) {
    const glm::dvec2 a = polygon[n] - point;
    const glm::dvec2 b = polygon[(n + 1) % polygon.size()] - point;
    if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) is_in = !is_in;
  }
  return is_in;
}

/// A signal such as "needle.turn" takes the place of that word, if that is one number, truth or choice.
std::shared_ptr<const Overlay> with_signals(std::shared_ptr<const Overlay> words,
                                            const world::Snapshot& world) {
  constexpr std::array driven{"turn",  "scale",     "opacity", "hidden",     "layer",
                              "width", "text-size", "range",   "fov",        "tilt",
                              "gain",  "sector",    "sweep",   "beam-width", "beam-height"};
  for (const auto& signal : signals_starting(world, words->name() + '.')) {
    const std::string word = signal->name.substr(words->name().size() + 1);
    const bool is_place = word == "x" || word == "y";
    if (!is_place && std::ranges::count(driven, word) == 0) continue;
    auto changed = std::make_shared<Overlay>(*words);
    const std::array at{word == "x" ? signal->value : words->at().x(),
                        word == "y" ? signal->value : words->at().y()};
    try {
      is_place ? command::set_field(*changed, "at", at)
               : command::set_field(*changed, word, {&signal->value, 1});
      words = std::move(changed);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): beyond its limits, it keeps its own value.
    }
  }
  return words;
}

Placed page_of(const Overlay& root, glm::dvec2 window) {
  const double side = root.fit() == Overlay::FIT_WIDTH    ? window.x
                      : root.fit() == Overlay::FIT_HEIGHT ? window.y
                                                          : std::min(window.x, window.y);
  const glm::dvec2 unit = root.fit() == Overlay::FIT_STRETCH ? window : glm::dvec2(side);
  return {.pixels_from_own = {{unit.x, 0, 0}, {0, unit.y, 0}, {point_of(root.anchor()) * window, 1}}};
}

class Layout {
 public:
  explicit Layout(const world::Snapshot& world) {
    for (const auto& words : fittings_of(world).overlays)
      children_[words->parent()].push_back(with_signals(words, world));
    for (auto& [parent, children] : children_) std::ranges::stable_sort(children, {}, &Overlay::layer);
  }

  template <class Predicate>
  std::vector<Placed> of_those(glm::ivec2 window, const Predicate& is_root) {
    for (const auto& [parent, children] : children_) {
      for (const auto& words : children) {
        if (is_root(*words)) add(words, page_of(*words, window));
      }
    }
    return std::move(placed_);
  }

 private:
  void add(const std::shared_ptr<const Overlay>& words, Placed it) {
    if (words->hidden()) return;
    it.words = words;
    it.size = words->has_size() ? point_of(words->size()) : usual_size(words->type());
    const double scale = words->has_scale() ? words->scale() : 1;
    const glm::dmat2 axes(toward(words->turn() + 90) * scale, toward(words->turn() + 180) * scale);
    it.pixels_from_own *= glm::dmat3(
        {axes[0], 0}, {axes[1], 0}, {point_of(words->at()) - axes * (point_of(words->align()) * it.size), 1});
    if (words->has_opacity()) it.opacity *= words->opacity();
    if (words->clip()) it.clips.push_back(it.in_pixels(box({0, 0}, it.size)));
    placed_.push_back(it);
    if (const auto found = children_.find(words->name()); found != children_.end()) {
      for (const auto& child : found->second) add(child, it);
    }
  }

  std::map<std::string, world::Named<Overlay>> children_;
  std::vector<Placed> placed_;
};

}  // namespace laying
}  // namespace

Points Placed::in_pixels(Points own) const {
  for (glm::dvec2& point : own) point = pixels_from_own * glm::dvec3(point, 1);
  return own;
}

bool Placed::holds(glm::dvec2 pixel) const {
  const Points outline = words->type() == Overlay::TYPE_POLYGON   ? points_of(*words)
                         : words->type() == Overlay::TYPE_ELLIPSE ? arc(size / 2.0, size / 2.0)
                                                                  : box({0, 0}, size);
  return laying::is_inside(outline, own_point(pixel)) &&
         std::ranges::all_of(clips, [&](const Points& clip) { return laying::is_inside(clip, pixel); });
}

std::vector<Placed> lay_out_window(const world::Snapshot& world, const std::string& title, glm::ivec2 size) {
  return laying::Layout(world).of_those(
      size, [&](const Overlay& it) { return it.parent().empty() && it.window() == title; });
}

std::vector<Placed> lay_out_overlay(const world::Snapshot& world, const std::string& name, glm::ivec2 size) {
  return laying::Layout(world).of_those(size, [&](const Overlay& it) { return it.name() == name; });
}

std::vector<std::pair<std::string, glm::ivec2>> windows_in(const world::Snapshot& world) {
  constexpr size_t most_windows = 8;
  std::vector<std::pair<std::string, glm::ivec2>> windows;
  for (const auto& it : fittings_of(world).overlays) {
    const auto is_known = [&](const auto& window) { return window.first == it->window(); };
    if (!it->parent().empty() || it->window().empty() || it->window() == "none" ||
        std::ranges::any_of(windows, is_known) || windows.size() >= most_windows)
      continue;
    windows.emplace_back(it->window(), it->has_window_size()
                                           ? glm::ivec2(it->window_size().width(), it->window_size().height())
                                           : glm::ivec2(600));
  }
  return windows;
}

Points points_of(const Overlay& words) {
  Points points;
  for (int n = 0; n + 1 < words.points_size(); n += 2)
    points.emplace_back(words.points(n), words.points(n + 1));
  return points;
}

}  // namespace earthrise::instruments
