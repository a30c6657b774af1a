#include <random>

#include "command/fields.h"
#include "link/native/session.h"
#include "support/files.h"
#include "world/advance.h"
#include "world/cameras.h"

namespace earthrise::link::native {
namespace {

class PlainStage : public Stage {
 public:
  PlainStage(const std::vector<command::Command>& opening, Log& log) : world(opening, {}, log) {}

  void with_world(const std::function<void(world::World&, RunTime)>& action) override { action(world, now); }
  void set_time(RunTime time) override { now = time; }
  std::future<void> save(const std::filesystem::path& /*file*/,
                         const std::optional<VideoWish>& /*video*/) override {
    throw InputError("nothing is kept.");
  }

  world::World world;
  RunTime now{0};
};

/// Makes requests of the schema's own words, with values that are often but not always sound.
class Babbler {
 public:
  wire::Request request() {
    wire::Request request;
    wire::Item& item = *request.add_item();
    const size_t kind = below(10);
    if (kind == 0) item.set_time(time_ += number());
    if (kind >= 1 && kind <= 6) fill(*item.mutable_words());
    if (kind > 6) {
      item.mutable_rows()->set_aspect(static_cast<wire::Aspect>(below(9)));
      item.mutable_rows()->add_id(below(5));
      fill(*item.mutable_rows()->mutable_numbers());
    }
    if (!std::isfinite(time_) || std::abs(time_) > 1e6) time_ = 0;
    if (below(3) == 0) request.set_ask(below(2) == 0 ? wire::ASK_CAST : static_cast<wire::Ask>(below(10)));
    fill(*request.mutable_numbers());
    return request;
  }

 private:
  size_t below(size_t count) { return random_() % count; }
  template <class List>
  auto one_of(const List& list) {
    return list[below(list.size())];
  }
  double number() {
    return below(25) > 0 ? one_of(std::array{0.0, 0.5, 1.0, 2.0})
                         : one_of(std::array<double, 6>{-1, 1e9, -1e300, 1e-300, NAN, INFINITY});
  }

  void fill(google::protobuf::RepeatedField<double>& numbers) {
    for (int count = one_of(std::array{1, 1, 2, 3, 3, 4, 6, 7, 8, 12}); count > 0; --count)
      numbers.Add(number());
  }

  void fill(wire::Words& words) {
    const bool is_entity = below(4) > 0;
    words.set_kind(is_entity ? "entity" : one_of(std::array{"camera", "frame"}));
    words.set_id(below(5));
    if (below(2) == 0) words.set_add(std::to_string(below(5)));
    words.set_remove(below(20) == 0);
    command::Command command;
    const auto& all = command::field_words(command::open_group(command, words.kind()));
    if (is_entity && below(2) == 0)
      add_text(words, "shape", one_of(std::array{"box", "spring", "surface", "flow", "gearwheel", "arrow"}));
    if (is_entity && below(2) == 0)
      add_text(words, one_of(std::array{"columns", "trace.length", "parent"}), "2");
    if (below(3) == 0) return;
    wire::Word& word = *words.add_word();
    word.set_name(below(2) == 0 ? one_of(all) : one_of(std::array{"at", "size", "points", "turn"}));
    fill(*word.mutable_numbers());
  }

  static void add_text(wire::Words& words, const char* name, const char* text) {
    wire::Word& word = *words.add_word();
    word.set_name(name);
    word.set_text(text);
  }

  std::mt19937 random_{1};
  double time_ = 0;
};

TEST(NativeSession, NoRequestLeavesAPoseOrACameraThatIsNotFinite) {
  Log log([](const std::string&) {});
  std::vector<command::Command> opening(1);
  opening[0].mutable_terrain()->set_body(command::BODY_NONE);
  auto stage = std::make_shared<PlainStage>(opening, log);
  Commons commons{[&](Mode, const auto&) { return stage; }, Files({}), log};
  Session session(Mode::keep, commons);
  Babbler babbler;
  const auto is_finite = [](const Pose& pose) {
    return std::isfinite(glm::length(pose.position) + glm::length(pose.parent_from_body));
  };
  int obeyed = 0;
  for (int n = 1; n <= 20'000; ++n) {
    wire::Request request = babbler.request();
    request.set_number(n);
    wire::Reply reply;
    session.take(request, reply);
    obeyed += reply.event().empty() ? 1 : 0;
    ASSERT_EQ(reply.number(), request.ask() == wire::ASK_NOTHING ? 0 : n);
    const auto world = world::advanced_to(stage->world.snapshot(), stage->now, log);
    for (const world::Entity& entity : world->entities)
      ASSERT_TRUE(is_finite(entity.pose) && std::isfinite(entity.radius)) << n;
    for (const world::Pane& pane : world::panes_of(*world)) ASSERT_TRUE(is_finite(pane.eye)) << n;
  }
  EXPECT_GT(obeyed, 1000);
}

}  // namespace
}  // namespace earthrise::link::native
