#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>

namespace earthrise::terrain {

/// Keeps what was last used of things that can be made again, within a number of bytes. Safe from any thread.
/// Each thing has a method `bytes()`, and one key always names things of one type.
class MemoryCache {
 public:
  struct Key {
    const void* owner = nullptr;
    int level = 0;
    int x = 0;
    int y = 0;
    /// Tells apart things of one place.
    uint64_t variant = 0;
    auto operator<=>(const Key&) const = default;
  };

  explicit MemoryCache(size_t budget) : budget_(budget) {}

  template <class Thing>
  [[nodiscard]] std::shared_ptr<const Thing> find(const Key& key) {
    const std::scoped_lock lock(mutex_);
    return std::static_pointer_cast<const Thing>(touch(key));
  }

  template <class Thing>
  void put(const Key& key, const std::shared_ptr<const Thing>& thing) {
    const std::scoped_lock lock(mutex_);
    insert({key, thing, thing->bytes()});
  }

  /// Calls `make` unless the thing is here, or waits if another thread is making it.
  template <class Thing, class Make>
  [[nodiscard]] std::shared_ptr<const Thing> get(const Key& key, Make&& make) {
    return std::static_pointer_cast<const Thing>(get_entry(key, [&] {
      const std::shared_ptr<const Thing> thing = make();
      return Entry{key, thing, thing->bytes()};
    }));
  }

  [[nodiscard]] size_t bytes() const;

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const void> thing;
    size_t bytes;
  };
  std::shared_ptr<const void> touch(const Key& key);
  void insert(const Entry& entry);
  std::shared_ptr<const void> get_entry(const Key& key, const std::function<Entry()>& make);

  size_t budget_;
  size_t bytes_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable made_;
  std::list<Entry> newest_first_;
  std::map<Key, std::list<Entry>::iterator> index_;
  std::set<Key> being_made_;
};

}  // namespace earthrise::terrain
