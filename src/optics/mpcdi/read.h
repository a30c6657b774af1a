#pragma once

#include <filesystem>

#include "optics/channels/screen.h"

// Each function throws InputError, which names the file.
namespace earthrise::optics::mpcdi {

inline constexpr size_t most_regions = 256;

struct Contents {
  std::string version;
  /// 2d, 3d, a3 or sl.
  std::string profile;
  /// One for each region. Places are from the origin of the file's data.
  std::vector<Channel> channels;
  /// Whether that is the eye, as far as the file says.
  bool is_about_the_eye = true;
  std::vector<std::string> warnings;
};

/// Whether it is named `.mpcdi`, or is XML whose root is MPCDI.
[[nodiscard]] bool is_calibration(const std::filesystem::path& file);

/// `fov` is the degrees across a whole buffer, in the profile that has no frusta.
[[nodiscard]] Contents read(const command::Calibration& settings, double fov, const Wanted& wanted);

/// Lays the settings' own warp, alpha and beta files over a channel.
void add_loose_files(Channel& channel, const command::Calibration& settings, bool with_blend,
                     std::vector<std::string>& warnings);

}  // namespace earthrise::optics::mpcdi
