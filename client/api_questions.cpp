// The C functions that get something back from the viewer.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "handle.h"

namespace earthrise::client {
namespace {

/// In parts, so that no answer takes long. `width` numbers of the question get `answer_width` in reply.
void ask_in_parts(Run& run, wire::Ask what, std::span<const double> numbers, size_t width,
                  size_t answer_width, const std::function<void(size_t row, const double* answer)>& take) {
  constexpr size_t most_rows = 4096;
  for (size_t first = 0, rows = numbers.size() / width; first < rows; first += most_rows) {
    const size_t count = std::min(most_rows, rows - first);
    run.ask(what, numbers.subspan(first * width, count * width), count * answer_width,
            [&](const wire::Reply& reply) {
              for (size_t row = 0; row < count; ++row)
                take(first + row, reply.numbers().data() + row * answer_width);
            });
  }
}

er_hit hit_from(const double* answer) {
  er_hit hit{static_cast<int>(answer[0]), static_cast<int>(answer[1]), answer[2]};
  std::copy_n(answer + 3, 3, hit.point);
  std::copy_n(answer + 6, 3, hit.normal);
  std::copy_n(answer + 9, 3, hit.velocity);
  return hit;
}

void fetch_file(Run& run, double size, std::ofstream& out) {
  for (double fetched = 0; out && fetched < size;) {
    run.ask(wire::ASK_BYTES, {}, 0, [&](const wire::Reply& reply) {
      if (reply.file().empty()) throw Failure(ER_REFUSED, "the viewer's file is cut short.");
      out << reply.file();
      fetched += static_cast<double>(reply.file().size());
    });
  }
}

/// A failure leaves any older file whole.
void save(Run& run, const std::filesystem::path& file, std::span<const double> video) {
  std::string extension = file.extension();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  constexpr std::array others{".avi", ".mov", ".mkv", ".webm", ".gif", ".png", ".jpg", ".jpeg", ".exr"};
  if (std::ranges::count(others, extension) > 0)
    throw Failure(ER_INVALID,
                  file.string() + " cannot be made. Name it .mp4 for a video, or .rec for a recording.");
  const std::filesystem::path part = file.string() + '.' + std::to_string(getpid()) + ".part";
  const auto unwritten = [&] {
    return Failure(ER_INVALID,
                   file.string() + " cannot be written: " + std::generic_category().message(errno) + '.');
  };
  std::ofstream out(part, std::ios::binary);
  if (!out) throw unwritten();
  try {
    double size = 0;
    run.ask(extension == ".mp4" ? wire::ASK_VIDEO : wire::ASK_RECORDING, video, 1,
            [&](const wire::Reply& reply) { size = reply.numbers(0); });
    fetch_file(run, size, out);
    out.close();
    if (!out || std::rename(part.c_str(), file.c_str()) != 0) throw unwritten();
  } catch (...) {
    std::remove(part.c_str());
    throw;
  }
}

}  // namespace
}  // namespace earthrise::client

using namespace earthrise::client;
namespace wire = earthrise::wire;

int er_cast(er_client* client, size_t count, const er_ray* rays, er_hit* hits) {
  return guarded(client, [&] {
    const std::span<er_hit> answers = array_of(hits, count);
    std::ranges::fill(answers, er_hit());
    std::vector<double> numbers;
    numbers.reserve(8 * count);
    for (const auto& [from, to, radius, mask] : array_of(rays, count))
      numbers.insert(numbers.end(),
                     {from[0], from[1], from[2], to[0], to[1], to[2], radius, static_cast<double>(mask)});
    ask_in_parts(run_of(client), wire::ASK_CAST, numbers, 8, 12,
                 [&](size_t row, const double* answer) { answers[row] = hit_from(answer); });
  });
}

int er_heights(er_client* client, size_t count, const double* lats, const double* lons, double* heights) {
  return guarded(client, [&] {
    const std::span<double> answers = array_of(heights, count);
    std::vector<double> numbers(2 * count);
    for (size_t n = 0; n < count; ++n) {
      numbers[2 * n] = array_of(lats, count)[n];
      numbers[2 * n + 1] = array_of(lons, count)[n];
    }
    ask_in_parts(run_of(client), wire::ASK_HEIGHTS, numbers, 2, 1,
                 [&](size_t row, const double* answer) { answers[row] = *answer; });
  });
}

int er_sights(er_client* client, size_t count, const double* lines, double* ranges) {
  return guarded(client, [&] {
    const std::span<double> answers = array_of(ranges, count);
    ask_in_parts(run_of(client), wire::ASK_SIGHTS, array_of(lines, count, 6), 6, 1,
                 [&](size_t row, const double* answer) { answers[row] = *answer; });
  });
}

int er_read(er_client* client, const char* signal, double* value) {
  return guarded(client, [&] {
    const std::vector<double> answer = run_of(client).ask_about(wire::ASK_SIGNAL, text_of(signal));
    if (answer.empty()) throw Failure(ER_REFUSED, "the viewer gave no answer.");
    array_of(value, 1)[0] = answer[0];
  });
}

int er_scan(er_client* client, const char* lidar, const double** returns) {
  return guarded(client, [&] {
    client->returns = run_of(client).ask_about(wire::ASK_SCAN, text_of(lidar));
    array_of(returns, 1)[0] = client->returns.data();
    return static_cast<int>(client->returns.size() / 5);
  });
}

int er_next_event(er_client* client, const char** text) {
  return guarded(client, [&] {
    const std::optional<wire::Event> event = run_of(client).next_event();
    client->event = event ? event->text() : "";
    if (text != nullptr) *text = client->event.c_str();
    return event ? static_cast<int>(event->kind()) : ER_EVENT_NONE;
  });
}

int er_save(er_client* client, const char* path, int width, int height, double fps) {
  return guarded(client, [&] {
    save(run_of(client), text_of(path),
         std::array{static_cast<double>(width), static_cast<double>(height), fps});
  });
}
