#include "cluster/launcher.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <optional>
#include <thread>
#include <utility>

#include "core/clock.h"
#include "net/descriptor.h"

namespace earthrise::cluster {
namespace {
namespace launching {

using namespace std::chrono_literals;

constexpr RunTime first_pause = 1s;
constexpr RunTime longest_pause = 30s;
constexpr RunTime time_to_end = 10s;

std::string for_shell(const std::string& word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return quoted + "'";
}

/// Here and there alike, a shell goes to the folder and becomes the program.
std::vector<std::string> command_of(const Launch& launch) {
  std::string line = fmt::format("cd -- {} && ", for_shell(launch.folder));
  if (!launch.x_display.empty()) line += fmt::format("DISPLAY={} ", for_shell(launch.x_display));
  line += "exec";
  for (const std::string& word : launch.words) line += ' ' + for_shell(word);
  if (launch.host.empty()) return {"/bin/sh", "-c", line};
  std::vector<std::string> words = launch.ssh;
  words.insert(words.end(),
               {"-T", "-o", "BatchMode=yes", "-o", "ServerAliveInterval=5", "--", launch.host, line});
  return words;
}

/// Its three streams are `end`. It has a group of its own, so that Ctrl-C stops the leader first. Returns its
/// id, or an error's number negated.
pid_t spawn(std::vector<std::string> words, int end) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, end, stream);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? child : -error;
}

}  // namespace launching
}  // namespace

class Launcher::Keeper {
 public:
  Keeper(Launch launch, const std::string& key, Log& log)
      : launch_(std::move(launch)),
        key_line_(key + '\n'),
        log_(log),
        thread_([this](const std::stop_token& stop) { keep(stop); }) {}

  [[nodiscard]] std::string trouble() const {
    const std::scoped_lock lock(mutex_);
    return trouble_;
  }
  void stop() { thread_.request_stop(); }

 private:
  void keep(const std::stop_token& stop) {
    std::condition_variable_any never;
    for (RunTime pause = launching::first_pause; !stop.stop_requested();
         pause = std::min(2 * pause, launching::longest_pause)) {
      const WallClock::time_point begun = WallClock::now();
      std::string outcome = run_once(stop);
      if (WallClock::now() - begun > launching::longest_pause) pause = launching::first_pause;
      std::unique_lock lock(mutex_);
      trouble_ = std::move(outcome);
      if (never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) return;
      log_.warn(fmt::format("node \"{}\" ended ({}), and is started again.", launch_.name,
                            std::exchange(trouble_, {})));
    }
  }

  /// Returns how it ended.
  std::string run_once(const std::stop_token& stop) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return std::strerror(errno);
    const net::Descriptor own(ends[0]);
    const std::vector<std::string> words = launching::command_of(launch_);
    const pid_t child = launching::spawn(words, net::Descriptor(ends[1]).get());
    if (child < 0) return fmt::format("{}: {}", words[0], std::strerror(-child));
    send(own.get(), key_line_.data(), key_line_.size(), MSG_NOSIGNAL);

    std::optional<WallClock::time_point> told_to_end;
    int status = 0;
    while (relay(own.get()) || waitpid(child, &status, WNOHANG) == 0) {
      if (stop.stop_requested() && !told_to_end) {
        shutdown(own.get(), SHUT_WR);
        told_to_end = WallClock::now();
      }
      if (told_to_end && WallClock::now() - *told_to_end > launching::time_to_end) kill(child, SIGKILL);
    }
    return WIFEXITED(status) ? fmt::format("exit {}", WEXITSTATUS(status))
                             : fmt::format("signal {}", WTERMSIG(status));
  }

  /// Waits a moment for what it says, and returns whether there was any.
  bool relay(int socket) {
    constexpr size_t longest_line = 2000;
    pollfd watched{socket, POLLIN};
    if (poll(&watched, 1, 50) <= 0) return false;
    std::array<char, 4096> bytes{};
    const ssize_t count = read(socket, bytes.data(), bytes.size());
    if (count <= 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    for (ssize_t n = 0; n < count; ++n) {
      if (bytes[n] < 0 || bytes[n] >= ' ') line_ += bytes[n];
      if (bytes[n] == '\n' || line_.size() == longest_line)
        log_.say(fmt::format("{}: {}", launch_.name, std::exchange(line_, {})));
    }
    return count > 0;
  }

  Launch launch_;
  std::string key_line_;
  Log& log_;
  std::string line_;
  mutable std::mutex mutex_;
  std::string trouble_;
  std::jthread thread_;
};

Launcher::Launcher(const std::vector<Launch>& launches, const std::string& key, Log& log) {
  for (const Launch& launch : launches) keepers_.push_back(std::make_unique<Keeper>(launch, key, log));
}

Launcher::~Launcher() {
  for (const auto& keeper : keepers_) keeper->stop();
}

std::string Launcher::trouble(size_t n) const { return keepers_.at(n)->trouble(); }

}  // namespace earthrise::cluster
