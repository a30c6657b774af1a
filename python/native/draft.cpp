#include "draft.h"

#include "command/paths.h"
#include "core/error.h"
#include "record/data_files.h"
#include "scene/paths.h"

namespace earthrise::python {

Draft::Draft(std::string_view kind) : kind_(command::open_group(command_, kind)) {}

void Draft::set(std::string_view word, std::string_view text) {
  // No scene file needs to empty these, so `set_field` refuses to.
  if (text.empty() && command_.has_entity()) {
    if (word == "parent") return command_.mutable_entity()->set_parent("");
    if (word == "text") return command_.mutable_entity()->set_text("");
  }
  const auto [group, last] = command::follow_path(kind_, word);
  command::set_field(group, last, text);
}

void Draft::set(std::string_view word, std::span<const double> numbers) {
  const auto [group, last] = command::follow_path(kind_, word);
  command::set_field(group, last, numbers);
}

void find_files(command::Command& command) {
  if (command.entity().has_model()) {
    const std::string found = scene::find_model({std::filesystem::current_path()}, command.entity().model());
    if (std::error_code ignored; found.starts_with('/') && !std::filesystem::exists(found, ignored))
      throw InputError("{}: there is no such model file. Check its name.", found);
    command.mutable_entity()->set_model(found);
  }
  // Rasters are opened again as they are read, and a script may change its folder meanwhile.
  command::for_each_file_name(command, [](std::string_view kind, std::string& name) {
    if (const auto file = record::file_named(kind, name))
      name = file->before + file->path.string() + file->after;
  });
}

}  // namespace earthrise::python
