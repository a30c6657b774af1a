#include "runtime/projectionist.h"

#include <fmt/core.h>

#include "core/text.h"

namespace earthrise::runtime {
namespace {
namespace projecting {

using Names = std::set<std::string>;

Names textures_worn(const world::Snapshot& world) {
  Names names;
  for (const world::Entity& entity : world.entities) {
    if (!entity.attire || !entity.shown()) continue;
    for (const world::Attire::Skin& skin : entity.attire->skins) names.insert(skin.texture);
    const command::Material* material =
        world::find_named(fittings_of(world).materials, entity.attire->material);
    for (std::string& name : world::names_in(material != nullptr ? material->textures() : ""))
      names.insert(std::move(name));
  }
  return names;
}

Names textures_in_windows(const world::Snapshot& world) {
  Names names;
  if (std::ranges::none_of(fittings_of(world).textures, &command::Texture::has_camera)) return names;
  auto windows = instruments::windows_in(world);
  windows.emplace_back("", glm::ivec2(1));
  for (const auto& [title, size] : windows) {
    for (const instruments::Placed& placed : instruments::lay_out_window(world, title, size))
      names.insert(placed.words->texture());
  }
  return names;
}

optics::View view_for(const command::Texture& texture, const world::Pane& pane) {
  const glm::ivec2 size = texture.has_size() ? glm::ivec2(texture.size().width(), texture.size().height())
                          : pane.lens        ? pane.lens->size
                                             : glm::ivec2(512);
  if (pane.lens) return optics::view_through(*pane.lens, pane.eye, size);
  return {pane.eye, optics::centred_frustum(pane.fov.value_or(60), size.x, size.y), size.x, size.y};
}

}  // namespace projecting
}  // namespace

Projectionist::Projectionist(const Setup& setup, std::shared_ptr<gpu::Device> device, bool is_radiance,
                             Log& log)
    : device_(std::move(device)),
      is_radiance_(is_radiance),
      log_(log),
      painter_(!setup.recording, log),
      laminator_(device_) {}

render::Pictures Projectionist::begin_frame(const Moment& moment, bool wait,
                                            std::vector<render::ViewRequest>& requests) {
  world_ = moment.world;
  painter_.begin_frame(world_, moment.time, wait);
  render::Pictures pictures;
  projecting::Names wanted = projecting::textures_in_windows(*world_);
  for (const std::string& name : projecting::textures_worn(*world_)) {
    pictures[name] = painter_.picture_of(name);
    wanted.insert(name);
  }
  render::Laminator::Feeds before = std::exchange(feeds_, {});
  for (const auto& texture : fittings_of(*world_).textures) {
    if (!texture->has_camera() || !wanted.contains(texture->name()) || is_radiance_ || requests.empty())
      continue;
    if (feeds_.size() >= world::most_cameras) {
      log_.warn_once("feeds", fmt::format("more than {} textures show cameras, so the rest are black.",
                                          world::most_cameras));
      continue;
    }
    const std::optional<world::Pane> pane = pane_named(*world_, texture->camera(), moment.time);
    if (!pane) {
      log_.warn_once(
          "feed " + texture->camera(),
          fmt::format("no camera is named {}, so its texture is black.", quote(texture->camera())));
      continue;
    }
    feeds_.insert(before.extract(texture->name()));
    requests.push_back({.view = projecting::view_for(*texture, *pane),
                        .target = &feeds_.try_emplace(texture->name(), device_).first->second,
                        .has_legend = false,
                        .feeds = texture->name()});
  }
  return pictures;
}

void Projectionist::lay_over_views(std::span<const render::ViewRequest> requests) {
  for (const render::ViewRequest& request : requests) {
    if (is_radiance_ || request.is_blank || request.inset_at || !request.feeds.empty()) continue;
    laminator_.lay(*request.target, painter_.over_view(request.view, request.hidden_entity), {});
  }
}

void Projectionist::lay_over_picture(const render::Target& picture, glm::ivec2 size,
                                     std::vector<std::string> problems) {
  if (is_radiance_) return;
  for (const auto& signal : signals_starting(*world_, "error.")) {
    if (signal->text) problems.push_back(*signal->text);
  }
  laminator_.lay(picture, painter_.over_window("", size, problems), feeds_);
}

void Projectionist::enlarge_sketch(render::Target& picture, glm::ivec2 size) {
  const glm::vec2 sides(size);
  laminator_.blank(picture, size);
  laminator_.lay(picture, std::array{media::Ply{.place = {0, 0, sides.x, 0, 0, sides.y}}}, sketch_);
}

void Projectionist::paint_window(const std::string& title, glm::ivec2 size, render::Target& picture) {
  laminator_.blank(picture, size);
  if (world_) laminator_.lay(picture, painter_.over_window(title, size), feeds_);
}

}  // namespace earthrise::runtime
