#include "core/scratch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

#include "core/error.h"

namespace earthrise {
namespace {

constexpr std::string_view scratch_prefix = "earthrise-scratch-";
constexpr std::string_view sealed_name = "earthrise-sealed";

InputError no_folder(const std::string& name) {
  return InputError("{}: cannot make this folder. Set TMPDIR to one that you may write in.", name);
}

/// Returns the descriptor that holds the lock, or -1.
int lock_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

/// Those of this user's processes that were killed.
void remove_abandoned(const std::filesystem::path& parent) {
  // A younger one may be about to be locked.
  constexpr int least_age_s = 60;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error)) {
    const int lock = entry->path().filename().string().starts_with(scratch_prefix) ? lock_folder(*entry) : -1;
    if (lock < 0) continue;
    std::error_code ignored;
    if (struct stat facts{}; fstat(lock, &facts) == 0 && facts.st_uid == geteuid() &&
                             std::time(nullptr) - facts.st_mtime > least_age_s)
      remove_all(*entry, ignored);
    close(lock);
  }
}

}  // namespace

ScratchFolder::ScratchFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const char* usual = access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
  const char* parent = chosen != nullptr && *chosen != '\0' ? chosen : usual;
  remove_abandoned(parent);
  std::string name = fmt::format("{}/{}XXXXXX", parent, scratch_prefix);
  if (mkdtemp(name.data()) == nullptr) throw no_folder(name);
  path_ = std::filesystem::canonical(name);
  lock_ = lock_folder(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
  if (lock_ >= 0) close(lock_);
}

std::filesystem::path ScratchFolder::add_sealed_folder() {
  std::filesystem::path folder = path_ / sealed_name / std::to_string(++sealed_folders_);
  if (std::error_code ignored; !create_directories(folder, ignored)) throw no_folder(folder);
  return folder;
}

bool is_sealed(const std::filesystem::path& folder) { return folder.parent_path().filename() == sealed_name; }

}  // namespace earthrise
