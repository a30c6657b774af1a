#pragma once

#include "model/posture.h"
#include "render/models/model_store.h"
#include "render/quality.h"
#include "render/shading/outlook.h"
#include "render/things/look.h"

namespace earthrise::render {

/// One entity as an eye sees it: posed, with its levels chosen. That does not depend on where the eye looks,
/// but that a label stands level in the picture.
struct Figure {
  struct Piece {
    const model::Batch* batch;
    int detail;
  };

  /// Null while it is not on the device.
  const StoredModel* model = nullptr;
  /// Null if it has none.
  const BouncedLight* bounced = nullptr;
  /// Its rows.
  glm::mat3x4 offset_from_model;
  /// The most that this stretches any of the model's axes.
  float stretch = 1;
  std::optional<Look> look;
  /// Across its bounding sphere.
  float pixels = 0;
  /// The rows of each joint's transform. Empty while all are at rest.
  std::vector<glm::mat3x4> joints;
  std::vector<Piece> pieces;
  /// If it is smaller than a pixel: its mean colour, and the share of a pixel that it covers.
  std::optional<glm::vec4> speck;
};

/// Makes the figures of one view, each when it is first asked for.
class Figures {
 public:
  /// Both must outlive this.
  Figures(const ModelStore& models, const Outlook& outlook, const Quality& quality);

  /// `entity` is one of the outlook's world's. The result lasts as long as this.
  [[nodiscard]] const Figure& of(const world::Entity& entity);

 private:
  [[nodiscard]] Figure make(const world::Entity& entity);
  /// `eye` is in the model's frame.
  void pose(Figure& figure, const world::Entity& entity, const glm::dvec3& eye);
  void choose_pieces(Figure& figure, const world::Entity& entity, const glm::dvec3& eye,
                     const glm::dvec3& stretch) const;

  const ModelStore& models_;
  const Outlook& outlook_;
  double pixel_angle_;
  double cell_angle_;
  std::vector<std::optional<Figure>> figures_;
  /// Of the last one made.
  std::vector<double> values_;
  model::Posture posture_;
};

}  // namespace earthrise::render
