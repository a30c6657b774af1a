#pragma once

#include <filesystem>
#include <memory>

#include "media/image.h"

namespace earthrise::media {

/// Writes H.264 in an MP4 file, tagged BT.709. Players need even sizes, so an odd picture gets its last row
/// or column twice. Each function throws InputError. For one thread.
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& file, int width, int height, double frames_a_second);
  ~VideoWriter();

  /// It must be of the size that was given.
  void add(const Image& picture);
  /// Until this, an older file of that name stays as it is.
  void finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::media
