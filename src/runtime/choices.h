#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace earthrise::runtime {

using Path = std::filesystem::path;

/// What a user asks for, on the command line or in Python. An empty text was not given.
struct Choices {
  std::vector<Path> sources;
  /// By their words in a scene's <display>.
  std::map<std::string, std::string> display;
  /// A scene or a calibration, whose display lies over the sources' own; and a file of meshes, which need not
  /// be there yet.
  Path display_file;
  Path meshes;
  std::string camera;
  std::string follow;
  std::string time;
  std::string exposure;
  std::string terrain;
  std::string drape;
  std::string device;
  bool validate = false;
};

}  // namespace earthrise::runtime
