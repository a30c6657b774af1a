#pragma once

#include "model/forms/design.h"
#include "model/model.h"

namespace earthrise::model {

struct Formed {
  /// White, but for its own marks and colours. It is `is_generated`.
  std::shared_ptr<const Model> model;
  /// Along each of its axes, to give the design's size. None is 0.
  glm::dvec3 stretch{1};
  /// Of a sphere about the origin that holds it, once stretched.
  double radius = 0;
};

/// Makes the models of designs. Those that differ only in size share one, where their looks allow. It keeps a
/// bounded number, and what it gives depends only on the design. Safe from any thread.
class FormShelf {
 public:
  FormShelf();
  ~FormShelf();

  /// Of any form but a file. A surface or a mesh with no points is empty.
  [[nodiscard]] Formed make(const Design& design);

 private:
  class Stock;
  std::unique_ptr<Stock> stock_;
};

}  // namespace earthrise::model
