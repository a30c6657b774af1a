#include "render/shading/air_tables.h"

#include "core/futures.h"
#include "render/texture.h"

namespace earthrise::render {

AirTables::AirTables(const gpu::Device& device)
    : device_(device), sampler_(gpu::make_flat_sampler(device, vk::Filter::eLinear)) {
  start({});
}

void AirTables::start(std::optional<double> visibility) {
  visibility_ = visibility;
  next_ = std::async(std::launch::async, [visibility] { return sky::Atmosphere(visibility); });
}

void AirTables::update(gpu::Commands& commands, std::optional<double> visibility, bool wait) {
  wait = wait || !stored_;
  if (visibility != visibility_ && (wait || !next_.valid())) start(visibility);
  if (may_take(next_, wait)) {
    stored_ = std::make_shared<Stored>(Stored{next_.get()});
    const sky::Atmosphere& air = stored_->atmosphere;
    for (const sky::AirTable* table : {&air.depths(), &air.scattered(), &air.skylights()})
      stored_->tables.push_back(upload_table(device_, commands, table->size, table->texels));
  }
  commands.keep_alive(stored_);
}

std::vector<gpu::Texture> AirTables::textures() const {
  std::vector<gpu::Texture> textures;
  textures.reserve(stored_->tables.size());
  for (const gpu::Image& table : stored_->tables) textures.push_back({table.layer().view, *sampler_});
  return textures;
}

}  // namespace earthrise::render
