#include "options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "failure.h"

namespace earthrise::client {
namespace {

Address parse_address(const std::string& text) {
  constexpr std::string_view scheme = "native://";
  const std::string rest = text.substr(text.starts_with(scheme) ? scheme.size() : 0);
  const size_t colon = rest.find(':');
  Address address{rest.substr(0, colon)};
  bool is_sound = !address.host.empty() && std::ranges::all_of(address.host, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
  });
  if (colon != std::string::npos) {
    const char* end = rest.data() + rest.size();
    const auto [stop, error] = std::from_chars(rest.data() + colon + 1, end, address.port);
    is_sound = is_sound && error == std::errc() && stop == end && address.port > 0 && address.port < 65536;
  }
  if (!is_sound || address.host.find_first_not_of("0123456789") == std::string::npos)
    throw Failure(ER_INVALID, '"' + text + "\" is not an address. Write it like 127.0.0.1:5600.");
  if (address.host == "localhost") address.host = Address().host;
  return address;
}

int choose(const std::string& name, std::string value, const std::array<const char*, 3>& choices) {
  std::ranges::replace(value, '_', '-');
  const auto* found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  throw Failure(ER_INVALID, name + " cannot be \"" + value + "\". Write " + choices[0] + ", " + choices[1] +
                                " or " + choices[2] + '.');
}

}  // namespace

void Options::set(const std::string& name, const std::string& value) {
  if (name == "address") {
    if (!value.empty()) std::ignore = parse_address(value);
    address = value;
  } else if (name == "mode") {
    mode = static_cast<wire::Mode>(choose(name, value, {"keep", "real-time", "lockstep"}));
  } else if (name == "start") {
    start = static_cast<Start>(choose(name, value, {"if-needed", "never", "own"}));
  } else if (name == "timeout") {
    double seconds = 0;
    const char* end = value.data() + value.size();
    require(std::from_chars(value.data(), end, seconds).ptr == end && seconds > 0 && seconds <= 1e9,
            "timeout must be a number of seconds, above 0 and up to 1e9.");
    timeout = std::chrono::duration<double>(seconds);
  } else if (name == "program") {
    program = value;
  } else if (name == "argument") {
    arguments.push_back(value);
  } else {
    throw Failure(ER_INVALID, "there is no option \"" + name +
                                  "\". There are address, mode, start, timeout, program and argument.");
  }
}

Address address_of(const Options& options) {
  const char* usual = std::getenv("EARTHRISE_ADDRESS");
  const std::string text = options.address.empty() && usual != nullptr ? usual : options.address;
  return text.empty() ? Address() : parse_address(text);
}

}  // namespace earthrise::client
