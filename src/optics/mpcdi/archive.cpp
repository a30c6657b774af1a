#include "optics/mpcdi/archive.h"

#include <zip.h>

#include <algorithm>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/scratch.h"
#include "core/text.h"

namespace earthrise::optics::mpcdi {
namespace {

constexpr size_t largest_archive = size_t{4} << 30;

void require_within(const std::string& name, size_t bytes, size_t most) {
  if (bytes <= most) return;
  throw InputError("{} takes {} MB, and the most is {} MB. Export it with fewer points.", name, bytes >> 20,
                   most >> 20);
}

std::string reason_for(int code) {
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  return reason;
}

}  // namespace

std::string read_within(const std::filesystem::path& file, size_t most_bytes) {
  std::error_code error;
  const size_t size = file_size(file, error);
  if (error) throw InputError("{} cannot be read: {}.", quote(file.filename().string()), error.message());
  require_within(quote(file.filename().string()), size, most_bytes);
  return read_file(file);
}

Archive::Archive(const std::filesystem::path& file) : zip_(nullptr, zip_discard) {
  if (to_lower(file.extension().string()) == ".xml") {
    folder_ = file.parent_path();
    xml_name_ = file.filename();
    return;
  }
  int code = 0;
  zip_.reset(zip_open(file.c_str(), ZIP_RDONLY, &code));
  if (!zip_)
    throw InputError("it cannot be opened as an MPCDI archive ({}). Copy or export it again.",
                     reason_for(code));
  std::vector<std::string> found;
  for (zip_int64_t n = 0; n < zip_get_num_entries(zip_.get(), 0); ++n) {
    const char* name = zip_get_name(zip_.get(), n, 0);
    const std::filesystem::path path = to_lower(name != nullptr ? name : "");
    if (path.extension() != ".xml" || path.filename().string().starts_with('.')) continue;
    if (path.filename() == "mpcdi.xml") xml_name_ = name;
    found.emplace_back(name);
  }
  if (xml_name_.empty() && found.size() != 1)
    throw InputError("it holds no mpcdi.xml, and {} other XML files. Export it again.", found.size());
  if (xml_name_.empty()) xml_name_ = found.front();
  // Zipping a folder puts all within that.
  folder_ = std::filesystem::path(xml_name_).parent_path();
  xml_name_ = std::filesystem::path(xml_name_).filename();
}

std::string Archive::read(const std::string& name, size_t most_bytes) {
  std::string relative = name;
  std::ranges::replace(relative, '\\', '/');
  const std::filesystem::path path = (folder_ / relative).lexically_normal();
  if (!zip_) return read_within(path, most_bytes);
  zip_stat_t stated;
  if (zip_stat(zip_.get(), path.c_str(), ZIP_FL_NOCASE, &stated) != 0)
    throw InputError("it lacks {}, which its XML names. Export it again.", quote(name));
  require_within(quote(name), stated.size, most_bytes);
  require_within("unpacked, it", bytes_read_ += stated.size, largest_archive);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen_index(zip_.get(), stated.index, 0),
                                                                zip_fclose);
  // Reading past the end checks the sum.
  std::string bytes(stated.size + 1, '\0');
  const bool is_whole = entry &&
                        zip_fread(entry.get(), bytes.data(), bytes.size()) + 1 == std::ssize(bytes) &&
                        zip_fread(entry.get(), &bytes.back(), 1) == 0;
  if (!is_whole)
    throw InputError("{} is damaged, or needs a password. Copy or export it again.", quote(name));
  bytes.pop_back();
  return bytes;
}

void write_archive(const std::filesystem::path& file, const std::map<std::string, std::string>& files) {
  constexpr time_t year_2000 = 946728000;
  const ScratchFolder scratch;
  const std::filesystem::path draft = scratch.path() / "draft.zip";
  int code = 0;
  std::unique_ptr<zip, void (*)(zip*)> archive(zip_open(draft.c_str(), ZIP_CREATE, &code), zip_discard);
  const auto require = [&](bool is_done) {
    if (!is_done)
      throw InputError("{}: cannot write it: {}.", file.string(),
                       archive ? zip_strerror(archive.get()) : reason_for(code));
  };
  require(archive != nullptr);
  for (const auto& [name, bytes] : files) {
    const zip_int64_t index = zip_file_add(
        archive.get(), name.c_str(), zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0), 0);
    require(index >= 0 && zip_file_set_mtime(archive.get(), index, year_2000, 0) == 0);
  }
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();
  write_file(file, read_file(draft));
}

}  // namespace earthrise::optics::mpcdi
