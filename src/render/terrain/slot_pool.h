#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace earthrise::render {

/// Lends the slots of large pages, and makes another page when all are taken. Safe from any thread; giving a
/// slot back never waits for a page to be made. The pool must outlive its slots.
template <class Page>
class SlotPool {
 public:
  struct Slot {
    const Page* page;
    uint32_t index;
  };

  SlotPool(uint32_t slots_per_page, std::function<Page()> make_page)
      : slots_per_page_(slots_per_page), make_page_(std::move(make_page)) {}

  [[nodiscard]] std::shared_ptr<const Slot> take() {
    const std::scoped_lock one_taker(growing_);
    std::unique_lock lock(mutex_);
    if (free_.empty()) {
      lock.unlock();
      pages_.push_back(std::make_unique<Page>(make_page_()));
      lock.lock();
      for (uint32_t index = slots_per_page_; index-- > 0;) free_.push_back({pages_.back().get(), index});
    }
    const Slot taken = free_.back();
    free_.pop_back();
    return {new Slot(taken), [this](const Slot* slot) {
              const std::unique_ptr<const Slot> owned(slot);
              const std::scoped_lock giving_back(mutex_);
              free_.push_back(*slot);
            }};
  }

 private:
  uint32_t slots_per_page_;
  std::function<Page()> make_page_;
  std::mutex growing_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::mutex mutex_;
  std::vector<Slot> free_;
};

}  // namespace earthrise::render
