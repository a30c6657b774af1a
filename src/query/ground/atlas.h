#pragma once

#include <atomic>
#include <deque>

#include "query/ground/plumb.h"
#include "query/ground/sheet.h"

namespace earthrise::query {

/// A quadtree of sheets that only grows, so that it is read without a lock.
struct Edition {
  struct Node {
    std::array<std::atomic<Node*>, 4> children{};
    /// Null if the square is divided.
    std::shared_ptr<const Sheet> sheet;
    uint32_t tag = 0;
  };

  /// The node of `key`, or one above it that has a sheet; null if neither has been made.
  [[nodiscard]] const Node* find(const terrain::TileKey& key) const {
    const Node* node = &faces[key.face];
    int shift = key.level;
    if (shift >= shortcut_level) {
      const uint32_t tag = tag_of(key);
      const Node* near = shortcuts[shortcut_of(tag)].load(std::memory_order_acquire);
      if (near != nullptr && near->tag == tag) node = near, shift -= shortcut_level;
    }
    while (--shift >= 0 && node != nullptr && !node->sheet)
      node = node->children[quarter_of(key, shift)].load(std::memory_order_acquire);
    return node;
  }
  [[nodiscard]] static int quarter_of(const terrain::TileKey& key, int shift) {
    return ((key.x >> shift) & 1) + 2 * ((key.y >> shift) & 1);
  }

  /// No sheet is larger than the squares of this level, whose nodes a small table remembers.
  static constexpr int shortcut_level = 9;
  /// Names the square of that level over a key.
  [[nodiscard]] static uint32_t tag_of(const terrain::TileKey& key) {
    const int shift = key.level - shortcut_level;
    return key.face << 2 * shortcut_level | (key.y >> shift) << shortcut_level | key.x >> shift;
  }
  [[nodiscard]] static size_t shortcut_of(uint32_t tag) {
    return (tag & 31) + 32 * (tag >> shortcut_level & 31);
  }

  std::array<std::atomic<const Node*>, 1024> shortcuts{};
  std::array<Node, terrain::face_count> faces;
  std::deque<Node> nodes;
  size_t bytes = 0;
};

/// The sheets of a planet, made when asked for and kept within a number of bytes. When an edition has taken
/// half of those, a new one starts, and takes over from it what is still in use. Safe from any thread.
class Atlas {
 public:
  /// `layers` must outlive every use of this.
  Atlas(const terrain::Layers& layers, size_t budget)
      : layers_(layers), figure_(layers.planet().body()), budget_(budget) {}

  [[nodiscard]] const terrain::Layers& layers() const { return layers_; }
  [[nodiscard]] const Figure& figure() const { return figure_; }
  [[nodiscard]] std::shared_ptr<const Edition> current() const;
  /// An edition that has the node of `key`. All the squares above it must be divided. Reads from disk.
  [[nodiscard]] std::shared_ptr<const Edition> with(const terrain::TileKey& key);
  [[nodiscard]] size_t bytes() const;

 private:
  const terrain::Layers& layers_;
  Figure figure_;
  size_t budget_;
  mutable std::mutex mutex_;
  std::shared_ptr<Edition> current_ = std::make_shared<Edition>();
  std::shared_ptr<const Edition> previous_ = std::make_shared<Edition>();
};

/// One thread's way to an atlas. A sheet that it returns lasts until its next call.
class AtlasReader {
 public:
  explicit AtlasReader(Atlas& atlas) : atlas_(atlas), edition_(atlas.current()) {}

  [[nodiscard]] const terrain::Layers& layers() const { return atlas_.layers(); }
  [[nodiscard]] const Body& body() const { return layers().planet().body(); }
  [[nodiscard]] const Figure& figure() const { return atlas_.figure(); }

  /// That of the key, or of a square above it. Null if the key's square is divided.
  [[nodiscard]] const Sheet* sheet_over(const terrain::TileKey& key) {
    const Edition::Node* node = edition_->find(key);
    return node != nullptr ? node->sheet.get() : make_sheet_over(key);
  }
  /// For a finite up direction of any length.
  [[nodiscard]] const Sheet& sheet_under(const glm::dvec3& line) { return *sheet_over(deepest_key_of(line)); }

 private:
  [[nodiscard]] const Sheet* make_sheet_over(const terrain::TileKey& key);

  Atlas& atlas_;
  std::shared_ptr<const Edition> edition_;
};

}  // namespace earthrise::query
