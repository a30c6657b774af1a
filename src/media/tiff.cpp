#include "media/tiff.h"

#include <tiffio.h>

#include <cassert>
#include <memory>
#include <sstream>
#include <tiffio.hxx>

#include "core/error.h"
#include "core/files.h"

namespace earthrise::media {
namespace {

template <class Sample>
void write_band(const std::filesystem::path& file, int width, int height, std::span<const Sample> values,
                int sample_format) {
  assert(values.size() == static_cast<size_t>(width) * height);
  std::ostringstream bytes;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff(TIFFStreamOpen(file.c_str(), &bytes), TIFFClose);
  bool encoded = tiff != nullptr;
  const auto set = [&](uint32_t tag, int value) {
    encoded = encoded && TIFFSetField(tiff.get(), tag, value) == 1;
  };
  set(TIFFTAG_IMAGEWIDTH, width);
  set(TIFFTAG_IMAGELENGTH, height);
  set(TIFFTAG_SAMPLESPERPIXEL, 1);
  set(TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample));
  set(TIFFTAG_SAMPLEFORMAT, sample_format);
  set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, 1);
  const tmsize_t row_size = width * static_cast<tmsize_t>(sizeof(Sample));
  for (int y = 0; y < height && encoded; ++y) {
    auto* row = const_cast<Sample*>(&values[static_cast<size_t>(y) * width]);
    encoded = TIFFWriteRawStrip(tiff.get(), y, row, row_size) == row_size;
  }
  if (!encoded || TIFFFlush(tiff.get()) != 1) {
    throw InputError("{}: {}x{} pixels do not fit in a TIFF. Choose a smaller size.", file.string(), width,
                     height);
  }
  tiff.reset();
  write_file(file, bytes.view());
}

}  // namespace

void write_tiff(const std::filesystem::path& file, int width, int height, std::span<const float> values) {
  write_band(file, width, height, values, SAMPLEFORMAT_IEEEFP);
}

void write_tiff(const std::filesystem::path& file, int width, int height, std::span<const uint32_t> values) {
  write_band(file, width, height, values, SAMPLEFORMAT_UINT);
}

}  // namespace earthrise::media
