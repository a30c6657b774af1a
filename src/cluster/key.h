#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The secret that a cluster's machines share: one CURVE key, with which each end proves itself to the other.
namespace earthrise::cluster {

/// One line of text, with its format's version.
[[nodiscard]] std::string make_key();

/// If `may_make`, a file that is missing is made, for its owner alone to read. Throws InputError.
[[nodiscard]] std::string key_in(const std::filesystem::path& file, bool may_make);

/// In Z85, as ZeroMQ takes them.
struct KeyPair {
  std::string secret;
  std::string open;
};

/// Throws InputError.
[[nodiscard]] KeyPair pair_of(std::string_view key);

}  // namespace earthrise::cluster
