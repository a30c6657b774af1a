#include "instruments/flat/faces.h"

#include <fmt/format.h>

#include "instruments/flat/pointer.h"
#include "media/canvas.h"
#include "world/captions.h"

namespace earthrise::instruments {
namespace {
namespace facing {

constexpr Ink accent{0.25, 0.62, 1, 1};
constexpr Ink plate{0.16, 0.19, 0.24, 1};

/// What all controls share.
struct Control {
  const Face& face;
  glm::dvec2 size = face.placed.size;
  double value = face.reading(world::signal_of(face.words));
  double glow = face.reading(face.words.name() + ".pressed") != 0
                    ? 0.3
                    : (face.reading(face.words.name() + ".hover") != 0 ? 0.14 : 0);
  Ink ground = glm::mix(fill_of(face.words, plate), inks::white, glow);
  Ink mark = colour_of(face.words, accent);

  /// Beside a control it is in the control's colour, if one is given. A dark halo would smudge a dark one.
  void label(glm::dvec2 at, double usual_size, double align, bool is_beside = true) const {
    const Ink ink = is_beside ? colour_of(face.words, inks::white) : inks::white;
    face.pen.text(at, caption_at(face.words.text(), face.world, face.time),
                  {face.words.has_text_size() ? face.words.text_size() : usual_size,
                   ink,
                   {align, 0.5},
                   face.font,
                   std::max({ink.r, ink.g, ink.b}) > 0.4});
  }

  void button() const {
    const Points outline = box({0, 0}, size, 0.18 * std::min(size.x, size.y));
    face.pen.fill(outline, value != 0 ? mark : ground);
    face.pen.line(outline, 0.03 * size.y, glow > 0 ? mark : inks::grey, true);
    label(size / 2.0, 0.45 * size.y, 0.5, false);
  }

  void check_box() const {
    const double side = size.y;
    const Points outline = box(glm::dvec2(0.1 * side), glm::dvec2(0.9 * side), 0.14 * side);
    face.pen.fill(outline, value != 0 ? glm::mix(mark, inks::white, glow) : ground);
    face.pen.line(outline, 0.04 * side, inks::grey, true);
    if (value != 0)
      face.pen.line({{0.28 * side, 0.52 * side}, {0.44 * side, 0.68 * side}, {0.73 * side, 0.33 * side}},
                    0.1 * side, inks::white);
    label({1.15 * side, side / 2}, 0.6 * side, 0);
  }

  void slider() const {
    const double across = std::min(size.x, size.y);
    const auto [from, to] = track_of(face.placed);
    const glm::dvec2 limits = limits_of(face.words);
    const glm::dvec2 knob =
        glm::mix(from, to, std::clamp((value - limits.x) / (limits.y - limits.x), 0.0, 1.0));
    face.pen.line({from, to}, 0.17 * across, inks::grey);
    face.pen.line({from, to}, 0.13 * across, ground);
    face.pen.line({from, knob}, 0.13 * across, mark);
    face.pen.fill(arc(knob, glm::dvec2((0.21 + 0.1 * glow) * across)), mark);
    face.pen.fill(arc(knob, glm::dvec2(0.16 * across)), inks::white);
    size.y > size.x ? label({size.x / 2, -0.25 * across}, 0.34 * across, 0.5)
                    : label({0.2 * across, 0.24 * across}, 0.34 * across, 0);
  }
};

/// Seconds before now, and values.
Points past_of(const std::string& signal, const world::Signals& signals, const Face& face) {
  Points past;
  for (const auto& plot : signals.plots) {
    if (plot->signal != signal || plot->stride != world::stride_of(face.words)) continue;
    for (int64_t step = plot->next - std::ssize(plot->values); const float value : plot->values)
      past.emplace_back(static_cast<double>(step++) * plot->stride - to_seconds(face.time), value);
  }
  past.emplace_back(0, reading_of(face.world, signal, face.time).value_or(NAN));
  return past;
}

glm::dvec2 limits_to_hold(const std::vector<Points>& traces) {
  glm::dvec2 limits(INFINITY, -INFINITY);
  for (const Points& trace : traces) {
    for (const glm::dvec2 point : trace) {
      if (std::isfinite(point.y)) limits = {std::min(limits.x, point.y), std::max(limits.y, point.y)};
    }
  }
  if (limits.x > limits.y) return {0, 1};
  const double margin = limits.y - limits.x > 1e-6 * std::abs(limits.x)
                            ? 0.08 * (limits.y - limits.x)
                            : std::max(0.01 * std::abs(limits.x), 0.5);
  return {limits.x - margin, limits.y + margin};
}

void draw_trace(Pen& pen, const Points& trace, const std::function<glm::dvec2(glm::dvec2)>& place_of,
                const Ink& ink) {
  Points run;
  for (const glm::dvec2 point : trace)
    std::isfinite(point.y) ? run.push_back(place_of(point)) : pen.line(std::exchange(run, {}), 0.9, ink);
  pen.line(run, 0.9, ink);
}

}  // namespace facing
}  // namespace

void draw_figure(const Face& face) {
  const Overlay& words = face.words;
  const glm::dvec2 size = face.placed.size;
  const Ink ink = colour_of(words, inks::white);
  if (words.type() == Overlay::TYPE_TEXT) {
    const TextStyle style{words.has_text_size() ? words.text_size() : 0.04, ink, point_of(words.align()),
                          face.font, !words.has_colour()};
    const std::string caption = caption_at(words.text(), face.world, face.time);
    if (words.has_fill()) {
      const glm::dvec2 extent = face.pen.text({0, 0}, caption, {style.size, Ink(0), style.align, style.font});
      const glm::dvec2 low = style.align * (size - extent);
      face.pen.fill(box(low - 0.2 * style.size, low + extent + 0.2 * style.size), ink_of(words.fill()));
    }
    face.pen.text(style.align * size, caption, style);
    return;
  }
  const bool is_line = words.type() == Overlay::TYPE_LINE;
  const Points outline = is_line || words.type() == Overlay::TYPE_POLYGON ? points_of(words)
                         : words.type() == Overlay::TYPE_ELLIPSE          ? arc(size / 2.0, size / 2.0)
                                                                          : box({0, 0}, size);
  const bool has_edge = is_line || words.has_width() || (words.has_colour() && words.has_fill());
  if (!is_line && (words.has_fill() || !has_edge)) face.pen.fill(outline, fill_of(words, ink));
  if (has_edge) face.pen.line(outline, words.has_width() ? words.width() : 0.004, ink, !is_line);
}

void draw_control(const Face& face) {
  const facing::Control control{face};
  if (face.words.type() == Overlay::TYPE_BUTTON) control.button();
  if (face.words.type() == Overlay::TYPE_CHECK_BOX) control.check_box();
  if (face.words.type() == Overlay::TYPE_SLIDER) control.slider();
}

void draw_scope(const Face& face) {
  constexpr std::array<Ink, 6> palette{
      {inks::amber, inks::cyan, inks::green, inks::magenta, {1, 0.45, 0.35, 1}, inks::white}};
  Pen& pen = face.pen;
  const glm::dvec2 half = enter_instrument(face);
  const std::vector<std::string> names = world::names_in(face.words.signal());
  const std::shared_ptr<const world::Signals> signals = with_plots_until(face.world, face.time);
  std::vector<Points> traces(names.size());
  for (size_t n = 0; signals && n < names.size(); ++n) traces[n] = facing::past_of(names[n], *signals, face);
  const glm::dvec2 limits = limits_of(face.words, facing::limits_to_hold(traces));
  const double seconds = world::stride_of(face.words) * world::Plot::length;
  const glm::dvec2 low = glm::dvec2(22, 14) - half;
  const glm::dvec2 high = half - glm::dvec2(6, 11);
  const auto place_of = [&](glm::dvec2 point) {
    return glm::mix(low, high,
                    glm::dvec2(1 + point.x / seconds,
                               std::clamp((limits.y - point.y) / (limits.y - limits.x), -10.0, 10.0)));
  };

  pen.fill(box(-half, half, 3), fill_of(face.words, {0.03, 0.04, 0.06, 0.88}));
  for (const double tick : media::ticks_within(limits.x, limits.y, 5)) {
    const double y = place_of({0, tick}).y;
    pen.line({{low.x, y}, {high.x, y}}, 0.3, faded(inks::grey, 0.5));
    pen.text({low.x - 1.5, y}, fmt::format("{:.6g}", tick), {6, inks::grey, {1, 0.5}, face.font});
  }
  for (const double tick :
       media::ticks_within(-seconds, 0, std::clamp(static_cast<int>(half.x / 15), 2, 20))) {
    const double x = place_of({tick, 0}).x;
    pen.line({{x, low.y}, {x, high.y}}, 0.3, faded(inks::grey, 0.5));
    pen.text({x, high.y + 5.5}, tick == 0 ? "0 s" : media::tick_text(tick),
             {6, inks::grey, {0.5, 0.5}, face.font});
  }
  double left = 4 - half.x;
  for (size_t n = 0; n < names.size(); ++n) {
    const std::optional<double> now = reading_of(face.world, names[n], face.time);
    const Ink ink = n == 0 ? colour_of(face.words, palette[0]) : palette.at(n % palette.size());
    const std::string value = now ? fmt::format("{:.4g}", *now) : "---";
    left += pen.text({left, 7 - half.y}, names[n], {6.5, ink, {0, 0.5}, face.font}).x + 2;
    left +=
        std::max(pen.text({left, 7 - half.y}, value, {6.5, inks::white, {0, 0.5}, face.font}).x, 22.0) + 4;
    const Pen::Scope scope(pen);
    pen.clip(box(low - 0.5, high + 0.5));
    facing::draw_trace(pen, traces[n], place_of, ink);
  }
}

glm::dvec2 enter_instrument(const Face& face) {
  const glm::dvec2 size = glm::max(face.placed.size, 1e-12);
  const double unit = std::min(size.x, size.y) / 100;
  face.pen.clip(box({0, 0}, size));
  face.pen.move(size / 2.0, 0, unit);
  return glm::min(size / (2 * unit), 1000.0);
}

void draw_failure(const Face& face, const std::string& why) {
  const glm::dvec2 half = enter_instrument(face);
  face.pen.fill(box(-half, half), {0.05, 0.05, 0.06, 1});
  face.pen.line({-half, half}, 0.6, inks::red);
  face.pen.line({{-half.x, half.y}, {half.x, -half.y}}, 0.6, inks::red);
  face.pen.text({0, 0}, why, {7, inks::amber, {0.5, 0.5}, face.font, true});
}

void draw_alert(const Face& face, glm::dvec2 at, double size) {
  const auto& warning = fittings_of(face.world).terrain_warning;
  const double level = face.reading("terrain-alert");
  if (!warning || level < 1 ||
      carrier_named(face.world, warning->entity()) != carrier_named(face.world, face.words.entity()))
    return;
  const glm::dvec2 half(2.8 * size, 0.7 * size);
  face.pen.fill(box(at - half, at + half, 0.15 * size), level > 1 ? inks::red : inks::amber);
  face.pen.text(at, level > 1 ? "PULL UP" : "TERRAIN",
                {size, level > 1 ? inks::white : inks::black, {0.5, 0.5}, "Bold"});
}

}  // namespace earthrise::instruments
