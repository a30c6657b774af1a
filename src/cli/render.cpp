#include "cli/picture.h"
#include "core/files.h"
#include "core/text.h"
#include "media/exr.h"
#include "media/image_file.h"
#include "media/tiff.h"
#include "runtime/still.h"
#include "world/advance.h"

namespace earthrise::cli {

void render(const RenderArguments& arguments, const Context& context) {
  check_output(arguments.output, {".png", ".exr"});
  for (const Path& map : {arguments.range, arguments.labels, arguments.sunlight})
    check_output(map, {".tif", ".tiff"});
  runtime::Setup setup = make_setup(scene_of(arguments.picture), arguments.picture, context);
  refuse_overwriting(setup.scene, {arguments.output, arguments.range, arguments.labels, arguments.sunlight,
                                   arguments.picture.report});
  const auto showroom = open_showroom(setup, arguments.picture, false, context.log);
  const auto snapshot =
      world::advanced_to(runtime::open_world(setup, context.log).snapshot(), {}, context.log);
  const runtime::StillRequest wanted{
      .radiance = to_lower(arguments.output.extension().string()) == ".exr",
      .survey = !arguments.range.empty() || !arguments.labels.empty() || !arguments.sunlight.empty(),
      .sunlight = !arguments.sunlight.empty()};
  const runtime::Still still =
      runtime::take_still(setup, snapshot, wanted, context.catch_signals(), context.log);

  if (wanted.radiance) {
    media::write_exr(arguments.output, still.radiance);
  } else {
    media::write_png(arguments.output, still.picture);
  }
  const glm::ivec2 size = runtime::picture_size(setup.scene.settings.display());
  if (!arguments.range.empty()) media::write_tiff(arguments.range, size.x, size.y, still.survey.range);
  if (!arguments.labels.empty()) media::write_tiff(arguments.labels, size.x, size.y, still.survey.labels);
  if (wanted.sunlight) media::write_tiff(arguments.sunlight, size.x, size.y, still.sunlight);
  if (!arguments.picture.report.empty()) write_file(arguments.picture.report, to_json(still.report));
}

}  // namespace earthrise::cli
