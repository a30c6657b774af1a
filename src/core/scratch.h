#pragma once

#include <filesystem>

namespace earthrise {

/// A new folder that only this user may enter, which goes with all that is in it; if this process is killed,
/// then when the next is made. It is in $TMPDIR, or else on a disk rather than in memory.
class ScratchFolder {
 public:
  /// Throws InputError.
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// A new folder in it, for files that somebody else sent. Throws InputError.
  [[nodiscard]] std::filesystem::path add_sealed_folder();

 private:
  std::filesystem::path path_;
  int lock_ = -1;
  int sealed_folders_ = 0;
};

/// What lies in one of those must not lead a reader to any file outside it.
[[nodiscard]] bool is_sealed(const std::filesystem::path& folder);

}  // namespace earthrise
