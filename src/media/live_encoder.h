#pragma once

#include <memory>
#include <string>

#include "media/image.h"

namespace earthrise::media {

enum class LiveCodec { jpeg, h264 };

/// Compresses pictures for a network, each at once, with no regard to those to come. For one thread.
class LiveEncoder {
 public:
  struct Packet {
    /// H.264 is Annex B, in the constrained baseline profile.
    std::string bytes;
    /// It needs none before it.
    bool is_key = false;
  };

  explicit LiveEncoder(LiveCodec codec);
  ~LiveEncoder();

  /// A picture of another size starts the stream anew. Throws InputError.
  [[nodiscard]] Packet encode(const Image& picture);

 private:
  struct State;
  LiveCodec codec_;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::media
