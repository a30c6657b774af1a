#pragma once

#include "bounce/ground_light.h"
#include "render/bounced/lit_models.h"
#include "render/bounced/patch_lights.h"

namespace earthrise::render {

/// The light that bounces onto entities, and from lamps and glowing surfaces, as far as it is known. Workers
/// find it, and until they have, the last answer stands in. It never waits.
/// Each frame: `add_to` for each view, and then `end_frame`.
class Bounces {
 public:
  /// Bakes are kept in `cache`, unless that is empty.
  Bounces(const Quality& quality, std::shared_ptr<const terrain::Ground> ground,
          const std::filesystem::path& cache, bool live, Log& log);
  ~Bounces();
  Bounces(const Bounces&) = delete;
  Bounces& operator=(const Bounces&) = delete;

  /// Fills its patches and its entities' bounced light. The first `own` of its entities are the world's own,
  /// and the eye is in the one numbered `hidden`.
  void add_to(Outlook& outlook, size_t own, std::optional<uint32_t> hidden, const LitModels::Store& store);
  /// Only lit models count as absent.
  bounce::Backlog end_frame();
  /// For settling offline: until the last frame's answers are ready, or for `timeout`.
  void wait(std::chrono::milliseconds timeout) const;

 private:
  void add_ground_light(Outlook& outlook, const Company& company);

  size_t sources_;
  std::shared_ptr<const terrain::Ground> ground_;
  terrain::Relief relief_;
  BounceWorkshop workshop_;
  PatchLights patches_;
  LitModels models_;
  bounce::Errands<bounce::GroundLightQuestion, bounce::GroundLight> ground_lights_;
};

}  // namespace earthrise::render
