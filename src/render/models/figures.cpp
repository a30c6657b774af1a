#include "render/models/figures.h"

namespace earthrise::render {
namespace {

/// Pixels. Something long and thin keeps its shape, although it may cover less than a pixel.
constexpr float widest_speck = 3;

glm::mat3x4 rows_of(const glm::dmat4& transform) { return glm::mat3x4(glm::transpose(transform)); }

/// `eye` is in the model's frame.
std::optional<glm::vec4> speck_of(const Figure& figure, const glm::dvec3& eye, double pixel_angle) {
  const glm::vec3 view = glm::abs(glm::normalize(eye));
  glm::vec4 sum(0);
  for (const Figure::Piece& piece : figure.pieces)
    sum += glm::vec4(piece.batch->colour, 1) * glm::dot(piece.batch->outlines, view);
  const double share = sum.a / (glm::dot(eye, eye) * pixel_angle * pixel_angle);
  if (!(share > 0 && share < 1)) return {};
  return glm::vec4(glm::vec3(sum) / sum.a, share);
}

}  // namespace

Figures::Figures(const ModelStore& models, const Outlook& outlook, const Quality& quality)
    : models_(models),
      outlook_(outlook),
      pixel_angle_(optics::pixel_angle(outlook.view)),
      cell_angle_(pixel_angle_ * quality.model_pixels),
      figures_(outlook.world.entities.size()) {}

const Figure& Figures::of(const world::Entity& entity) {
  std::optional<Figure>& figure = figures_[&entity - outlook_.world.entities.data()];
  return figure ? *figure : figure.emplace(make(entity));
}

Figure Figures::make(const world::Entity& entity) {
  Figure figure{models_.find(entity.model.get())};
  if (figure.model == nullptr) return figure;
  const StoredModel& stored = *figure.model;
  const glm::dmat3 turn = glm::mat3_cast(entity.pose.parent_from_body);
  const glm::dvec3 offset = entity.pose.position - outlook_.view.eye.position;
  const glm::dvec3 eye = -offset * turn;
  figure.offset_from_model = rows_of(glm::dmat4(glm::dmat4x3(turn[0], turn[1], turn[2], offset)));
  figure.pixels =
      static_cast<float>(2 * entity.radius / (std::max(glm::length(offset), 1e-3) * pixel_angle_));

  const bool has_moved = world::values_at(entity, outlook_.now, values_);
  const bool is_posed =
      stored.is_always_posed || ((has_moved || entity.articulation.hidden) && stored.joints.size() > 1);
  if (is_posed || stored.has_gates)
    world::take_posture(entity, values_, {eye, model::range_scale_for(pixel_angle_)}, posture_);
  if (is_posed) {
    // What follows a joint that is not shown shrinks to nothing.
    figure.joints.resize(stored.joints.size(), glm::mat3x4(0));
    figure.joints[0] = glm::mat3x4(1);
    for (size_t j = 1; j < stored.joints.size(); ++j) {
      const auto& [node, node_from_vertex] = stored.joints[j];
      if (posture_.shown[node] != 0 || !entity.model->skins.empty())
        figure.joints[j] = rows_of(posture_.model_from_node[node] * node_from_vertex);
    }
  }
  choose_pieces(figure, eye, entity.radius);
  if (figure.pixels < widest_speck) figure.speck = speck_of(figure, eye, pixel_angle_);
  return figure;
}

void Figures::choose_pieces(Figure& figure, const glm::dvec3& eye, double radius) const {
  for (const model::Batch& batch : figure.model->batches) {
    if (batch.gate >= 0 && posture_.shown[batch.gate] == 0) continue;
    const double nearest = batch.is_jointed && !figure.joints.empty()
                               ? glm::length(eye) - radius
                               : glm::distance(eye, glm::dvec3(batch.centre)) - batch.radius;
    figure.pieces.push_back({&batch, model::detail_for(batch, nearest * cell_angle_)});
  }
}

}  // namespace earthrise::render
