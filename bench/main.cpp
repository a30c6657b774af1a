#include <fmt/core.h>
#include <malloc.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "bench/benchmark.h"
#include "core/files.h"

namespace earthrise::bench {
namespace {

struct Benchmark {
  std::string_view name;
  Result (*run)(const Context&);
};

constexpr std::array<Benchmark, 18> benchmarks{{{"terrain_frame", terrain_frame},
                                                {"paging", paging},
                                                {"first_frame", first_frame},
                                                {"lights", lights},
                                                {"moon", moon_ground},
                                                {"reference", reference},
                                                {"passes", passes},
                                                {"entities", entities},
                                                {"model_load", model_load},
                                                {"line_of_sight", line_of_sight},
                                                {"height_query", height_query},
                                                {"recording", recording},
                                                {"horizon", horizon},
                                                {"channels", channels},
                                                {"weather", weather},
                                                {"cockpit", cockpit},
                                                {"scaling", scaling},
                                                {"client", client}}};

void print(std::string_view name, const Result& result) {
  if (result.peer_is.empty()) {
    fmt::print("\n{}:\n{}\n", name, result.tables);
  } else {
    fmt::print("\n{}: ours {:.2f}, peer {:.2f} ({}), speedup {:.2f}\n  The peer is {}.\n", name, result.ours,
               result.peer, result.unit, result.peer / result.ours, result.peer_is);
    fmt::print("{}", result.tables);
  }
  for (const Figure& figure : result.figures) {
    const double* number = std::get_if<double>(&figure.value);
    fmt::print("  {:<56} {}\n", figure.name,
               number != nullptr ? fmt::format("{:>10.{}f}", *number, *number == std::floor(*number) ? 0 : 3)
                                 : std::get<std::string>(figure.value));
  }
  for (const Goal& target : result.targets)
    fmt::print("  {:<7} {}\n", target.met ? "met" : "MISSED", target.statement);
  std::fflush(stdout);
}

nlohmann::ordered_json json_of(const Result& result) {
  nlohmann::ordered_json json{{"ours", result.ours},
                              {"peer", result.peer},
                              {"unit", result.unit},
                              {"speedup", result.peer / result.ours},
                              {"peer_is", result.peer_is}};
  if (result.peer_is.empty()) json.clear();
  if (!result.tables.empty()) json["tables"] = result.tables;
  for (const Figure& figure : result.figures)
    std::visit([&](const auto& value) { json[figure.name] = value; }, figure.value);
  for (const Goal& target : result.targets)
    json["targets"].push_back({{"target", target.statement}, {"met", target.met}});
  return json;
}

int run_benchmarks(int argc, char** argv, Log& log) {
  Context context{
      .rainier = (std::filesystem::path(SHARED_DATA) / "terrain/earth/mt_rainier_90m.tif").lexically_normal(),
      .cessna =
          (std::filesystem::path(SHARED_DATA) / "models/flt-made-cessna/cessna_dof.flt").lexically_normal(),
      .scratch = std::filesystem::temp_directory_path() / "earthrise-bench",
      .log = log};
  std::vector<std::string> names;
  names.reserve(benchmarks.size());
  for (const Benchmark& benchmark : benchmarks) names.emplace_back(benchmark.name);
  std::string only;
  std::filesystem::path json_file;

  CLI::App app("Runs benchmarks beside their peers. A missed target is reported, and is no failure.",
               "scripts/bench");
  app.add_option("NAME", only, "One benchmark, in place of all")->check(CLI::IsMember(names));
  app.add_option("--json", json_file, "Write the results to this file");
  app.add_option("--pictures", context.pictures, "Save the benchmarks' pictures in this folder");
  app.add_option("--scratch", context.scratch, "Keep generated rasters (8 GB) here")->capture_default_str();
  CLI11_PARSE(app, argc, argv);

  auto results = nlohmann::ordered_json::object();
  const auto save = [&] {
    if (!json_file.empty()) write_file(json_file, results.dump(2) + "\n");
  };
  save();
  for (const auto& [name, run] : benchmarks) {
    if (!only.empty() && only != name) continue;
    if (!std::filesystem::exists(context.rainier)) {
      fmt::print("{}: SKIPPED, since it needs {}\n", name, context.rainier.string());
      continue;
    }
    // What an earlier benchmark freed would stay resident, and hide the growth of the next.
    malloc_trim(0);
    const Result result = run(context);
    print(name, result);
    results[std::string(name)] = json_of(result);
    save();
  }
  return 0;
}

}  // namespace
}  // namespace earthrise::bench

int main(int argc, char** argv) {
  earthrise::Log log;
  try {
    return earthrise::bench::run_benchmarks(argc, argv, log);
  } catch (const std::exception& error) {
    log.say(std::string("bench: ") + error.what());
    return 1;
  }
}
