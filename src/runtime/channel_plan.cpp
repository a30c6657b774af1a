#include "runtime/channel_plan.h"

#include <algorithm>
#include <utility>

#include "command/display.h"
#include "optics/channels/screen.h"

namespace earthrise::runtime {
namespace {
namespace planning {

constexpr double usual_ipd = 0.064;
/// Beyond this, the user has flown the camera away from the cockpit.
constexpr double longest_neck = 20;

std::vector<render::TileSources> tiles_of(const std::array<optics::View, 2>& eyes) {
  const glm::ivec2 size(eyes[0].width, eyes[0].height);
  std::vector<render::TileSources> tiles(2);
  for (int n = 0; n < 2; ++n) {
    tiles[n].tile = {.corner = {n * size.x, 0}, .size = size, .side = 2 * n - 1};
    tiles[n].is_exact = true;
    tiles[n].sources = {{eyes[n]}};
  }
  return tiles;
}

const world::Entity* head_of(const command::Display& display, const Moment& moment) {
  if (!display.has_head()) return nullptr;
  const std::vector<world::Entity>& entities = moment.world->entities;
  const auto head = std::ranges::find(entities, display.head(), &world::Entity::name);
  const bool is_near = head != entities.end() && head->placed &&
                       glm::distance(head->pose.position, moment.shot.eye.position) < longest_neck;
  return is_near ? &*head : nullptr;
}

}  // namespace planning
}  // namespace

glm::dvec3 ChannelPlan::head_in(const Moment& moment) const {
  const world::Entity* head = planning::head_of(setup_.scene.settings.display(), moment);
  const Pose& eye = moment.shot.eye;
  if (head == nullptr) return glm::dvec3(0);
  // To a hundredth of a millimetre, so that a head which rides along keeps its views.
  return glm::round(glm::conjugate(eye.parent_from_body) * (head->pose.position - eye.position) * 1e5) / 1e5;
}

void ChannelPlan::adjust(const std::string& channel, const optics::Lattice& mesh) {
  for (optics::Rig::Member& member : rig_.members) {
    if (member.channel->name != channel) continue;
    known_.erase(member.channel);
    member.channel = std::make_shared<const optics::Channel>(optics::adjusted(*member.unadjusted, mesh));
  }
}

ChannelPlan::Known& ChannelPlan::known(const optics::SharedChannel& channel) {
  if (!known_.contains(channel)) known_.emplace(channel, Known{optics::Sources(channel)});
  return known_.at(channel);
}

void ChannelPlan::aim_own_view(const Shot& shot, glm::ivec2 size) {
  const command::Display& display = setup_.scene.settings.display();
  const bool takes_cameras = shot.pane && shot.pane->fov &&
                             display.projection() == command::PROJECTION_PERSPECTIVE && !display.preview();
  const std::pair aim(size, takes_cameras ? *shot.pane->fov : display.fov());
  if (std::exchange(aim_, aim) == aim) return;
  panorama_ = optics::own_panorama(display, rig_, size);
  if (takes_cameras) panorama_.fov = aim.second;
  known_.erase(own_);
  if (!display.preview())
    own_ = std::make_shared<const optics::Channel>(optics::channel_of(panorama_, display, size));
}

/// Each is drawn about as finely as the preview can show it, and all alike.
std::vector<optics::Tile> ChannelPlan::preview_tiles(glm::ivec2 size) {
  std::vector<double> steps;
  steps.reserve(rig_.members.size());
  for (const optics::Rig::Member& member : rig_.members) steps.push_back(member.channel->pixel);
  std::ranges::sort(steps);
  // Oversampling makes both their sources and themselves finer.
  const double finer = std::pow(std::max(setup_.scene.settings.display().oversample(), 1.0), 1.5);
  const double scale =
      std::min(finer * steps[steps.size() / 2] / (glm::radians(panorama_.fov) / size.x), 1.0);
  std::vector<optics::Tile> tiles;
  for (const optics::SharedChannel& channel : rig_.channels()) {
    // Of a stereo pair, one is enough.
    if (channel->side <= 0 || std::ranges::count(rig_.channels(), -1, &optics::Channel::side) == 0)
      tiles.push_back(
          {channel, {0, 0}, glm::max(glm::ivec2(glm::round(glm::dvec2(channel->size) * scale)), 8)});
  }
  return tiles;
}

std::vector<optics::Tile> ChannelPlan::lay_out(const Shot& shot, const Sheet& sheet) {
  const command::Display& display = setup_.scene.settings.display();
  if (display.preview()) {
    aim_own_view(shot, sheet.size);
    return preview_tiles(sheet.size);
  }
  const bool is_beside = display.stereo() == command::STEREO_SIDE_BY_SIDE;
  std::vector<optics::Tile> tiles;
  if (command::shows_channels(display)) {
    std::vector<optics::SharedChannel> channels = rig_.channels();
    std::erase_if(channels, [&](const optics::SharedChannel& it) {
      return sheet.window && it->window != *sheet.window;
    });
    const bool share_a_window =
        channels.size() > 1 &&
        std::ranges::count(channels, channels[0]->window, &optics::Channel::window) == std::ssize(channels);
    tiles = optics::tiles_of(channels, sheet.size, sheet.window || share_a_window);
  } else {
    const glm::ivec2 eyes(is_beside ? 2 : 1, display.stereo() == command::STEREO_TOP_BOTTOM ? 2 : 1);
    aim_own_view(shot, glm::max(sheet.size / eyes, 1));
    tiles = {{own_, {0, 0}, sheet.size}};
  }
  return display.stereo() == command::STEREO_OFF ? tiles : optics::in_stereo(tiles, is_beside);
}

std::vector<render::TileSources> ChannelPlan::tiles_of(const Sitting& sitting, const Sheet& sheet) {
  if (sitting.eyes) return planning::tiles_of(*sitting.eyes);
  const command::Display& display = setup_.scene.settings.display();
  const glm::dvec3 head = head_in(sitting.moment);
  glm::dvec3 to_right_eye(0, (display.has_ipd() ? display.ipd() : planning::usual_ipd) / 2, 0);
  if (const world::Entity* tracked = planning::head_of(display, sitting.moment)) {
    to_right_eye = glm::conjugate(sitting.moment.shot.eye.parent_from_body) * tracked->pose.parent_from_body *
                   to_right_eye;
  } else if (!command::shows_channels(display)) {
    to_right_eye = optics::axes_of(display.look()) * to_right_eye;
  }
  std::vector<render::TileSources> planned;
  for (const optics::Tile& tile : lay_out(sitting.moment.shot, sheet)) {
    Known& channel = known(tile.channel);
    const glm::dvec3 eye = head + to_right_eye * (1.0 * tile.side);
    auto& [last_eye, last_size, sources] = channel.last[tile.side];
    if (last_eye != eye || last_size != tile.size)
      channel.last[tile.side] = {eye, tile.size, channel.sources.from(eye, tile.size)};
    const bool is_exact = channel.sources.is_rectangle();
    planned.push_back(
        {tile, is_exact, !is_exact && (sources.size() > 1 || display.oversample() > 1.2), sources});
  }
  return planned;
}

}  // namespace earthrise::runtime
