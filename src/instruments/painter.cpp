#include "instruments/painter.h"

#include <fmt/format.h>

#include "core/text.h"
#include "instruments/conformal/symbols.h"

namespace earthrise::instruments {
namespace {
namespace painters {

/// Those of a box on the sheet; for a chart, not too many.
glm::ivec2 pixels_across(const Placed& placed, double most) {
  const glm::dvec2 pixels = placed.size * glm::dvec2(glm::length(placed.pixels_from_own[0]),
                                                     glm::length(placed.pixels_from_own[1]));
  return glm::max(glm::ivec2(glm::round(pixels * std::min(1.0, most / std::max({pixels.x, pixels.y, 1.0})))),
                  8);
}

/// The device lays a camera's picture, which is cut only by the bounds of its clips.
media::Ply ply_of_camera(const Placed& placed) {
  const Points corners = placed.in_pixels(box({0, 0}, placed.size));
  const glm::vec2 top = corners[1] - corners[0];
  const glm::vec2 left = corners[3] - corners[0];
  const glm::vec2 first = corners[0];
  glm::dvec4 kept(0, 0, 1e6, 1e6);
  for (const Points& clip : placed.clips) {
    glm::dvec4 bounds(clip[0], clip[0]);
    for (const glm::dvec2 point : clip)
      bounds = {glm::min(glm::dvec2(bounds), point), glm::max(glm::dvec2(bounds.z, bounds.w), point)};
    kept = {glm::max(glm::dvec2(kept), glm::dvec2(bounds)),
            glm::min(glm::dvec2(kept.z, kept.w), glm::dvec2(bounds.z, bounds.w))};
  }
  const glm::ivec4 clip(glm::clamp(glm::round(kept), 0.0, 1e6));
  return {nullptr,
          placed.words->texture(),
          {first.x, first.y, top.x, top.y, left.x, left.y},
          static_cast<float>(placed.opacity),
          {clip.x, clip.y, clip.z, clip.w}};
}

void add_ply(std::vector<media::Ply>& plies, Pen& pen) {
  if (std::optional<media::Ply> ply = pen.take_ply()) plies.push_back(std::move(*ply));
}

/// In lines of so many characters.
std::string folded(const std::string& text, size_t width) {
  std::string out;
  for (size_t column = 0; const char c : text) {
    const bool is_start = (static_cast<uint8_t>(c) & 0xC0) != 0x80;
    if (is_start && ++column > width) out += '\n', column = 1;
    if (c == '\n') column = 0;
    out += c;
  }
  return out;
}

void draw_notices(Pen& pen, const std::vector<std::string>& notices, glm::dvec2 sheet) {
  const TextStyle style{13, inks::white, {0, 1}, "DejaVu Sans Mono"};
  pen.set_opacity(1);
  for (double bottom = sheet.y; const std::string& notice : notices) {
    const std::string lines = folded(ensure_utf8(notice.substr(0, 600)),
                                     std::max(static_cast<size_t>(sheet.x / 8), size_t{12}) - 2);
    const double height = pen.text({0, 0}, lines, {style.size, Ink(0), style.align, style.font}).y + 8;
    pen.fill(box({0, bottom - height}, {sheet.x, bottom}), {0.55, 0.05, 0.05, 0.9});
    pen.text({8, bottom - 4}, lines, style);
    bottom -= height + 1;
  }
}

}  // namespace painters
}  // namespace

void Painter::begin_frame(std::shared_ptr<const world::Snapshot> world, RunTime time, bool wait) {
  world_ = std::move(world);
  time_ = time;
  wait_ = wait;
  pictures_.clear();
  reels_.keep_only(fittings_of(*world_));
  charts_.end_frame();
}

const command::Texture* Painter::texture_named(const std::string& name) {
  const command::Texture* texture = world::find_named(fittings_of(*world_).textures, name);
  if (texture == nullptr)
    log_.warn_once("texture " + name, fmt::format("no texture is named {}. Add one.", quote(name)));
  return texture;
}

std::shared_ptr<const media::Bitmap> Painter::picture_of(const std::string& texture) {
  const auto [entry, is_new] = pictures_.try_emplace(texture);
  const command::Texture* words = is_new ? texture_named(texture) : nullptr;
  if (words == nullptr || words->has_camera()) return entry->second;
  if (!words->has_overlay())
    return entry->second = reels_.picture_of(
               *std::ranges::find(fittings_of(*world_).textures, texture, &command::Texture::name), time_,
               wait_);
  if (world::find_named(fittings_of(*world_).overlays, words->overlay()) == nullptr)
    log_.warn_once("overlay " + words->overlay(),
                   fmt::format("no overlay is named {}, so its texture is clear.", quote(words->overlay())));
  const glm::ivec2 size =
      words->has_size() ? glm::ivec2(words->size().width(), words->size().height()) : glm::ivec2(512);
  Pen pen(fonts_, size);
  for (const Placed& placed : lay_out_overlay(*world_, words->overlay(), size))
    draw(pen, placed, "texture " + texture);
  return entry->second = std::make_shared<const media::Bitmap>(pen.take_sheet());
}

std::vector<media::Ply> Painter::over_window(const std::string& title, glm::ivec2 size,
                                             const std::vector<std::string>& notices) {
  std::vector<media::Ply> plies;
  const std::vector<Placed> layout = lay_out_window(*world_, title, size);
  if (layout.empty() && notices.empty()) return plies;
  Pen pen(fonts_, size);
  for (const Placed& placed : layout) {
    const Overlay& words = *placed.words;
    const command::Texture* texture =
        words.type() == Overlay::TYPE_IMAGE ? texture_named(words.texture()) : nullptr;
    if (texture != nullptr && texture->has_camera()) {
      painters::add_ply(plies, pen);
      plies.push_back(painters::ply_of_camera(placed));
    } else if (words.type() != Overlay::TYPE_HUD || !title.empty()) {
      draw(pen, placed, "window " + title);
    }
  }
  painters::draw_notices(pen, notices, size);
  painters::add_ply(plies, pen);
  return plies;
}

std::vector<media::Ply> Painter::over_view(const optics::View& view, std::optional<uint32_t> inside) {
  std::vector<media::Ply> plies;
  const world::Fittings& fittings = fittings_of(*world_);
  const bool has_hud = inside && std::ranges::count(fittings.overlays, Overlay::TYPE_HUD, &Overlay::type) > 0;
  if (!has_hud && std::ranges::none_of(fittings.routes, [](const auto& it) { return it->words->shown(); }))
    return plies;
  Pen pen(fonts_, {view.width, view.height});
  for (const auto& route : fittings.routes) {
    if (route->words->shown()) draw_route({pen, view}, *route);
  }
  for (const Placed& placed :
       has_hud ? lay_out_window(*world_, "", {view.width, view.height}) : std::vector<Placed>()) {
    const world::Entity* entity =
        placed.words->type() == Overlay::TYPE_HUD ? carrier_named(*world_, placed.words->entity()) : nullptr;
    if (entity != nullptr && entity->id == inside) draw_head_up(face_of(pen, placed), {pen, view}, *entity);
  }
  painters::add_ply(plies, pen);
  return plies;
}

Face Painter::face_of(Pen& pen, const Placed& placed) {
  const Overlay& words = *placed.words;
  const std::string font = words.has_font_file() ? fonts_.add_file(words.font_file()) : words.font();
  if (words.has_font_file() && font.empty())
    log_.warn_once(
        "font " + words.font_file(),
        fmt::format("{}: this is no font that can be read, so the usual one is used.", words.font_file()));
  pen.set_opacity(placed.opacity);
  return {pen, placed, words, *world_, time_, font};
}

void Painter::draw(Pen& pen, const Placed& placed, const std::string& place) {
  const Overlay::Type type = placed.words->type();
  if (type == Overlay::TYPE_GROUP && !placed.words->has_fill()) return;
  const Pen::Scope scope(pen);
  for (const Points& clip : placed.clips) pen.clip(clip);
  pen.transform(placed.pixels_from_own);
  const Face face = face_of(pen, placed);
  if (type < Overlay::TYPE_IMAGE) return draw_figure(face);
  if (type == Overlay::TYPE_IMAGE) return draw_image(face);
  if (type < Overlay::TYPE_SCOPE) return draw_control(face);
  type == Overlay::TYPE_SCOPE ? draw_scope(face) : draw_instrument(face, place);
}

void Painter::draw_image(const Face& face) {
  const std::shared_ptr<const media::Bitmap> picture = picture_of(face.words.texture());
  picture ? face.pen.image(*picture, {0, 0}, face.placed.size) : draw_failure(face, "NO PICTURE");
}

void Painter::draw_instrument(const Face& face, const std::string& place) {
  const Overlay::Type type = face.words.type();
  const command::Lidar* lidar = type == Overlay::TYPE_LIDAR
                                    ? world::find_named(fittings_of(*world_).lidars, face.words.lidar())
                                    : nullptr;
  if (type == Overlay::TYPE_LIDAR && lidar == nullptr) return draw_failure(face, "NO SUCH LIDAR");
  const world::Entity* entity =
      carrier_named(*world_, lidar != nullptr ? lidar->parent() : face.words.entity());
  if (entity == nullptr)
    return draw_failure(face, face.words.has_entity() ? "NO SUCH ENTITY" : "NO MAIN ENTITY");
  if (type == Overlay::TYPE_PFD) return draw_flight_display(face, *entity);
  const glm::ivec2 pixels =
      painters::pixels_across(face.placed, type == Overlay::TYPE_SYNTHETIC_VISION ? 1280 : 768);
  if (type == Overlay::TYPE_HUD) {
    face.pen.clip(box({0, 0}, face.placed.size));
    face.pen.move({0, 0}, 0, face.placed.size.x / pixels.x);
    return draw_head_up(face, {face.pen, view_from(*entity, fov_of(face.words), pixels)}, *entity);
  }
  if (!world_->has_planet && lidar == nullptr) return draw_failure(face, "NO TERRAIN");
  const std::shared_ptr<const Chart> chart =
      charts_.chart_for({world_, time_, face.placed.words, pixels, entity->id}, place, wait_);
  if (!chart) return face.pen.fill(box({0, 0}, face.placed.size), inks::black);
  if (type == Overlay::TYPE_MAP) draw_map(face, *chart, *entity);
  if (type == Overlay::TYPE_RADAR) draw_radar(face, *chart);
  if (type == Overlay::TYPE_SYNTHETIC_VISION) draw_synthetic_vision(face, *chart);
  if (type == Overlay::TYPE_LIDAR) draw_lidar(face, *chart);
}

}  // namespace earthrise::instruments
