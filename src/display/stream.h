#pragma once

#include <memory>

#include "core/input.h"
#include "core/log.h"
#include "media/image.h"
#include "net/address.h"

namespace earthrise::display {

/// Shows pictures in browsers, and takes their mice and keys. Each has an encoder and a thread of its own,
/// and gets the newest picture whenever it has shown the last but one. So none waits for another. For the
/// frame thread.
class Stream {
 public:
  /// Throws InputError. `log` must outlive this.
  Stream(const net::Address& address, Log& log);
  ~Stream();

  /// With its token.
  [[nodiscard]] std::string url() const;
  /// What they all did since the last call.
  [[nodiscard]] UserInput poll();
  /// Whether any could take a picture now.
  [[nodiscard]] bool wants_picture() const;
  void show(media::Image picture);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::display
