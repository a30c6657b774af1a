#include "cluster/key.h"

#include <fcntl.h>
#include <zmq.h>

#include <array>
#include <cstring>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "net/descriptor.h"

namespace earthrise::cluster {
namespace {

constexpr std::string_view key_start = "earthrise-key-1 ";
constexpr size_t key_length = 40;

}  // namespace

std::string make_key() {
  std::array<char, key_length + 1> open{};
  std::array<char, key_length + 1> secret{};
  if (zmq_curve_keypair(open.data(), secret.data()) != 0)
    throw InputError("this ZeroMQ lacks CURVE. Install one that is built with libsodium.");
  return std::string(key_start) + secret.data();
}

std::string key_in(const std::filesystem::path& file, bool may_make) {
  if (std::error_code ignored; may_make && !exists(file, ignored)) {
    const std::string line = make_key() + '\n';
    const net::Descriptor made(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (made.get() < 0 || write(made.get(), line.data(), line.size()) != std::ssize(line))
      throw InputError("{}: cannot write it: {}. Choose another place.", file.string(), std::strerror(errno));
  }
  std::string key(trim(read_file(file)));
  try {
    std::ignore = pair_of(key);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
  return key;
}

KeyPair pair_of(std::string_view key) {
  const std::string secret(key.substr(std::min(key_start.size(), key.size())));
  std::array<char, key_length + 1> open{};
  if (!key.starts_with(key_start) || secret.size() != key_length || secret.find('\0') != std::string::npos ||
      zmq_curve_public(open.data(), secret.c_str()) != 0)
    throw InputError("this is not a cluster's key. Copy the file that the leader made with --key.");
  return {secret, open.data()};
}

}  // namespace earthrise::cluster
