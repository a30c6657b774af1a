#pragma once

#include "script/sandbox.h"

namespace earthrise::script {

/// Gives a sandbox the table `er`, and `print`. Its commands may name the files under `folder`.
void open_library(Sandbox& sandbox, const std::filesystem::path& folder, Log& log);

/// Both take a table with `pos`, `side` and `posts`, and return a table of words.
int terrain_image(lua_State* lua, const query::Scene& scene);
int terrain_mesh(lua_State* lua, const query::Scene& scene);

}  // namespace earthrise::script
