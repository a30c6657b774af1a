#include "link/connect.h"

#include "command/defaults.h"
#include "command/fields.h"

namespace earthrise::link {

command::Connect parse_connect(std::string_view url) {
  const net::Endpoint endpoint = net::parse_endpoint(url);
  command::Connect connect;
  if (!endpoint.protocol.empty()) command::set_field(connect, "protocol", endpoint.protocol);
  connect.set_ip(net::ip_to_string(endpoint.address.ip));
  connect.set_port(endpoint.address.port);
  return connect;
}

net::Address address_of(const command::Connect& connect) {
  return {net::resolve_ip(connect.ip()), static_cast<uint16_t>(command::port_of(connect))};
}

}  // namespace earthrise::link
