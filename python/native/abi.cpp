// The C functions that earthrise/_abi.py calls; they may change with any release. Where
// client/earthrise.h has a function of the same name, it means the same, so that Python has one set of
// commands for both. A handle is for one thread at a time, but for `ers_stop`.
#include <deque>

#include "core/error.h"
#include "core/files.h"
#include "draft.h"
#include "media/tiff.h"
#include "media/video.h"
#include "query/lidar.h"
#include "things.h"
#include "world/signals.h"

namespace earthrise::python {

/// Beside the statuses of earthrise.h.
enum { stopped = -100, out_of_memory = -101, unexpected = -102 };

struct Stopped {};

struct Handle {
  Handle()
      : log([this](const std::string& line) {
          constexpr size_t most_kept = 256;
          const std::scoped_lock lock(lines_mutex);
          if (lines.size() < most_kept) lines.push_back(line);
        }) {}

  std::mutex lines_mutex;
  std::deque<std::string> lines;
  Log log;
  std::atomic<bool> stop = false;
  std::string error;
  /// The last text that was handed out.
  std::string text;
  std::vector<double> returns;

  runtime::Choices choices;
  std::optional<Stage> stage;
  std::optional<Things> things;
  std::optional<Draft> draft;
  /// The draft's first mistake.
  std::exception_ptr mistake;
  std::optional<runtime::Still> still;

  std::optional<media::VideoWriter> video;
  media::Image video_frame;
};

namespace {

int fail(Handle& handle, int status, const char* message) noexcept {
  try {
    handle.error = message;
  } catch (const std::bad_alloc&) {
    handle.error.clear();
  }
  return status;
}

template <class Action>
int guarded(Handle* handle, const Action& action) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      return ER_OK;
    } else {
      return action();
    }
  } catch (const Stopped&) {
    return fail(*handle, stopped, "it was stopped.");
  } catch (const InputError& error) {
    return fail(*handle, ER_INVALID, error.what());
  } catch (const std::bad_alloc&) {
    return fail(*handle, out_of_memory, "out of memory. Lower the size, the quality or the Scene's memory.");
  } catch (const std::exception& error) {
    return fail(*handle, unexpected, error.what());
  } catch (...) {
    return fail(*handle, unexpected, "an unknown exception.");
  }
}

template <class Item>
Item finished(std::optional<Item> item) {
  if (!item) throw Stopped();
  return std::move(*item);
}

RunTime run_time_of(double seconds) {
  if (!(seconds >= 0 && seconds <= 1e9))
    throw InputError("{} s is no time of a run. Count from 0, up to 1e9 seconds.", seconds);
  return from_seconds(seconds);
}

void begin_command(Handle& handle, std::string_view kind) {
  handle.mistake = nullptr;
  handle.draft.emplace(kind);
}

template <class Value>
int set_word(Handle* handle, const char* word, const Value& value) {
  return guarded(handle, [&] {
    try {
      handle->draft.value().set(word, value);
    } catch (...) {
      if (!handle->mistake) handle->mistake = std::current_exception();
      throw;
    }
  });
}

int set_aspect(Handle* handle, command::Aspect aspect, int id, std::span<const double> numbers) {
  return guarded(handle, [&] { handle->things.value().set(aspect, {&id, 1}, numbers); });
}

template <class Question>
int ask(Handle* handle, const Question& question) {
  return guarded(handle, [&] {
    question(finished(handle->stage.value().present(handle->stop)));
    if (handle->stop) throw Stopped();
  });
}

}  // namespace

extern "C" {

Handle* ers_new() { return new (std::nothrow) Handle(); }
void ers_free(Handle* handle) { delete handle; }
const char* ers_error(const Handle* handle) { return handle->error.c_str(); }
void ers_stop(Handle* handle, int is_set) { handle->stop = is_set != 0; }

int ers_next_event(Handle* handle, const char** text) {
  const std::scoped_lock lock(handle->lines_mutex);
  if (handle->lines.empty()) return ER_EVENT_NONE;
  handle->text = std::move(handle->lines.front());
  handle->lines.pop_front();
  *text = handle->text.c_str();
  return ER_EVENT_WARNING;
}

int ers_option(Handle* handle, const char* name, const char* value) {
  return guarded(handle, [&, word = std::string_view(name)] {
    runtime::Choices& choices = handle->choices;
    if (word == "source") {
      choices.sources.emplace_back(value);
    } else if (word == "validate") {
      choices.validate = true;
    } else {
      const std::map<std::string_view, std::string*> texts{{"time", &choices.time},
                                                           {"exposure", &choices.exposure},
                                                           {"terrain", &choices.terrain},
                                                           {"device", &choices.device}};
      (texts.contains(word) ? *texts.at(word) : choices.display[name]) = value;
    }
  });
}

int ers_open(Handle* handle) {
  return guarded(handle,
                 [&] { handle->things.emplace(handle->stage.emplace(handle->choices, handle->log)); });
}

/// Seconds: the present, and the length, or NaN for a world with no end.
int ers_times(Handle* handle, double* times) {
  return guarded(handle, [&] {
    const std::optional<RunTime> length = runtime::length_of(handle->stage.value().setup());
    times[0] = to_seconds(handle->stage->now());
    times[1] = length ? to_seconds(*length) : NAN;
  });
}

int ers_has(Handle* handle, const char* name) {
  return guarded(handle, [&] { return handle->stage.value().has(name) ? 1 : 0; });
}

int ers_command(Handle* handle, const char* kind) {
  return guarded(handle, [&] { begin_command(*handle, kind); });
}

int ers_add(Handle* handle, const char* name) {
  return guarded(handle, [&] {
    begin_command(*handle, "entity");
    handle->draft->set("name", name);
    return handle->things.value().id_for(handle->draft->command().entity().name());
  });
}

int ers_change(Handle* handle, int id) {
  return guarded(handle, [&] {
    begin_command(*handle, "entity");
    handle->draft->set("name", handle->things.value().name_of(id));
  });
}

int ers_remove(Handle* handle, int id) {
  return guarded(handle, [&] { handle->things.value().remove(id); });
}

int ers_text(Handle* handle, const char* word, const char* text) {
  return set_word(handle, word, std::string_view(text));
}

int ers_numbers(Handle* handle, const char* word, const double* numbers, size_t count) {
  return set_word(handle, word, std::span(numbers, count));
}

int ers_number(Handle* handle, const char* word, double number) {
  return ers_numbers(handle, word, &number, 1);
}

int ers_send(Handle* handle) {
  return guarded(handle, [&] {
    if (handle->mistake) std::rethrow_exception(handle->mistake);
    find_files(handle->draft.value().command());
    handle->stage.value().apply(handle->draft->command());
    handle->draft.reset();
  });
}

int ers_begin_step(Handle* handle, double time) {
  return guarded(handle, [&] { handle->stage.value().go_to(run_time_of(time)); });
}

int ers_poses(Handle* handle, size_t count, const int* ids, const double* positions,
              const double* quaternions) {
  return guarded(handle, [&] {
    constexpr std::array<double, 4> no_turn{1, 0, 0, 0};
    std::vector<double> numbers(7 * count);
    for (size_t i = 0; i < count; ++i) {
      std::copy_n(positions + 3 * i, 3, &numbers[7 * i]);
      std::copy_n(quaternions != nullptr ? quaternions + 4 * i : no_turn.data(), 4, &numbers[7 * i + 3]);
    }
    handle->things.value().set(command::ASPECT_POSE, {ids, count}, numbers);
  });
}

int ers_place(Handle* handle, int id, const double* place) {
  return guarded(handle, [&] { handle->things.value().place(id, std::span<const double, 6>(place, 6)); });
}

int ers_size(Handle* handle, int id, double length, double width, double height) {
  return set_aspect(handle, command::ASPECT_SIZE, id, std::array{length, width, height});
}

int ers_paint(Handle* handle, int id, double red, double green, double blue, double transparency) {
  return set_aspect(handle, command::ASPECT_PAINT, id, std::array{red, green, blue, transparency});
}

int ers_speed(Handle* handle, int id, double speed) {
  return set_aspect(handle, command::ASPECT_SPEED, id, {&speed, 1});
}

int ers_points(Handle* handle, int id, size_t count, const double* points) {
  return set_aspect(handle, command::ASPECT_POINTS, id, {points, 3 * count});
}

int ers_values(Handle* handle, int id, size_t count, const double* values) {
  return set_aspect(handle, command::ASPECT_VALUES, id, {values, count});
}

int ers_point_colours(Handle* handle, int id, size_t count, const double* colours) {
  return set_aspect(handle, command::ASPECT_POINT_COLOURS, id, {colours, 3 * count});
}

int ers_cast(Handle* handle, size_t count, const er_ray* rays, er_hit* hits) {
  return ask(handle, [&](const query::Scene& scene) {
    cast(scene, handle->things.value(), {rays, count}, hits, handle->stop);
  });
}

int ers_heights(Handle* handle, size_t count, const double* lats, const double* lons, double* answers) {
  return ask(handle,
             [&](const query::Scene& scene) { heights(scene, {lats, count}, lons, answers, handle->stop); });
}

int ers_sights(Handle* handle, size_t count, const double* lines, double* ranges) {
  return ask(handle,
             [&](const query::Scene& scene) { sights(scene, {lines, 6 * count}, ranges, handle->stop); });
}

int ers_read(Handle* handle, const char* signal, double* value) {
  return ask(handle, [&](const query::Scene& scene) {
    *value = reading_of(scene.world(), signal, scene.now()).value_or(NAN);
  });
}

int ers_scan(Handle* handle, const char* lidar, const double** returns) {
  const int status = ask(handle, [&](const query::Scene& scene) {
    handle->returns = numbers_of(query::scan_with(scene, lidar));
  });
  *returns = handle->returns.data();
  return status < 0 ? status : static_cast<int>(handle->returns.size() / 5);
}

/// `camera` may be null, and each text empty. It gives the picture's width and height in `taken`, and its
/// report in JSON; `ers_pixels` follows.
int ers_take(Handle* handle, const double* camera, const char* camera_name, const char* size, const char* fov,
             const char* quality, const char* follow, const char* utc, double at, int keeps_hour, int* taken,
             const char** report) {
  return guarded(handle, [&] {
    Take take{.display = {{"camera", camera_name}, {"size", size}, {"fov", fov}, {"quality", quality}},
              .follow = follow,
              .utc = utc,
              .time = run_time_of(at),
              .keeps_hour = keeps_hour != 0};
    std::erase_if(take.display, [](const auto& entry) { return entry.second.empty(); });
    if (camera != nullptr)
      take.camera = {{camera[0], camera[1]}, camera[2], {camera[3], camera[4], camera[5]}};
    const runtime::Still& still =
        handle->still.emplace(finished(handle->stage.value().take(take, handle->stop)));
    taken[0] = still.picture.width;
    taken[1] = still.picture.height;
    handle->text = runtime::to_json(still.report);
    *report = handle->text.c_str();
  });
}

int ers_pixels(Handle* handle, size_t count, uint8_t* rgb, float* range, uint32_t* labels) {
  return guarded(handle, [&] {
    const runtime::Still still = std::exchange(handle->still, {}).value();
    if (still.picture.rgba.size() != 4 * count || still.survey.range.size() != count ||
        still.survey.labels.size() != count)
      throw std::length_error("the picture is not of the size that was expected.");
    for (size_t i = 0; i < count; ++i) std::copy_n(&still.picture.rgba[4 * i], 3, rgb + 3 * i);
    std::ranges::copy(still.survey.range, range);
    std::ranges::copy(still.survey.labels, labels);
  });
}

/// Refuses a file that cannot be written, is a recording, or is one of the sources.
int ers_check_output(Handle* handle, const char* file) {
  return guarded(handle, [&] {
    require_writable(file);
    runtime::refuse_overwriting(handle->stage ? handle->stage->setup() : runtime::Setup(), {file});
  });
}

/// One of `range` and `labels` is null.
int ers_tiff(Handle* handle, const char* file, int width, int height, const float* range,
             const uint32_t* labels) {
  return guarded(handle, [&, count = static_cast<size_t>(width) * height] {
    if (range != nullptr) media::write_tiff(file, width, height, std::span(range, count));
    if (labels != nullptr) media::write_tiff(file, width, height, std::span(labels, count));
  });
}

int ers_video_open(Handle* handle, const char* file, int width, int height, double fps) {
  return guarded(handle, [&] {
    handle->video_frame = {width, height, std::vector<uint8_t>(size_t{4} * width * height, 255)};
    handle->video.emplace(file, width, height, fps);
  });
}

int ers_video_add(Handle* handle, size_t count, const uint8_t* rgb) {
  return guarded(handle, [&] {
    std::vector<uint8_t>& rgba = handle->video_frame.rgba;
    if (rgba.size() != 4 * count) throw std::length_error("the frame is not of the video's size.");
    for (size_t i = 0; i < count; ++i) std::copy_n(rgb + 3 * i, 3, &rgba[4 * i]);
    handle->video.value().add(handle->video_frame);
  });
}

int ers_video_finish(Handle* handle) {
  return guarded(handle, [&] { handle->video.value().finish(); });
}

}  // extern "C"
}  // namespace earthrise::python
