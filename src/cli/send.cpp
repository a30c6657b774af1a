#include <sstream>

#include "cli/arguments.h"
#include "core/error.h"
#include "core/files.h"
#include "link/connect.h"
#include "link/track.h"

namespace earthrise::cli {

void send(const SendArguments& arguments, const Context& context) {
  std::istringstream text(read_file(arguments.file));
  const link::Track track = link::read_track(text, arguments.file.string());
  const net::Address to = link::address_of(link::parse_connect(arguments.to));
  const link::PlayOptions options{arguments.speed, arguments.loop,
                                  arguments.model_geo_type.value_or(link::vsap::default_model_geo_type)};
  const size_t sent = link::play_track(track, to, options, context.catch_signals());
  context.log.say(fmt::format("earthrise: sent {} datagrams to {}", sent, net::to_string(to)));
}

}  // namespace earthrise::cli
