#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What `earthrise fetch` has brought so far. Nothing here uses the network.
namespace earthrise::products {

/// `$XDG_DATA_HOME/earthrise`, or `~/.local/share/earthrise`; empty when neither variable is set.
[[nodiscard]] std::filesystem::path data_folder();

/// Whole, checked files, each of which a scene can name with no further words. Any list may be empty.
struct FetchedMoon {
  std::vector<std::filesystem::path> elevation;
  std::vector<std::filesystem::path> colour;
  /// In the order to load them. None unless all are there, and this build can read kernels.
  std::vector<std::filesystem::path> kernels;
  /// A line for each publisher of those files.
  std::vector<std::string> credits;
};

[[nodiscard]] FetchedMoon fetched_moon(const std::filesystem::path& folder = data_folder());

}  // namespace earthrise::products
