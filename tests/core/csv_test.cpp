#include "core/csv.h"

#include <sstream>

#include "support/files.h"

namespace earthrise::csv {
namespace {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

std::vector<Column> place_columns() { return {latitude_column(), longitude_column(), height_column()}; }

std::vector<double> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  Reader reader(stream, "in.csv", place_columns());
  std::vector<double> numbers;
  while (reader.next_row()) {
    for (size_t column = 0; column < 3; ++column) numbers.push_back(reader.number(column));
  }
  return numbers;
}

std::string echo_of(const std::string& text, const std::vector<Cell>& added) {
  std::istringstream in(text);
  std::ostringstream out;
  Reader reader(in, "in.csv", {latitude_column(), longitude_column()});
  Echo echo(reader, out, {"a", "b", "c"});
  while (reader.next_row()) echo.write_row(added);
  return out.str();
}

std::string as_utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little_endian ? unit & 255 : unit >> 8);
    bytes += static_cast<char>(little_endian ? unit >> 8 : unit & 255);
  }
  return bytes;
}

TEST(CsvReader, ReadsTheSameTableHoweverItWasSaved) {
  constexpr std::u16string_view wide =
      u"\uFEFFlat\tlon\theight\tn\r\n46.5\t-121.25\t3048\t\u0A0D\r\n-1\t2\t0\r\n";
  for (const std::string& text : std::vector<std::string>{
           "lat,lon,height\n46.5,-121.25,3048\n-1,2,0",
           "\uFEFF\"Lat\", \"LON\" ,Height \r\n\"46.5\", \"-121.25\", 3048\r\n\r\n  \r\n-1,2,0\r\n,,\r\n",
           "lat,lon,height\r46.5,-121.25,3048\r-1,2,0\r",
           "Latitude (\xB0);lng;Alt [m]\n46,5;-121,25;3.048\n-1;2;0\n",
           "lat\tlon\theight\n46,500\t-121,250\t3048\n-1\t2\t0\n",
           "lat,lon,height\n\"46,5\",\"-121,25\",3048\n-1,2,0\n",
           "lat,lon,height\n46.5,-121.25,\"3,048\"\n-1,2,0\n",
           "sep=|\nlat|lon|height\n46.5|-121.25|3048\n-1|2|0\n",
           "Flight \"7, lat\n\nDate,2026\n# lat,lon,height\n46.5,-121.25,3048\n# pause, a, b\n-1,2,0\n",
           "note,alt_ft,longitude_deg,latitude\n\"two\nlines, \"\"x\"\"\",10000,-121.25,46.5\n#2,0,2,-1\n",
           "lat,lon,height\ndeg,deg,[ft]\n46.5,-121.25,10000\n-1,2,0\n",
           "lat,lon,height\n-,-,\n46.5,-121.25,3048\n-1,2,0\n",
           "lat,lon,elevation,height,lat_error,\n46.5,-121.25,7,3048,9,\n-1,2,7,0\n",
           "lat,lon,height\n46.5,-121.25,3048\nlat,lon,height\n-1,2,0\n", as_utf16(wide, true),
           as_utf16(wide, false), as_utf16(wide.substr(1), true)}) {
    SCOPED_TRACE(text);
    EXPECT_THAT(numbers_in(text),
                Pointwise(DoubleNear(1e-9), std::vector<double>{46.5, -121.25, 3048, -1, 2, 0}));
  }
}

TEST(CsvReader, ErrorsNameTheLineTheColumnAndTheValue) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "in.csv: it is empty"},
      {"title\nlat,lon,hieght\n1,2,3\n", "in.csv:2: no column is named height in \"lat,lon,hieght\""},
      {"lat,lon,height (AGL)\n", "no column is named height"},
      {"lat,lon,height,LAT\n", "both column 1 (\"lat\") and column 4 (\"LAT\")"},
      {"Lat,lon,height\r\n\r\n1,2,3\r\nNaN,2,3\r\n", "in.csv:4: column \"Lat\": \"NaN\" is not a number"},
      {"lat,lon,height\n#N/A,2,3\n", "in.csv:2: column \"lat\": \"#N/A\" is not a number"},
      {"lat,lon,height\n-121.9,46,3\n", "\"-121.9\" is outside -90 to 90"},
      {"lat,lon,height\n1,2\n", "column \"height\": \"\" is empty"},
      {"lat,lon,height\n46,5,8,5,300\n", "in.csv:2: this row has 5 cells, but the header has 3"},
      {"lat;lon;height\n1;2;3,000\n", "\"3,000\" could have a decimal comma or a thousands separator"},
      {"lat;lon;height\n1;2;3.000\n1,5;2;3\n", "the point on line 2"},
      {"lat,lon,height\n1,2,\"3\n4,5,6\n", "in.csv:2: a quotation mark is never closed"},
      {std::string("PK\3\4\0\0", 6), "not a text file"},
      {std::string(2 << 20, '1'), "longer than 1 MiB"}};
  for (const auto& test : cases) {
    EXPECT_THAT(testing::input_error_of([&] { numbers_in(test.first); }), HasSubstr(test.second));
  }
}

TEST(CsvReader, ReadsNoFurtherThanTheRowItReturns) {
  std::istringstream stream("lat,lon,height\r1,2,3\rlater");
  Reader reader(stream, "pipe", place_columns());
  ASSERT_TRUE(reader.next_row());
  EXPECT_EQ(stream.peek(), 'l');
}

TEST(CsvEcho, AnswersInTheDialectOfTheQuestion) {
  const std::vector<Cell> added{Decimal{1234.56, 1}, {}, "a;b,c.tif"};
  EXPECT_EQ(echo_of("lat,lon\n1.5,2\n", added), "lat,lon,a,b,c\n1.5,2,1234.6,,\"a;b,c.tif\"\n");
  EXPECT_EQ(echo_of("lat;lon\n1.5;2\n", added), "lat;lon;a;b;c\n1.5;2;1234.6;;\"a;b,c.tif\"\n");
  EXPECT_EQ(echo_of("\uFEFFLat;Lon;Ort\r\n1,5;-2,0;Zo\xEB\r\n", added),
            "\uFEFFLat;Lon;Ort;a;b;c\n1,5;-2,0;Zoë;1234,6;;\"a;b,c.tif\"\n");
}

TEST(CsvEcho, TextStaysTextInASpreadsheet) {
  EXPECT_EQ(echo_of("lat,lon,@note\n-1,+2,=1+1\n", {Decimal{-0.0001}, "-x.tif", "say \"hi\""}),
            "lat,lon,'@note,a,b,c\n-1,+2,'=1+1,0.000,'-x.tif,\"say \"\"hi\"\"\"\n");
}

}  // namespace
}  // namespace earthrise::csv
