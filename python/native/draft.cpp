#include "draft.h"

#include "command/paths.h"
#include "core/error.h"
#include "record/data_files.h"
#include "scene/paths.h"

namespace earthrise::python {

Draft::Draft(std::string_view kind) : kind_(command::open_group(command_, kind)) {}

void Draft::set(std::string_view word, std::string_view text) { command::set_path(kind_, word, text); }

void Draft::set(std::string_view word, std::span<const double> numbers) {
  command::set_path(kind_, word, numbers);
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
  command::read_in_text(command);
}

}  // namespace earthrise::python
