#pragma once

#include "model/model.h"

namespace earthrise::model {

/// A narrow-body twin jet with its gear up, 37.6 m long and 35.8 m in span, about its centre of gravity.
[[nodiscard]] Model make_airliner();

}  // namespace earthrise::model
