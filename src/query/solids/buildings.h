#pragma once

#include "query/solids/solid.h"
#include "world/database/sites.h"

namespace earthrise::query {

/// All the faces of a database's finest level. Its files are read as rays come near them, and kept within a
/// number of bytes. Safe from any thread.
class Buildings {
 public:
  /// `solids` and `log` must outlive this.
  Buildings(const std::shared_ptr<const world::database::Database>& database, Solids& solids, size_t budget,
            Log& log);

  void probe(Search& search);
  [[nodiscard]] size_t bytes() const { return lots_.bytes(); }

 private:
  struct Lot;

  /// With no parent, the master file's.
  [[nodiscard]] std::shared_ptr<const Lot> lot_of(const Lot* parent, int slot);
  void probe_lot(Search& search, const Lot& lot);
  void probe_branches(Search& search, const Lot& lot, size_t first, size_t last);

  Solids& solids_;
  world::database::Sphere whole_;
  std::atomic<size_t> sites_bytes_ = 0;
  std::mutex maker_mutex_;
  world::database::SiteMaker maker_;
  uint64_t lots_made_ = 0;
  /// Last, since sites must not outlive their maker.
  terrain::MemoryCache lots_;
};

}  // namespace earthrise::query
