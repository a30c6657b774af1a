#include "instruments/reels.h"

#include "core/error.h"
#include "core/futures.h"
#include "core/text.h"
#include "media/image_file.h"

namespace earthrise::instruments {
namespace {
namespace reeling {

bool names_a_still(const std::filesystem::path& file) {
  constexpr std::array endings{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds", ".sgi", ".rgb", ".rgba"};
  return std::ranges::count(endings, to_lower(file.extension().string())) > 0;
}

media::Bitmap bitmap_of(const command::Texture& words) {
  media::Bitmap bitmap(words.size().width(), words.size().height());
  const int channels = words.pixels_size() / static_cast<int>(bitmap.pixels.size());
  for (int n = 0; n < std::ssize(bitmap.pixels); ++n) {
    const auto share = [&](int channel) {
      return static_cast<float>(words.pixels(n * channels + std::min(channel, channels - 1)));
    };
    bitmap.pixels[n] = media::pixel_of(share(0), share(1), share(2), channels == 4 ? share(3) : 1);
  }
  return bitmap;
}

}  // namespace reeling
}  // namespace

Reels::Picture Reels::File::read(const std::string& name, double seconds, bool loops, Log& log) {
  if (still || has_failed) return still;
  try {
    if (!reeling::names_a_still(name)) return (video ? *video : video.emplace(name)).frame_at(seconds, loops);
    const auto image = media::read_image(name);
    if (!image) throw InputError("{}", image.error());
    still = std::make_shared<const media::Bitmap>(*image);
  } catch (const InputError& error) {
    has_failed = true;
    log.warn_once("texture " + name, error.what());
  }
  return still;
}

void Reels::keep_only(const world::Fittings& fittings) {
  for (auto each = reels_.begin(); each != reels_.end();) {
    if (world::find_named(fittings.textures, each->first) != nullptr) {
      ++each;
    } else {
      load(each->second, std::make_shared<const command::Texture>());
      each = reels_.erase(each);
    }
  }
}

void Reels::load(Reel& reel, const std::shared_ptr<const command::Texture>& words) {
  const auto before = std::exchange(reel.words, words);
  reel.asked_for.reset();
  if (before && words->pixels().empty() && before->src() == words->src() &&
      before->stream() == words->stream())
    return;
  // To end a stream takes a moment.
  if (reel.stream) std::ignore = worker_.add([stream = std::move(reel.stream)]() mutable { stream.reset(); });
  reel = {words};
  if (words->has_src()) reel.file = std::make_shared<File>();
  if (!words->pixels().empty())
    reel.shown = std::make_shared<const media::Bitmap>(reeling::bitmap_of(*words));
  if (words->has_stream() && opens_streams_)
    reel.stream = std::make_shared<media::StreamReader>(words->stream());
  if (words->has_stream() && !opens_streams_)
    log_.warn_once("stream",
                   fmt::format("a recording does not hold the pictures of the stream {}, so it is blank.",
                               quote(words->name())));
}

void Reels::play(Reel& reel, double seconds, bool wait) {
  if (may_take(reel.coming, wait)) reel.shown = reel.coming.get();
  if (reel.coming.valid() || std::exchange(reel.asked_for, seconds) == seconds) return;
  reel.coming = worker_.add([file = reel.file, words = reel.words, seconds, &log = log_] {
    return file->read(words->src(), seconds, words->loop(), log);
  });
  if (wait) reel.shown = reel.coming.get();
}

Reels::Picture Reels::picture_of(const std::shared_ptr<const command::Texture>& words, RunTime time,
                                 bool wait) {
  Reel& reel = reels_[words->name()];
  if (reel.words != words) load(reel, words);
  if (reel.file)
    play(reel, (to_seconds(time) - words->start()) * (words->has_speed() ? words->speed() : 1), wait);
  if (!reel.stream) return reel.shown;
  const bool is_patient = wait && !std::exchange(reel.has_waited, true);
  Picture picture = reel.stream->latest(std::chrono::seconds(is_patient ? 3 : 0));
  if (!picture && is_patient)
    log_.warn(fmt::format("no picture has come from the stream {} yet.", quote(words->name())));
  return picture;
}

}  // namespace earthrise::instruments
