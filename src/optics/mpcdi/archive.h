#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

struct zip;

// Each function throws InputError.
namespace earthrise::optics::mpcdi {

inline constexpr size_t largest_file = size_t{512} << 20;

/// The files of a calibration: those in a ZIP archive, or those beside a bare XML file. Errors leave its own
/// name to the caller.
class Archive {
 public:
  explicit Archive(const std::filesystem::path& file);

  [[nodiscard]] const std::string& xml_name() const { return xml_name_; }
  /// By its name in any case.
  [[nodiscard]] std::string read(const std::string& name, size_t most_bytes = largest_file);

 private:
  std::filesystem::path folder_;
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::string xml_name_;
  size_t bytes_read_ = 0;
};

/// A file of its own, if it is no larger.
[[nodiscard]] std::string read_within(const std::filesystem::path& file, size_t most_bytes = largest_file);

/// The same files always give the same bytes.
void write_archive(const std::filesystem::path& file, const std::map<std::string, std::string>& files);

}  // namespace earthrise::optics::mpcdi
