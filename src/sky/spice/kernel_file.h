#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace earthrise::sky {

/// A stretch of one body's path, or of one frame's turning.
struct Segment {
  bool is_path = true;
  /// The body's number, or the frame's class.
  int subject = 0;
  /// Ephemeris time: seconds of TDB since J2000.
  double begin = 0;
  double end = 0;
};

/// A SPICE kernel whose structure is sound. CSPICE trusts what it reads, and can crash or hang on another.
struct KernelFile {
  /// Shapes and events are of no use here.
  enum class Kind { text, arrays, unused };

  Kind kind = Kind::unused;
  /// What would complete its last line or record. CSPICE skips a line with no end, and fails on a short
  /// record.
  std::string missing_end;
  /// Of an SPK or a binary PCK.
  std::vector<Segment> segments;
};

/// Throws InputError, which starts with the file's name.
[[nodiscard]] KernelFile inspect_kernel(const std::filesystem::path& file);

/// Has the system read the file into memory in the background, so that frames seldom wait for its disk.
void read_ahead(const std::filesystem::path& file);

}  // namespace earthrise::sky
