#include "launch.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "failure.h"

namespace earthrise::client {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

bool has_argument(const Options& options, std::string_view start) {
  return std::ranges::any_of(options.arguments, [&](const std::string& it) { return it.starts_with(start); });
}

bool would_have_window(const Options& options) {
  return !has_argument(options, "--headless") && (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"));
}

std::string program_of(const Options& options) {
  if (!options.program.empty()) return options.program;
  if (const char* named = std::getenv("EARTHRISE_PROGRAM"); named != nullptr && *named != '\0') return named;
  if (Dl_info library{}; dladdr(reinterpret_cast<void*>(&er_version), &library) != 0) {
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::canonical(library.dli_fname, ignored).parent_path();
    for (const char* beside : {"../bin/earthrise", "../../bin/earthrise"}) {
      if (is_regular_file(folder / beside, ignored)) return folder / beside;
    }
  }
  return "earthrise";
}

/// Simulation tools put libraries of their own on the search path, which the viewer must not load.
std::vector<char*> environment_for_viewer() {
  std::vector<char*> variables;
  const bool keeps_libraries = is_set("VK_LAYER_PATH") || is_set("EARTHRISE_KEEP_LIBRARY_PATH");
  for (char** each = environ; *each != nullptr; ++each) {
    if (keeps_libraries || !std::string_view(*each).starts_with("LD_LIBRARY_PATH="))
      variables.push_back(*each);
  }
  variables.push_back(nullptr);
  return variables;
}

/// It gets none of this process's files, since whoever reads them would wait for it.
pid_t spawn(std::vector<std::string> words, int log) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments[0], &files, &settings, arguments.data(),
                                 environment_for_viewer().data());
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return process;
  throw Failure(ER_NO_VIEWER, "cannot start the viewer " + words[0] + ": " +
                                  std::generic_category().message(error) +
                                  ". Put earthrise on the PATH, or name it in EARTHRISE_PROGRAM.");
}

}  // namespace

bool is_free(Address& address) {
  sockaddr_in name{.sin_family = AF_INET, .sin_port = htons(address.port)};
  if (!address.host.starts_with("127.") || inet_pton(AF_INET, address.host.c_str(), &name.sin_addr) != 1)
    return false;
  const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  constexpr int yes = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  socklen_t size = sizeof name;
  auto* any = reinterpret_cast<sockaddr*>(&name);
  const bool is_bound = bind(probe, any, size) == 0 && getsockname(probe, any, &size) == 0;
  close(probe);
  address.port = ntohs(name.sin_port);
  return is_bound;
}

std::unique_ptr<Launch> Launch::if_wanted(const Options& options, Address& address) {
  if (options.start == Start::never || (options.start == Start::if_needed && !is_free(address)))
    return nullptr;
  // One with no window ends with this client, so simulations that run side by side must not find each
  // other's.
  const bool is_named = !options.address.empty() || is_set("EARTHRISE_ADDRESS");
  if (options.start == Start::own || (!is_named && !would_have_window(options))) {
    address = {.port = 0};
    if (!is_free(address)) throw Failure(ER_NO_VIEWER, "there is no free port for a viewer.");
  }
  return std::make_unique<Launch>(options, address);
}

Launch::Launch(const Options& options, const Address& address) : log_(std::tmpfile(), std::fclose) {
  if (!log_) throw Failure(ER_NO_VIEWER, "cannot start a viewer, since no temporary file can be made.");
  const auto has = [&](std::string_view option) { return has_argument(options, option); };
  std::vector<std::string> words{program_of(options), "run", "--listen", "native://" + address.text()};
  has_window_ = would_have_window(options);
  if (!has_window_ && !has("--headless")) words.emplace_back("--headless");
  if (!has_window_ && !has("--once")) words.emplace_back("--once");
  if (!has_window_ && !has("--rate") && !has("--screenshot")) words.emplace_back("--rate=0");
  words.insert(words.end(), options.arguments.begin(), options.arguments.end());
  process_ = spawn(std::move(words), fileno(log_.get()));
}

Launch::~Launch() {
  if (has_ended() || has_window_) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

bool Launch::has_ended() {
  if (int status = 0; !status_ && waitpid(process_, &status, WNOHANG) != 0) status_ = status;
  return status_.has_value();
}

std::string Launch::last_words() const {
  constexpr off_t most = 600;
  const int log = fileno(log_.get());
  const off_t start = std::max<off_t>(lseek(log, 0, SEEK_CUR) - most, 0);
  std::string words(most, '\0');
  words.resize(std::max<ssize_t>(pread(log, words.data(), words.size(), start), 0));
  if (start > 0) words.erase(0, words.find('\n') + 1);
  if (words.starts_with("ready")) words.erase(0, words.find('\n') + 1);
  if (words.ends_with('\n')) words.pop_back();
  return words;
}

void Launch::wait_for_end(Clock::time_point deadline) {
  if (has_window_) return;
  while (!has_ended() && Clock::now() < deadline) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  // It has had the whole run, so it will end by itself.
  has_window_ = true;
  if (status_.value_or(0) != 0) throw Failure(ER_NO_VIEWER, "the viewer failed at its end. " + last_words());
}

}  // namespace earthrise::client
