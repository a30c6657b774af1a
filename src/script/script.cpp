#include "script/script.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "script/library.h"
#include "script/sandbox.h"

namespace earthrise::script {

Script::Script(command::Script words, Log& log) : words_(std::move(words)), log_(log) {}

Script::~Script() = default;

Script::Script(Script&&) noexcept = default;

void Script::run_frame(const Host& host, std::span<const world::Happening> happenings, bool reloads) {
  std::error_code error;
  const std::filesystem::file_time_type saved =
      !loaded_ || reloads ? std::filesystem::last_write_time(words_.src(), error) : *loaded_;
  // An editor may take the file away for a moment.
  const bool is_new = !loaded_ || (!error && saved != loaded_);
  if (!is_new && !sandbox_) return;
  const double seconds = words_.has_seconds() ? words_.seconds() : 0.25;
  try {
    if (is_new) {
      loaded_ = saved;
      last_frame_ = host.now;
      if (has_failed_) report(host, "");
      sandbox_ = std::make_unique<Sandbox>(
          static_cast<size_t>(words_.has_memory() ? words_.memory() : 64) << 20, words_.src());
      open_library(*sandbox_, std::filesystem::path(words_.src()).parent_path(), log_);
    }
    sandbox_->host = &host;
    if (is_new) sandbox_->run(read_file(words_.src()), 10 * seconds);
    for (const world::Happening& happening : happenings)
      sandbox_->call("event", {happening.word(), happening.name}, seconds);
    sandbox_->call("frame",
                   {to_seconds(host.now), to_seconds(host.now - std::exchange(last_frame_, host.now))},
                   seconds);
  } catch (const InputError& failure) {
    sandbox_.reset();
    report(host, ensure_utf8(std::string(failure.what()).substr(0, 1000)));
  }
}

void Script::report(const Host& host, const std::string& problem) {
  has_failed_ = !problem.empty();
  if (has_failed_) log_.warn(problem);
  command::Command command;
  command.mutable_signal()->set_name("error." + std::filesystem::path(words_.src()).filename().string());
  has_failed_ ? command.mutable_signal()->set_text(problem) : command.mutable_signal()->set_remove(true);
  try {
    host.apply(command);
  } catch (const InputError& error) {
    log_.warn(error.what());
  }
}

}  // namespace earthrise::script
