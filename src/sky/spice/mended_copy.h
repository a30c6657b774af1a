#pragma once

#include <filesystem>
#include <string_view>

namespace earthrise::sky {

/// A temporary copy of a file, with bytes added at its end. It has a name, since CSPICE cannot seek in a file
/// that has none.
class MendedCopy {
 public:
  /// Throws InputError.
  MendedCopy(const std::filesystem::path& original, std::string_view end);
  ~MendedCopy();
  MendedCopy(const MendedCopy&) = delete;
  MendedCopy& operator=(const MendedCopy&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
};

}  // namespace earthrise::sky
