#include "record/recording.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "record/data_files.h"
#include "world/world.h"

namespace earthrise::record {
namespace {
namespace reading {

namespace fs = std::filesystem;

/// About 30 years.
constexpr RunTime longest_run(1'000'000'000'000'000'000);

InputError damaged(const fs::path& file, const SqlError& error) {
  return InputError(
      "{}: this recording is damaged, and cannot be opened ({}). Copy it again, with any {}-wal beside it.",
      file.string(), error.what(), file.filename().string());
}

Connection connect(const fs::path& file) {
  std::error_code error;
  if (!fs::exists(file, error)) throw InputError("{}: there is no such file. Check the path.", file.string());
  if (!is_recording(file))
    throw InputError(
        "{}: this is not a recording, or cannot be read. Make one with `earthrise run --record`.",
        file.string());
  try {
    return Connection::to_read(file);
  } catch (const SqlError& failure) {
    throw damaged(file, failure);
  }
}

void require(bool is_sound, const char* part) {
  if (!is_sound) throw SqlError(fmt::format("in its {}", part));
}

bool parse(google::protobuf::Message& message, std::string_view bytes) {
  const google::protobuf::LogSilencer quietly;
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

template <size_t Count>
std::array<double, Count> numbers_in(std::string_view text) {
  const std::vector<std::string_view> words = split(text, ",");
  require(words.size() == Count, "camera");
  std::array<double, Count> numbers{};
  for (size_t i = 0; i < Count; ++i) {
    numbers[i] = parse_number(words[i], '.').value_or(NAN);
    require(std::isfinite(numbers[i]), "camera");
  }
  return numbers;
}

bool is_sound(const command::Display& display) {
  const command::Size& size = display.size();
  return (!display.has_size() || std::min(size.width(), size.height()) > 0) &&
         (!display.has_fov() || (display.fov() > 0 && display.fov() <= 360)) &&
         command::Projection_IsValid(display.projection()) && command::Quality_IsValid(display.quality()) &&
         command::Motion_IsValid(display.motion()) && command::PresentMode_IsValid(display.present_mode()) &&
         display.memory() >= 0;
}

/// `row` is of most_read, size and crc, from this column on.
DataFile::State state_of(const fs::path& file, const Statement& row, int column) {
  using State = DataFile::State;
  if (std::error_code ignored; !fs::exists(file, ignored)) return State::missing;
  if (row.is_null(column)) return State::unchecked;
  const Fingerprint then{row.integer(column + 1), static_cast<uint32_t>(row.integer(column + 2))};
  return fingerprint_of(file, std::min(row.integer(column), int64_t{64} << 20)) == then ? State::same
                                                                                        : State::changed;
}

template <class List, class Predicate>
void erase_sources(List* list, const Predicate& is_missing) {
  list->erase(
      std::remove_if(list->begin(), list->end(), [&](const auto& each) { return is_missing(each.src()); }),
      list->end());
}

}  // namespace reading
}  // namespace

Recording::Recording(std::filesystem::path file, Log& log)
    : file_(std::move(file)), log_(log), connection_(reading::connect(file_)) {
  try {
    read_version();
    read_run();
  } catch (const SqlError& error) {
    throw reading::damaged(file_, error);
  }
  read_marks_and_hours();
  if (!has_ended_)
    log_.warn(fmt::format("{}: this recording was cut short, or is still being made. It plays to {:.1f} s.",
                          file_.string(), to_seconds(length_)));
}

Recording::Recording(std::filesystem::path file, Growing /*growing*/, Log& log)
    : file_(std::move(file)), log_(log), connection_(reading::connect(file_)) {
  grow();
}

void Recording::grow() {
  try {
    Statement row = connection_.value().prepare("SELECT length FROM run");
    if (row.step()) length_ = RunTime(row.integer(0));
  } catch (const SqlError& error) {
    log_.warn_once(file_, reading::damaged(file_, error).what());
  }
  read_marks_and_hours();
}

void Recording::reopen_after(const std::function<void()>& action) {
  const bool was_moved = !exists(file_);
  if (!was_moved) connection_.reset();
  action();
  if (!was_moved) connection_ = reading::connect(file_);
  grow();
}

void Recording::read_version() {
  Statement row = connection_.value().prepare("PRAGMA user_version");
  reading::require(row.step() && row.integer(0) > 0, "version");
  version_ = static_cast<int>(row.integer(0));
  if (version_ <= format_version) return;
  throw InputError(
      "{}: this recording is of version {}, and this program reads version {}. Install a newer Earthrise.",
      file_.string(), version_, format_version);
}

void Recording::read_run() {
  using namespace reading;
  Statement row = connection_.value().prepare(
      "SELECT began, folder, display, camera, follow, chase, openings, length, ended FROM run");
  require(row.step(), "header");
  began_ = {row.real(0)};
  length_ = RunTime(row.integer(7));
  has_ended_ = row.integer(8) != 0;
  require(std::abs(began_.seconds) < 1e11 && length_ >= RunTime(0) && length_ <= longest_run, "times");
  require(parse(opening_.display, row.bytes(2)) && is_sound(opening_.display), "display");

  Vantage& eye = opening_.vantage;
  if (!row.bytes(3).empty()) eye.camera = numbers_in<6>(row.bytes(3));
  eye.follow = static_cast<int>(std::clamp<int64_t>(row.integer(4) % chosen_follow, 0, 3));
  eye.is_follow_chosen = row.integer(4) >= chosen_follow;
  eye.chase = numbers_in<4>(row.bytes(5));
  find_files(row.bytes(1));
  unpack_sent_files();
  read_opening(row.integer(6));
}

void Recording::unpack_sent_files() {
  namespace fs = std::filesystem;
  if (!connection_.value().prepare("SELECT 1 FROM sqlite_schema WHERE name = 'sent'").step()) return;
  std::map<fs::path, fs::path> folders;
  for (Statement row = connection_.value().prepare("SELECT path, bytes FROM sent"); row.step();) {
    const fs::path then(row.bytes(0));
    if (!sent_) sent_ = std::make_unique<ScratchFolder>();
    if (!folders.contains(then.parent_path())) folders[then.parent_path()] = sent_->add_sealed_folder();
    const fs::path now = folders[then.parent_path()] / then.filename();
    write_file(now, row.bytes(1));
    names_[then] = {now, files_.size()};
    files_.push_back({"sent", now});
  }
}

void Recording::find_files(const std::filesystem::path& folder_then) {
  using namespace reading;
  std::error_code ignored;
  const fs::path folder = fs::canonical(file_, ignored).parent_path();
  Statement row =
      connection_.value().prepare("SELECT name, kind, prefix, path, suffix, most_read, size, crc FROM files");
  while (row.step()) {
    const fs::path then(row.bytes(3));
    const fs::path moved = (folder / then.lexically_relative(folder_then)).lexically_normal();
    DataFile file{std::string(row.bytes(1)), moved, state_of(moved, row, 5)};
    if (file.state != DataFile::State::same && moved != then) {
      const DataFile::State there = state_of(then, row, 5);
      if (there < file.state || file.state == DataFile::State::missing) file = {file.kind, then, there};
    }
    names_[std::string(row.bytes(0))] = {
        fmt::format("{}{}{}", row.bytes(2), file.path.string(), row.bytes(4)), files_.size()};
    if (file.state >= DataFile::State::changed) {
      log_.warn(fmt::format("{}: its {} file {} {}", file_.string(), file.kind, file.path.string(),
                            file.state == DataFile::State::changed
                                ? "has changed since it was recorded, so the replay may differ."
                                : "is missing. Put it back there, or where it lay from the recording."));
    }
    files_.push_back(std::move(file));
  }
}

void Recording::read_opening(int64_t count) {
  using namespace reading;
  const auto is_missing = [&](const std::string& name) {
    const auto found = names_.find(name);
    return found != names_.end() && files_[found->second.second].state == DataFile::State::missing;
  };
  Statement row = connection_.value().prepare("SELECT checksum, command FROM opening ORDER BY number");
  for (int64_t number = 1; number <= count; ++number) {
    command::Command& command = opening_.commands.emplace_back();
    require(
        row.step() && row.integer(0) == checksum_of(number, {}, row.bytes(1)) && parse(command, row.bytes(1)),
        "scene");
    if (command.terrain().has_drape() && is_missing(command.terrain().drape().src()))
      command.mutable_terrain()->clear_drape();
    if (command.has_terrain()) {
      command::Terrain& terrain = *command.mutable_terrain();
      for (auto* list : {terrain.mutable_raster(), terrain.mutable_elevation(), terrain.mutable_imagery()})
        erase_sources(list, is_missing);
      erase_sources(terrain.mutable_database(), is_missing);
    }
    rename_files(command);
  }
}

void Recording::read_marks_and_hours() {
  try {
    Statement hour = connection_.value().prepare("SELECT time, utc FROM hours");
    while (hour.step()) {
      if (std::abs(hour.real(1)) < 1e11) hours_[RunTime(hour.integer(0))] = {hour.real(1)};
    }
    Statement row = connection_.value().prepare(
        "SELECT number, time FROM snapshots WHERE version = ? AND number > ? ORDER BY number");
    for (row.with(int64_t{world::World::state_version}, marks_.empty() ? 0 : marks_.back().number);
         row.step();) {
      const Mark mark{row.integer(0), RunTime(row.integer(1))};
      const Mark last = marks_.empty() ? Mark() : marks_.back();
      if (mark.number > last.number && mark.time >= last.time && mark.time <= length_) marks_.push_back(mark);
    }
  } catch (const SqlError& error) {
    log_.warn(fmt::format("{}: some of its snapshots are lost ({}), so seeking may be slow.", file_.string(),
                          error.what()));
  }
}

std::string Recording::locate(const std::string& name) const {
  const auto found = names_.find(name);
  return found != names_.end() ? found->second.first : name;
}

void Recording::rename_files(command::Command& command) const {
  for_each_file_name(command, [&](std::string_view /*kind*/, std::string& name) { name = locate(name); });
}

std::optional<Utc> Recording::hour_at(RunTime time) const {
  if (hours_.empty()) return {};
  const auto next = hours_.upper_bound(time);
  return (next == hours_.begin() ? next : std::prev(next))->second;
}

std::vector<Logged> Recording::commands_after(int64_t number) const {
  using namespace reading;
  constexpr size_t most_commands = 256;
  constexpr size_t most_bytes = 256 << 10;
  std::vector<Logged> found;
  try {
    Statement row = connection_.value().prepare(
        "SELECT time, checksum, command FROM commands WHERE number > ? ORDER BY number");
    row.with(number);
    for (size_t bytes = 0; found.size() < most_commands && bytes < most_bytes && row.step();
         bytes += row.bytes(2).size()) {
      Logged next{number + 1, RunTime(row.integer(0))};
      require(row.integer(1) == checksum_of(next.number, next.time, row.bytes(2)), "checksum");
      // One that is still being made has grown since it was opened.
      if (next.time > length_) break;
      if (!parse(next.command, row.bytes(2))) next.command.Clear();
      rename_files(next.command);
      found.push_back(std::move(next));
      ++number;
    }
  } catch (const SqlError& error) {
    log_.warn_once(
        fmt::format("commands of {}", file_.string()),
        fmt::format(
            "{}: it is damaged at command {} ({}). Nothing more happens until its next sound snapshot.",
            file_.string(), number + 1, error.what()));
  }
  return found;
}

std::optional<std::string> Recording::snapshot_at(const Mark& mark) const {
  try {
    Statement row = connection_.value().prepare("SELECT checksum, state FROM snapshots WHERE number = ?");
    reading::require(
        row.with(mark.number).step() && row.integer(0) == checksum_of(mark.number, mark.time, row.bytes(1)),
        "checksum");
    return std::string(row.bytes(1));
  } catch (const SqlError& error) {
    log_.warn_once(fmt::format("snapshots of {}", file_.string()),
                   fmt::format("{}: its snapshot at {:.1f} s is damaged ({}), so commands stand in for it.",
                               file_.string(), to_seconds(mark.time), error.what()));
    return {};
  }
}

}  // namespace earthrise::record
