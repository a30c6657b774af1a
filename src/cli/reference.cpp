// `reference`: what is made from the schema and from the command line's own grammar.

#include <fmt/format.h>

#include <iostream>

#include "cli/grammar.h"
#include "core/text.h"
#include "runtime/demos/demo.h"
#include "scene/vocabulary.h"

namespace earthrise::cli {
namespace {
namespace referring {

using Visitor = std::function<void(const CLI::App&, const std::string& line)>;

void visit(const CLI::App& app, const std::string& line, const Visitor& visitor) {
  visitor(app, line);
  for (const CLI::App* inner : app.get_subcommands({}))
    visit(*inner, line + ' ' + inner->get_name(), visitor);
}

std::vector<const CLI::Option*> options_of(const CLI::App& app) {
  return app.get_options([](const CLI::Option* it) { return !it->get_group().empty(); });
}

std::vector<std::string> spellings_of(const CLI::Option& option) {
  std::vector<std::string> names;
  for (const std::string& name : option.get_snames()) names.push_back('-' + name);
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  return names;
}

/// The few values that it takes; none if it takes any.
std::vector<std::string> values_of(const CLI::App& app, const CLI::Option& option) {
  const std::string form = option.get_type_name();
  std::vector<std::string> values;
  if (const size_t list = form.find(":{"); list != std::string::npos) {
    for (const std::string_view value : split(std::string_view(form).substr(list + 2), ",}")) {
      if (!value.empty()) values.emplace_back(value);
    }
  }
  if (app.get_name() == "demo" && !option.nonpositional()) return runtime::demo_names();
  if (app.get_option_no_throw("--follow") == nullptr) return values;
  for (const command::WordFacts& facts : command::word_facts("Display")) {
    if (option.check_lname(facts.word) && !facts.choices.empty()) values = facts.choices;
  }
  if (app.get_name() == "render" && option.check_lname("quality")) values.emplace_back("reference");
  return values;
}

std::string in_roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  return escaped;
}

std::string man_page_of(const CLI::App& program) {
  std::string text = ".\\\" -*- coding: UTF-8 -*-\n.TH EARTHRISE 1 \"\" \"earthrise " EARTHRISE_VERSION
                     "\"\n.SH NAME\n"
                     "earthrise \\- image generator for the Earth and the Moon\n.SH SYNOPSIS\n.B "
                     "earthrise\n.I COMMAND\n.RI [ OPTION ]...\n"
                     ".SH DESCRIPTION\n" +
                     in_roff(program.get_description()) +
                     "\nUnits are degrees, metres and seconds. Defaults are in brackets.\n.SH COMMANDS\n";
  visit(program, "earthrise", [&](const CLI::App& app, const std::string& line) {
    if (&app == &program) return;
    text += fmt::format(".SS {}\n{}.\n", line, in_roff(app.get_description()));
    for (const CLI::Option* option : options_of(app)) {
      if (option == app.get_help_ptr()) continue;
      std::string form = option->get_type_name();
      if (form.find(":{") != std::string::npos)
        form = fmt::format("{}", fmt::join(values_of(app, *option), "|"));
      text += fmt::format(
          ".TP\n\\fB{}\\fR {}\n{}\n",
          in_roff(option->nonpositional() ? fmt::format("{}", fmt::join(spellings_of(*option), ", "))
                                          : option->get_name()),
          in_roff(option->nonpositional() && option->get_expected_max() > 0 ? form : ""),
          in_roff(option->get_description()));
    }
  });
  return text + ".SH EXAMPLES\n.EX\n" +
         in_roff(
             "earthrise demo\nearthrise run dem/ ortho.tif --listen cigi://127.0.0.1:8004 --record "
             "flight.rec\n"
             "earthrise render flight.rec --follow chase -o flight.mp4") +
         "\n.EE\n"
         ".SH EXIT STATUS\n0; 1 for bad input or a failed run; 2 for bad usage.\n"
         ".SH SEE ALSO\nThe manual, which is installed in share/doc/earthrise.\n";
}

std::string bash_completion_of(const CLI::App& program) {
  std::string paths;
  std::string cases;
  std::string values;
  visit(program, "earthrise", [&](const CLI::App& app, const std::string& line) {
    std::vector<std::string> inner;
    std::vector<std::string> options;
    for (const CLI::App* it : app.get_subcommands({})) inner.push_back(it->get_name());
    for (const CLI::Option* it : options_of(app)) {
      std::ranges::copy(spellings_of(*it), std::back_inserter(options));
      const std::vector<std::string> taken = values_of(app, *it);
      if (taken.empty()) continue;
      const std::string before = it->nonpositional() ? it->get_name() : app.get_name();
      values += fmt::format("    '{} {}') commands='{}' ;;\n", line, before, fmt::join(taken, " "));
    }
    paths += fmt::format("{}'{}'", paths.empty() ? "" : " | ", line);
    cases += fmt::format("    '{}') commands='{}' options='{}' ;;\n", line, fmt::join(inner, " "),
                         fmt::join(options, " "));
  });
  return fmt::format(R"(_earthrise() {{
  local line=earthrise typed=${{COMP_WORDS[COMP_CWORD]}} word commands options
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$line $word" in {}) line+=" $word" ;; esac
  done
  case $line in
{}  esac
  case "$line ${{COMP_WORDS[COMP_CWORD-1]}}" in
{}  esac
  [[ $typed != -* ]] || commands=$options
  mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$typed")
}}
complete -o default -F _earthrise earthrise
)",
                     paths, cases, values);
}

}  // namespace referring
}  // namespace

void add_reference_command(CLI::App& app, const Context& context) {
  const auto print = [&app](const std::string& kind, const Context&) {
    std::cout << (kind == "words" ? scene::markdown_of(scene::vocabulary())
                  : kind == "xsd" ? scene::xml_schema_of(scene::vocabulary())
                  : kind == "man" ? referring::man_page_of(app)
                                  : referring::bash_completion_of(app));
    if (!std::cout.flush()) throw InputError("the output cannot be written. Make room on its disk.");
  };
  const auto [reference, kind] = add_command<std::string>(
      app, "reference", "Print the scene's words or their XML Schema, the man page, or bash's completion",
      print, context);
  reference->add_option("KIND", *kind, "words, xsd, man or bash")
      ->type_name("")
      ->required()
      ->check(CLI::IsMember({"words", "xsd", "man", "bash"}));
}

}  // namespace earthrise::cli
