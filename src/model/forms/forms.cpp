#include "model/forms/forms.h"

#include "model/builtin/shapes.h"

namespace earthrise::model {

class FormShelf::Stock {
 public:
  std::shared_ptr<const Model> box = std::make_shared<const Model>(Model{
      .nodes = {{.meshes = {0}}}, .meshes = {builtin::block(glm::vec3(0), glm::vec3(1))}, .materials = {{}}});
};

FormShelf::FormShelf() : stock_(std::make_unique<Stock>()) {}

FormShelf::~FormShelf() = default;

Formed FormShelf::make(const Design& design) {
  return {stock_->box, glm::max(design.size, 1e-7), glm::length(design.size) / 2};
}

}  // namespace earthrise::model
