#include "net/address.h"

#include <arpa/inet.h>
#include <netdb.h>

#include <charconv>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::net {

std::string ip_to_string(uint32_t ip) {
  return fmt::format("{}.{}.{}.{}", ip >> 24, ip >> 16 & 255, ip >> 8 & 255, ip & 255);
}

std::string to_string(const Address& address) {
  return fmt::format("{}:{}", ip_to_string(address.ip), address.port);
}

uint32_t resolve_ip(std::string_view host) {
  const std::string name = to_lower(trim(host));
  if (name.empty() || name == "localhost") return loopback_ip;
  if (in_addr parsed{}; inet_pton(AF_INET, name.c_str(), &parsed) == 1) return ntohl(parsed.s_addr);

  const bool numeric = name.find_first_not_of("0123456789.") == std::string::npos;
  if (numeric || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != std::string::npos) {
    throw InputError("{} is not an IPv4 address. Write it like 127.0.0.1.", quote(host));
  }
  const addrinfo wanted{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(name.c_str(), nullptr, &wanted, &found); error != 0) {
    throw InputError("cannot find the host {}: {}. Give its IPv4 address.", quote(host), gai_strerror(error));
  }
  const uint32_t ip = ntohl(reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_addr.s_addr);
  freeaddrinfo(found);
  return ip;
}

Endpoint parse_endpoint(std::string_view text) {
  Endpoint endpoint;
  std::string_view rest = trim(text);
  if (const size_t end = rest.find("://"); end != std::string_view::npos) {
    endpoint.protocol = to_lower(rest.substr(0, end));
    rest.remove_prefix(end + 3);
  }
  if (rest.ends_with('/')) rest.remove_suffix(1);
  const size_t colon = rest.rfind(':');
  const bool has_host = colon != std::string_view::npos;
  const char* end = rest.data() + rest.size();
  const auto [stop, error] =
      std::from_chars(rest.data() + (has_host ? colon + 1 : 0), end, endpoint.address.port);
  if (error != std::errc() || stop != end) {
    throw InputError("{} does not end in a port from 0 to 65535. Write it like vsap://127.0.0.1:5500.",
                     quote(text));
  }
  if (has_host) endpoint.address.ip = resolve_ip(rest.substr(0, colon));
  return endpoint;
}

}  // namespace earthrise::net
