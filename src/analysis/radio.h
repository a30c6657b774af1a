#pragma once

#include "analysis/map_grid.h"
#include "analysis/sight.h"
#include "analysis/target.h"

namespace earthrise::analysis {

/// Maps where a point `target_mast` metres over the ground has a clear path to a site.
void map_viewshed(Study& study, const Site& site, double target_mast, const Beam& beam,
                  const MapChoice& area);

struct ContactQuestion {
  Site site;
  Beam beam;
  std::string target;
  Period period;
  /// Degrees, under which the antenna does not look.
  double least_elevation = -90;
  /// A spacecraft counts only while it sees the Earth too.
  bool relays_to_earth = false;
};

/// Tabulates the windows of contact with a target in space, whose ends are found to a second.
void report_contacts(Study& study, const ContactQuestion& question, std::ostream& out);
/// The same for the path between two sites, which does not change.
void report_link(Study& study, const Site& from, const Site& to, const Beam& beam, std::ostream& out);

}  // namespace earthrise::analysis
