// The layouts are those of NAIF's required readings for DAF, SPK, PCK and the kernel pool.

#include "sky/spice/kernel_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace earthrise::sky {
namespace {

constexpr uint64_t word_size = 8;
constexpr uint64_t kernel_record_size = 1024;

bool is_whole(double value, double low, double high) {
  return value >= low && value <= high && value == std::floor(value);
}

/// Whether the counts at the end of a segment fit its `length` in words, and CSPICE's buffers.
bool counts_fit(const Segment& segment, int type, double length, const std::array<double, 4>& tail) {
  const auto [start, step, size, records] = tail;
  const auto holds = [&](double words_each) { return is_whole(tail[3], 1, length / words_each); };
  switch (type) {
    case 1:
      return holds(72);
    case 2:
    case 3: {
      const double series = type == 2 ? 3 : 6;
      return is_whole((size - 2) / series, 1, 196 / series) && holds(size) && size * records + 4 == length &&
             step > 0 && start - step <= segment.begin && segment.end <= start + step * (records + 1);
    }
    case 5:
      return holds(7);
    case 8:
    case 12:
      return is_whole(size, 0, 27) && holds(6);
    case 9:
    case 13:
      return is_whole(size, 0, 27) && holds(7);
    case 21:
      return is_whole(size, 1, 25) && holds(4 * size + 12);
    default:
      return true;
  }
}

/// A double precision array file: a chain of records of summaries, each of which gives an array's addresses.
class ArrayFile {
 public:
  ArrayFile(const std::filesystem::path& file, uint64_t size, bool is_pointing)
      : name_(file.string()), stream_(file, std::ios::binary), size_(size), is_pointing_(is_pointing) {
    require_size(kernel_record_size);
    // Old files do not state their byte order, but every summary has two doubles.
    swapped_ = read<int32_t>(8) != 2;
    integers_ = read<int32_t>(12);
    if (read<int32_t>(8) != 2 || (integers_ != 5 && integers_ != 6)) refuse("its first record");
  }

  std::vector<Segment> segments() {
    constexpr uint64_t summary_size = 5 * word_size;
    constexpr double most_summaries = 25;
    std::vector<Segment> found;
    double previous = 0;
    // No chain can loop if each record names the one that led to it.
    for (double record = read<int32_t>(76); record != 0;) {
      if (!is_whole(record, 2, INT32_MAX)) refuse("its list of segments");
      const uint64_t start = (static_cast<uint64_t>(record) - 1) * kernel_record_size;
      const auto count = read<double>(start + 2 * word_size);
      if (read<double>(start + word_size) != previous || !is_whole(count, 0, most_summaries))
        refuse("its list of segments");
      for (uint64_t i = 0; i < static_cast<uint64_t>(count); ++i)
        found.push_back(segment_at(start + 3 * word_size + i * summary_size));
      previous = record;
      record = read<double>(start);
    }
    if (found.empty() || read<int32_t>(80) != previous) refuse("its list of segments");
    return is_pointing_ ? std::vector<Segment>() : found;
  }

 private:
  Segment segment_at(uint64_t summary) {
    const auto integer = [&](int index) { return read<int32_t>(summary + 2 * word_size + 4 * index); };
    const Segment segment{integers_ == 6, integer(0), read<double>(summary),
                          read<double>(summary + word_size)};
    const int type = integer(integers_ - 3);
    const int first = integer(integers_ - 2);
    const int last = integer(integers_ - 1);
    const std::string part = fmt::format("its segment for {}", segment.subject);
    if (first < 1 || last < first || !std::isfinite(segment.end - segment.begin) ||
        segment.end < segment.begin)
      refuse(part);
    require_size(last * word_size);
    std::array<double, 4> tail{};
    for (size_t i = 0; i < tail.size() && last > 4; ++i)
      tail[i] = read<double>((last - tail.size() + i) * word_size);
    if (!is_pointing_ && !counts_fit(segment, type, last - first + 1, tail)) refuse(part);
    return segment;
  }

  template <class Number>
  Number read(uint64_t offset) {
    require_size(offset + sizeof(Number));
    std::array<char, sizeof(Number)> bytes{};
    if (!stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), bytes.size()))
      throw InputError("{}: byte {} cannot be read. Check its disk.", name_, offset);
    if (swapped_) std::ranges::reverse(bytes);
    return std::bit_cast<Number>(bytes);
  }

  void require_size(uint64_t needed) const {
    if (needed <= size_) return;
    throw InputError(
        "{}: this kernel is cut short: it has {} bytes, and needs at least {}. Download it again.", name_,
        size_, needed);
  }

  [[noreturn]] void refuse(std::string_view part) const {
    throw InputError("{}: this kernel is damaged in {}. Download it again, as a binary file.", name_, part);
  }

  std::string name_;
  std::ifstream stream_;
  uint64_t size_;
  /// A C-kernel, whose times are a spacecraft's own.
  bool is_pointing_;
  bool swapped_ = false;
  int integers_ = 0;
};

[[noreturn]] void refuse_as_no_kernel(const std::filesystem::path& file) {
  throw InputError(
      "{}: this is not a SPICE kernel, or only the start of one. Check that it was downloaded whole.",
      file.string());
}

/// CSPICE would take a part of a list for the whole.
KernelFile inspect_text(const std::filesystem::path& file) {
  const std::string text = read_file(file);
  bool has_data = false;
  bool in_data = false;
  size_t number = 0;
  size_t open_since = 0;
  for (const std::string_view whole_line : split(text, "\n")) {
    ++number;
    const std::string_view line = trim(whole_line);
    if (line == "\\begindata" || line == "\\begintext") {
      in_data = line == "\\begindata";
      has_data |= in_data;
      continue;
    }
    bool quoted = false;
    for (const char c : in_data ? line : "") {
      if (c == '\'') quoted = !quoted;
      if (c == '(' && !quoted) open_since = number;
      if (c == ')' && !quoted) open_since = 0;
    }
  }
  if (!has_data) refuse_as_no_kernel(file);
  if (open_since != 0) {
    throw InputError(
        "{}:{}: this kernel is cut short: the list that opens here never closes. Download it again.",
        file.string(), open_since);
  }
  return {KernelFile::Kind::text, text.ends_with('\n') ? "" : "\n"};
}

}  // namespace

KernelFile inspect_kernel(const std::filesystem::path& file) {
  constexpr uint64_t largest_text = 64 << 20;
  std::error_code error;
  const uint64_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError("{}: {}. Name a kernel's file.", file.string(), error.message());
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw InputError("{}: this cannot be opened. Check its permissions.", file.string());
  std::string start(8, '\0');
  stream.read(start.data(), std::ssize(start));

  if (start.starts_with("DAF/") || start == "NAIF/DAF") {
    const uint64_t missing = (kernel_record_size - size % kernel_record_size) % kernel_record_size;
    return {KernelFile::Kind::arrays, std::string(missing, '\0'),
            ArrayFile(file, size, start.starts_with("DAF/CK")).segments()};
  }
  if (start.starts_with("DAS/") || start == "NAIF/DAS") return {KernelFile::Kind::unused};
  if (start.starts_with("DAFETF") || start.starts_with("DASETF")) {
    throw InputError("{}: this kernel is in the transfer format. Convert it with NAIF's tobin.",
                     file.string());
  }
  if (size > largest_text) refuse_as_no_kernel(file);
  return inspect_text(file);
}

void read_ahead(const std::filesystem::path& file) {
  constexpr off_t most_bytes = 256 << 20;
  // The system caps each request, so it is asked in small steps.
  constexpr off_t step = 128 << 10;
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const off_t size = std::min(lseek(descriptor, 0, SEEK_END), most_bytes);
  for (off_t at = 0; at < size; at += step) posix_fadvise(descriptor, at, step, POSIX_FADV_WILLNEED);
  close(descriptor);
}

}  // namespace earthrise::sky
