#include "core/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "core/error.h"

namespace earthrise {
namespace {

std::string system_reason() { return std::generic_category().message(errno); }

bool write_in_place(const std::filesystem::path& file, std::string_view bytes) {
  std::FILE* stream = std::fopen(file.c_str(), "wb");
  if (stream == nullptr) return false;
  const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
  return std::fclose(stream) == 0 && written;
}

}  // namespace

std::string read_file(const std::filesystem::path& file) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "rb"), close);
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  while (stream && !std::feof(stream.get()) && !std::ferror(stream.get())) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stream.get()));
  }
  if (!stream || std::ferror(stream.get())) {
    throw InputError("{}: cannot read it: {}. Check the path.", file.string(), system_reason());
  }
  return bytes;
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(file, ignored);
  const bool replace = !std::filesystem::exists(status) || std::filesystem::is_regular_file(status);
  const std::filesystem::path draft =
      replace ? fmt::format("{}.{}.part", file.string(), gettid()) : file.string();
  if (write_in_place(draft, bytes) && (!replace || std::rename(draft.c_str(), file.c_str()) == 0)) return;
  const std::string reason = system_reason();
  if (replace) std::filesystem::remove(draft, ignored);
  throw InputError("{}: cannot write it: {}. Choose another place.", file.string(), reason);
}

void require_writable(const std::filesystem::path& file) {
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored)) {
    throw InputError("{}: this is a folder. Name a file to write.", file.string());
  }
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  if (access(file.c_str(), W_OK) != 0 && access(folder.c_str(), W_OK) != 0) {
    throw InputError("{}: cannot write it: {}. Make its folder, or choose another place.", file.string(),
                     system_reason());
  }
}

std::filesystem::path unused_name(std::string_view extension) {
  std::error_code ignored;
  for (int number = 1;; ++number) {
    std::filesystem::path file =
        std::filesystem::absolute(fmt::format("earthrise-{:03}{}", number, extension), ignored);
    if (!exists(file, ignored)) return file;
  }
}

bool is_address(const std::filesystem::path& name) {
  return name.native().starts_with("http://") || name.native().starts_with("https://");
}

std::filesystem::path cache_folder() {
  if (const char* base = std::getenv("XDG_CACHE_HOME"); base != nullptr && *base != '\0') {
    return std::filesystem::path(base) / "earthrise";
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') {
    return std::filesystem::path(home) / ".cache/earthrise";
  }
  return {};
}

}  // namespace earthrise
