#include "command/fields.h"

#include "command/schema.pb.h"
#include "support/files.h"

namespace earthrise::command {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class Type>
std::string refusal(std::string_view word, std::string_view text) {
  Type message;
  std::string error = testing::input_error_of([&] { set_field(message, word, text); });
  EXPECT_EQ(message.ByteSizeLong(), 0) << "a refused value changed the message";
  return error;
}

TEST(Fields, SetsEveryKindOfValueFromText) {
  Display display;
  set_field(display, "size", "1920 X 1080");
  set_field(display, "fov", " 42,5 ");
  set_field(display, "present-mode", "VSync");
  set_field(display, "frames_in_flight", "2");
  set_field(display, "fullscreen", "No");
  EXPECT_EQ(display.ShortDebugString(),
            "size { width: 1920 height: 1080 } fov: 42.5 present_mode: PRESENT_MODE_FIFO frames_in_flight: 2 "
            "fullscreen: false");
  EXPECT_EQ(choice_word(display, "present-mode"), "fifo");

  Time time;
  set_field(time, "utc", "1970-01-02T00:00:01Z");
  EXPECT_EQ(time.utc().seconds(), 86401);
}

TEST(Fields, ATupleIsReplacedWholeEvenByZeros) {
  Entity entity;
  set_field(entity, "rot", "90,5,-10");
  set_field(entity, "rot", "0,0,1");
  EXPECT_EQ(entity.ShortDebugString(), "rot { roll: 1 }");
}

TEST(Fields, WordsFollowTheSchemaButHideWhereItWasNamed) {
  Connect connect;
  EXPECT_THAT(field_words(connect),
              ::testing::AllOf(::testing::IsSupersetOf({"protocol", "model-geo-type", "object"}),
                               ::testing::Not(::testing::Contains("named-at"))));
  EXPECT_EQ(field_kind(connect, "named-at"), FieldKind::unknown);
  set_field(open_group(connect, "object"), "type", "7");
  EXPECT_EQ(connect.ShortDebugString(), "object { type: 7 }");
}

TEST(Fields, RefusalsNameTheValueAndTheCure) {
  EXPECT_EQ(refusal<Entity>("pos", "-121.9,46.9,0"), "pos=\"-121.9,46.9,0\": lat must be from -90 to 90.");
  EXPECT_THAT(refusal<Entity>("pos", "46,9,8,1,0"), HasSubstr("give 3 numbers, as in lat,lon,height"));
  EXPECT_THAT(refusal<Entity>("index", "1.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal<Entity>("index", "1e12"), HasSubstr("whole number"));
  EXPECT_THAT(refusal<Entity>("main", "maybe"), HasSubstr("true or false"));
  EXPECT_THAT(refusal<Entity>("modle", "x"), HasSubstr("Did you mean \"model\"?"));
  EXPECT_THAT(refusal<Display>("size", "0x720"), HasSubstr("width must be from 1"));
  EXPECT_THAT(refusal<Display>("fov", "nan"), HasSubstr("plain number"));
  EXPECT_THAT(refusal<Display>("quality", "hihg"), HasSubstr("Did you mean \"high\"?"));
  EXPECT_THAT(refusal<Raster>("datum", "ground"), HasSubstr("sea-level and ellipsoid"));
  EXPECT_THAT(refusal<Connect>("port", "65536"), HasSubstr("from 0 to 65535"));
  EXPECT_THAT(refusal<Connect>("protocol", "NATIV"), HasSubstr("Did you mean \"native\""));
  EXPECT_THAT(refusal<Time>("utc", "21.06.2026"), HasSubstr("2026-06-21T18:00:00Z"));
}

}  // namespace
}  // namespace earthrise::command
