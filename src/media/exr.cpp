#include "media/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include <cassert>

#include "core/error.h"
#include "core/files.h"

namespace earthrise::media {
namespace {

std::string encode_exr(const Radiance& picture) {
  Imf::Header header(picture.width, picture.height);
  header.compression() = Imf::ZIP_COMPRESSION;
  Imf::addChromaticities(header, {{0.64F, 0.33F}, {0.3F, 0.6F}, {0.15F, 0.06F}, {0.3127F, 0.329F}});
  Imf::addWhiteLuminance(header, 1);
  Imf::FrameBuffer slices;
  const float* first = picture.rgb.data();
  for (const char* channel : {"R", "G", "B"}) {
    header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
    slices.insert(channel, Imf::Slice::Make(Imf::FLOAT, first++, header.dataWindow(), 3 * sizeof(float)));
  }
  Imf::StdOSStream bytes;
  {
    // Its destructor writes the table of rows.
    Imf::OutputFile output(bytes, header, 0);
    output.setFrameBuffer(slices);
    output.writePixels(picture.height);
  }
  return bytes.str();
}

}  // namespace

void write_exr(const std::filesystem::path& file, const Radiance& picture) {
  assert(picture.rgb.size() == size_t{3} * picture.width * picture.height);
  std::string bytes;
  try {
    bytes = encode_exr(picture);
  } catch (const std::exception& error) {
    throw InputError("{}: {}x{} pixels cannot be written as EXR ({}). Choose another size.", file.string(),
                     picture.width, picture.height, error.what());
  }
  write_file(file, bytes);
}

}  // namespace earthrise::media
