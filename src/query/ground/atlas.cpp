#include "query/ground/atlas.h"

#include <utility>

namespace earthrise::query {
namespace {

void add_node(Edition& edition, const terrain::TileKey& key, const std::shared_ptr<const Sheet>& sheet) {
  Edition::Node* node = &edition.faces[key.face];
  for (int shift = key.level - 1; shift >= 0; --shift) {
    std::atomic<Edition::Node*>& child = node->children[Edition::quarter_of(key, shift)];
    if (child == nullptr) {
      Edition::Node& made = edition.nodes.emplace_back();
      if (shift == 0) made.sheet = sheet;
      edition.bytes += sizeof made + (made.sheet ? sheet->bytes() : 0);
      if (key.level - shift == Edition::shortcut_level) {
        made.tag = Edition::tag_of(key);
        edition.shortcuts[Edition::shortcut_of(made.tag)] = &made;
      }
      child = &made;
    }
    node = child;
  }
}

}  // namespace

std::shared_ptr<const Edition> Atlas::current() const {
  const std::scoped_lock lock(mutex_);
  return current_;
}

size_t Atlas::bytes() const {
  const std::scoped_lock lock(mutex_);
  return current_->bytes + previous_->bytes;
}

std::shared_ptr<const Edition> Atlas::with(const terrain::TileKey& key) {
  std::unique_lock lock(mutex_);
  if (current_->find(key) != nullptr) return current_;
  std::shared_ptr<const Sheet> sheet;
  if (const Edition::Node* kept = previous_->find(key)) {
    sheet = kept->sheet;
  } else {
    lock.unlock();
    sheet = make_sheet(layers_, key);
    lock.lock();
  }
  if (sheet && current_->bytes + sheet->bytes() > budget_ / 2)
    previous_ = std::exchange(current_, std::make_shared<Edition>());
  add_node(*current_, key, sheet);
  return current_;
}

const Sheet* AtlasReader::make_sheet_over(const terrain::TileKey& key) {
  for (int shift = key.level - 1; shift >= 0; --shift) {
    const terrain::TileKey above{key.face, key.level - shift, key.x >> shift, key.y >> shift};
    if (edition_->find(above) == nullptr) edition_ = atlas_.with(above);
    if (const Sheet* sheet = edition_->find(above)->sheet.get()) return sheet;
  }
  return nullptr;
}

}  // namespace earthrise::query
