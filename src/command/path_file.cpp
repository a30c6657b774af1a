#include "command/path_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "command/fields.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace earthrise::command {
namespace {
namespace path_files {

constexpr std::string_view signature = "earthrise-path";
constexpr int version = 1;

void check_first_line(std::string_view word, std::string_view rest) {
  const std::optional<double> number = parse_number(rest);
  if (word != signature || !number)
    throw InputError("this is not a path file, which starts with \"{} {}\".", signature, version);
  if (*number != version)
    throw InputError(
        "this path is of version {}, and this program reads version {}. Install a newer Earthrise.", *number,
        version);
}

void add_point(Path& path, std::string_view line, bool is_local) {
  std::optional<std::vector<double>> numbers = parse_numbers(line, 7);
  if (!numbers) numbers = parse_numbers(line, 4);
  if (!numbers)
    throw InputError(
        "a point has a place, perhaps heading, pitch and roll, and a speed. Give 7 or 4 numbers.");
  const std::span<const double> row(*numbers);
  PathPoint& point = *path.add_point();
  set_field(point, is_local ? "at" : "pos", row.first(3));
  if (row.size() == 7) set_field(point, "rot", row.subspan(3, 3));
  set_field(point, "speed", row.last(1));
}

/// Returns whether the points that follow are in the local frame.
bool set_word(Path& path, const std::string& word, std::string_view rest, bool is_local) {
  const std::vector<std::string> words{"type", "closed", "loop", "radius", "frame"};
  if (std::ranges::count(words, word) == 0)
    throw InputError("{} is no word of a path file. {}", quote(word), did_you_mean(word, words));
  if (word != "frame") return set_field(path, word, rest), is_local;
  if (rest != "local" && rest != "planet") throw InputError("frame {}: write local or planet.", quote(rest));
  return rest == "local";
}

}  // namespace path_files
}  // namespace

bool names_a_path_file(const std::filesystem::path& file) {
  return to_lower(file.extension().string()) == ".path";
}

Path read_path_file(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  const std::string_view utf16 = utf16_encoding_of(bytes);
  const std::string text = utf16.empty() ? ensure_utf8(bytes) : to_utf8(bytes, utf16);
  Path path;
  bool has_begun = false;
  bool is_local = false;
  int number = 0;
  for (const std::string_view whole : split(text, text.find('\n') != std::string::npos ? "\n" : "\r")) {
    ++number;
    const std::string_view line = trim(whole.substr(0, whole.find('#')));
    if (line.empty()) continue;
    const size_t end = std::min(line.find_first_of(" \t"), line.size());
    const std::string word = to_lower(line.substr(0, end));
    try {
      if (!std::exchange(has_begun, true)) {
        path_files::check_first_line(word, trim(line.substr(end)));
      } else if (word[0] >= 'a' && word[0] <= 'z') {
        is_local = path_files::set_word(path, word, trim(line.substr(end)), is_local);
      } else {
        path_files::add_point(path, line, is_local);
      }
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file.string(), number, error.what());
    }
  }
  if (path.point().empty()) throw InputError("{}: this path has no points. Add some.", file.string());
  return path;
}

std::string path_file_text(const Path& path) {
  const bool is_local = !path.point().empty() && path.point(0).has_at();
  std::string text = fmt::format("{} {}\ntype {}\nclosed {}\n", path_files::signature, path_files::version,
                                 choice_word(path, "type"), path.closed());
  if (path.has_loop()) text += fmt::format("loop {}\n", path.loop());
  if (path.has_radius()) text += fmt::format("radius {}\n", path.radius());
  text += is_local ? "frame local\n# x y z" : "# latitude longitude height";
  text += " heading pitch roll speed\n";
  for (const PathPoint& point : path.point()) {
    text += is_local ? fmt::format("{} {} {}", point.at().x(), point.at().y(), point.at().z())
                     : fmt::format("{} {} {}", point.pos().lat(), point.pos().lon(), point.pos().height());
    if (point.has_rot())
      text += fmt::format(" {} {} {}", point.rot().heading(), point.rot().pitch(), point.rot().roll());
    text += fmt::format(" {}\n", point.speed());
  }
  return text;
}

}  // namespace earthrise::command
