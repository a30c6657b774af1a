#include "terrain/raster/memory_cache.h"

namespace earthrise::terrain {

size_t MemoryCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

std::shared_ptr<const void> MemoryCache::touch(const Key& key) {
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
  return found->second->thing;
}

void MemoryCache::insert(const Entry& entry) {
  if (touch(entry.key)) return;
  newest_first_.push_front(entry);
  index_[entry.key] = newest_first_.begin();
  bytes_ += entry.bytes;
  while (bytes_ > budget_ && newest_first_.size() > 1) {
    bytes_ -= newest_first_.back().bytes;
    index_.erase(newest_first_.back().key);
    newest_first_.pop_back();
  }
}

std::shared_ptr<const void> MemoryCache::get_entry(const Key& key, const std::function<Entry()>& make) {
  std::unique_lock lock(mutex_);
  made_.wait(lock, [&] { return !being_made_.contains(key); });
  if (auto thing = touch(key)) return thing;
  being_made_.insert(key);
  const auto finish = [&] {
    lock.lock();
    being_made_.erase(key);
    made_.notify_all();
  };
  lock.unlock();
  Entry entry;
  try {
    entry = make();
  } catch (...) {
    finish();
    throw;
  }
  finish();
  insert(entry);
  return entry.thing;
}

}  // namespace earthrise::terrain
