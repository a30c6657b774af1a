#include "link/connect.h"

#include "command/defaults.h"
#include "command/fields.h"
#include "core/error.h"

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
  return {net::resolve_ip(connect.ip()),
          static_cast<uint16_t>(connect.has_port() ? connect.port() : command::default_vsap_port)};
}

vsap::TypeTable type_table_of(const command::Connect& connect) {
  vsap::TypeTable types;
  if (connect.has_model_geo_type()) types.model_geo = connect.model_geo_type();
  for (const command::TypeSize& object : connect.object()) types.object_sizes[object.type()] = object.size();
  for (const command::TypeSize& setup : connect.setup()) types.setup_sizes[setup.type()] = setup.size();
  if (types.object_sizes.contains(types.model_geo)) {
    throw InputError(
        "type {} is MODEL_GEO, so it cannot be skipped. Remove its <object>, or set model-geo-type.",
        types.model_geo);
  }
  return types;
}

}  // namespace earthrise::link
