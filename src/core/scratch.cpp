#include "core/scratch.h"

#include <unistd.h>

#include <cstdlib>

#include "core/error.h"

namespace earthrise {
namespace {

constexpr std::string_view sealed_name = "earthrise-sealed";

InputError no_folder(const std::string& name) {
  return InputError("{}: cannot make this folder. Set TMPDIR to one that you may write in.", name);
}

}  // namespace

ScratchFolder::ScratchFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const char* usual = access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
  std::string name =
      fmt::format("{}/earthrise-XXXXXX", chosen != nullptr && *chosen != '\0' ? chosen : usual);
  if (mkdtemp(name.data()) == nullptr) throw no_folder(name);
  path_ = std::filesystem::canonical(name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::add_sealed_folder() {
  std::filesystem::path folder = path_ / sealed_name / std::to_string(++sealed_folders_);
  if (std::error_code ignored; !create_directories(folder, ignored)) throw no_folder(folder);
  return folder;
}

bool is_sealed(const std::filesystem::path& folder) { return folder.parent_path().filename() == sealed_name; }

}  // namespace earthrise
