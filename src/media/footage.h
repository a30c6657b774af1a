#pragma once

#include <condition_variable>
#include <thread>

#include "media/bitmap.h"

// Moving pictures from files and from the network.
namespace earthrise::media {

class Decoder;

/// For one thread at a time.
class VideoReader {
 public:
  /// Throws InputError.
  explicit VideoReader(const std::string& file);
  ~VideoReader();

  /// The frame that is on show so many seconds after the first; before and after all, the first and the last.
  /// It does not depend on those asked for before. Null if none can be decoded.
  [[nodiscard]] std::shared_ptr<const Bitmap> frame_at(double seconds, bool loops);

 private:
  void rewind_to(double seconds);

  std::string file_;
  std::unique_ptr<Decoder> decoder_;
  std::shared_ptr<const Bitmap> shown_;
};

/// Keeps the latest picture of a stream, on a thread of its own, and connects again whenever that stops. Safe
/// from any thread.
class StreamReader {
 public:
  explicit StreamReader(const std::string& address);

  /// Null until one has come, for which it waits so long.
  [[nodiscard]] std::shared_ptr<const Bitmap> latest(std::chrono::milliseconds patience = {});

 private:
  void receive(const std::string& address, const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::shared_ptr<const Bitmap> latest_;
  std::jthread thread_;
};

}  // namespace earthrise::media
