#include "cli/mpi_team.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "media/exr.h"
#include "media/image_file.h"
#include "media/tiff.h"
#include "runtime/film.h"
#include "runtime/traced_still.h"

namespace earthrise::cli {
namespace {

void add_poses(runtime::PoseLog& poses, const runtime::Report& report) {
  if (report.views.empty())
    throw InputError("a warped or panoramic picture has no pinhole camera to describe. Leave out --poses.");
  poses.add(report);
}

int samples_of(const RenderArguments& arguments) {
  return arguments.samples.value_or(trace::Options().samples);
}

std::optional<runtime::Still> trace_still(const runtime::Setup& setup, const runtime::StillRequest& wanted,
                                          const runtime::Moment& moment, int samples,
                                          const Context& context) {
  Progress progress(runtime::picture_size(setup.scene.settings.display()).y, "row");
  const auto show = [&](size_t rows) { progress.show(static_cast<int64_t>(rows)); };
  return runtime::TracingStudio(setup, wanted, {.samples = samples, .on_row = show}, context.log)
      .take(moment, context.catch_signals());
}

runtime::Report render_still(const runtime::Setup& setup, const RenderArguments& arguments,
                             const Context& context) {
  const RunTime usual = setup.recording ? setup.recording->length() : RunTime(0);
  const RunTime time = arguments.at ? time_within(setup, *arguments.at, "--at", context.log) : usual;
  const runtime::StillRequest wanted{
      .radiance = to_lower(arguments.output.extension().string()) == ".exr",
      .survey = !arguments.range.empty() || !arguments.labels.empty() || !arguments.sunlight.empty(),
      .sunlight = !arguments.sunlight.empty()};
  const runtime::Moment moment = runtime::Timeline(setup, false, context.log).at(time).value();
  const std::optional<runtime::Still> still =
      arguments.is_reference
          ? trace_still(setup, wanted, moment, samples_of(arguments), context)
          : runtime::Studio(setup, wanted, context.log).take(moment, context.catch_signals());
  if (!still) throw InputError(runtime::stopped_too_soon);

  if (wanted.radiance) {
    media::write_exr(arguments.output, still->radiance);
  } else {
    media::write_png(arguments.output, still->picture);
  }
  const glm::ivec2 size = runtime::picture_size(setup.scene.settings.display());
  if (!arguments.range.empty()) media::write_tiff(arguments.range, size.x, size.y, still->survey.range);
  if (!arguments.labels.empty()) media::write_tiff(arguments.labels, size.x, size.y, still->survey.labels);
  if (wanted.sunlight) media::write_tiff(arguments.sunlight, size.x, size.y, still->sunlight);
  if (!arguments.poses.empty()) {
    runtime::PoseLog poses;
    add_poses(poses, still->report);
    write_file(arguments.poses, poses.to_json());
  }
  return still->report;
}

runtime::Reel reel_of(const runtime::Setup& setup, const RenderArguments& arguments, Log& log) {
  const double from = arguments.at.value_or(0) < 0
                          ? to_seconds(time_within(setup, *arguments.at, "--from", log))
                          : arguments.at.value_or(0);
  std::optional<RunTime> to = runtime::length_of(setup);
  if (to && from_seconds(from) > *to)
    throw InputError("--from {} is past the end, at {:.3f} s. Start the video sooner.", from,
                     to_seconds(*to));
  if (arguments.to) to = time_within(setup, *arguments.to, "--to", log);
  if (arguments.duration) to = time_within(setup, from + *arguments.duration, "--duration", log);
  if (const auto flown = to ? std::nullopt : runtime::end_of_camera_path(setup, log))
    to = std::max(*flown, from_seconds(from));
  if (!to)
    throw InputError("{}: a scene has no end, so say how long its video is. Add --duration.",
                     arguments.output.string());
  return {from_seconds(from), *to, arguments.fps.value_or(runtime::Reel().rate), arguments.speed.value_or(1),
          arguments.is_reference ? std::optional(samples_of(arguments)) : std::nullopt};
}

runtime::Report render_video(const runtime::Setup& setup, const RenderArguments& arguments,
                             const Context& context, Team& team) {
  const runtime::Reel reel = reel_of(setup, arguments, context.log);
  const glm::ivec2 size = runtime::picture_size(setup.scene.settings.display());
  if (const glm::ivec2 even = size + size % 2; even != size)
    context.log.warn(
        fmt::format("H.264 needs even sizes, so the edge is repeated to make {}x{}.", even.x, even.y));
  std::optional<Progress> progress(reel.frames());
  runtime::PoseLog poses;
  int64_t frames = 0;
  const auto on_frame = [&](const runtime::Report& so_far, int64_t done) {
    if (!arguments.poses.empty()) add_poses(poses, so_far);
    progress->show(frames = done);
  };
  runtime::Report report = runtime::shoot_film(setup, reel, arguments.output, on_frame,
                                               context.catch_signals(), context.log, team);
  progress.reset();
  if (!arguments.poses.empty()) write_file(arguments.poses, poses.to_json());
  if (team.leads() && frames < reel.frames()) {
    context.log.say(fmt::format("earthrise: stopped; {} has the first {} frames of {}",
                                arguments.output.string(), frames, reel.frames()));
  }
  return report;
}

}  // namespace

bool names_a_video(const Path& file) { return to_lower(file.extension().string()) == ".mp4"; }

void render(const RenderArguments& arguments, const Context& context) {
  check_output(arguments.output, {".png", ".exr", ".mp4"});
  for (const Path& map : {arguments.range, arguments.labels, arguments.sunlight})
    check_output(map, {".tif", ".tiff"});
  check_output(arguments.poses, {".json"});
  // A launcher's ranks may each be given a picture of their own to draw.
  const std::unique_ptr<Team> team = names_a_video(arguments.output) ? join_team() : std::make_unique<Team>();
  if (team->size() > 1 && !(arguments.poses.empty() && arguments.picture.report.empty()))
    throw InputError("--poses and --report tell of one process's frames. Leave them out, or do without MPI.");
  runtime::Setup setup = open_sources(arguments.picture, context);
  refuse_overwriting(setup, {arguments.output, arguments.range, arguments.labels, arguments.sunlight,
                             arguments.poses, arguments.picture.report});
  const auto showroom = open_showroom(setup, arguments.picture, false, context.log);
  const runtime::Report report = names_a_video(arguments.output)
                                     ? render_video(setup, arguments, context, *team)
                                     : render_still(setup, arguments, context);
  if (!arguments.picture.report.empty()) write_file(arguments.picture.report, to_json(report));
}

}  // namespace earthrise::cli
