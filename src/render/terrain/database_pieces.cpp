#include "render/terrain/database_pieces.h"

#include <algorithm>

#include "features/fixtures.h"
#include "render/models/model_store.h"
#include "render/renderer.h"

namespace earthrise::render {
namespace {

/// All around the eye that are large enough to see, since any may cast a shadow.
void add_fixtures(const features::Fixtures& fixtures, const world::database::Eye& eye,
                  std::vector<world::Entity>& entities) {
  constexpr uint32_t first_id = 1U << 28;
  constexpr double least_pixels = 0.7;
  constexpr int most_shown = 20'000;
  const auto shows = [&](const terrain::Ball& ball, double size) {
    return (glm::distance(ball.centre, eye.position) - ball.radius) * eye.pixel_angle * least_pixels < size;
  };
  // The range for each metre of size, and the index.
  std::vector<std::pair<double, uint32_t>> shown;
  fixtures.tree().visit(
      [&](const terrain::Ball& ball) { return shows(ball, std::min(fixtures.largest(), ball.radius)); },
      [&](size_t index) {
        const features::Fixture& it = fixtures.all()[index];
        if (shows({it.pose.position, it.radius}, it.size))
          shown.emplace_back(glm::distance(it.pose.position, eye.position) / it.size, index);
      });
  if (shown.size() > most_shown) {
    std::ranges::nth_element(shown, shown.begin() + most_shown);
    shown.resize(most_shown);
  }
  for (const auto& [smallness, index] : shown) {
    const features::Fixture& it = fixtures.all()[index];
    entities.push_back({.id = first_id + index,
                        .label = world::first_entity_label - 1,
                        .model = it.model,
                        .radius = it.radius,
                        .placed = true,
                        .pose = it.pose,
                        .body_from_model = glm::dmat3(it.scale)});
  }
}

}  // namespace

DatabasePieces::DatabasePieces(const ModelStore& models, size_t memory_budget, bool live, Log& log)
    : pager_({memory_budget, [&models](const model::Model& model) { return models.find(&model) != nullptr; }},
             log),
      live_(live) {}

const world::Snapshot& DatabasePieces::begin_frame(const world::Snapshot& snapshot,
                                                   std::span<const ViewRequest> views) {
  constexpr double seconds_ahead = 4;
  given_ = &snapshot;
  pager_.begin_frame(snapshot.databases);
  worlds_.assign(snapshot.databases.empty() && !snapshot.fixtures ? 0 : views.size(), snapshot);
  together_.entities.clear();
  offered_ = 0;
  for (size_t i = 0; i < worlds_.size(); ++i) {
    const world::database::Eye eye{views[i].view.eye.position, optics::pixel_angle(views[i].view)};
    pager_.choose(eye, worlds_[i].entities);
    const auto pieces = [&] { return std::span(worlds_[i].entities).subspan(snapshot.entities.size()); };
    offered_ += static_cast<int>(std::ranges::count(pieces(), false, &world::Entity::placed));
    if (snapshot.fixtures) add_fixtures(*snapshot.fixtures, eye, worlds_[i].entities);
    if (live_)
      pager_.prefetch({eye.position + views[i].velocity * seconds_ahead, eye.pixel_angle},
                      worlds_[i].entities);
  }
  pager_.end_frame();
  if (worlds_.size() < 2) return world_of(0);

  together_ = worlds_.front();
  for (const world::Snapshot& other : std::span(worlds_).subspan(1)) {
    together_.entities.insert(together_.entities.end(),
                              other.entities.begin() + std::ssize(snapshot.entities), other.entities.end());
  }
  return together_;
}

const world::Snapshot& DatabasePieces::world_of(size_t view) const {
  return worlds_.empty() ? *given_ : worlds_[view];
}

void DatabasePieces::shade(InView& in_view, const Outlook& outlook, size_t view,
                           TerrainShadows& shadows) const {
  // Metres. An airfield is in the shade when the eye is, but a whole landscape is not.
  constexpr double widest_field = 4000;
  if (worlds_.empty()) return;
  const glm::dvec3 up = up_at(outlook.place.where);
  for (EntityInView& seen : in_view.entities) {
    const std::span<const glm::dvec3> spots = pager_.spots_of(seen.entity->id);
    if (spots.empty()) continue;
    world::Entity probe{.id = seen.entity->id, .radius = 1};
    double clearance = -terrain::clearance_range;
    for (const glm::dvec3& spot : spots) {
      ++probe.id;
      probe.pose.position = seen.entity->pose.to_parent(spot);
      const EntityClearance there = shadows.over(outlook, probe);
      clearance = std::max(clearance,
                           there.x + there.y * glm::dot(probe.pose.position - outlook.view.eye.position, up));
    }
    if (seen.entity->radius < widest_field && seen.distance < seen.entity->radius) {
      const double inside = glm::smoothstep(0.0, 0.1, 1 - seen.distance / seen.entity->radius);
      clearance = glm::mix(clearance, std::min(clearance, shadows.at_eye(outlook, view)), inside);
    }
    seen.clearance = {clearance, 0};
  }
}

}  // namespace earthrise::render
