#include <csignal>

#include "cli/arguments.h"
#include "core/error.h"
#include "gpu/handle.h"

namespace {

std::atomic<bool> stop_requested = false;

const std::atomic<bool>& catch_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return stop_requested;
}

}  // namespace

int main(int argc, char** argv) {
  const auto start = earthrise::WallClock::now();
  // A file that outgrows `ulimit -f` then fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  earthrise::Log log;
  try {
    return earthrise::cli::dispatch(argc, argv, {log, start, catch_signals});
  } catch (const earthrise::InputError& error) {
    log.say(std::string("earthrise: ") + error.what());
  } catch (const std::bad_alloc&) {
    log.say("earthrise: out of memory. Lower --memory, --size or --quality.");
  } catch (const std::exception& error) {
    log.say(earthrise::gpu::tells_of_a_lost_device(error)
                ? "earthrise: the graphics device was lost, as when its driver is reset. Any recording is "
                  "whole. Start again, perhaps with a lower --quality."
                : std::string("earthrise: unexpected failure: ") + error.what());
  }
  return 1;
}
