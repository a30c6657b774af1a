#pragma once

#include <CLI/CLI.hpp>

#include "cli/arguments.h"
#include "core/error.h"

// What the parts of the command line's grammar share.
namespace earthrise::cli {

inline constexpr const char* sources_help =
    "One scene file, or elevation and image rasters and folders of them";

/// Makes a value that `read` refuses a usage error.
inline CLI::Validator readable_by(const std::function<void(const std::string&)>& read) {
  return {[read](const std::string& text) -> std::string {
            try {
              read(text);
              return {};
            } catch (const InputError& error) {
              return error.what();
            }
          },
          ""};
}

inline CLI::Validator number_within(double low, double high) {
  return readable_by([=](const std::string& text) {
    double value = 0;
    if (CLI::detail::lexical_cast(text, value) && value >= low && value <= high) return;
    throw InputError("\"{}\" is not a number from {} to {}.", text, low, high);
  });
}

/// Adds a subcommand that calls `action` with the returned arguments, once they are filled.
template <class Arguments, class Action>
std::pair<CLI::App*, Arguments*> add_command(CLI::App& parent, const char* name, const char* help,
                                             Action action, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* app = parent.add_subcommand(name, help)->callback([=, &context] { action(*arguments, context); });
  return {app, arguments.get()};
}

void add_picture_commands(CLI::App& app, const Context& context);
void add_dome_commands(CLI::App& app, const Context& context);
void add_analyze_commands(CLI::App& app, const Context& context);
void add_export_commands(CLI::App& app, const Context& context);
void add_reference_command(CLI::App& app, const Context& context);

}  // namespace earthrise::cli
