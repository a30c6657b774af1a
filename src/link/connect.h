#pragma once

#include <string_view>

#include "command/schema.pb.h"
#include "net/address.h"

// Reads a connection's settings. Every function throws InputError.
namespace earthrise::link {

/// From `PROTOCOL://IP:PORT`, as given to `--listen` and `--to`.
[[nodiscard]] command::Connect parse_connect(std::string_view url);

/// 127.0.0.1 and its protocol's usual port, but for what the settings say.
[[nodiscard]] net::Address address_of(const command::Connect& connect);

}  // namespace earthrise::link
