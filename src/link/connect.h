#pragma once

#include <string_view>

#include "command/schema.pb.h"
#include "link/vsap/codec.h"
#include "net/address.h"

// Reads a connection's settings. Every function throws InputError.
namespace earthrise::link {

/// From `PROTOCOL://IP:PORT`, as given to `--listen` and `--to`.
[[nodiscard]] command::Connect parse_connect(std::string_view url);

/// 127.0.0.1:5500, but for what the settings say.
[[nodiscard]] net::Address address_of(const command::Connect& connect);

[[nodiscard]] vsap::TypeTable type_table_of(const command::Connect& connect);

}  // namespace earthrise::link
