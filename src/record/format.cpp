#include "record/format.h"

#include <fmt/core.h>
#include <zlib.h>

#include <fstream>

namespace earthrise::record {

bool is_recording(const std::filesystem::path& file) {
  constexpr size_t id_offset = 68;
  std::string header(id_offset + 4, '\0');
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
    std::ifstream(file, std::ios::binary).read(header.data(), std::ssize(header));
  return header.starts_with("SQLite format 3") && header.ends_with("ERec");
}

uint32_t crc_of(std::string_view bytes, uint32_t before) {
  return bytes.empty() ? before : crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

int64_t checksum_of(int64_t number, RunTime time, std::string_view bytes) {
  return crc_of(bytes, crc_of(fmt::format("{} {} ", number, time.count())));
}

}  // namespace earthrise::record
