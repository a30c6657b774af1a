#include "cli/picture.h"
#include "core/error.h"
#include "optics/mpcdi/write.h"

namespace earthrise::cli {

void calibrate(const CalibrateArguments& arguments, const Context& context) {
  check_output(arguments.output, {".mpcdi"});
  // An empty list of names is all of them, whatever else the display shows.
  const runtime::Setup setup =
      runtime::make_setup({}, {.display = {{"show", ","}}, .display_file = arguments.display});
  refuse_overwriting(setup, {arguments.output});
  for (const std::string& warning : setup.rig->warnings) context.log.warn(warning);
  const Utc today{std::floor(to_seconds(std::chrono::system_clock::now().time_since_epoch()) / 86400) *
                  86400};
  optics::mpcdi::write(arguments.output, setup.rig->channels(), arguments.profile == "a3", today);
  context.log.say(fmt::format("earthrise: wrote {} channels to {}", setup.rig->members.size(),
                              arguments.output.string()));
}

}  // namespace earthrise::cli
