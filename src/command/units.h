#pragma once

#include "command/schema.pb.h"

namespace earthrise::command {

[[nodiscard]] inline double metres_per(Unit unit) {
  switch (unit) {
    case UNIT_FT:
      return 0.3048;
    case UNIT_US_FT:
      return 1200.0 / 3937;
    case UNIT_KM:
      return 1000;
    case UNIT_DM:
      return 0.1;
    case UNIT_CM:
      return 0.01;
    case UNIT_MM:
      return 0.001;
    case UNIT_IN:
      return 0.0254;
    default:
      return 1;
  }
}

}  // namespace earthrise::command
