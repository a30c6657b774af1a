#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/scratch.h"

namespace earthrise::link::native {

/// The files that clients may use: those under the asset folders, and those that they send, which last as
/// long as this. For one thread. Its functions throw InputError.
class Files {
 public:
  explicit Files(const std::vector<std::filesystem::path>& asset_folders);

  /// The real path of a file or folder. Links that lead out of the asset folders are not followed.
  [[nodiscard]] std::filesystem::path find_asset(const std::string& name) const;

  struct Sent {
    std::string_view name;
    std::string_view bytes;
  };
  /// Puts them in one sealed folder, and returns their paths. The same files again get the same paths.
  [[nodiscard]] std::vector<std::filesystem::path> keep(const std::vector<Sent>& files);
  /// A name that no file has yet, for the viewer's own.
  [[nodiscard]] std::filesystem::path fresh_name(std::string_view extension);

 private:
  [[nodiscard]] ScratchFolder& scratch();

  std::vector<std::filesystem::path> asset_folders_;
  std::optional<ScratchFolder> scratch_;
  /// By a hash of their names and bytes.
  std::multimap<size_t, std::vector<std::filesystem::path>> kept_;
  size_t kept_bytes_ = 0;
  int names_ = 0;
};

/// Other raster formats, and some TIFFs, can make GDAL open any file or address.
void require_plain_raster(const Files::Sent& file);

}  // namespace earthrise::link::native
