#include "instruments/flat/pen.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <map>

namespace earthrise::instruments {
namespace {
namespace penning {

/// The pixels of an em in the outlines that are kept.
constexpr double em = 256;

template <auto Release>
struct Releasing {
  template <class Object>
  void operator()(Object* object) const {
    Release(object);
  }
};

template <class Object, auto Release>
using Held = std::unique_ptr<Object, Releasing<Release>>;
using Surface = Held<cairo_surface_t, cairo_surface_destroy>;
using Context = Held<cairo_t, cairo_destroy>;

Surface surface_on(uint32_t* pixels, int width, int height) {
  return Surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels),
                                                     CAIRO_FORMAT_ARGB32, width, height, 4 * width));
}

}  // namespace penning
}  // namespace

/// Text is filled as outlines, since Cairo would put its glyphs on whole pixels, and moving text would shake.
class Fonts::Stock {
 public:
  struct Outline {
    penning::Held<cairo_path_t, cairo_path_destroy> path;
    glm::dvec2 size{0};
  };

  Stock() {
    const penning::Held<cairo_font_options_t, cairo_font_options_destroy> options(
        cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context_.get(), options.get());
    pango_context_set_language(context_.get(), pango_language_from_string("en"));
  }

  const Outline& outline_of(const std::string& words, const std::string& font, double align) {
    constexpr size_t most_kept = 4096;
    if (outlines_.size() > most_kept) outlines_.clear();
    const PangoAlignment lines =
        align < 0.25 ? PANGO_ALIGN_LEFT : (align > 0.75 ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_CENTER);
    const auto [entry, is_new] = outlines_.try_emplace({words, font, lines});
    if (!is_new) return entry->second;
    const penning::Held<PangoFontDescription, pango_font_description_free> face(
        pango_font_description_from_string(font.c_str()));
    if (pango_font_description_get_family(face.get()) == nullptr)
      pango_font_description_set_family(face.get(), "DejaVu Sans");
    pango_font_description_set_absolute_size(face.get(), penning::em * PANGO_SCALE);
    const penning::Held<PangoLayout, g_object_unref> layout(pango_layout_new(context_.get()));
    pango_layout_set_font_description(layout.get(), face.get());
    pango_layout_set_alignment(layout.get(), lines);
    pango_layout_set_text(layout.get(), words.data(), static_cast<int>(words.size()));
    glm::ivec2 size(0);
    pango_layout_get_size(layout.get(), &size.x, &size.y);
    cairo_new_path(scratch_.get());
    pango_cairo_layout_path(scratch_.get(), layout.get());
    entry->second.path.reset(cairo_copy_path(scratch_.get()));
    entry->second.size = glm::dvec2(size) / (1.0 * PANGO_SCALE);
    return entry->second;
  }

  const std::string& add_file(const std::string& file) {
    const auto [entry, is_new] = files_.try_emplace(file);
    const auto* name = reinterpret_cast<const FcChar8*>(file.c_str());
    int faces = 0;
    const penning::Held<FcPattern, FcPatternDestroy> pattern(
        is_new ? FcFreeTypeQuery(name, 0, nullptr, &faces) : nullptr);
    if (!pattern || FcConfigAppFontAddFile(nullptr, name) == FcFalse) return entry->second;
    pango_fc_font_map_config_changed(PANGO_FC_FONT_MAP(map_.get()));
    const penning::Held<PangoFontDescription, pango_font_description_free> face(
        pango_fc_font_description_from_pattern(pattern.get(), FALSE));
    return entry->second = penning::Held<char, g_free>(pango_font_description_to_string(face.get())).get();
  }

 private:
  penning::Held<PangoFontMap, g_object_unref> map_{pango_cairo_font_map_new()};
  penning::Held<PangoContext, g_object_unref> context_{pango_font_map_create_context(map_.get())};
  /// It has no bounds, since Cairo leaves out the glyphs that lie beyond them.
  penning::Context scratch_{
      cairo_create(penning::Surface(cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr)).get())};
  std::map<std::tuple<std::string, std::string, int>, Outline> outlines_;
  std::map<std::string, std::string> files_;
};

Fonts::Fonts() = default;

Fonts::~Fonts() = default;

Fonts::Stock& Fonts::stock() { return *(stock_ ? stock_ : stock_ = std::make_unique<Stock>()); }

std::string Fonts::add_file(const std::string& file) { return stock().add_file(file); }

Pen::Scope::Scope(Pen& pen) : pen_(pen) { cairo_save(pen.cairo_); }

Pen::Scope::~Scope() { cairo_restore(pen_.cairo_); }

Pen::Pen(Fonts& fonts, glm::ivec2 size) : fonts_(fonts), size_(size) { begin(); }

Pen::~Pen() { cairo_destroy(cairo_); }

void Pen::begin() {
  const cairo_rectangle_t whole{0, 0, 1.0 * size_.x, 1.0 * size_.y};
  cairo_destroy(cairo_);
  cairo_ =
      cairo_create(penning::Surface(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &whole)).get());
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cairo_, CAIRO_LINE_CAP_ROUND);
}

void Pen::transform(const glm::dmat3& outer_from_inner) {
  const glm::dmat3& it = outer_from_inner;
  const cairo_matrix_t given{it[0].x, it[0].y, it[1].x, it[1].y, it[2].x, it[2].y};
  cairo_matrix_t whole;
  cairo_get_matrix(cairo_, &whole);
  cairo_matrix_multiply(&whole, &given, &whole);
  // After one that it cannot invert, Cairo would draw nothing more at all.
  const double area = std::abs(whole.xx * whole.yy - whole.xy * whole.yx);
  area > 1e-30 && area < 1e30 ? cairo_set_matrix(cairo_, &whole) : clip({});
}

void Pen::move(glm::dvec2 origin, double turn, double scale) {
  transform({{toward(turn + 90) * scale, 0}, {toward(turn + 180) * scale, 0}, {origin, 1}});
}

double Pen::pixels_a_unit() const {
  cairo_matrix_t it;
  cairo_get_matrix(cairo_, &it);
  return std::max(std::hypot(it.xx, it.yx), std::hypot(it.xy, it.yy));
}

void Pen::trace(const Points& points) {
  // Cairo's numbers overflow at 8 million pixels.
  constexpr double farthest = 1e5;
  cairo_new_path(cairo_);
  for (glm::dvec2 point : points) {
    cairo_user_to_device(cairo_, &point.x, &point.y);
    if (!std::isfinite(point.x + point.y)) continue;
    point *= farthest / std::max({std::abs(point.x), std::abs(point.y), farthest});
    cairo_device_to_user(cairo_, &point.x, &point.y);
    cairo_line_to(cairo_, point.x, point.y);
  }
}

void Pen::set_ink(const Ink& ink) { cairo_set_source_rgba(cairo_, ink.r, ink.g, ink.b, ink.a * opacity_); }

void Pen::clip(const Points& polygon) {
  trace(polygon);
  cairo_clip(cairo_);
}

void Pen::spare(const Points& polygon) {
  glm::dvec2 low;
  glm::dvec2 high;
  cairo_clip_extents(cairo_, &low.x, &low.y, &high.x, &high.y);
  trace(polygon);
  cairo_rectangle(cairo_, low.x, low.y, high.x - low.x, high.y - low.y);
  const cairo_fill_rule_t rule = cairo_get_fill_rule(cairo_);
  cairo_set_fill_rule(cairo_, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip(cairo_);
  cairo_set_fill_rule(cairo_, rule);
}

void Pen::line(const Points& points, double width, const Ink& ink, bool is_closed) {
  trace(points);
  if (is_closed) cairo_close_path(cairo_);
  set_ink(ink);
  cairo_set_line_width(cairo_, std::min(width, 1e4 / pixels_a_unit()));
  cairo_stroke(cairo_);
}

void Pen::fill(const Points& polygon, const Ink& ink) {
  trace(polygon);
  set_ink(ink);
  cairo_fill(cairo_);
}

glm::dvec2 Pen::text(glm::dvec2 at, const std::string& words, const TextStyle& style) {
  const Fonts::Stock::Outline& outline = fonts_.stock().outline_of(words, style.font, style.align.x);
  const glm::dvec2 size = outline.size * (style.size / penning::em);
  const Scope scope(*this);
  move(at - style.align * size, 0, style.size / penning::em);
  glm::dvec2 start(0);
  cairo_user_to_device(cairo_, &start.x, &start.y);
  if (outline.path->status != CAIRO_STATUS_SUCCESS ||
      !(glm::length(start) + glm::length(outline.size) * pixels_a_unit() < 1e6))
    return size;
  cairo_new_path(cairo_);
  cairo_append_path(cairo_, outline.path.get());
  if (style.has_halo) {
    set_ink({0, 0, 0, 0.55 * style.ink.a});
    cairo_set_line_width(cairo_, 0.14 * penning::em);
    cairo_stroke_preserve(cairo_);
  }
  set_ink(style.ink);
  cairo_fill(cairo_);
  return size;
}

void Pen::image(const media::Bitmap& bitmap, glm::dvec2 corner, glm::dvec2 size) {
  const Scope scope(*this);
  clip(box(corner, corner + size));
  transform({{size.x / bitmap.width, 0, 0}, {0, size.y / bitmap.height, 0}, {corner, 1}});
  // Nor can it shrink a picture without limit.
  if (!(std::min(size.x / bitmap.width, size.y / bitmap.height) > 0 && pixels_a_unit() > 1e-3)) return;
  // It only reads the pixels, and has copied them before their surface ends.
  const penning::Surface source =
      penning::surface_on(const_cast<uint32_t*>(bitmap.pixels.data()), bitmap.width, bitmap.height);
  cairo_set_source_surface(cairo_, source.get(), 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cairo_), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(cairo_),
                           pixels_a_unit() < 0.5 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
  cairo_paint_with_alpha(cairo_, opacity_);
  cairo_surface_finish(source.get());
}

media::Bitmap Pen::take(glm::ivec2 corner, glm::ivec2 size) {
  media::Bitmap bitmap(size.x, size.y);
  const penning::Surface surface = penning::surface_on(bitmap.pixels.data(), size.x, size.y);
  const penning::Context sheet(cairo_create(surface.get()));
  cairo_set_source_surface(sheet.get(), cairo_get_target(cairo_), -corner.x, -corner.y);
  cairo_paint(sheet.get());
  cairo_surface_flush(surface.get());
  begin();
  return bitmap;
}

std::optional<media::Ply> Pen::take_ply() {
  glm::dvec2 corner(0);
  glm::dvec2 extent(0);
  cairo_recording_surface_ink_extents(cairo_get_target(cairo_), &corner.x, &corner.y, &extent.x, &extent.y);
  const glm::ivec2 low(glm::clamp(glm::floor(corner), glm::dvec2(0), glm::dvec2(size_)));
  const glm::ivec2 size =
      glm::ivec2(glm::clamp(glm::ceil(corner + extent), glm::dvec2(0), glm::dvec2(size_))) - low;
  if (size.x <= 0 || size.y <= 0) return {};
  const glm::vec4 place(low, size);
  return media::Ply{.bitmap = std::make_shared<const media::Bitmap>(take(low, size)),
                    .place = {place.x, place.y, place.z, 0, 0, place.w}};
}

media::Bitmap Pen::take_sheet() { return take({0, 0}, size_); }

Points box(glm::dvec2 low, glm::dvec2 high, double rounding) {
  if (rounding <= 0) return {low, {high.x, low.y}, high, {low.x, high.y}};
  Points points;
  for (double turn = -90; const glm::dvec2 centre : box(low + rounding, high - rounding)) {
    for (int n = 0; n <= 9; ++n) points.push_back(centre + rounding * toward(turn + 10 * n));
    turn += 90;
  }
  return points;
}

Points arc(glm::dvec2 centre, glm::dvec2 radii, double from, double to) {
  const int steps = 1 + static_cast<int>(std::abs(to - from) / 3);
  Points points;
  for (int n = 0; n <= steps; ++n)
    points.push_back(centre + radii * toward(std::lerp(from, to, 1.0 * n / steps)));
  return points;
}

}  // namespace earthrise::instruments
