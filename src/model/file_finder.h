#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace earthrise::model {

/// Finds the files that models name by paths from other machines. It lists each folder only once, so keep one
/// for the reading of a model and no longer. For one thread.
class FileFinder {
 public:
  /// The first regular file among these, in any letter case: the path as written, from `folder`; ever shorter
  /// tails of it; its last name in the usual folders of textures; and for an image, all those again with
  /// other images' extensions. Empty if there is none. Of a sealed folder, only what is directly in it.
  [[nodiscard]] std::filesystem::path find(const std::filesystem::path& folder, std::string_view written);

 private:
  /// Names as they are, by their lower case.
  using Listing = std::multimap<std::string, std::string>;

  const Listing& listing_of(const std::filesystem::path& folder);
  /// Empty if there is no such entry of that type.
  std::filesystem::path entry_in(const std::filesystem::path& folder, std::string_view name,
                                 std::filesystem::file_type type);
  std::filesystem::path folder_at(std::filesystem::path start, std::span<const std::string_view> steps);

  std::map<std::string, Listing> listings_;
};

/// For a single search.
[[nodiscard]] std::filesystem::path find_named_file(const std::filesystem::path& folder,
                                                    std::string_view written);

}  // namespace earthrise::model
