#include "cli/outlets.h"

#include <unistd.h>

#include <csignal>
#include <thread>

#include "cluster/key.h"
#include "core/error.h"
#include "runtime/identity.h"

namespace earthrise::cli {
namespace {

/// Returns the first line of standard input. When that ends, so does the run, as at a signal.
std::string take_tether() {
  std::string line;
  for (char letter = 0; line.size() < 256 && read(STDIN_FILENO, &letter, 1) == 1 && letter != '\n';)
    line += letter;
  std::thread([] {
    for (char letter = 0; read(STDIN_FILENO, &letter, 1) > 0;) {
    }
    kill(getpid(), SIGTERM);
  }).detach();
  return line;
}

runtime::Membership membership_of(const RunArguments& arguments, const runtime::Setup& setup) {
  const LockstepArguments& given = arguments.lockstep;
  runtime::Membership part{.leads = !given.lead.empty(), .frame_log = given.frame_log};
  if (!part.leads && !(arguments.listen.empty() && arguments.record.empty()))
    throw InputError("a node takes all from its leader. Give --listen and --record to that.");
  part.draws = !arguments.headless || !arguments.screenshot.empty() || arguments.xr ||
               !arguments.stream.empty() || !setup.rig->members.empty();
  cluster::Terms& terms = part.terms;
  terms.address = net::parse_endpoint(part.leads ? given.lead : given.join).address;
  terms.key = given.is_tethered        ? take_tether()
              : given.key_file.empty() ? given.key
                                       : cluster::key_in(given.key_file, part.leads);
  if (given.deadline) terms.deadline = from_seconds(*given.deadline);
  for (const optics::SharedChannel& channel : setup.rig->channels())
    terms.channels += (terms.channels.empty() ? "" : ",") + channel->name;
  terms.name = !given.node.empty()      ? given.node
               : terms.channels.empty() ? fmt::format("process {}", getpid())
                                        : terms.channels;
  terms.identity = runtime::identity_of(setup, EARTHRISE_VERSION);
  return part;
}

}  // namespace

PictureArguments picture_of(const RunArguments& arguments) {
  PictureArguments picture = arguments.picture;
  const bool names_channels = picture.display.contains("show") || picture.display.contains("preview");
  if (arguments.xr || (!arguments.lockstep.lead.empty() && !names_channels))
    picture.display.emplace("projection", "perspective");
  // A pattern that the scene names is the leader's to show, and to take away.
  if (!arguments.lockstep.join.empty()) picture.display.emplace("pattern", "none");
  return picture;
}

bool has_other_outlets(const RunArguments& arguments) {
  return arguments.xr || !(arguments.stream + arguments.lockstep.lead + arguments.lockstep.join).empty();
}

void add_outlets(const RunArguments& arguments, runtime::Setup& setup) {
  const LockstepArguments& given = arguments.lockstep;
  setup.has_headset = arguments.xr;
  if (!arguments.stream.empty()) setup.stream = net::parse_endpoint(arguments.stream).address;
  if (!given.lead.empty() || !given.join.empty()) {
    setup.cluster = membership_of(arguments, setup);
  } else if (given.deadline || !given.key_file.empty() || !given.frame_log.empty()) {
    throw InputError("--key, --deadline and --frame-log are for a cluster. Add --lead or --join.");
  }
}

}  // namespace earthrise::cli
