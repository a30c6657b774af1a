#pragma once

#include "bounce/glow.h"
#include "bounce/pool.h"
#include "render/bounced/company.h"
#include "render/quality.h"

namespace earthrise::render {

/// Turns the pools of the nearest lamps, and the nearest glowing surfaces, into lights.
class PatchLights {
 public:
  PatchLights(BounceWorkshop& workshop, const Quality& quality);

  /// Fills the outlook's patches.
  void add_to(Outlook& outlook, const Company& company);

 private:
  friend class Bounces;
  using SharedModel = std::shared_ptr<const model::Model>;

  void add_pool(Outlook& outlook, const Company& company, uint32_t index, float share);
  void add_glows(Outlook& outlook, const Company& company);

  size_t sources_;
  size_t patches_;
  query::Rays rays_;
  bounce::Errands<bounce::PoolQuestion, bounce::Pool> pools_;
  bounce::Errands<SharedModel, std::vector<bounce::GlowPatch>> glows_;
};

}  // namespace earthrise::render
