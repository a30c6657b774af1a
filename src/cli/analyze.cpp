// The grammar of `analyze`, which fills in the questions of the analysis layer.
#include <iostream>
#include <sstream>

#include "analysis/illumination.h"
#include "analysis/radio.h"
#include "analysis/slope.h"
#include "analysis/traverse.h"
#include "cli/grammar.h"
#include "cli/mpi_team.h"
#include "cli/progress.h"
#include "core/files.h"
#include "core/text.h"
#include "scene/scene.h"

namespace earthrise::cli {
namespace {
namespace analyzing {

using analysis::Study;

Utc utc_of(const std::string& text) {
  if (const std::optional<Utc> utc = parse_utc(text)) return *utc;
  throw InputError("{} is not a time. Write it like 2026-06-21T18:00:00Z.", quote(text));
}

/// The first two are a place.
std::vector<double> numbers_of(const std::string& text, size_t count, const char* form) {
  const std::optional<std::vector<double>> numbers = parse_numbers(text, count);
  if (!numbers || std::abs(numbers->at(0)) > 90 || numbers->at(1) < -180 || numbers->at(1) > 360 ||
      (count > 2 && !(numbers->at(2) > 0)))
    throw InputError("{} is not {}.", quote(text), form);
  return *numbers;
}

analysis::Panel panel_of(const std::string& text) {
  using Mount = analysis::Panel::Mount;
  if (text == "tracking" || text == "turning") return {text == "tracking" ? Mount::tracking : Mount::turning};
  const std::optional<std::vector<double>> angles = parse_numbers(text, 2);
  if (!angles || angles->at(0) < 0 || angles->at(0) > 180)
    throw InputError("{} is not tracking, turning or TILT,AZIMUTH.", quote(text));
  return {Mount::fixed, angles->at(0), angles->at(1)};
}

/// One subcommand, with what any of them may be told.
class Analysis {
 public:
  Analysis(CLI::App& parent, const char* name, const char* help, const Context& context)
      : app(*parent.add_subcommand(name, help)), context_(context) {
    terms.name = name;
    app.add_option("SOURCE", terms.sources, sources_help)->type_name("")->required();
    output = app.add_option("-o,--output", terms.folder, "The folder for maps, tables, plots and the record")
                 ->type_name("DIR");
    app.add_flag("--detail", terms.detail, "Count the scene's made-up craters, rocks and pads");
    add_number("--memory", megabytes_, 256, 1e7, "MB", "Budget for heights, tiles and searches (2048)");
    add_number("--threads", terms.threads, 1, 4096, "N", "In each process (all cores)");
  }

  template <class Number>
  CLI::Option* add_number(const char* name, Number& value, double low, double high, const char* type,
                          const char* help) {
    return app.add_option(name, value, help)->type_name(type)->check(number_within(low, high));
  }
  /// `take` may throw InputError, and is called twice.
  CLI::Option* add_text(const char* name, const char* type, const char* help,
                        const std::function<void(const std::string&)>& take) {
    return app.add_option_function<std::string>(name, take, help)->type_name(type)->check(readable_by(take));
  }
  CLI::Option* add_place(const char* name, LatLon& where, const char* help) {
    return add_text(name, "LAT,LON", help, [&](const std::string& text) {
      const std::vector<double> numbers = numbers_of(text, 2, "LAT,LON");
      where = {numbers[0], numbers[1]};
    });
  }
  CLI::Option* add_mast(const char* name, double& mast, const char* help) {
    return add_number(name, mast, 0, 1e5, "M", help);
  }

  /// Returns --from, which needs the rest.
  CLI::Option* add_period(analysis::Period& period, const char* step_help) {
    CLI::Option* from = add_text("--from", "UTC", "The first instant",
                                 [&](const std::string& text) { period.from = utc_of(text); });
    CLI::Option* to =
        add_text("--to", "UTC", "The end", [&](const std::string& text) { period.to = utc_of(text); });
    app.add_option_function<double>(
           "--step-hours", [&](double hours) { period.step = 3600 * hours; }, step_help)
        ->type_name("H")
        ->check(number_within(1e-4, 1e6));
    to->needs(from);
    return from->needs(to);
  }
  void add_area() {
    add_text("--around", "LAT,LON,M", "A square that reaches so far each way (all of the finest rasters)",
             [this](const std::string& text) {
               const std::vector<double> numbers = numbers_of(text, 3, "LAT,LON,METRES");
               area.places = {{numbers[0], numbers[1]}};
               area.margin = numbers[2];
             });
    add_number("--resolution", area.resolution, 0.05, 20e3, "M",
               "Of the map's cells (the raster's own posts)");
  }
  void add_beam() {
    add_number("--frequency", megahertz_, 1, 1e6, "MHZ", "Keep 60% of the first Fresnel zone clear");
    add_number("--refraction", refraction_, 0.5, 10, "K",
               "The factor on the planet's radius (4/3 for radio on the Earth; otherwise 1)");
  }
  [[nodiscard]] analysis::Beam beam(const Study& study, bool is_radio) const {
    const bool has_air = study.body().kind == BodyKind::earth;
    if (refraction_ && !has_air) throw InputError("the Moon has no air to refract. Leave --refraction out.");
    return {refraction_.value_or(has_air && (is_radio || megahertz_) ? 4.0 / 3 : 1),
            megahertz_ ? 299.792458 / *megahertz_ : 0};
  }

  /// Only maps are shared among ranks; the leader does all else alone.
  void run(bool is_map, const std::function<void(Study&)>& work) {
    const std::unique_ptr<Team> team = join_team();
    if (!is_map && !team->leads()) return;
    Log silence([](const std::string&) {});
    std::optional<Progress> progress;
    scene::Scene scene = scene::load_sources(terms.sources);
    terms.inputs.insert(terms.inputs.end(), scene.files.begin(), scene.files.end());
    terms.memory = static_cast<size_t>(megabytes_) << 20;
    terms.on_progress = [&](size_t done, size_t all, const char* unit) {
      if (done == 1) progress.emplace(static_cast<int64_t>(all), unit);
      if (progress) progress->show(static_cast<int64_t>(done));
      if (done == all) progress.reset();
    };
    for (const CLI::Option* option : app.parse_order()) {
      const std::string name = option->get_name();
      if (name.starts_with("--") && name != "--output" && name != "--memory" && name != "--threads")
        terms.words[name.substr(2)] = CLI::detail::join(option->results(), " ");
    }
    try {
      Study study(std::move(scene.commands), terms, *team, context_.catch_signals(),
                  team->leads() ? context_.log : silence);
      work(study);
      study.finish();
    } catch (const Stopped&) {
      throw InputError("stopped before the end.{}", is_map ? " The same command goes on from here." : "");
    }
    std::cout.flush();
    require_written();
  }

  CLI::App& app;
  CLI::Option* output;
  analysis::Terms terms;
  analysis::MapChoice area;

 private:
  const Context& context_;
  int megabytes_ = 2048;
  std::optional<double> megahertz_;
  std::optional<double> refraction_;
};

struct Horizon : Analysis {
  Horizon(CLI::App& parent, const Context& context)
      : Analysis(parent, "horizon", "A site's skyline, with the tracks of the Sun and the Earth", context) {
    add_place("--site", site.where, "Where")->required();
    add_mast("--height", site.mast, "Of the eye over the ground (0)");
    add_period(period, "Between the dots of a track (1)")->needs(output);
    add_number("--azimuths", azimuths, 4, 36000, "N", "Directions to look in (1440)");
  }
  void answer() {
    run(false, [&](Study& study) {
      report_horizon(study, site, app.count("--from") > 0 ? std::optional(period) : std::nullopt, azimuths,
                     std::cout);
    });
  }

  analysis::Site site;
  analysis::Period period;
  int azimuths = 1440;
};

struct Illumination : Analysis {
  Illumination(CLI::App& parent, const Context& context)
      : Analysis(parent, "illumination", "How long the Sun or the Earth is in sight: maps, or sites",
                 context) {
    add_period(question.period, "Between the instants (1)")->required();
    add_mast("--height", question.mast, "Over the ground (0)");
    app.add_option("--target", question.target, "sun, earth or moon; for sites also a spacecraft (sun)")
        ->type_name("NAME");
    add_text("--panel", "MOUNT", "Add the energy on a panel: tracking, turning or TILT,AZIMUTH",
             [this](const std::string& text) { question.panel = panel_of(text); });
    add_number("--albedo", question.albedo, 0, 1, "A",
               "Add the flux that ground of this Bond albedo absorbs");
    add_area();
    add_number("--azimuths", azimuths, 16, 720, "N", "Of each cell's horizon (360)");
    app.add_option("--points", points,
                   "Answer for these rows of lat,lon, and make no maps; - for standard input")
        ->type_name("F.csv")
        ->excludes("--around", "--resolution", "--azimuths");
  }
  void answer() {
    if (points.empty() && terms.folder.empty())
      throw CLI::ValidationError("Give -o DIR for maps, or --points F.csv for sites.");
    if ((question.panel || question.albedo) && to_lower(question.target) != "sun")
      throw CLI::ValidationError("--panel and --albedo are for --target sun.");
    if (points.empty()) {
      run(true, [&](Study& study) { map_illumination(study, question, area, azimuths); });
      return;
    }
    if (points != "-") terms.inputs.push_back(points);
    run(false, [&](Study& study) {
      std::istringstream file(points == "-" ? "" : read_file(points));
      tabulate_illumination(study, question, points == "-" ? std::cin : file,
                            points == "-" ? "standard input" : points.string(), std::cout);
    });
  }

  analysis::IlluminationQuestion question;
  int azimuths = 360;
  Path points;
};

struct Viewshed : Analysis {
  Viewshed(CLI::App& parent, const Context& context)
      : Analysis(parent, "viewshed", "Map what an eye or an antenna sees", context) {
    output->required();
    add_place("--site", site.where, "Where it stands")->required();
    add_mast("--height", site.mast, "Its height over the ground (2)");
    add_mast("--target-height", target_mast, "That of what it looks for (0)");
    add_beam();
    add_area();
  }
  void answer() {
    run(true, [&](Study& study) { map_viewshed(study, site, target_mast, beam(study, false), area); });
  }

  analysis::Site site{.mast = 2};
  double target_mast = 0;
};

struct Comms : Analysis {
  Comms(CLI::App& parent, const Context& context)
      : Analysis(parent, "comms",
                 "Windows of contact with the Earth or a spacecraft, or the path to another site", context) {
    add_place("--site", question.site.where, "Where the antenna stands")->required();
    add_mast("--height", question.site.mast, "Its height over the ground (2)");
    add_beam();
    add_period(question.period, "A window or a gap that is shorter may be missed (0.05)");
    app.add_option("--target", question.target,
                   "earth, moon, sun, or a spacecraft in the scene's kernels (earth)")
        ->type_name("NAME");
    add_number("--min-elevation", question.least_elevation, -90, 90, "DEG",
               "Under which the antenna does not look (-90)");
    app.add_flag("--relay", question.relays_to_earth, "The spacecraft must see the Earth too");
    CLI::Option* second = add_place("--other-site", other.where, "In place of a target and a period")
                              ->excludes("--target", "--from", "--min-elevation", "--relay", "--step-hours");
    add_mast("--other-height", other.mast, "Of its antenna (2)")->needs(second);
  }
  void answer() {
    const bool is_link = app.count("--other-site") > 0;
    if (!is_link && app.count("--from") == 0)
      throw CLI::ValidationError("Give --from and --to, or --other-site.");
    run(false, [&](Study& study) {
      question.beam = beam(study, true);
      is_link ? report_link(study, question.site, other, question.beam, std::cout)
              : report_contacts(study, question, std::cout);
    });
  }

  analysis::ContactQuestion question{.site = {.mast = 2}, .target = "earth", .period = {.step = 180}};
  analysis::Site other{.mast = 2};
};

struct Slope : Analysis {
  Slope(CLI::App& parent, const Context& context)
      : Analysis(parent, "slope", "Map slope, aspect and roughness", context) {
    output->required();
    add_number("--baseline", baseline, 0, 1e6, "M", "The width over which they are measured (two cells)");
    add_area();
  }
  void answer() {
    run(true, [&](Study& study) { map_slope(study, area, baseline); });
  }

  double baseline = 0;
};

struct Traverse : Analysis {
  Traverse(CLI::App& parent, const Context& context)
      : Analysis(parent, "traverse", "The soonest route of a rover through waypoints, within its limits",
                 context) {
    output->required();
    app.add_option("--waypoints", question.waypoints, "Rows of lat,lon and any dwell, from the start on")
        ->type_name("F.csv")
        ->required();
    add_period(question.period, "Between looks at the sky (1)")->required();
    add_number("--speed", question.speed, 1e-4, 100, "M/S", "On the map (0.1)");
    add_number("--max-slope", question.most_slope, 0, 90, "DEG", "In any direction (20)");
    add_mast("--height", question.mast, "Of its panel and antenna (1)");
    app.add_option("--keep-out", question.keep_out, "Polygons to stay out of; may be repeated")
        ->type_name("F.geojson")
        ->allow_extra_args(false);
    CLI::Option* battery =
        add_number("--battery", question.battery, 1e-3, 1e9, "WH", "Its capacity (energy is no limit)");
    add_number("--charge", question.charge, 0, 1e9, "WH", "At the start (full)")->needs(battery);
    add_number("--reserve", question.reserve, 0, 1e9, "WH", "That must always be left (0)")->needs(battery);
    add_number("--solar", question.solar, 0, 1e9, "W", "From its panel, in the whole Sun (0)")
        ->needs(battery);
    battery->needs(add_number("--drive-power", question.driving, 0, 1e9, "W", "All that it uses on the move")
                       ->needs(battery));
    add_number("--idle-power", question.idle, 0, 1e9, "W", "All that it uses at rest (0)")->needs(battery);
    add_number("--max-shadow-hours", question.most_shadow, 0, 1e6, "H",
               "In a row, with less than half of the Sun");
    add_number("--max-silence-hours", question.most_silence, 0, 1e6, "H",
               "In a row, with the Earth's centre hidden");
    add_area();
  }
  void answer() {
    terms.inputs = question.keep_out;
    terms.inputs.push_back(question.waypoints);
    run(false, [&](Study& study) {
      const analysis::Traverse traverse = pose_traverse(study, question, area);
      report_route(study, question, traverse, solve_traverse(study, question, traverse), std::cout);
    });
  }

  analysis::TraverseQuestion question;
};

template <class Command>
void add(CLI::App& parent, const Context& context) {
  const auto command = std::make_shared<Command>(parent, context);
  command->app.callback([command] { command->answer(); });
}

}  // namespace analyzing
}  // namespace

void add_analyze_commands(CLI::App& app, const Context& context) {
  using namespace analyzing;
  CLI::App& analyze =
      *app.add_subcommand("analyze", "Engineering answers: sunlight, radio, slopes and routes");
  add<Horizon>(analyze, context);
  add<Illumination>(analyze, context);
  add<Viewshed>(analyze, context);
  add<Comms>(analyze, context);
  add<Slope>(analyze, context);
  add<Traverse>(analyze, context);
}

}  // namespace earthrise::cli
