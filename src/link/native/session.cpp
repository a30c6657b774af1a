#include "link/native/session.h"

#include <algorithm>
#include <thread>

#include "core/error.h"
#include "core/text.h"
#include "link/native/questions.h"
#include "link/native/words.h"
#include "world/advance.h"

namespace earthrise::link::native {
namespace {

/// Whatever it throws goes to the client, and the viewer goes on.
template <class Action>
void refusing_in(wire::Reply& reply, const Action& action) {
  constexpr int most_refusals = 8;
  try {
    action();
  } catch (const std::exception& error) {
    if (reply.event_size() < most_refusals) reply.add_event()->set_text(error.what());
  }
}

VideoWish video_wish_of(const wire::Request& request) {
  const auto number = [&](int n) { return n < request.numbers_size() ? request.numbers(n) : 0; };
  const auto is_side = [](double pixels) { return pixels >= 1 && pixels <= 16384; };
  VideoWish wish;
  if (number(0) != 0 || number(1) != 0) {
    if (!is_side(number(0)) || !is_side(number(1)))
      throw InputError("a video's sides must be from 1 to 16384 pixels.");
    wish.size = glm::ivec2(number(0), number(1));
  }
  if (number(2) != 0) wish.rate = number(2);
  if (!(wish.rate >= 0.01 && wish.rate <= 1000))
    throw InputError("a video has from 0.01 to 1000 frames a second.");
  return wish;
}

}  // namespace

Session::~Session() {
  if (!stage_) return;
  if (!has_ended_) stage_->end();
  if (stage_->is_shared()) std::ranges::move(troupe_.undoing(), std::back_inserter(commons_.leftovers));
  drop_saved();
}

bool Session::take(const wire::Request& request, wire::Reply& reply) {
  for (const wire::Item& item : request.item()) {
    // A terrain that is refused must not take the next item with it.
    if (!terrain_.empty() && item.words().kind() != "terrain")
      refusing_in(reply, [&] { std::ignore = stage(); });
    refusing_in(reply, [&] { obey(item); });
  }
  if (stage_ && request.item_size() > 0) stage_->publish();
  refusing_in(reply, [&] { serve(request, reply); });
  if (awaited_ == request.number()) return resume(reply) || reply.event_size() > 0;
  if (request.ask() != wire::ASK_NOTHING) reply.set_number(request.number());
  return request.ask() != wire::ASK_NOTHING || reply.event_size() > 0;
}

bool Session::resume(wire::Reply& reply) {
  if (saving_.valid() ? saving_.wait_for(RunTime(0)) != std::future_status::ready : !stage().is_drawn())
    return false;
  reply.set_number(std::exchange(awaited_, {}).value_or(0));
  refusing_in(reply, [&] {
    if (!saving_.valid()) return;
    saving_.get();
    stage().require_whole();
    unsent_.open(saved_, std::ios::binary);
    reply.add_numbers(static_cast<double>(file_size(saved_)));
    std::filesystem::remove(saved_);
  });
  return true;
}

Stage& Session::stage() {
  if (stage_) return *stage_;
  stage_ = commons_.open_stage(mode_, std::exchange(terrain_, {}));
  stage_->with_world([&](world::World& world, RunTime now) {
    if (stage_->is_shared()) {
      for (const command::Command& command : std::exchange(commons_.leftovers, {})) world.apply(command, now);
    }
    command::Command first;
    first.mutable_frame();
    world.apply(first, now);
  });
  stage_->publish();
  return *stage_;
}

void Session::obey(const wire::Item& item) {
  if (item.has_time()) set_time(item.time());
  if (item.has_words()) obey(item.words());
  if (!item.has_rows()) return;
  const auto clock = mode_ == Mode::real_time && first_time_ ? std::optional(time_) : std::nullopt;
  stage().with_world(
      [&](world::World& world, RunTime now) { troupe_.apply(item.rows(), world, now, clock); });
}

void Session::obey(const wire::Words& words) {
  command::Command command;
  try {
    command = command_of(words, commons_.files);
    if (command.texture().has_stream() && !commons_.allows_streams)
      throw InputError(
          "this viewer opens no address for a client. Start it with --allow-streams, or name the stream in "
          "its scene.");
  } catch (const InputError& error) {
    const std::string name =
        words.has_add() ? words.add() : (words.kind() == "entity" ? troupe_.name_of(words.id()) : "");
    throw InputError("{}: {}", quote(name.empty() ? words.kind() : name), error.what());
  }
  if (!command.has_terrain())
    return stage().with_world(
        [&](world::World& world, RunTime now) { troupe_.apply(words, std::move(command), world, now); });
  if (stage_) throw InputError("a terrain can only be the first command of a run. Send it before all else.");
  terrain_.push_back(std::move(command));
}

void Session::set_time(double time) {
  constexpr double longest_run = 1e9;
  const double since_first = time - first_time_.value_or(time);
  if (!(since_first >= time_ && since_first <= longest_run))
    throw InputError("the time {} goes back, or is more than 30 years from the first step.", time);
  first_time_ = first_time_.value_or(time);
  time_ = since_first;
  stage().set_time(from_seconds(time_));
}

std::pair<std::shared_ptr<const world::Snapshot>, RunTime> Session::settled_world() {
  std::pair<std::shared_ptr<const world::Snapshot>, RunTime> found;
  while (true) {
    stage().with_world([&](world::World& world, RunTime now) {
      found = {world.snapshot(), now};
      if (world.awaits_models()) found.first.reset();
    });
    if (found.first) return found;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void Session::serve(const wire::Request& request, wire::Reply& reply) {
  constexpr size_t bytes_at_once = 1 << 22;
  const wire::Ask ask = request.ask();
  if (ask == wire::ASK_NOTHING || ask == wire::ASK_RECEIPT) return;
  if (awaited_) throw InputError("an earlier question has not been answered yet. Wait for that.");
  if (ask == wire::ASK_END) has_ended_ = true;
  if (ask == wire::ASK_END && !stage_ && terrain_.empty()) return;
  if (ask == wire::ASK_DRAWN) {
    std::ignore = stage();
    awaited_ = request.number();
  } else if (ask == wire::ASK_RECORDING || ask == wire::ASK_VIDEO) {
    start_saving(request);
  } else if (ask == wire::ASK_BYTES) {
    std::string& bytes = *reply.mutable_file();
    bytes.resize(bytes_at_once);
    bytes.resize(unsent_.read(bytes.data(), bytes_at_once).gcount());
    if (unsent_.peek() == EOF) unsent_ = {};
  } else if (ask == wire::ASK_SYNC || ask == wire::ASK_END) {
    std::ignore = settled_world();
    if (has_ended_) stage().end();
    stage().require_whole();
    stage().with_world([&](const world::World& world, RunTime) { troupe_.require_sound_models(world); });
  } else if (wire::Ask_IsValid(ask)) {
    const auto [snapshot, now] = settled_world();
    answer(request, query::Scene(rays_, world::advanced_to(snapshot, now, commons_.log), now),
           std::bind_front(&Troupe::id_of, &troupe_), reply);
  } else {
    throw InputError("this viewer does not know that question. Install a newer Earthrise.");
  }
}

void Session::start_saving(const wire::Request& request) {
  const bool is_video = request.ask() == wire::ASK_VIDEO;
  drop_saved();
  saved_ = commons_.files.fresh_name(is_video ? ".mp4" : ".rec");
  saving_ = stage().save(saved_, is_video ? std::optional(video_wish_of(request)) : std::nullopt);
  awaited_ = request.number();
}

void Session::drop_saved() {
  unsent_ = {};
  std::error_code ignored;
  if (!saved_.empty()) remove(saved_, ignored);
}

}  // namespace earthrise::link::native
