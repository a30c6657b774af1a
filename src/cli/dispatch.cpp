// The grammar of the command line.

#include <CLI/CLI.hpp>

#include "cli/arguments.h"
#include "cli/grammar.h"
#include "cli/picture.h"
#include "command/fields.h"
#include "core/error.h"
#include "core/text.h"
#include "link/connect.h"
#include "products/catalogue.h"

namespace earthrise::cli {
namespace {

constexpr const char* picture_sources_help =
    "A recording; OpenModelica's X_visual.xml; or one scene file, one model, or rasters and folders of them, "
    "with any CSV track";

void add_display_option(CLI::App& app, PictureArguments& arguments, const std::string& word,
                        const std::string& value, const std::string& help) {
  app.add_option_function<std::string>(
         "--" + word, [&, word](const std::string& text) { arguments.display[word] = text; }, help)
      ->type_name(value)
      ->check(readable_by([word](const std::string& text) {
        if (word == "quality" && text == "reference")
          throw InputError("only \"earthrise render\" has the path tracer.");
        command::Display display;
        command::set_field(display, word, text);
      }));
}

void add_picture_options(CLI::App& app, PictureArguments& arguments) {
  app.add_option("--camera", arguments.camera,
                 "The eye (with no planet: x, y, z first), or the name of one of the scene's cameras; "
                 "otherwise the main aircraft, or a good view of the data")
      ->type_name("LAT,LON,HEIGHT,HEADING,PITCH,ROLL")
      ->check(readable_by([](const std::string& text) {
        if (!runtime::names_a_camera(text)) std::ignore = runtime::parse_camera(text);
      }));
  app.add_option("--follow", arguments.follow, "How to follow the main aircraft")
      ->type_name("")
      ->check(CLI::IsMember({"cockpit", "chase", "orbit"}));
  add_display_option(app, arguments, "size", "WxH", "Pixels (1280x720)");
  add_display_option(app, arguments, "fov", "DEG", "Horizontal field of view (60)");
  add_display_option(app, arguments, "quality", "NAME", "basic, low, medium or high (to suit the device)");
  add_display_option(app, arguments, "memory", "MB", "Budget for terrain (to suit the quality)");
  add_display_option(app, arguments, "motion", "MODE",
                     "lowest-latency, smoothest or as-sent (lowest-latency)");
  add_display_option(app, arguments, "view", "N", "Which of the host's views to show (0)");
  app.add_option("--terrain", arguments.terrain,
                 "Which of the scene's named terrains to start on (the first)")
      ->type_name("NAME");
  app.add_option("--drape", arguments.drape, "Lay a result of analyze, or any map of values, over the ground")
      ->type_name("F.tif");
  app.add_option("--time", arguments.time, "Such as 2026-06-21T18:00:00Z (a well-lit hour)")
      ->type_name("UTC")
      ->check(readable_by([](const std::string& text) { std::ignore = runtime::time_command(text); }));
  app.add_option("--exposure", arguments.exposure,
                 "Exposure value at ISO 100: 15 for sunshine, -2 for moonlight (automatic)")
      ->type_name("EV")
      ->check(readable_by([](const std::string& text) { std::ignore = runtime::exposure_command(text); }));
  app.add_option("--report", arguments.report, "Write figures and last poses at the end")
      ->type_name("F.json");
  app.add_option("--device", arguments.device, "A part of its name (the most capable)")->type_name("NAME");
  app.add_flag("--validate", arguments.validate,
               "Run under the Vulkan validation layer, and fail on any message");
}

void add_run_options(CLI::App& app, RunArguments& arguments) {
  app.add_option("--listen", arguments.listen, "Take poses from a host; may be repeated")
      ->type_name("PROTOCOL://IP:PORT")
      ->allow_extra_args(false)
      ->check(readable_by([](const std::string& text) { std::ignore = link::parse_connect(text); }));
  app.add_flag("--headless", arguments.headless, "Open no window");
  app.add_option("--duration", arguments.duration, "Stop after this many seconds")
      ->type_name("S")
      ->check(number_within(0, 1e9));
  app.add_option("--screenshot", arguments.screenshot, "Write the last frame")->type_name("F.png");
  CLI::Option* record =
      app.add_option("--record", arguments.record, "Log all that happens, to replay it")->type_name("F.rec");
  app.add_flag("--overwrite", arguments.overwrite, "Let the recording replace a file")->needs(record);
  add_picture_options(app, arguments.picture);
  app.add_option("--rate", arguments.rate,
                 "Most frames a second (240 in a window, 60 without); with 0, run draws nothing")
      ->type_name("HZ")
      ->check(number_within(0, 0) | number_within(1, 10000));
  add_display_option(app, arguments.picture, "present-mode", "MODE", "mailbox, immediate or fifo (mailbox)");
  add_display_option(app, arguments.picture, "frames-in-flight", "N",
                     "1 for the least delay, up to 3 for the most frames (1)");
  app.add_flag_callback(
      "--fullscreen", [&] { arguments.picture.display["fullscreen"] = "true"; }, "Fill the screen");
  app.add_flag_callback(
      "--walk", [&] { arguments.picture.display["walk"] = "true"; },
      "Start on foot, on the ground under the eye");
  add_display_option(app, arguments.picture, "eye-height", "M", "Of the walking camera (1.7)");
  add_display_option(app, arguments.picture, "headlamp", "on|off", "The walking camera's lamp (on)");
}

CLI::Option* add_seconds(CLI::App& app, const char* name, std::optional<double>& seconds, const char* help) {
  return app.add_option(name, seconds, help)->type_name("S")->check(number_within(0, 1e9));
}

void add_time_options(CLI::App& app, RenderArguments& arguments) {
  add_seconds(app, "--at,--from", arguments.at,
              "The picture's time (0; a recording's end), or the video's start (0)");
  CLI::Option* to =
      add_seconds(app, "--to", arguments.to, "The video's end (the recording's or the track's)");
  add_seconds(app, "--duration", arguments.duration, "The video's length")->excludes(to);
  app.add_option("--fps", arguments.fps, "The video's frames a second (30)")
      ->type_name("N")
      ->check(number_within(0.01, 1000));
  app.add_option("--speed", arguments.speed, "Of the video; below 1 it is slow motion (1)")
      ->type_name("X")
      ->check(number_within(1e-6, 1e6));
}

/// Only `render` has the quality that is no preset of the renderer's, so its --quality is another.
void add_reference_options(CLI::App& app, RenderArguments& arguments) {
  app.remove_option(app.get_option("--quality"));
  const auto choose = [&](const std::string& name) {
    arguments.is_reference = name == "reference";
    if (!arguments.is_reference) arguments.picture.display["quality"] = name;
  };
  app.add_option_function<std::string>(
         "--quality", choose,
         "basic, low, medium or high (to suit the device); or reference, the path tracer")
      ->type_name("NAME")
      ->check(readable_by([](const std::string& name) {
        command::Display display;
        try {
          if (name != "reference") command::set_field(display, "quality", name);
        } catch (const InputError&) {
          throw InputError(
              "{} is no quality. Give basic, low, medium, high, or for the path tracer reference.",
              quote(name));
        }
      }));
  app.add_option("--samples", arguments.samples, "The path tracer's paths through each pixel (64)")
      ->type_name("N")
      ->check(number_within(1, 1e6));
}

void run_if_options_agree(const RunArguments& arguments, const Context& context) {
  if (arguments.picture.sources.empty() && arguments.listen.empty())
    throw CLI::ValidationError(
        "SOURCE is required, unless there is --listen, such as native://127.0.0.1:5600.");
  if (arguments.rate == 0 && (!arguments.headless || !arguments.screenshot.empty()))
    throw CLI::ValidationError("--rate 0 draws nothing, so it needs --headless, and takes no --screenshot.");
  run(arguments, context);
}

void render_if_options_agree(const RenderArguments& arguments, const Context& context) {
  const bool is_video = names_a_video(arguments.output);
  if (!is_video && (arguments.to || arguments.duration || arguments.fps || arguments.speed))
    throw CLI::ValidationError("--to, --duration, --fps and --speed are for video. Name the output .mp4.");
  if (is_video && !(arguments.range.empty() && arguments.labels.empty() && arguments.sunlight.empty()))
    throw CLI::ValidationError("--range, --labels and --sunlight are for one picture. Name the output .png.");
  if (arguments.samples && !arguments.is_reference)
    throw CLI::ValidationError("--samples is for the path tracer. Add --quality reference.");
  if (arguments.to && *arguments.to < arguments.at.value_or(0))
    throw CLI::ValidationError("--to is before --from.");
  render(arguments, context);
}

/// Adds a subcommand that calls `action` with the returned arguments, once they are filled.
template <class Arguments, class Action>
std::pair<CLI::App*, Arguments*> add_command(CLI::App& parent, const char* name, const char* help,
                                             Action action, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* app = parent.add_subcommand(name, help)->callback([=, &context] { action(*arguments, context); });
  return {app, arguments.get()};
}

void add_picture_commands(CLI::App& app, const Context& context) {
  const auto [demo_app, demo_arguments] =
      add_command<RunArguments>(app, "demo", "Fly a built-in host over real terrain", demo, context);
  demo_app->add_option("NAME", demo_arguments->demo, "flight (the default), dusk, orbit, traffic or moon")
      ->type_name("");
  add_run_options(*demo_app, *demo_arguments);

  const auto [run_app, run_arguments] =
      add_command<RunArguments>(app, "run", "The live image generator", run_if_options_agree, context);
  run_app->add_option("SOURCE", run_arguments->picture.sources, picture_sources_help)->type_name("");
  add_run_options(*run_app, *run_arguments);
  run_app
      ->add_option("--assets", run_arguments->assets,
                   "Native clients may name the files under this folder; may be repeated")
      ->type_name("FOLDER")
      ->allow_extra_args(false);
  run_app->add_flag("--once", run_arguments->once, "Stop once a native client has come, and none is left");
  add_seconds(*run_app, "--at", run_arguments->at, "Where a replay starts (0)");
  run_app->add_option("--speed", run_arguments->speed, "Of a replay; 0 starts it paused (1)")
      ->type_name("X")
      ->check(number_within(0, 1e6));

  const auto [render_app, arguments] = add_command<RenderArguments>(
      app, "render", "Draw an exact picture or video", render_if_options_agree, context);
  render_app->add_option("SOURCE", arguments->picture.sources, picture_sources_help)
      ->type_name("")
      ->required();
  render_app
      ->add_option("-o,--output", arguments->output,
                   "The picture; as .exr, its radiance in cd/m2; as .mp4, a video")
      ->type_name("F.png")
      ->required();
  render_app->add_option("--range", arguments->range, "Metres from the eye; NaN for sky")->type_name("F.tif");
  render_app->add_option("--labels", arguments->labels, "0 for sky, 1 for terrain, from 2 for entities")
      ->type_name("F.tif");
  render_app
      ->add_option("--sunlight", arguments->sunlight, "The visible share of the Sun's disc; NaN for sky")
      ->type_name("F.tif");
  render_app
      ->add_option("--poses", arguments->poses, "Each frame's camera poses and calibrations, for OpenCV")
      ->type_name("F.json");
  add_time_options(*render_app, *arguments);
  add_picture_options(*render_app, arguments->picture);
  add_reference_options(*render_app, *arguments);
}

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

  const auto [info_app, about] = add_command<InfoArguments>(
      app, "info",
      "Say what a raster, model, scene, recording, track or result holds, and what is wrong with it", info,
      context);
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
  add_data_commands(app, context);
  add_analyze_commands(app, context);
  add_convert_command(app, context);
  add_fetch_command(app, context);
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
