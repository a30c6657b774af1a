#include "cli/picture.h"

#include "cli/outlets.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "link/connect.h"
#include "media/image_file.h"
#include "record/writer.h"

namespace earthrise::cli {
runtime::Setup make_setup(scene::Scene scene, const PictureArguments& arguments, const Context& context) {
  if (!arguments.report.empty()) require_writable(arguments.report);
  runtime::Setup setup = runtime::make_setup(std::move(scene), arguments);
  setup.start = context.start;
  return setup;
}

runtime::Setup open_sources(const PictureArguments& arguments, const Context& context) {
  if (!arguments.report.empty()) require_writable(arguments.report);
  runtime::Setup setup = runtime::open_sources(arguments, context.log);
  runtime::take_size_of_opening_camera(setup);
  setup.start = context.start;
  return setup;
}

void check_output(const Path& file, std::initializer_list<std::string_view> extensions) {
  if (file.empty()) return;
  if (file.has_extension() && std::ranges::count(extensions, to_lower(file.extension().string())) == 0) {
    throw InputError("{}: this version cannot write {} here. Name it {}.", file.string(),
                     file.extension().string(), *extensions.begin());
  }
  require_writable(file);
}

void add_outputs(const RunArguments& arguments, runtime::Setup& setup) {
  setup.record_to = arguments.record;
  setup.overwrite = arguments.overwrite;
  refuse_overwriting(
      setup, {arguments.screenshot, arguments.picture.report, arguments.lockstep.frame_log, arguments.trace});
  check_output(arguments.trace, {".json"});
  if (arguments.rate == 0 && (arguments.held_rate || !arguments.trace.empty()))
    throw InputError("--hold-rate and --trace are about frames, and --rate 0 draws none. Leave them out.");
  setup.trace = arguments.trace;
  setup.held_rate = arguments.held_rate;
  check_output(arguments.design, {".path"});
  setup.design = arguments.design;
  add_outlets(arguments, setup);
  if (!arguments.record.empty()) record::require_room_for_recording(arguments.record, arguments.overwrite);
}

void add_listeners(const RunArguments& arguments, command::Settings& settings) {
  for (const std::string& url : arguments.listen) {
    const command::Connect wanted = link::parse_connect(url);
    const net::Address address = link::address_of(wanted);
    const auto& known = settings.connect();
    const auto same_port = [&](const command::Connect& each) {
      return address.port != 0 && link::address_of(each) == address;
    };
    if (std::ranges::any_of(known, same_port)) continue;
    // Type numbers and the datum belong to the host, wherever it sends.
    const auto like = std::ranges::find(known, wanted.protocol(), &command::Connect::protocol);
    command::Connect connect = like != known.end() ? *like : command::Connect();
    connect.clear_named_at();
    connect.MergeFrom(wanted);
    *settings.add_connect() = std::move(connect);
  }
}

runtime::Pace pace_of(const RunArguments& arguments) {
  return {arguments.duration,
          arguments.rate.value_or(arguments.xr                                             ? 1000
                                  : arguments.headless || !arguments.lockstep.lead.empty() ? 60
                                                                                           : 240),
          !arguments.screenshot.empty(), arguments.once, arguments.on_frame};
}

void run_to_the_end(runtime::Viewer& viewer, const RunArguments& arguments, const Context& context) {
  if (arguments.rate == 0)
    throw InputError("a replay or a demo is there to be drawn. Give a --rate of 1 or more.");
  viewer.run(pace_of(arguments), context.catch_signals());
  if (!arguments.picture.report.empty()) write_file(arguments.picture.report, to_json(viewer.report()));
  if (arguments.screenshot.empty()) return;
  media::write_png(arguments.screenshot, viewer.last_picture());
  if (!viewer.report().last_frame.settled())
    context.log.warn("terrain was still loading in the screenshot; `render` waits for all of it");
}

}  // namespace earthrise::cli
