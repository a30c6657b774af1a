#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "support/files.h"

namespace earthrise::testing {

using Words = std::vector<std::string>;
/// Changes to the environment; an empty value removes the variable.
using Environment = std::map<std::string, std::string>;

struct Outcome {
  /// 128 and the signal's number if one ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// A program running in `folder`, with a cache and a data folder of its own there, and no display. It is
/// killed if it outlives this.
class Process {
 public:
  Process(const Words& words, const TempDir& folder, const Environment& environment = {},
          std::string_view input = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;
  /// Waits for the line that starts with "ready", and returns the first address that it names, if any.
  std::string wait_until_ready();
  Outcome wait();
  Outcome stop(int signal);
  void signal(int number) const;

 private:
  [[nodiscard]] bool has_ended(int options);

  TempDir streams_;
  int pid_;
  std::optional<int> status_;
};

/// The words of our program's command line.
[[nodiscard]] Words earthrise(Words words);

/// Asks until the answer is yes, and gives up after two minutes.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

[[nodiscard]] nlohmann::json read_json(const std::filesystem::path& file);

}  // namespace earthrise::testing
