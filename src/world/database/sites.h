#pragma once

#include <atomic>

#include "world/database/bend.h"
#include "world/database/database.h"
#include "world/database/gates.h"

namespace earthrise::world::database {

/// Counts so many bytes as in use, for as long as it is held.
using Ticket = std::shared_ptr<const void>;

/// One file, ready to draw. All the placings of an object share one.
struct Piece {
  /// Null if the file only refers to others.
  std::shared_ptr<const model::Model> model;
  double radius = 0;
  /// As `Pager::spots_of` gives them.
  std::vector<glm::dvec3> spots;
  Gates gates;
  std::vector<Branch> branches;
  /// For each branch: how to read it, and the range from which the levels in this file show it.
  std::vector<std::function<DatabaseFile()>> readers;
  std::vector<double> nearest;
  std::vector<Ticket> tickets;
};

/// All that is needed to place a file.
struct Order {
  std::string key;
  const Facts* facts = nullptr;
  std::function<DatabaseFile()> read;
  glm::dmat4 database_from_file{1};
  double nearest = 0;
};

struct Site;

/// Where a file belongs, whether or not it has been read.
struct Slot {
  Sphere sphere;
  bool has_lights = false;
  /// It could not be read, and is not tried again.
  bool has_failed = false;
  uint64_t last_used = 0;
  std::shared_ptr<Site> site;
};

/// A piece in its place.
struct Site {
  std::shared_ptr<const Piece> piece;
  Pose pose;
  glm::dmat4 database_from_file{1};
  double nearest = 0;
  uint32_t id = 0;
  /// One for each of the piece's branches.
  std::vector<Slot> slots;
  Ticket ticket;
};

/// Reads and places the files of one database. For one thread; what it makes is for any, and must not outlive
/// it.
class SiteMaker {
 public:
  enum class Textures { read, left_out };

  /// It keeps count in `bytes` of the memory that its sites hold.
  SiteMaker(std::shared_ptr<const Database> database, std::atomic<size_t>& bytes, Log& log,
            Textures textures = Textures::read)
      : database_(std::move(database)),
        bytes_(bytes),
        log_(log),
        reads_textures_(textures == Textures::read) {}

  /// The site of one of a parent's slots, or with no parent the master file's. Null, after a warning, if it
  /// cannot be made.
  [[nodiscard]] std::shared_ptr<Site> make(const Site* parent, size_t slot);

 private:
  [[nodiscard]] std::shared_ptr<Site> place(const Order& order);
  [[nodiscard]] std::shared_ptr<const Piece> object_for(const Order& order, const Stand& stand);
  /// `shape` brings the file's model into the axes of its pose.
  [[nodiscard]] std::shared_ptr<Piece> make_piece(DatabaseFile file, const Order& order,
                                                  const std::function<void(model::Model&)>& shape);
  [[nodiscard]] Ticket ticket_for(size_t bytes);

  std::shared_ptr<const Database> database_;
  std::atomic<size_t>& bytes_;
  Log& log_;
  bool reads_textures_;
  model::TextureShelf textures_;
  std::map<const media::Image*, std::weak_ptr<const void>> texture_tickets_;
  /// By key, and by key and stretch.
  std::map<std::string, std::weak_ptr<const DatabaseFile>> object_files_;
  std::map<std::string, std::weak_ptr<const Piece>> objects_;
};

/// For a file with these facts.
[[nodiscard]] Slot slot_for(const Facts& facts, const glm::dmat4& database_from_file,
                            const Placement& placement);

}  // namespace earthrise::world::database
