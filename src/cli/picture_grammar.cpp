// The grammar of the commands that draw.

#include "cli/grammar.h"
#include "cli/outlets.h"
#include "cli/picture.h"
#include "command/fields.h"
#include "core/text.h"
#include "link/connect.h"

namespace earthrise::cli {
namespace {

constexpr const char* picture_sources_help =
    "A recording; OpenModelica's X_visual.xml; or one scene file, one model, or rasters and folders of them, "
    "with any CSV track or camera .path";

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

/// From the nth on, for --help.
void group_options(CLI::App& app, size_t first, const char* heading) {
  const std::vector<CLI::Option*> options = app.get_options();
  for (size_t n = first; n < options.size(); ++n) options[n]->group(heading);
}

void add_channel_options(CLI::App& app, PictureArguments& arguments) {
  const size_t first = app.get_options().size();
  app.add_option("--display", arguments.display_file,
                 "An MPCDI calibration, or a scene whose <display> to use")
      ->type_name("FILE");
  app.add_option_function<std::vector<std::string>>(
         "--channel",
         [&](const std::vector<std::string>& names) {
           for (const std::string& name : names) arguments.display["show"] += name + ',';
         },
         "Draw only this channel; may be repeated (all)")
      ->type_name("NAME")
      ->allow_extra_args(false);
  app.add_flag_callback(
      "--preview", [&] { arguments.display["preview"] = "true"; },
      "Show the channels assembled on their screen, from the seat");
  add_display_option(app, arguments, "pattern", "NAME",
                     "In place of the world: grid, greys, names, bar, flash or white");
  add_display_option(app, arguments, "projection", "NAME",
                     "perspective, fisheye or equirectangular, in place of any channels");
  add_display_option(app, arguments, "look", "HEADING,PITCH,ROLL",
                     "Turn that view from the eye's own direction");
  add_display_option(app, arguments, "stereo", "MODE", "side-by-side or top-bottom (off)");
  add_display_option(app, arguments, "ipd", "M", "Between the eyes (0.064)");
  add_display_option(app, arguments, "convergence", "M", "Where both eyes see alike (at infinity)");
  add_display_option(app, arguments, "oversample", "X",
                     "Pixels drawn across each one of a warped picture (1)");
  group_options(app, first, "Channels");
}

void add_lockstep_options(CLI::App& app, LockstepArguments& arguments) {
  const size_t first = app.get_options().size();
  const auto address = readable_by([](const std::string& text) { std::ignore = net::parse_endpoint(text); });
  CLI::Option* lead = app.add_option("--lead", arguments.lead, "Lead the nodes that join here")
                          ->type_name("IP:PORT")
                          ->check(address);
  CLI::Option* join = app.add_option("--join", arguments.join, "Be a node of the leader there")
                          ->type_name("IP:PORT")
                          ->check(address)
                          ->excludes(lead);
  app.add_option("--node", arguments.node, "This node's name (its channels')")
      ->type_name("NAME")
      ->needs(join);
  app.add_option("--key", arguments.key_file,
                 "The cluster's secret, needed off loopback; a leader makes it if it is missing")
      ->type_name("FILE");
  app.add_flag("--tethered", arguments.is_tethered,
               "Read the key from standard input, and end when that does")
      ->needs(join);
  app.add_option("--deadline", arguments.deadline, "How long a leader waits for a node's frame (0.1)")
      ->type_name("S")
      ->check(number_within(1e-3, 60))
      ->excludes(join);
  app.add_option("--frame-log", arguments.frame_log, "Note each frame's number, time and digest of the world")
      ->type_name("F.csv");
  group_options(app, first, "Cluster");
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
  add_channel_options(app, arguments);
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
  CLI::Option* xr = app.add_flag("--xr", arguments.xr, "Draw in a headset, through OpenXR; R recentres it");
  for (const char* other : {"--channel", "--preview", "--projection", "--stereo", "--look"})
    xr->excludes(other);
  app.add_option("--stream", arguments.stream, "Show it in browsers, and take their mice and keys")
      ->type_name("IP:PORT")
      ->check(readable_by([](const std::string& text) { std::ignore = net::parse_endpoint(text); }));
  app.add_option("--adjust", arguments.picture.meshes, "Drag channels' meshes, and save them here")
      ->type_name("F.xml")
      ->group("Channels")
      ->excludes("--headless");
  app.add_option("--design", arguments.design, "Open the path designer, and save its path here")
      ->type_name("F.path")
      ->excludes("--headless");
  app.add_option("--trace", arguments.trace, "Write what each frame and pass took, for Perfetto")
      ->type_name("F.json");
  add_lockstep_options(app, arguments.lockstep);
  app.add_option("--hold-rate", arguments.held_rate,
                 "Keep to this many frames a second, by drawing more coarsely")
      ->type_name("HZ")
      ->check(number_within(1, 10000))
      ->excludes("--join")
      ->excludes(xr);
}

CLI::Option* add_seconds(CLI::App& app, const char* name, std::optional<double>& seconds, const char* help,
                         double least = -1e9) {
  return app.add_option(name, seconds, help)->type_name("S")->check(number_within(least, 1e9));
}

void add_time_options(CLI::App& app, RenderArguments& arguments) {
  add_seconds(app, "--at,--from", arguments.at,
              "The picture's time (0; a recording's end), or the video's start (0). Below 0, from the end");
  CLI::Option* to =
      add_seconds(app, "--to", arguments.to, "The video's end (the recording's or the track's)");
  add_seconds(app, "--duration", arguments.duration, "The video's length", 0)->excludes(to);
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
  if (arguments.rate == 0 && has_other_outlets(arguments))
    throw CLI::ValidationError("--rate 0 makes no frames, which --xr, --stream and a cluster need.");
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

}  // namespace

void add_picture_commands(CLI::App& app, const Context& context) {
  const auto [demo_app, demo_arguments] =
      add_command<RunArguments>(app, "demo", "Fly a built-in host over real terrain", demo, context);
  demo_app
      ->add_option("NAME", demo_arguments->demo,
                   "flight (the default), cockpit, approach, brownout, sea, dusk, orbit, traffic or moon")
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
  run_app->add_flag("--allow-streams", run_arguments->allows_streams,
                    "Native clients may name network streams as textures");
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

void add_dome_commands(CLI::App& app, const Context& context) {
  const auto [cluster_app, cluster] = add_command<ClusterArguments>(
      app, "cluster", "Start a cluster's nodes, lead them, and show how each is doing", run_cluster, context);
  cluster_app->add_option("FILE", cluster->file, "The <cluster>; the options are the leader's")
      ->type_name("")
      ->required();
  add_run_options(*cluster_app, cluster->leader);
  for (const char* name : {"--node", "--tethered", "--join"})
    cluster_app->remove_option(cluster_app->get_option(name));

  const auto [calibrate_app, arguments] = add_command<CalibrateArguments>(
      app, "calibrate", "Write the frusta, warps and blends of a screen's projectors as MPCDI", calibrate,
      context);
  calibrate_app
      ->add_option("SCENE", arguments->display, "With a <screen>, or other channels, in its <display>")
      ->type_name("")
      ->required();
  calibrate_app->add_option("-o,--output", arguments->output, "The archive")
      ->type_name("F.mpcdi")
      ->required();
  calibrate_app
      ->add_option("--profile", arguments->profile, "3d for a fixed eye, or a3 for one that moves (3d)")
      ->type_name("")
      ->check(CLI::IsMember({"3d", "a3"}));
}

}  // namespace earthrise::cli
