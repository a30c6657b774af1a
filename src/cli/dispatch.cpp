// The grammar of the command line.

#include <CLI/CLI.hpp>

#include "cli/arguments.h"
#include "cli/grammar.h"
#include "core/error.h"
#include "core/text.h"
#include "link/connect.h"
#include "products/catalogue.h"

namespace earthrise::cli {
namespace {

void add_data_commands(CLI::App& app, const Context& context) {
  CLI::App* query = app.add_subcommand("query", "Answer questions about the world, CSV in and CSV out");
  const auto [height, sources] = add_command<std::vector<Path>>(
      *query, "height", "Add the ground's height and slope to rows of lat,lon on standard input",
      query_height, context);
  height->add_option("SOURCE", *sources, sources_help)->type_name("")->required();

  const auto [los, los_sources] = add_command<std::vector<Path>>(
      *query, "los", "Add what blocks the sight to rows of lat,lon,height,to_lat,to_lon,to_height", query_los,
      context);
  los->add_option("SOURCE", *los_sources, sources_help)->type_name("")->required();

  const auto [sky, sky_sources] = add_command<std::vector<Path>>(
      *query, "sky", "Add the direction of the sun, moon or earth to rows of lat,lon,utc,target", query_sky,
      context);
  sky->add_option("SOURCE", *sky_sources, "A scene or rasters, for the body and any kernels (the Earth)")
      ->type_name("");

  const auto [info_app, about] =
      add_command<InfoArguments>(app, "info",
                                 "Say what a raster, model, scene, recording, track, calibration or result "
                                 "holds, and what is wrong with it",
                                 info, context);
  info_app->add_option("FILE", about->file, "The file")->type_name("")->required();
  info_app->add_flag("--json", about->json, "Print JSON");

  const auto [send_app, sent] = add_command<SendArguments>(
      app, "send", "Play a CSV track or a packet capture as a host would", send, context);
  send_app
      ->add_option("FILE", sent->file,
                   "A .pcap or .pcapng, or columns time,lat,lon,height,heading,pitch,roll")
      ->type_name("")
      ->required();
  send_app->add_option("--to", sent->to, "Where a viewer listens")
      ->type_name("PROTOCOL://IP:PORT")
      ->required()
      ->check(readable_by([](const std::string& text) { std::ignore = link::parse_connect(text); }));
  send_app->add_option("--speed", sent->speed, "Seconds of the file per second (1)")
      ->type_name("X")
      ->check(number_within(1e-3, 1e6));
  send_app->add_flag("--loop", sent->loop, "Start again at the end");
  send_app->add_option("--model-geo-type", sent->model_geo_type, "The type number of MODEL_GEO (1)")
      ->type_name("N");
  send_app->add_option("--cigi-version", sent->cigi_version, "For a track: 3.3 or 4.0 (3.3)")
      ->type_name("V")
      ->check(CLI::IsMember({3.3, 4.0}));
  send_app
      ->add_option("--port", sent->port,
                   "Of a capture, send all that went to this port (what looks like the protocol)")
      ->type_name("N")
      ->check(number_within(0, 65535));
}

void add_convert_command(CLI::App& app, const Context& context) {
  const auto [convert_app, arguments] = add_command<ConvertArguments>(
      app, "convert", "Write a model as glTF, with its parts and levels", convert, context);
  convert_app->add_option("MODEL", arguments->model, "A file or a built-in name")->type_name("")->required();
  convert_app->add_option("OUT.glb", arguments->output, "The file to write")
      ->type_name("")
      ->required()
      ->check(readable_by([](const std::string& text) {
        if (!to_lower(text).ends_with(".glb"))
          throw InputError("{} does not end in .glb, the one format that convert writes.", quote(text));
      }));
}

void add_fetch_command(CLI::App& app, const Context& context) {
  const auto [fetch_app, arguments] = add_command<FetchArguments>(
      app, "fetch", "Download public data, and write a scene that uses them", fetch, context);
  fetch_app->add_option("NAME", arguments->names, "With none, and no --area, they are listed")->type_name("");
  fetch_app->add_option("--area", arguments->area, "Of the Earth; with no name, from copernicus-30")
      ->type_name("SOUTH,WEST,NORTH,EAST")
      ->check(readable_by([](const std::string& text) { std::ignore = products::parse_area(text); }));
  fetch_app->add_option("--into", arguments->into, "Where data are kept ($XDG_DATA_HOME/earthrise)")
      ->type_name("FOLDER");
  fetch_app->add_option("-o,--output", arguments->scene, "The scene to write (NAME.xml)")
      ->type_name("F.xml")
      ->check(readable_by([](const std::string& text) {
        if (!to_lower(text).ends_with(".xml"))
          throw InputError("{} does not end in .xml, as a scene must.", quote(text));
      }));
  fetch_app->add_flag("--overwrite", arguments->overwrite, "Let the scene replace a file");
  fetch_app
      ->add_option("--mirror", arguments->mirror,
                   "Ask for https://HOST/PATH as ADDRESS/HOST/PATH ($EARTHRISE_MIRROR)")
      ->type_name("ADDRESS");
  fetch_app->add_option("--timeout", arguments->timeout, "Give up a server that is silent for so long (30)")
      ->type_name("S")
      ->check(number_within(1, 86400));
}

}  // namespace

int dispatch(int argc, const char* const* argv, const Context& context) {
  CLI::App app("Earthrise draws what a simulation sees, on the real Earth or Moon.", "earthrise");
  app.set_version_flag("--version", "earthrise " EARTHRISE_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return fmt::format("earthrise: {}\nAdd --help to see the options.\n", error.what());
  });
  add_picture_commands(app, context);
  add_dome_commands(app, context);
  add_data_commands(app, context);
  add_analyze_commands(app, context);
  add_export_commands(app, context);
  add_convert_command(app, context);
  add_fetch_command(app, context);
  add_reference_command(app, context);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const std::vector<CLI::App*> used = app.get_subcommands();
  if (!used.empty() && (used[0]->get_subcommands({}).empty() || !used[0]->get_subcommands().empty()))
    return 0;
  std::cerr << app.help();
  return 2;
}

}  // namespace earthrise::cli
