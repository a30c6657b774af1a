#include "cli/picture.h"
#include "core/files.h"
#include "media/image_file.h"
#include "media/tiff.h"
#include "runtime/still.h"

namespace earthrise::cli {

void render(const RenderArguments& arguments, const Context& context) {
  check_output(arguments.output, {".png"});
  check_output(arguments.range, {".tif", ".tiff"});
  check_output(arguments.labels, {".tif", ".tiff"});
  const runtime::Setup setup =
      make_setup(scene::load_sources(arguments.picture.sources), arguments.picture, context);
  refuse_overwriting(setup.scene,
                     {arguments.output, arguments.range, arguments.labels, arguments.picture.report});
  const auto snapshot = runtime::open_world(setup, context.log).snapshot();
  const bool survey = !arguments.range.empty() || !arguments.labels.empty();
  const runtime::Still still =
      runtime::take_still(setup, snapshot, survey, context.catch_signals(), context.log);

  const media::Image& picture = still.picture;
  media::write_png(arguments.output, picture);
  if (!arguments.range.empty())
    media::write_tiff(arguments.range, picture.width, picture.height, still.survey.range);
  if (!arguments.labels.empty())
    media::write_tiff(arguments.labels, picture.width, picture.height, still.survey.labels);
  if (!arguments.picture.report.empty()) write_file(arguments.picture.report, to_json(still.report));
}

}  // namespace earthrise::cli
