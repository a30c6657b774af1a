#include "world/fittings.h"

#include <set>

#include "command/fields.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "world/captions.h"
#include "world/signals.h"

namespace earthrise::world {
namespace {
namespace fitting {

using command::Overlay;

/// `after` makes the new item from the old one, which may be null.
template <class Item, class Words, class After>
void update(Named<Item>& items, const Words& change, std::string_view kind, size_t most, const After& after) {
  if (change.name().empty()) throw InputError("this {} has no name. Give it one.", kind);
  const auto known = std::ranges::find(items, change.name(), &Item::name);
  if (change.remove()) {
    if (known != items.end()) items.erase(known);
    return;
  }
  if (known == items.end() && items.size() >= most)
    throw InputError("there are {} {}s already, which is the limit. Remove some.", most, kind);
  try {
    auto item = std::make_shared<const Item>(after(known != items.end() ? known->get() : nullptr));
    (known != items.end() ? *known : items.emplace_back()) = std::move(item);
  } catch (const InputError& error) {
    throw InputError("the {} {}: {}", kind, quote(change.name()), error.what());
  }
}

template <class Words>
Words merged(const Words* before, const Words& change) {
  Words words = before != nullptr ? *before : Words();
  command::overwrite(words, change);
  return words;
}

void require_file(const std::string& name) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(name, ignored))
    throw InputError("{}: there is no such file. Check its name.", name);
}

Overlay overlay_after(const Overlay* before, const Overlay& change, const Named<Overlay>& all) {
  constexpr int deepest = 32;
  Overlay words = merged(before, change);
  if (!Overlay::Type_IsValid(words.type()))
    throw InputError("its type is unknown. Install a newer Earthrise.");
  const auto is_near = [](double number) { return std::abs(number) <= 1e5; };
  if (words.points_size() % 2 != 0 || words.points_size() > 200'000 ||
      !std::ranges::all_of(words.points(), is_near))
    throw InputError("points has {} numbers. Give x,y for each, within 1e5, and at most 100,000 points.",
                     words.points_size());
  if (words.has_size() && !(words.size().x() >= 0 && words.size().y() >= 0))
    throw InputError("its size is negative. Turn or align it instead.");
  if (words.has_limits() && !(words.limits().low() < words.limits().high()))
    throw InputError("its limits are in the wrong order. Give the lower one first.");
  if (words.window_size().width() > 8192 || words.window_size().height() > 8192 ||
      words.text().size() > 10'000)
    throw InputError("it is too large. Keep a window within 8,192 pixels, and a text within 10,000 bytes.");
  if (words.type() == Overlay::TYPE_IMAGE && !words.has_texture())
    throw InputError("an image needs the name of a texture. Add texture=\"...\".");
  if (change.has_text()) check_caption(change.text());
  if (change.has_font_file()) require_file(change.font_file());
  int depth = 0;
  for (const Overlay* link = &words; link != nullptr && !link->parent().empty();
       link = find_named(all, link->parent())) {
    if (link->parent() == words.name() || ++depth > deepest)
      throw InputError("it would hold itself, or lie more than {} deep. Change a parent.", deepest);
  }
  return words;
}

void remove_children(Named<Overlay>& overlays, const std::string& name) {
  for (std::set<std::string> gone{name}; std::erase_if(overlays, [&](const auto& it) {
                                           return gone.contains(it->parent()) &&
                                                  (gone.insert(it->name()), true);
                                         }) > 0;) {
  }
}

int sources_of(const command::Texture& it) {
  return static_cast<int>(std::ranges::count(
      std::array{it.has_src(), it.has_stream(), it.has_camera(), it.has_overlay(), it.pixels_size() > 0},
      true));
}

command::Texture texture_after(const command::Texture* before, const command::Texture& change) {
  command::Texture words = before != nullptr ? *before : command::Texture();
  if (sources_of(change) > 0) {
    words.clear_src();
    words.clear_stream();
    words.clear_camera();
    words.clear_overlay();
    words.clear_pixels();
  }
  command::overwrite(words, change);
  if (sources_of(words) != 1) throw InputError("give it one of src, stream, camera, overlay and pixels.");
  if (change.has_src()) require_file(change.src());
  if (words.size().width() > 4096 || words.size().height() > 4096)
    throw InputError("its size is over 4,096 pixels a side. Lower it.");
  const int area = words.size().width() * words.size().height();
  if (const int count = words.pixels_size();
      count > 0 && count != area && count != 3 * area && count != 4 * area)
    throw InputError("it has {} numbers for {} pixels. Give its size, and 1, 3 or 4 for each.", count, area);
  const std::vector<std::string> schemes{"udp", "rtp", "rtsp", "tcp", "srt", "http", "https"};
  if (words.has_stream() &&
      std::ranges::count(schemes, words.stream().substr(0, words.stream().find("://"))) == 0)
    throw InputError("its stream is no address. Start it with {}, and then ://.", join(schemes, "or"));
  return words;
}

command::Material material_after(const command::Material* before, const command::Material& change) {
  command::Material words = merged(before, change);
  if (change.has_code()) words.set_named_at(change.named_at());
  if (!words.has_code() || words.code().size() > 1 << 18)
    throw InputError("give it a file of GLSL as src, or its text as code; at most 256 kB.");
  if (names_in(words.textures()).size() > most_material_textures ||
      std::cmp_greater(words.values_size(), most_material_values))
    throw InputError("it may have {} textures and {} values. Give fewer.", most_material_textures,
                     most_material_values);
  return words;
}

command::Lidar lidar_after(const command::Lidar* before, const command::Lidar& change) {
  command::Lidar words = merged(before, change);
  const auto is_within = [](const command::Span& span, double most) {
    return -most <= span.low() && span.low() <= span.high() && span.high() <= most;
  };
  if (!is_within(words.azimuth(), 360) || !is_within(words.elevation(), 90))
    throw InputError(
        "give its azimuth within 360 degrees and its elevation within 90, each with the lower end first.");
  return words;
}

template <class Words>
void share_unchanged(Named<Words>& saved, const Named<Words>& present) {
  for (auto& words : saved) {
    const auto known = std::ranges::find(present, words->name(), &Words::name);
    if (known != present.end() && (*known)->SerializeAsString() == words->SerializeAsString()) words = *known;
  }
}

}  // namespace fitting
}  // namespace

const Fittings& fittings_of(const Snapshot& world) {
  static const Fittings none;
  return world.fittings ? *world.fittings : none;
}

bool is_for_fittings(const command::Command& command) {
  return command.has_overlay() || command.has_texture() || command.has_material() || command.has_lidar() ||
         command.has_path() || command.has_terrain_warning();
}

bool holds(const Snapshot& world, const command::Command& command) {
  const Fittings& all = fittings_of(world);
  return find_named(all.overlays, command.overlay().name()) != nullptr ||
         find_named(all.textures, command.texture().name()) != nullptr ||
         find_named(all.materials, command.material().name()) != nullptr ||
         find_named(all.lidars, command.lidar().name()) != nullptr ||
         route_named(world, command.path().name()) != nullptr ||
         signal_named(world, command.signal().name()) != nullptr;
}

std::shared_ptr<const Fittings> fittings_after(const Snapshot& world, const command::Command& command,
                                               const FrameSource& frame) {
  using namespace fitting;
  auto after = std::make_shared<Fittings>(fittings_of(world));
  if (const Overlay& change = command.overlay(); command.has_overlay()) {
    update(after->overlays, change, "overlay", most_overlays,
           [&](const Overlay* before) { return overlay_after(before, change, after->overlays); });
    if (change.remove()) remove_children(after->overlays, change.name());
  } else if (command.has_texture()) {
    update(after->textures, command.texture(), "texture", most_fittings,
           [&](const auto* before) { return texture_after(before, command.texture()); });
  } else if (command.has_material()) {
    update(after->materials, command.material(), "material", most_fittings,
           [&](const auto* before) { return material_after(before, command.material()); });
  } else if (command.has_lidar()) {
    update(after->lidars, command.lidar(), "lidar", most_fittings,
           [&](const auto* before) { return lidar_after(before, command.lidar()); });
  } else if (command.has_path()) {
    update(after->routes, command.path(), "path", most_fittings,
           [&](const Route* before) { return route_after(before, command.path(), world, frame); });
  } else if (const command::TerrainWarning& warning = command.terrain_warning();
             warning.has_on() && !warning.on()) {
    after->terrain_warning.reset();
  } else {
    if (!world.has_planet) throw InputError("terrain warning needs a planet. Name a terrain.");
    after->terrain_warning =
        std::make_shared<const command::TerrainWarning>(merged(after->terrain_warning.get(), warning));
  }
  return after;
}

std::shared_ptr<const Fittings> restored(Fittings saved, const Snapshot& present,
                                         const std::function<std::string(const std::string&)>& locate) {
  const auto is_whole = [](const auto& items) { return std::ranges::count(items, nullptr) == 0; };
  if (!is_whole(saved.overlays) || !is_whole(saved.textures) || !is_whole(saved.materials) ||
      !is_whole(saved.lidars) || !is_whole(saved.routes))
    throw InputError("a saved world is damaged.");
  for (auto& texture : saved.textures) {
    if (!locate || !texture->has_src()) continue;
    auto moved = std::make_shared<command::Texture>(*texture);
    moved->set_src(locate(texture->src()));
    texture = std::move(moved);
  }
  for (auto& overlay : saved.overlays) {
    if (!locate || !overlay->has_font_file()) continue;
    auto moved = std::make_shared<command::Overlay>(*overlay);
    moved->set_font_file(locate(overlay->font_file()));
    overlay = std::move(moved);
  }
  fitting::share_unchanged(saved.textures, fittings_of(present).textures);
  for (auto& route : saved.routes) {
    if (!route->words) throw InputError("a saved world is damaged.");
    auto laid = std::make_shared<Route>(*route);
    laid->lay(present.ground->planet().body());
    route = std::move(laid);
  }
  return std::make_shared<const Fittings>(std::move(saved));
}

std::shared_ptr<const Attire> attire_after(std::shared_ptr<const Attire> before,
                                           const command::Entity& change) {
  if (!change.has_texture() && change.skin().empty() && !change.has_material()) return before;
  Attire attire = before ? *before : Attire();
  if (change.has_material()) attire.material = change.material();
  if (change.has_texture() || !change.skin().empty()) attire.skins.clear();
  for (const command::Skin& skin : change.skin()) {
    if (skin.texture().empty()) throw InputError("a skin has no texture. Name one.");
    attire.skins.push_back({skin.texture(), skin.replaces()});
  }
  if (!change.texture().empty()) attire.skins.push_back({change.texture()});
  if (attire.skins.empty() && attire.material.empty()) return nullptr;
  return std::make_shared<const Attire>(std::move(attire));
}

std::vector<std::string> names_in(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ",")) {
    if (!trim(name).empty()) names.emplace_back(trim(name));
  }
  return names;
}

const Entity* carrier_named(const Snapshot& world, const std::string& name) {
  const auto found = std::ranges::find(world.entities, name, &Entity::name);
  const Entity* entity = name.empty()                    ? world.main_entity()
                         : found != world.entities.end() ? &*found
                                                         : nullptr;
  return entity != nullptr && entity->placed ? entity : nullptr;
}

}  // namespace earthrise::world
