#include <sstream>

#include "cli/arguments.h"
#include "core/error.h"
#include "core/files.h"
#include "link/capture.h"
#include "link/connect.h"
#include "link/play.h"

namespace earthrise::cli {

void send(const SendArguments& arguments, const Context& context) {
  command::Connect to = link::parse_connect(arguments.to);
  if (to.protocol() == command::PROTOCOL_NATIVE)
    throw InputError("send plays the UDP protocols, and native is for the client libraries. Choose another.");
  if (arguments.model_geo_type) to.set_model_geo_type(*arguments.model_geo_type);
  if (arguments.cigi_version) to.set_version(*arguments.cigi_version);
  const link::PlayOptions options{arguments.speed, arguments.loop, arguments.port};
  size_t sent = 0;
  if (link::is_capture(arguments.file)) {
    sent = link::play_capture(arguments.file, to, options, context.catch_signals());
  } else {
    std::istringstream text(read_file(arguments.file));
    sent = link::play_track(link::read_track(text, arguments.file.string()), to, options,
                            context.catch_signals());
  }
  context.log.say(
      fmt::format("earthrise: sent {} datagrams to {}", sent, net::to_string(link::address_of(to))));
}

}  // namespace earthrise::cli
