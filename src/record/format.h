#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <vector>

#include "command/schema.pb.h"
#include "core/clock.h"

// What the writer and the readers of a recording agree on. docs/recordings.md describes the tables.
namespace earthrise::record {

/// "ERec".
inline constexpr int64_t application_id = 0x45526563;
inline constexpr int64_t format_version = 1;

/// Where the viewer's eye was at first.
struct Vantage {
  /// As `--camera` gives it.
  std::optional<std::array<double, 6>> camera;
  /// In the order of ui::CameraMode.
  int follow = 0;
  /// The chase camera's heading, pitch, roll and distance.
  std::array<double, 4> chase{};
  /// As `--follow` does, it displaces the scene's cameras.
  bool is_follow_chosen = false;
};

/// What a chosen way to follow adds to its column.
inline constexpr int64_t chosen_follow = 8;

/// How a run began.
struct Opening {
  std::vector<command::Command> commands;
  command::Display display;
  Vantage vantage;
};

/// Whether the file starts as a recording does, of any version.
[[nodiscard]] bool is_recording(const std::filesystem::path& file);

/// CRC-32, going on from that of what came before.
[[nodiscard]] uint32_t crc_of(std::string_view bytes, uint32_t before = 0);
/// Of a row of commands or snapshots.
[[nodiscard]] int64_t checksum_of(int64_t number, RunTime time, std::string_view bytes);

}  // namespace earthrise::record
