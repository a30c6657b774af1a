#include "support/files.h"

#include <cstdlib>

#include "core/files.h"

namespace earthrise::testing {

TempDir::TempDir() {
  std::string pattern = std::filesystem::temp_directory_path() / "earthrise-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file(file, bytes);
  return file;
}

std::filesystem::path source_file(const std::filesystem::path& name) { return SOURCE_DIR / name; }

std::filesystem::path shared_data(const std::filesystem::path& name) {
  return (source_file("../shared/data") / name).lexically_normal();
}

}  // namespace earthrise::testing
