#include "render/shadows/terrain_shadows.h"

#include <utility>

namespace earthrise::render {

TerrainShadows::TerrainShadows(const Stage& stage, gpu::Commands& setup,
                               std::shared_ptr<const terrain::Ground> ground, bool live)
    : stage_(stage),
      ground_(std::move(ground)),
      live_(live),
      sampler_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eClampToEdge)),
      store_(stage.device, setup, stage.quality.clearance_side,
             terrain::clearance_channels(ground_->layers())) {}

terrain::ShadowPager& TerrainShadows::pager_for(const Outlook& outlook) {
  const bool sun = outlook.daylight.sun_is_key;
  Source& source = sources_[sun ? 0 : 1];
  if (!source.pager) {
    source.pager.emplace(
        ground_,
        terrain::ShadowOptions{.side = stage_.quality.clearance_side,
                               .memory_budget = terrain::ShadowOptions().memory_budget *
                                                terrain::clearance_channels(ground_->layers()),
                               .relief_budget = static_cast<size_t>(stage_.quality.clearance_side) * 3 << 19,
                               .live = live_,
                               .bounces = stage_.has_regolith()},
        [this](const terrain::ClearanceMap& map, const std::stop_token&) { return store_.prepare(map); });
  }
  if (!source.in_frame)
    source.pager->begin_frame(sun ? glm::normalize(outlook.heavens.sun)
                                  : outlook.daylight.companion.direction);
  source.in_frame = true;
  return *source.pager;
}

double TerrainShadows::at_eye(const Outlook& outlook, size_t view) {
  const auto clearances = pager_for(outlook).skyline_at(~uint64_t{view}, outlook.view.eye.position, 0);
  return clearances ? clearances->front() : terrain::clearance_range;
}

TileClearance TerrainShadows::over(const Outlook& outlook, const terrain::TileShape& tile) {
  TileClearance clearance{tile.key, {store_.level(), *sampler_}, {store_.no_bounce(), *sampler_}};
  if (stage_.quality.shadow_taps == 0) return clearance;
  const std::optional<terrain::TileShadow> shadow = pager_for(outlook).map_for(tile);
  if (!shadow) return clearance;
  const auto elevation = [&](const glm::dvec3& light) {
    return glm::degrees(std::asin(std::clamp(glm::dot(light, tile.axes[2]), -1.0, 1.0)));
  };
  const auto risen =
      static_cast<float>(elevation(outlook.daylight.key().direction) - elevation(shadow->light));
  clearance.shift =
      shadow->constant + std::clamp(risen, -terrain::clearance_range / 2, terrain::clearance_range / 2);
  if (!shadow->payload) return clearance;
  clearance.key = shadow->key;
  const auto& stored = static_cast<const StoredClearance&>(*shadow->payload);
  if (stored.texels) clearance.map.view = stored.texels->page->layer(stored.texels->index).view;
  if (stored.bounce) clearance.bounce.view = stored.bounce->page->layer(stored.bounce->index).view;
  clearance.varies = stored.texels != nullptr;
  clearance.keeper = shadow->payload;
  return clearance;
}

EntityClearance TerrainShadows::over(const Outlook& outlook, const world::Entity& entity) {
  constexpr double tallest_half = 60;
  if (stage_.quality.shadow_taps == 0) return entity_in_the_open;
  const double half = std::clamp(entity.radius, 0.01, tallest_half);
  const glm::dvec3 up = up_at(to_geodetic(stage_.body, entity.pose.position).where);
  const glm::dvec3 foot = entity.pose.position - up * half;
  const auto clearances = pager_for(outlook).skyline_at(entity.id, foot, 2 * half);
  if (!clearances) return entity_in_the_open;

  // The line through the two heights between which the shadow's edge lies, or nearest to it.
  size_t lower = 0;
  while (lower + 2 < clearances->size() && (*clearances)[lower + 1] < 0) ++lower;
  const double step = 2 * half / static_cast<double>(clearances->size() - 1);
  const double rate = std::max((*clearances)[lower + 1] - (*clearances)[lower], 0.0F) / step;
  const double height =
      glm::dot(entity.pose.position - outlook.view.eye.position, up_at(outlook.place.where)) - half +
      step * static_cast<double>(lower);
  return {(*clearances)[lower] - rate * height, rate};
}

int TerrainShadows::end_frame() {
  int missing = 0;
  for (Source& source : sources_) {
    if (!std::exchange(source.in_frame, false)) continue;
    source.pager->end_frame();
    missing += source.pager->missing();
  }
  return missing;
}

void TerrainShadows::wait(std::chrono::milliseconds timeout) {
  for (Source& source : sources_) {
    if (source.pager && source.pager->missing() > 0) source.pager->wait(timeout);
  }
}

}  // namespace earthrise::render
