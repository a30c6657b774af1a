#pragma once

#include <mutex>

#include "query/solids/triangles.h"
#include "terrain/moonscape/rock.h"
#include "terrain/surface/layers.h"

namespace earthrise::query {

/// The rocks of a moonscape. Safe from any thread.
class Rocks {
 public:
  /// `layers` must have a moonscape, and outlive every use of this.
  explicit Rocks(const terrain::Layers& layers);

  /// The search must have met the ground already, if it does.
  void probe(Search& search);

 private:
  struct Shape {
    std::once_flag made;
    std::optional<Triangles> triangles;
  };

  void probe_rock(Search& search, const terrain::Rock& rock, double near);

  const terrain::Layers& layers_;
  Device device_ = make_device();
  std::vector<Shape> shapes_;
};

}  // namespace earthrise::query
