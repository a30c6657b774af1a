#include "media/lettering.h"

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftstroke.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>

#include "core/text.h"
#include "media/srgb.h"

namespace earthrise::media {
namespace {
namespace type {

/// In ems.
constexpr double halo_width = 0.075;
constexpr double line_height = 1.2;
constexpr int widest_picture = 4096;

/// Pixels from the pen, with y downwards.
struct Stamp {
  int left = 0, top = 0, width = 0, height = 0;
  std::vector<uint8_t> cover;
};

struct Glyph {
  FT_UInt index = 0;
  double advance = 0;
  Stamp letter;
  Stamp halo;
};

struct Placed {
  const Glyph* glyph;
  int x, y;
};

/// Takes the glyph.
Stamp stamp_of(FT_Glyph glyph) {
  Stamp stamp;
  if (FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, nullptr, 1) == 0) {
    const auto* drawn = reinterpret_cast<FT_BitmapGlyph>(glyph);
    const FT_Bitmap& bitmap = drawn->bitmap;
    stamp = {drawn->left, -drawn->top, static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
    for (int y = 0; y < stamp.height; ++y)
      std::copy_n(&bitmap.buffer[y * bitmap.pitch], stamp.width, std::back_inserter(stamp.cover));
  }
  FT_Done_Glyph(glyph);
  return stamp;
}

std::vector<std::u32string> lines_of(std::string_view text) {
  std::vector<std::u32string> lines(1);
  for (const char c : ensure_utf8(text)) {
    const auto byte = static_cast<uint8_t>(c);
    std::u32string& line = lines.back();
    if (c == '\n') {
      lines.emplace_back();
    } else if (byte >> 6 == 2 && !line.empty()) {
      line.back() = line.back() << 6 | (byte & 0x3F);
    } else if (c != '\r') {
      line.push_back(byte < ' ' ? ' ' : byte & (0x7F >> std::countl_one(byte)));
    }
  }
  return lines;
}

/// Raises one channel of the image to the stamp's cover.
void press(Image& image, const Stamp& stamp, int x, int y, int channel) {
  for (int row = 0; row < stamp.height; ++row) {
    for (int column = 0; column < stamp.width; ++column) {
      uint8_t& value =
          image.rgba[4 * ((y + stamp.top + row) * image.width + x + stamp.left + column) + channel];
      value = std::max(value, stamp.cover[row * stamp.width + column]);
    }
  }
}

/// It reaches at least `descent` below the line that is at `last_baseline`.
Lettering picture_of(const std::vector<Placed>& glyphs, int last_baseline, int descent,
                     float capital_height) {
  constexpr int margin = 4;
  int half_width = 0;
  int top = last_baseline;
  int bottom = last_baseline + descent;
  for (const auto& [glyph, x, y] : glyphs) {
    for (const Stamp* stamp : {&glyph->letter, &glyph->halo}) {
      if (stamp->cover.empty()) continue;
      half_width = std::max({half_width, -(x + stamp->left), x + stamp->left + stamp->width});
      top = std::min(top, y + stamp->top);
      bottom = std::max(bottom, y + stamp->top + stamp->height);
    }
  }
  if (half_width == 0) return {{}, capital_height};
  // Mipmaps of an odd size would shift the letters.
  const auto padded = [](int size) { return (size + 2 * margin + 15) / 16 * 16; };
  Image image{padded(2 * half_width), padded(bottom - top)};
  image.rgba.resize(size_t{4} * image.width * image.height);
  for (const auto& [glyph, x, y] : glyphs) {
    const int column = x + image.width / 2;
    const int row = y + image.height - margin - bottom;
    press(image, glyph->letter, column, row, 0);
    press(image, glyph->letter, column, row, 3);
    press(image, glyph->halo, column, row, 3);
  }
  const SrgbTables& srgb = srgb_tables();
  for (size_t i = 0; i < image.rgba.size(); i += 4)
    std::memset(&image.rgba[i], srgb.to_code(static_cast<float>(image.rgba[i]) / 255), 3);
  const int baseline = last_baseline + image.height - margin - bottom;
  return {std::move(image), capital_height, baseline};
}

}  // namespace type
}  // namespace

class Typeface::Face {
 public:
  explicit Face(const std::filesystem::path& font) {
    is_open_ = FT_Init_FreeType(&library_) == 0 && FT_New_Face(library_, font.c_str(), 0, &face_) == 0 &&
               FT_IS_SCALABLE(face_) && FT_Stroker_New(library_, &stroker_) == 0;
  }
  ~Face() {
    FT_Stroker_Done(stroker_);
    FT_Done_FreeType(library_);
  }
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;

  [[nodiscard]] bool is_open() const { return is_open_; }

  Lettering write(const std::vector<std::u32string>& lines) {
    constexpr size_t most_glyphs_kept = 2048;
    if (glyphs_.size() > most_glyphs_kept) glyphs_.clear();
    size_t longest = 2 * lines.size();
    for (const std::u32string& line : lines) longest = std::max(longest, line.size());
    for (em_ = 64;
         em_ > 8 && (longest * em_ > type::widest_picture || longest * lines.size() * em_ * em_ > 1 << 20);)
      em_ /= 2;
    FT_Set_Pixel_Sizes(face_, 0, em_);

    std::vector<type::Placed> placed;
    int baseline = 0;
    for (const std::u32string& line : lines) {
      baseline += static_cast<int>(std::lround(type::line_height * em_));
      set_line(line, baseline, placed);
    }
    FT_Load_Char(face_, 'H', FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    return type::picture_of(placed, baseline, static_cast<int>(em_ / 3),
                            std::max(static_cast<float>(face_->glyph->metrics.height) / 64, 1.0F));
  }

 private:
  /// It is centred on x = 0.
  void set_line(const std::u32string& line, int baseline, std::vector<type::Placed>& placed) {
    const size_t first = placed.size();
    double pen = 0;
    for (const char32_t code : line) {
      const type::Glyph& glyph = glyph_of(code);
      FT_Vector kerning{};
      if (placed.size() > first)
        FT_Get_Kerning(face_, placed.back().glyph->index, glyph.index, FT_KERNING_UNFITTED, &kerning);
      pen += static_cast<double>(kerning.x) / 64;
      placed.push_back({&glyph, static_cast<int>(std::lround(pen)), baseline});
      pen += glyph.advance;
    }
    for (size_t i = first; i < placed.size(); ++i) placed[i].x -= static_cast<int>(pen / 2);
  }

  const type::Glyph& glyph_of(char32_t code) {
    const auto [entry, is_new] = glyphs_.try_emplace({code, em_});
    type::Glyph& glyph = entry->second;
    if (!is_new) return glyph;
    glyph.index = FT_Get_Char_Index(face_, code);
    FT_Glyph outline = nullptr;
    if (FT_Load_Glyph(face_, glyph.index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0 ||
        FT_Get_Glyph(face_->glyph, &outline) != 0)
      return glyph;
    glyph.advance = static_cast<double>(face_->glyph->advance.x) / 64;
    FT_Stroker_Set(stroker_, std::lround(type::halo_width * 64 * em_), FT_STROKER_LINECAP_ROUND,
                   FT_STROKER_LINEJOIN_ROUND, 0);
    if (FT_Glyph stroked = outline; FT_Glyph_Stroke(&stroked, stroker_, 0) == 0)
      glyph.halo = type::stamp_of(stroked);
    glyph.letter = type::stamp_of(outline);
    return glyph;
  }

  FT_Library library_ = nullptr;
  FT_Face face_ = nullptr;
  FT_Stroker stroker_ = nullptr;
  bool is_open_ = false;
  /// Pixels.
  unsigned em_ = 0;
  std::map<std::pair<char32_t, unsigned>, type::Glyph> glyphs_;
};

Typeface::Typeface(std::filesystem::path font) : font_(std::move(font)) {}

Typeface::~Typeface() = default;

Lettering Typeface::write(std::string_view text) {
  if (!face_) face_ = std::make_unique<Face>(font_);
  if (face_->is_open()) return face_->write(type::lines_of(text));
  problem_ = "Labels are not drawn, since the font " + font_.string() +
             " cannot be read. Install fonts-dejavu-core.";
  return {};
}

}  // namespace earthrise::media
