#include "terrain/shadows/shadow_pager.h"

#include <map>

#include "terrain/shadows/background_jobs.h"
#include "terrain/shadows/bounce.h"
#include "terrain/shadows/place_skyline.h"
#include "terrain/shadows/profile.h"

namespace earthrise::terrain {
namespace {

/// Shadows from a light this many degrees away are worse than none.
constexpr double oldest_light = 30;
constexpr int yielding_niceness = 4;

glm::dvec3 quantised_light(const glm::dvec3& light) {
  return glm::normalize(glm::round(light / glm::radians(0.1)));
}

double degrees_between(const glm::dvec3& a, const glm::dvec3& b) { return glm::degrees(angle_between(a, b)); }

/// A map from so many levels above is as bad as one from a light this many degrees away.
double fault_of_levels(int above) { return std::min(above * (above + 1) / 2.0, oldest_light - 1); }

TileKey parent_of(const TileKey& key) { return {key.face, key.level - 1, key.x >> 1, key.y >> 1}; }

/// Questions in the order of their urgency, greatest first, and else in the order given.
template <class Question>
std::vector<Question> by_urgency(std::vector<Question> questions) {
  std::ranges::stable_sort(questions, std::greater(), &Question::urgency);
  return questions;
}

/// The newest map of each tile.
class KeptMaps {
 public:
  KeptMaps(Relief& relief, const ShadowOptions& options, PrepareMap prepare, std::function<void()> delivered)
      : options_(options),
        texel_bytes_(sizeof(uint16_t) * clearance_channels(relief.layers())),
        jobs_(
            relief, std::clamp(std::thread::hardware_concurrency() / (options.live ? 2 : 1), 1U, 8U),
            options.live ? yielding_niceness : 0,
            [options, prepare = std::move(prepare)](ReliefReader& reader, const Question& asked) {
              ClearanceMap map = make_clearance_map(reader, asked.key, asked.light, options.side);
              if (options.bounces)
                map.bounce = make_bounce_map(reader, asked.key, asked.light, bounce_span_for(options.side));
              TileShadow shadow{map.key, map.light, nullptr, map.constant};
              if (!map.texels.empty() || !map.bounce.empty())
                shadow.payload = prepare(map, reader.reading().stop);
              return shadow;
            },
            std::move(delivered)) {}

  void begin_frame(const glm::dvec3& light) {
    light_ = light;
    for (TileShadow& shadow : jobs_.collect()) {
      const auto [kept, is_new] = kept_.try_emplace(shadow.key);
      if (!is_new) bytes_ -= bytes_of(kept->second);
      kept->second = {std::move(shadow), frame_};
      bytes_ += bytes_of(kept->second);
    }
    evict();
    const size_t at_most = wanted_.size() * options_.side * options_.side * texel_bytes_ * 4 / 3;
    keep_ancestors_ = options_.live && !wanted_.empty() && at_most < options_.memory_budget / 4 * 3;
    ++frame_;
    wanted_.clear();
    tiles_ = 0;
    missing_ = 0;
  }

  std::optional<TileShadow> map_for(const TileShape& tile) {
    Wanted& own = want(tile.key);
    Kept* best = nullptr;
    double fault = oldest_light;
    for (Wanted* each = &own; each != nullptr; each = each->parent) {
      const double its_fault = each->age + fault_of_levels(tile.key.level - each->level);
      if (its_fault >= fault) continue;
      fault = its_fault;
      best = each->kept;
    }
    // A stand-in's data would take a long read, which waits for the first view.
    if (!tile.stand_in) add_urgency(own, fault);
    missing_ += fault > 0 ? 1 : 0;
    if (best == nullptr) return std::nullopt;
    best->last_used = frame_;
    return best->shadow;
  }

  void end_frame() {
    std::vector<Question> questions;
    for (const auto& [key, wanted] : wanted_) {
      if (wanted.urgency > 0 && wanted.age > 0) questions.push_back({key, light_, wanted.urgency});
    }
    jobs_.ask(by_urgency(std::move(questions)));
  }

  [[nodiscard]] int missing() const { return missing_; }
  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  struct Question {
    TileKey key;
    glm::dvec3 light;
    double urgency;
  };
  struct Kept {
    TileShadow shadow;
    uint64_t last_used = 0;
  };
  /// A tile of this frame, or an ancestor of one.
  struct Wanted {
    int level = 0;
    Wanted* parent = nullptr;
    Kept* kept = nullptr;
    /// Degrees from its map's light to this frame's.
    double age = INFINITY;
    double urgency = 0;
  };

  /// Constants are overcharged, so that there are never so many as to slow a frame.
  static size_t bytes_of(const Kept& kept) {
    return kept.shadow.payload ? kept.shadow.payload->bytes() : 8192;
  }

  Wanted& want(const TileKey& key) {
    const auto [place, is_new] = wanted_.try_emplace(key);
    Wanted& wanted = place->second;
    if (!is_new) return wanted;
    wanted.level = key.level;
    if (key.level > 0) wanted.parent = &want(parent_of(key));
    if (const auto found = kept_.find(key); found != kept_.end()) {
      wanted.kept = &found->second;
      wanted.age = degrees_between(wanted.kept->shadow.light, light_);
      if (keep_ancestors_) wanted.kept->last_used = frame_;
    }
    return wanted;
  }

  /// A map is as urgent as the faults that it would mend, with more weight for nearer tiles. So when the
  /// light outruns the workers, they turn to a few ancestors, and shadows get coarser rather than older.
  /// Other ancestors come last, for the tiles that a turn of the head will show.
  void add_urgency(Wanted& own, double fault) {
    const double weight = 256.0 / (256 + tiles_++);
    // Cubes let one lone tile outbid a crowd before its map is too old to use.
    const auto cubed = [](double degrees) { return degrees * degrees * degrees; };
    own.urgency += cubed(fault) * weight;
    for (Wanted* each = own.parent; keep_ancestors_ && each != nullptr; each = each->parent)
      each->urgency +=
          std::max(cubed(fault) - cubed(fault_of_levels(own.level - each->level)), 1e-12) * weight;
  }

  /// Drops maps that the last frame did not use, oldest first, until there is some room.
  void evict() {
    if (bytes_ <= options_.memory_budget) return;
    std::vector<std::pair<uint64_t, TileKey>> unused;
    for (const auto& [key, kept] : kept_) {
      if (kept.last_used != frame_) unused.emplace_back(kept.last_used, key);
    }
    std::ranges::sort(unused);
    for (const auto& [last_used, key] : unused) {
      if (bytes_ <= options_.memory_budget / 8 * 7) break;
      bytes_ -= bytes_of(kept_.at(key));
      kept_.erase(key);
    }
  }

  ShadowOptions options_;
  size_t texel_bytes_;
  glm::dvec3 light_{0};
  uint64_t frame_ = 0;
  std::map<TileKey, Kept> kept_;
  size_t bytes_ = 0;
  bool keep_ancestors_ = false;
  int missing_ = 0;
  int tiles_ = 0;
  std::map<TileKey, Wanted> wanted_;
  BackgroundJobs<Question, TileShadow> jobs_;
};

/// The newest skyline of each asker.
class KeptSkylines {
 public:
  KeptSkylines(Relief& relief, const ShadowOptions& options, std::function<void()> delivered)
      : body_(relief.layers().planet().body()),
        jobs_(
            relief, 1, options.live ? yielding_niceness : 0,
            [](ReliefReader& reader, const Question& asked) {
              const Outlook& from = asked.outlook;
              return Answer{asked.key, from, skyline_from(reader, from.position, from.height, from.light)};
            },
            std::move(delivered)) {}

  void begin_frame(const glm::dvec3& light) {
    constexpr uint64_t frames_kept = 300;
    light_ = light;
    for (const Answer& answer : jobs_.collect()) kept_[answer.key] = {answer, frame_, frame_};
    std::erase_if(kept_, [&](const auto& kept) { return frame_ - kept.second.last_used > frames_kept; });
    ++frame_;
    missing_ = 0;
  }

  std::optional<Clearances> skyline_at(uint64_t who, const glm::dvec3& position, double height) {
    constexpr double grain = 0.125;
    if (!std::isfinite(glm::dot(position, light_) + height)) return std::nullopt;
    const Outlook outlook{glm::round(position / grain) * grain, std::round(height / grain) * grain,
                          quantised_light(light_)};
    const auto found = kept_.find(who);
    Kept* kept = found == kept_.end() ? nullptr : &found->second;
    if (kept == nullptr || kept->answer.outlook != outlook) {
      ++missing_;
      questions_.push_back({who, outlook, frame_ - (kept == nullptr ? 0 : kept->answered)});
    }
    if (kept == nullptr || degrees_between(kept->answer.outlook.light, light_) > oldest_light)
      return std::nullopt;
    kept->last_used = frame_;
    const double elevation = glm::degrees(elevation_of(light_, up_at(to_geodetic(body_, position).where)));
    Clearances clearances = kept->answer.skyline;
    for (float& degrees : clearances) degrees = static_cast<float>(elevation - degrees);
    return clearances;
  }

  void end_frame() { jobs_.ask(by_urgency(std::exchange(questions_, {}))); }

  [[nodiscard]] int missing() const { return missing_; }

 private:
  struct Outlook {
    glm::dvec3 position;
    double height;
    glm::dvec3 light;
    bool operator==(const Outlook&) const = default;
  };
  struct Question {
    uint64_t key;
    Outlook outlook;
    /// Frames since its last answer.
    uint64_t urgency;
  };
  struct Answer {
    uint64_t key;
    Outlook outlook;
    std::array<float, 4> skyline;
  };
  struct Kept {
    Answer answer;
    uint64_t answered;
    uint64_t last_used;
  };

  Body body_;
  glm::dvec3 light_{0};
  uint64_t frame_ = 0;
  std::map<uint64_t, Kept> kept_;
  int missing_ = 0;
  std::vector<Question> questions_;
  BackgroundJobs<Question, Answer> jobs_;
};

}  // namespace

struct ShadowPager::State {
  State(std::shared_ptr<const Ground> shared_ground, const ShadowOptions& options, PrepareMap prepare)
      : ground(std::move(shared_ground)),
        relief(*ground, Filter::smooth, options.relief_budget),
        maps(relief, options, std::move(prepare), [this] { set_news(true); }),
        skylines(relief, options, [this] { set_news(true); }) {}

  void set_news(bool value) {
    const std::scoped_lock lock(mutex);
    news = value;
    delivered.notify_all();
  }

  std::mutex mutex;
  std::condition_variable delivered;
  bool news = false;
  std::shared_ptr<const Ground> ground;
  Relief relief;
  KeptMaps maps;
  KeptSkylines skylines;
};

ShadowPager::ShadowPager(std::shared_ptr<const Ground> ground, const ShadowOptions& options,
                         PrepareMap prepare)
    : state_(std::make_unique<State>(std::move(ground), options, std::move(prepare))) {}

ShadowPager::~ShadowPager() = default;

void ShadowPager::begin_frame(const glm::dvec3& light) {
  state_->set_news(false);
  state_->maps.begin_frame(quantised_light(light));
  state_->skylines.begin_frame(light);
}

std::optional<TileShadow> ShadowPager::map_for(const TileShape& tile) { return state_->maps.map_for(tile); }

std::optional<Clearances> ShadowPager::skyline_at(uint64_t who, const glm::dvec3& position, double height) {
  return state_->skylines.skyline_at(who, position, height);
}

void ShadowPager::end_frame() {
  state_->maps.end_frame();
  state_->skylines.end_frame();
}

int ShadowPager::missing() const { return state_->maps.missing() + state_->skylines.missing(); }

size_t ShadowPager::bytes() const { return state_->maps.bytes(); }

void ShadowPager::wait(std::chrono::milliseconds timeout) {
  std::unique_lock lock(state_->mutex);
  state_->delivered.wait_for(lock, timeout, [&] { return state_->news; });
}

}  // namespace earthrise::terrain
