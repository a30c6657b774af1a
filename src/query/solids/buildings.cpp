#include "query/solids/buildings.h"

#include <algorithm>

namespace earthrise::query {
namespace {

using world::database::Sphere;

/// A node of a tree that is kept in order: the middle of any range has the two halves under it.
struct Branching {
  int slot = 0;
  Sphere own;
  Sphere with_all_under{};
};

/// Objects are drawn at rounded scales, and edges bend with the planet.
Sphere padded(const Sphere& sphere) { return {sphere.centre, 1.02 * sphere.radius + 0.1}; }

void sort_into_tree(std::span<Branching> branches) {
  if (branches.empty()) return;
  world::database::Extent extent;
  for (const Branching& branch : branches) extent.take(branch.own.centre);
  Sphere whole{extent.middle()};
  for (const Branching& branch : branches)
    whole.radius = std::max(whole.radius, glm::distance(whole.centre, branch.own.centre) + branch.own.radius);

  const glm::dvec3 size = extent.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const size_t middle = branches.size() / 2;
  std::ranges::nth_element(branches, branches.begin() + static_cast<ptrdiff_t>(middle), {},
                           [&](const Branching& branch) { return branch.own.centre[axis]; });
  branches[middle].with_all_under = whole;
  sort_into_tree(branches.first(middle));
  sort_into_tree(branches.subspan(middle + 1));
}

/// As its file was saved.
model::Posture finest_posture_of(const world::database::Piece& piece) {
  std::vector<double> values = model::rest_values(*piece.model);
  for (const world::database::Gate& gate : piece.gates.all)
    values[gate.control] = gate.level.near > 0 ? 0 : 1;
  model::Posture posture;
  model::take_posture(*piece.model, values, finest_sight, posture);
  return posture;
}

bool may_touch(const Search& search, const Sphere& sphere) {
  return stretch_in_ball(search.ray, search.limit(), sphere.centre, sphere.radius).has_value();
}

}  // namespace

/// One file in its place.
struct Buildings::Lot {
  /// Names it in the keys of the lots under it.
  uint64_t number = 0;
  /// Null if it cannot be read.
  std::shared_ptr<const world::database::Site> site;
  model::Posture posture;
  /// The references of the finest level.
  std::vector<Branching> branches;
  /// What reading it added to the memory that sites hold.
  size_t site_bytes = 0;

  [[nodiscard]] size_t bytes() const {
    return sizeof(Lot) + site_bytes + branches.size() * sizeof(Branching) +
           posture.shown.size() * sizeof(glm::dmat4);
  }
};

Buildings::Buildings(const std::shared_ptr<const world::database::Database>& database, Solids& solids,
                     size_t budget, Log& log)
    : solids_(solids),
      whole_(padded(
          world::database::slot_for(database->catalogue().master(), glm::dmat4(1), database->placement())
              .sphere)),
      maker_(database, sites_bytes_, log, world::database::SiteMaker::Textures::left_out),
      lots_(budget) {}

std::shared_ptr<const Buildings::Lot> Buildings::lot_of(const Lot* parent, int slot) {
  const uint64_t number = parent != nullptr ? parent->number : 0;
  return lots_.get<Lot>({this, slot, static_cast<int>(number >> 32), static_cast<int>(number)}, [&] {
    auto lot = std::make_shared<Lot>();
    std::unique_lock lock(maker_mutex_);
    const size_t before = sites_bytes_;
    lot->number = ++lots_made_;
    lot->site = maker_.make(parent != nullptr ? parent->site.get() : nullptr, slot);
    lot->site_bytes = std::max(sites_bytes_.load(), before) - before;
    lock.unlock();
    if (!lot->site) return lot;

    const world::database::Piece& piece = *lot->site->piece;
    if (piece.model) lot->posture = finest_posture_of(piece);
    for (int i = 0; i < std::ssize(piece.branches); ++i) {
      if (piece.nearest[i] <= 0) lot->branches.push_back({i, padded(lot->site->slots[i].sphere)});
    }
    sort_into_tree(lot->branches);
    return lot;
  });
}

void Buildings::probe(Search& search) {
  if (may_touch(search, whole_)) probe_lot(search, *lot_of(nullptr, 0));
}

void Buildings::probe_lot(Search& search, const Lot& lot) {
  if (!lot.site) return;
  if (const auto& model = lot.site->piece->model)
    solids_.of(model)->probe(search, lot.site->pose, lot.posture);
  probe_branches(search, lot, 0, lot.branches.size());
}

void Buildings::probe_branches(Search& search, const Lot& lot, size_t first, size_t last) {
  if (first == last) return;
  const size_t middle = first + (last - first) / 2;
  const Branching& branch = lot.branches[middle];
  if (!may_touch(search, branch.with_all_under)) return;
  if (may_touch(search, branch.own)) probe_lot(search, *lot_of(&lot, branch.slot));
  probe_branches(search, lot, first, middle);
  probe_branches(search, lot, middle + 1, last);
}

}  // namespace earthrise::query
