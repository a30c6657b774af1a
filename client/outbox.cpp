#include "outbox.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "failure.h"

namespace earthrise::client {

int Outbox::id_for(const std::string& name) {
  if (const auto known = id_of_name_.find(name); known != id_of_name_.end()) return known->second;
  require(next_id_ < INT_MAX, "this client has used up its ids.");
  if (!name.empty()) id_of_name_[name] = next_id_;
  things_[next_id_].name = name;
  return next_id_++;
}

void Outbox::require_known(int id) const {
  if (things_.contains(id)) return;
  throw Failure(ER_INVALID,
                id >= 0 && id < next_id_
                    ? "the thing with id " + std::to_string(id) + " has been removed."
                    : "no thing has the id " + std::to_string(id) + ". Use one that er_add gave.");
}

void Outbox::add(wire::Words words) {
  if (words.kind() == "entity") {
    const int id = static_cast<int>(words.id());
    require_known(id);
    add_rows({&id, 1});
    things_[id].numbers = {};
    things_[id].may_be_carried |= std::ranges::count(words.word(), "parent", &wire::Word::name) > 0;
    if (words.remove()) {
      // Its children go with it.
      for (const int each : changed_) {
        if (things_.contains(each) && things_[each].may_be_carried) add_rows({&each, 1});
      }
      id_of_name_.erase(things_[id].name);
      things_.erase(id);
    }
  } else if (words.kind() == "frame") {
    add_rows(changed_);
  }
  bytes_ += words.ByteSizeLong();
  *request_.add_item()->mutable_words() = std::move(words);
}

void Outbox::add_time(double time) {
  const int count = request_.item_size();
  (count > 0 && request_.item(count - 1).has_time() ? request_.mutable_item(count - 1) : request_.add_item())
      ->set_time(time);
}

void Outbox::set(int id, wire::Aspect aspect, std::span<const double> numbers) {
  const auto found = things_.find(id);
  if (found == things_.end()) return require_known(id);
  Thing& thing = found->second;
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
    throw Failure(ER_INVALID, (thing.name.empty() ? "thing " + std::to_string(id) : '"' + thing.name + '"') +
                                  " is given a number that is not finite.");
  }
  // A pose that stays the same still tells that the thing has stopped.
  const bool moves = aspect == wire::ASPECT_POSE || aspect == wire::ASPECT_PLACE;
  if (!moves && std::ranges::equal(numbers, thing.numbers[aspect])) return;
  const auto forget = [&](wire::Aspect other) {
    thing.numbers[other].clear();
    thing.unsent[other] = false;
  };
  const bool is_recounted = aspect == wire::ASPECT_POINTS && numbers.size() != thing.numbers[aspect].size() &&
                            !thing.numbers[aspect].empty();
  if (moves) forget(aspect == wire::ASPECT_POSE ? wire::ASPECT_PLACE : wire::ASPECT_POSE);
  if (is_recounted || aspect == wire::ASPECT_VALUES) forget(wire::ASPECT_POINT_COLOURS);
  if (is_recounted || aspect == wire::ASPECT_POINT_COLOURS) forget(wire::ASPECT_VALUES);
  thing.numbers[aspect].assign(numbers.begin(), numbers.end());
  thing.unsent[aspect] = true;
  if (!std::exchange(thing.is_listed, true)) changed_.push_back(id);
}

void Outbox::add_rows(std::span<const int> ids) {
  std::array<wire::Rows*, wire::Aspect_ARRAYSIZE> shared{};
  for (const int id : ids) {
    const auto found = things_.find(id);
    if (found == things_.end()) continue;
    Thing& thing = found->second;
    for (size_t aspect = 0; thing.unsent.any(); thing.unsent[aspect++] = false) {
      if (!thing.unsent[aspect]) continue;
      const bool is_per_point = aspect >= wire::ASPECT_POINTS && aspect <= wire::ASPECT_POINT_COLOURS;
      wire::Rows*& rows = shared[aspect];
      if (rows == nullptr || is_per_point) rows = request_.add_item()->mutable_rows();
      rows->set_aspect(static_cast<wire::Aspect>(aspect));
      rows->add_id(id);
      rows->mutable_numbers()->Add(thing.numbers[aspect].begin(), thing.numbers[aspect].end());
    }
  }
}

wire::Request& Outbox::request() {
  add_rows(changed_);
  for (const int id : changed_) {
    if (const auto found = things_.find(id); found != things_.end()) found->second.is_listed = false;
  }
  changed_.clear();
  return request_;
}

void Outbox::clear() {
  request_.Clear();
  bytes_ = 0;
}

}  // namespace earthrise::client
