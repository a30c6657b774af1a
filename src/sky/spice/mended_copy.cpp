#include "sky/spice/mended_copy.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "core/error.h"

namespace earthrise::sky {

MendedCopy::MendedCopy(const std::filesystem::path& original, std::string_view end) {
  std::error_code error;
  name_ = std::filesystem::temp_directory_path(error) / "earthrise-kernel-XXXXXX";
  if (const int descriptor = error ? -1 : mkstemp(name_.data()); descriptor >= 0) {
    close(descriptor);
    std::ofstream copy(name_, std::ios::binary);
    if (copy << std::ifstream(original, std::ios::binary).rdbuf() << end << std::flush) return;
    unlink(name_.c_str());
  }
  throw InputError(
      "{}: this kernel needs a temporary copy, and none can be made. Set TMPDIR to a folder with room.",
      original.string());
}

MendedCopy::~MendedCopy() { unlink(name_.c_str()); }

}  // namespace earthrise::sky
