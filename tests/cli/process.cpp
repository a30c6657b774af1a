#include "process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/files.h"

namespace earthrise::testing {

Process::Process(const Words& words, const TempDir& folder, const Environment& environment,
                 std::string_view input) {
  const std::array streams{streams_.write("in", input), streams_.write("out", ""), streams_.write("err", "")};
  Environment changes = environment;
  changes.insert({{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}, {"XDG_CACHE_HOME", folder / "cache"}});
  // It is no address, so `fetch` refuses to start until a test names a server of its own.
  changes.insert({{"EARTHRISE_MIRROR", "none"}, {"XDG_DATA_HOME", folder / "data"}, {"no_proxy", "*"}});
  std::vector<char*> arguments;
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + words[0]);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream < 3; ++stream)
    dup2(open(streams[stream].c_str(), stream == 0 ? O_RDONLY : O_WRONLY), stream);
  for (const auto& [name, value] : changes)
    value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
  if (chdir(folder.path().c_str()) == 0) execvp(arguments[0], arguments.data());
  _exit(127);
}

Process::~Process() {
  if (has_ended(WNOHANG)) return;
  kill(pid_, SIGTERM);
  if (eventually([&] { return has_ended(WNOHANG); })) return;
  kill(pid_, SIGKILL);
  std::ignore = has_ended(0);
}

std::string Process::out() const { return read_file(streams_ / "out"); }
std::string Process::err() const { return read_file(streams_ / "err"); }

bool Process::has_ended(int options) {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, options) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

std::string Process::wait_until_ready() {
  const auto ready = [&] { return ('\n' + err()).find("\nready") != std::string::npos; };
  if (!eventually([&] { return ready() || has_ended(WNOHANG); }) || !ready())
    throw std::runtime_error("never ready: " + err());
  const std::string text = err();
  const size_t scheme_end = text.find("://", text.find("ready"));
  if (scheme_end == std::string::npos) return "";
  const size_t start = text.rfind(' ', scheme_end) + 1;
  return text.substr(start, text.find_first_of(",\n", start) - start);
}

Outcome Process::wait() {
  std::ignore = has_ended(0);
  return {status_.value(), out(), err()};
}

void Process::signal(int number) const { kill(pid_, number); }

Outcome Process::stop(int signal) {
  if (!has_ended(WNOHANG)) kill(pid_, signal);
  return wait();
}

Words earthrise(Words words) {
  words.insert(words.begin(), PROGRAM);
  return words;
}

bool eventually(const std::function<bool()>& condition) {
  for (const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
       std::chrono::steady_clock::now() < end;) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

nlohmann::json read_json(const std::filesystem::path& file) { return nlohmann::json::parse(read_file(file)); }

}  // namespace earthrise::testing
