#pragma once

#include <map>

#include "core/log.h"
#include "core/work_queue.h"
#include "media/footage.h"
#include "world/fittings.h"

namespace earthrise::instruments {

/// The pictures of the textures that come from files, streams and numbers. A worker reads and decodes. For
/// one thread.
class Reels {
 public:
  /// `log` must outlive this.
  Reels(bool opens_streams, Log& log) : opens_streams_(opens_streams), log_(log) {}

  /// Lets go of those that the world no longer has.
  void keep_only(const world::Fittings& fittings);
  /// With `wait` it is the picture of that time; otherwise the latest at hand. Null if there is none.
  [[nodiscard]] std::shared_ptr<const media::Bitmap> picture_of(
      const std::shared_ptr<const command::Texture>& words, RunTime time, bool wait);

 private:
  using Picture = std::shared_ptr<const media::Bitmap>;

  /// The worker's.
  struct File {
    Picture still;
    std::optional<media::VideoReader> video;
    bool has_failed = false;

    [[nodiscard]] Picture read(const std::string& name, double seconds, bool loops, Log& log);
  };

  struct Reel {
    std::shared_ptr<const command::Texture> words;
    std::shared_ptr<File> file;
    std::shared_ptr<media::StreamReader> stream;
    bool has_waited = false;
    std::optional<double> asked_for;
    std::future<Picture> coming;
    Picture shown;
  };

  void load(Reel& reel, const std::shared_ptr<const command::Texture>& words);
  void play(Reel& reel, double seconds, bool wait);

  bool opens_streams_;
  Log& log_;
  std::map<std::string, Reel> reels_;
  WorkQueue worker_{2};
};

}  // namespace earthrise::instruments
