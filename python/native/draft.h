#pragma once

#include "command/fields.h"
#include "command/schema.pb.h"

namespace earthrise::python {

/// One command, as its words arrive. They are those of client/earthrise.h. Each function throws InputError.
class Draft {
 public:
  explicit Draft(std::string_view kind);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void set(std::string_view word, std::string_view text);
  void set(std::string_view word, std::span<const double> numbers);
  [[nodiscard]] command::Command& command() { return command_; }

 private:
  command::Command command_;
  command::Message& kind_;
};

/// Gives the files that a command names their full paths. Throws InputError if its model is not there.
void find_files(command::Command& command);

}  // namespace earthrise::python
