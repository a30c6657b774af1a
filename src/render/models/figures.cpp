#include "render/models/figures.h"

#include <algorithm>

namespace earthrise::render {
namespace {

/// Pixels. Something long and thin keeps its shape, although it may cover less than a pixel.
constexpr float widest_speck = 3;

glm::mat3x4 rows_of(const glm::dmat4& transform) { return glm::mat3x4(glm::transpose(transform)); }

/// `eye` is in metres along the model's axes.
std::optional<glm::vec4> speck_of(const Figure& figure, const glm::dvec3& eye, const glm::dvec3& stretch,
                                  double pixel_angle) {
  const glm::vec3 view = glm::abs(glm::normalize(eye)) * (stretch.x * stretch.y * stretch.z) / stretch;
  glm::vec4 sum(0);
  for (const Figure::Piece& piece : figure.pieces)
    sum += glm::vec4(piece.batch->colour, 1) * glm::dot(piece.batch->outlines, view);
  const double share = sum.a / (glm::dot(eye, eye) * pixel_angle * pixel_angle);
  if (!(share > 0 && share < 1)) return {};
  const Look look = figure.look.value_or(Look());
  return glm::vec4(look.replaces_colour ? look.colour : look.colour * glm::vec3(sum) / sum.a,
                   share * look.opacity);
}

/// The coarser levels of what is drawn out along x differ only across it, however long it is.
double stretch_of_errors(const world::Entity& entity, const glm::dvec3& stretch) {
  using enum model::Form;
  const model::Form form = entity.thing ? entity.thing->design.form : file;
  const bool is_drawn_out = form == cylinder || form == pipe || form == gearwheel || form == flow;
  return std::max({is_drawn_out ? 0 : stretch.x, stretch.y, stretch.z});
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
  const auto found = outlook_.bounced.find(&entity);
  const BouncedLight* bounced = found != outlook_.bounced.end() ? &found->second : nullptr;
  Figure figure{.model = models_.find(bounced != nullptr && bounced->lit != nullptr ? bounced->lit
                                                                                    : entity.model.get()),
                .bounced = bounced,
                .look = look_of(entity)};
  if (figure.model == nullptr) return figure;
  glm::dmat3 turn = glm::mat3_cast(entity.pose.parent_from_body);
  glm::dvec3 stretch(1);
  if (entity.thing || entity.body_from_model != glm::dmat3(1)) {
    const glm::dmat3& own = entity.body_from_model;
    stretch = {glm::length(own[0]), glm::length(own[1]), glm::length(own[2])};
    turn *= glm::dmat3(own[0] / stretch.x, own[1] / stretch.y, own[2] / stretch.z);
  }
  const bool is_label = figure.look && figure.look->style == Style::lettering;
  if (is_label) {
    const glm::dmat3 of_eye = glm::mat3_cast(outlook_.view.eye.parent_from_body);
    turn = {of_eye[1], of_eye[0], -of_eye[2]};
  }
  const glm::dvec3 offset = entity.pose.position - outlook_.view.eye.position;
  const glm::dvec3 eye = -offset * turn;
  figure.offset_from_model = rows_of(
      glm::dmat4(glm::dmat4x3(turn[0] * stretch.x, turn[1] * stretch.y, turn[2] * stretch.z, offset)));
  figure.stretch = static_cast<float>(std::max({stretch.x, stretch.y, stretch.z}));
  figure.pixels =
      static_cast<float>(2 * entity.radius / (std::max(glm::length(offset), 1e-3) * pixel_angle_));
  if (!is_label) pose(figure, entity, eye / stretch);
  choose_pieces(figure, entity, eye, stretch);
  if (figure.pixels < widest_speck) figure.speck = speck_of(figure, eye, stretch, pixel_angle_);
  return figure;
}

void Figures::pose(Figure& figure, const world::Entity& entity, const glm::dvec3& eye) {
  const StoredModel& stored = *figure.model;
  const bool has_moved = world::values_at(entity, outlook_.now, values_);
  const bool is_posed =
      stored.is_always_posed || ((has_moved || entity.articulation.hidden) && stored.joints.size() > 1);
  if (is_posed || stored.has_gates)
    world::take_posture(entity, values_, {eye, model::range_scale_for(pixel_angle_)}, posture_);
  if (!is_posed) return;
  // What follows a joint that is not shown shrinks to nothing.
  figure.joints.resize(stored.joints.size(), glm::mat3x4(0));
  figure.joints[0] = glm::mat3x4(1);
  for (size_t j = 1; j < stored.joints.size(); ++j) {
    const auto& [node, node_from_vertex] = stored.joints[j];
    if (posture_.shown[node] != 0 || !entity.model->skins.empty())
      figure.joints[j] = rows_of(posture_.model_from_node[node] * node_from_vertex);
  }
}

/// `eye` is in metres along the model's axes.
void Figures::choose_pieces(Figure& figure, const world::Entity& entity, const glm::dvec3& eye,
                            const glm::dvec3& stretch) const {
  const double cell_angle = cell_angle_ / stretch_of_errors(entity, stretch);
  for (const model::Batch& batch : figure.model->batches) {
    if (batch.gate >= 0 && posture_.shown[batch.gate] == 0) continue;
    const double nearest = batch.is_jointed && !figure.joints.empty()
                               ? glm::length(eye) - entity.radius
                               : glm::distance(eye, glm::dvec3(batch.centre) * stretch) -
                                     glm::length(glm::dvec3(batch.halves) * stretch);
    figure.pieces.push_back({&batch, model::detail_for(batch, nearest * cell_angle)});
  }
}

}  // namespace earthrise::render
