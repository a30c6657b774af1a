#include "link/cigi/requests.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "link/cigi/controls.h"

namespace earthrise::link::cigi {
namespace {

bool rests_on(const HatHotRequest& request, int id) {
  return request.coordinate_system && request.entity_id == id;
}
bool rests_on(const LosVectorRequest& request, int id) {
  return request.source_system && request.entity_id == id;
}
bool rests_on(const PositionRequest& request, int id) {
  return request.object_class <= 1 && request.object_id == id;
}
bool rests_on(const CollisionSegmentDefinition& segment, int id) { return segment.entity_id == id; }
bool rests_on(const LosSegmentRequest& request, int id) {
  return (request.source_system && request.source_entity_id == id) ||
         (request.dest_system &&
          (request.dest_entity_valid ? request.dest_entity_id : request.source_entity_id) == id);
}

void refuse_over(size_t limit, const char* what, Desk& desk) {
  desk.fault(
      Fault::refused,
      fmt::format("makes more than {} {}, which is the limit. Have the host ask for fewer.", limit, what),
      what);
}

}  // namespace

/// All that the two threads share.
struct Requests::Mailbox {
  std::mutex mutex;
  std::deque<Packet> queue;
  /// Of what repeats, only the newest.
  std::map<Key, std::vector<Packet>> newest;
  bool has_overflowed = false;

  void post(Packet packet) {
    const std::scoped_lock lock(mutex);
    if (queue.size() < most_waiting) return queue.push_back(std::move(packet));
    has_overflowed = true;
  }

  void replace(const Key& key, std::vector<Packet> packets) {
    const std::scoped_lock lock(mutex);
    if (!packets.empty() && (newest.size() <= most_standing || newest.contains(key)))
      newest[key] = std::move(packets);
  }
};

struct Requests::Batch {
  Terms terms;
  std::vector<Request> once;
  std::vector<std::pair<Key, Request>> standing;
  std::vector<Volume> volumes;
  /// After a reset, and once the session has gone, nobody wants the rest.
  std::weak_ptr<Mailbox> mailbox;

  void answer(const query::Scene& scene) const {
    const Answerer answerer(scene, terms);
    for (const Request& request : once) {
      const std::shared_ptr<Mailbox> box = mailbox.lock();
      if (!box) return;
      if (std::optional<Packet> response = answerer.answer(request)) box->post(std::move(*response));
    }
    for (const auto& [key, request] : standing) {
      const std::shared_ptr<Mailbox> box = mailbox.lock();
      if (!box) return;
      if (const std::optional<Packet> response = answerer.answer(request)) box->replace(key, {*response});
    }
    const std::vector<CollisionVolumeNotification> meetings = answerer.meetings(volumes, most_volumes);
    if (const std::shared_ptr<Mailbox> box = mailbox.lock())
      box->replace({Topic::volumes, 0, 0}, {meetings.begin(), meetings.end()});
  }
};

Requests::Requests(const command::Connect& connect, Entities& entities)
    : terms_{connect.index(), connect.datum()}, entities_(entities), mailbox_(std::make_shared<Mailbox>()) {}

void Requests::take(const HatHotRequest& request, Desk& desk) {
  add({Topic::height, request.request_id, 0}, request, request.update_period, desk);
}

void Requests::take(const LosSegmentRequest& request, Desk& desk) {
  add({Topic::sight, request.request_id, 0}, request, request.update_period, desk);
}

void Requests::take(const LosVectorRequest& request, Desk& desk) {
  add({Topic::sight, request.request_id, 0}, request, request.update_period, desk);
}

void Requests::take(const PositionRequest& request, Desk& desk) {
  if (rests_on(request, request.object_id) && entities_.require(request.object_id, desk) == nullptr) return;
  const bool is_of_part = request.object_class == 1;
  const std::string part =
      is_of_part ? part_name_of(entities_.part_binding(request.object_id, request.part_id), request.part_id)
                 : "";
  add({Topic::position, request.object_id, request.object_class * 256 + (is_of_part ? request.part_id : 0)},
      NamedPositionRequest{request, part}, request.update_mode ? 1 : 0, desk);
}

void Requests::take(const CollisionSegmentDefinition& segment, Desk& desk) {
  const Key key(Topic::segment, segment.entity_id, segment.segment_id);
  if (!segment.segment_enable) {
    standing_.erase(key);
  } else if (entities_.require(segment.entity_id, desk) != nullptr) {
    add(key, segment, 1, desk);
  }
}

void Requests::take(const CollisionVolumeDefinition& volume, Desk& desk) {
  const std::pair key(volume.entity_id, volume.volume_id);
  volumes_.erase(key);
  if (!volume.volume_enable || entities_.require(volume.entity_id, desk) == nullptr) return;
  if (volumes_.size() >= most_volumes) return refuse_over(most_volumes, "collision volumes", desk);
  volumes_[key] = volume;
}

void Requests::add(const Key& key, Request request, int period, Desk& desk) {
  const auto earlier = standing_.extract(key);
  if (period == 0) {
    if (earlier) {
      const std::scoped_lock lock(mailbox_->mutex);
      mailbox_->newest.erase(key);
    }
    if (once_.size() >= most_requests) return refuse_over(most_requests, "requests at once", desk);
    return once_.push_back(std::move(request));
  }
  if (standing_.size() >= most_standing)
    return refuse_over(most_standing, "periodic requests and collision segments", desk);
  standing_[key] = {std::move(request), period, frame_};
}

void Requests::add_due(Batch& batch) {
  for (auto& [key, standing] : standing_) {
    const auto* segment = std::get_if<CollisionSegmentDefinition>(&standing.request);
    if (standing.due > frame_ || (segment != nullptr && !entities_.collides(segment->entity_id))) continue;
    batch.standing.emplace_back(key, standing.request);
    standing.was_asked = true;
  }
  batch.volumes.reserve(volumes_.size());
  for (const auto& [key, shape] : volumes_)
    batch.volumes.push_back({shape, entities_.collides(shape.entity_id)});
  if (std::ranges::none_of(batch.volumes, &Volume::reports)) batch.volumes.clear();
}

void Requests::ask(Cause cause, uint32_t host_frame, Desk& desk) {
  terms_.frame = host_frame;
  const auto batch =
      std::make_shared<Batch>(Batch{.terms = terms_, .once = std::exchange(once_, {}), .mailbox = mailbox_});
  if (std::weak_ptr<const Batch>& in_hand = in_hand_.at(static_cast<size_t>(cause)); in_hand.expired()) {
    add_due(*batch);
    in_hand = batch;
  }
  if (batch->once.empty() && batch->standing.empty() && batch->volumes.empty()) return;
  desk.outbox.questions.emplace_back([batch](const query::Scene& scene) -> std::optional<Sending> {
    batch->answer(scene);
    return {};
  });
  const std::scoped_lock lock(mailbox_->mutex);
  if (cause == Cause::message && std::exchange(mailbox_->has_overflowed, false))
    refuse_over(most_waiting, "responses wait for a Start of Frame", desk);
}

void Requests::post(Packet notification) { mailbox_->post(std::move(notification)); }

void Requests::deliver(std::vector<std::byte>& datagram, const Dialect& dialect) {
  for (auto& [key, standing] : standing_) {
    if (std::exchange(standing.was_asked, false)) standing.due = frame_ + standing.period;
  }
  ++frame_;

  const std::scoped_lock lock(mailbox_->mutex);
  std::deque<Packet>& queue = mailbox_->queue;
  // While older ones still fill a datagram, the newest go on replacing one another.
  if (queue.size() * largest_packet < largest_message) {
    for (const auto& [key, packets] : std::exchange(mailbox_->newest, {})) {
      if (std::get<Topic>(key) == Topic::volumes || standing_.contains(key))
        queue.insert(queue.end(), packets.begin(), packets.end());
    }
  }
  for (; !queue.empty() && datagram.size() + largest_packet <= largest_message; queue.pop_front())
    append(datagram, queue.front(), dialect);
}

void Requests::forget(int id) {
  std::erase_if(standing_, [&](const auto& entry) {
    return std::visit([&](const auto& request) { return rests_on(request, id); }, entry.second.request);
  });
  volumes_.erase(volumes_.lower_bound({id, 0}), volumes_.lower_bound({id + 1, 0}));
}

void Requests::reset() {
  standing_.clear();
  volumes_.clear();
  mailbox_ = std::make_shared<Mailbox>();
}

}  // namespace earthrise::link::cigi
