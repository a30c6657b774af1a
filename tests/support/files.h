#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.h"

namespace earthrise::testing {

/// A fresh folder, removed with all it holds when this goes out of scope.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return path_ / name;
  }
  /// Writes a file, making its folders, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// A file of the checkout.
[[nodiscard]] std::filesystem::path source_file(const std::filesystem::path& name);

/// A file of the real test data, which lies beside the checkout in ../shared/data.
[[nodiscard]] std::filesystem::path shared_data(const std::filesystem::path& name = {});

/// The message of the InputError that `action` throws; the test fails if it throws none.
template <class Action>
std::string input_error_of(Action&& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  ADD_FAILURE() << "no InputError was thrown";
  return {};
}

}  // namespace earthrise::testing

#define SKIP_WITHOUT_SHARED_DATA()                                   \
  if (!std::filesystem::exists(::earthrise::testing::shared_data())) \
  GTEST_SKIP() << "needs the real data in ../shared/data"
