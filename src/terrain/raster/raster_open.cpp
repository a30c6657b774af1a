// Opens a raster, and works out what its numbers mean.

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <cctype>

#include "core/error.h"
#include "core/files.h"
#include "terrain/raster/raster.h"

namespace earthrise::terrain {
namespace {

std::string lower_case(const char* text) {
  std::string lower = text != nullptr ? text : "";
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

OGRSpatialReference system_of(const Source& source, GDALDataset& dataset, std::optional<BodyKind> body) {
  OGRSpatialReference system;
  const OGRSpatialReference* own = dataset.GetSpatialRef();
  if (!source.crs.empty()) {
    if (system.SetFromUserInput(source.crs.c_str(),
                                OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != OGRERR_NONE) {
      throw InputError("crs=\"{}\" is no coordinate system that GDAL knows. Write one like \"EPSG:32610\".",
                       source.crs);
    }
  } else if (own != nullptr && !own->IsEmpty() && own->IsLocal() == 0) {
    system = *own;
  } else if (source.bounds) {
    set_geographic(system, body.value_or(BodyKind::earth));
  } else {
    throw InputError(
        "it is not georeferenced: it names no coordinate system. Name it in a scene file with "
        "crs=\"EPSG:...\" "
        "or bounds=\"west,south,east,north\", or assign one with gdal_edit.py -a_srs.");
  }
  return system;
}

std::array<double, 6> geotransform_of(const Source& source, GDALDataset& dataset) {
  if (const auto& edges = source.bounds) {
    return {edges->x, (edges->z - edges->x) / dataset.GetRasterXSize(), 0, edges->w,
            0,        (edges->y - edges->w) / dataset.GetRasterYSize()};
  }
  std::array<double, 6> transform{};
  if (dataset.GetGeoTransform(transform.data()) != CE_None ||
      transform == std::array<double, 6>{0, 1, 0, 0, 0, 1}) {
    throw InputError(
        "it is not georeferenced: it does not say where its pixels lie. Name it in a scene file with "
        "bounds=\"west,south,east,north\", or resample it with gdalwarp if it has control points.");
  }
  return transform;
}

Role role_of(GDALDataset& dataset) {
  GDALRasterBand& band = *dataset.GetRasterBand(1);
  const bool picture = dataset.GetRasterCount() >= 3 || band.GetColorTable() != nullptr ||
                       band.GetRasterDataType() == GDT_Byte;
  return picture ? Role::imagery : Role::elevation;
}

std::optional<double> nodata_of(GDALRasterBand& band) {
  int has_nodata = 0;
  const double nodata = band.GetNoDataValue(&has_nodata);
  if (has_nodata == 0) return {};
  return band.GetRasterDataType() == GDT_Float32 ? static_cast<float>(nodata) : nodata;
}

/// A band's values, where it has any, at a few places from corner to corner, in rising order.
/// Reading them proves that the file is whole.
std::vector<double> probe_values(GDALRasterBand& band) {
  constexpr int steps = 8;
  const auto nodata = nodata_of(band);
  const int run = std::min(band.GetXSize(), 64);
  std::vector<double> values;
  for (int step = 0; step <= steps; ++step) {
    const auto x = static_cast<int>(int64_t{band.GetXSize() - run} * step / steps);
    const auto y = static_cast<int>(int64_t{band.GetYSize() - 1} * step / steps);
    std::vector<double> row(run);
    if (band.RasterIO(GF_Read, x, y, run, 1, row.data(), run, 1, GDT_Float64, 0, 0) != CE_None) {
      throw InputError(
          "it is truncated or damaged: row {} of {} cannot be read ({}). Copy or download it again.", y + 1,
          band.GetYSize(), GdalScope::last_error());
    }
    std::ranges::copy_if(row, std::back_inserter(values), [&](double value) {
      return value != nodata && value != -32768 && std::abs(value) < 1e30;
    });
  }
  std::ranges::sort(values);
  return values;
}

std::optional<double> stated_unit(GDALRasterBand& band, const OGRSpatialReference& system) {
  const std::string unit = lower_case(band.GetUnitType());
  const bool feet = unit.find("ft") != std::string::npos || unit.find("foot") != std::string::npos ||
                    unit.find("feet") != std::string::npos;
  if (feet) return unit.find("us") != std::string::npos ? 1200.0 / 3937 : 0.3048;
  if (unit == "km" || unit.starts_with("kilomet")) return 1000;
  if (unit == "cm" || unit.starts_with("centimet")) return 0.01;
  if (unit == "mm" || unit.starts_with("millimet")) return 0.001;
  if (unit == "m" || unit.starts_with("met")) return 1;
  if (system.IsCompound() != 0) return system.GetTargetLinearUnits("VERT_CS");
  return {};
}

void decode_heights(Raster& raster, GDALRasterBand& band, const OGRSpatialReference& system,
                    const std::vector<double>& probes) {
  const std::optional<double> stated = raster.source.unit ? raster.source.unit : stated_unit(band, system);
  if (!stated)
    raster.notes.emplace_back("names no unit, so heights are taken as metres; unit=\"ft\" says otherwise");
  HeightCoding& coding = raster.heights;
  coding = {band.GetScale() * stated.value_or(1), band.GetOffset() * stated.value_or(1), Datum::sea_level,
            nodata_of(band)};

  const bool lunar = raster.place.projection().body() == BodyKind::moon;
  const double typical = (probes.empty() ? 0 : probes[probes.size() / 2]) * coding.scale + coding.offset;
  if (lunar && std::abs(typical - moon.equatorial_radius) < 30000) {
    coding.offset -= moon.equatorial_radius;
    raster.notes.emplace_back("holds radii, which are turned into heights above the 1737.4 km sphere");
  } else if (!probes.empty() && std::abs(typical) > 30000) {
    throw InputError(
        "it holds values near {:.6g} m, which are no heights. Give their unit with unit=\"...\", "
        "or name the file as <imagery>.",
        typical);
  }

  if (raster.source.datum) {
    coding.datum = *raster.source.datum;
  } else if (system.IsCompound() == 0 && system.GetAxesCount() == 3) {
    coding.datum = Datum::ellipsoid;
  } else if (const char* vertical = system.GetAttrValue("VERT_CS"); vertical != nullptr && !lunar) {
    const std::string name = lower_case(vertical);
    if (name.find("ellipsoid") != std::string::npos) {
      coding.datum = Datum::ellipsoid;
    } else if (name.find("egm96") == std::string::npos) {
      raster.notes.push_back(fmt::format("its vertical datum \"{}\" is taken as EGM96", vertical));
    }
  }
}

void decode_colours(Raster& raster, GDALDataset& dataset) {
  ColourCoding& coding = raster.colours;
  if (raster.bands >= 3) coding.bands = {1, 2, 3};
  for (int number = 1; number <= raster.bands && raster.bands >= 3; ++number) {
    const int channel = dataset.GetRasterBand(number)->GetColorInterpretation() - GCI_RedBand;
    if (channel >= 0 && channel < 3) coding.bands[channel] = number;
  }
  GDALRasterBand& band = *dataset.GetRasterBand(coding.bands[0]);
  coding.nodata = nodata_of(band);
  coding.masked = (band.GetMaskFlags() & GMF_PER_DATASET) != 0;
  if (const GDALColorTable* table = band.GetColorTable()) {
    for (int i = 0; i < table->GetColorEntryCount(); ++i) {
      const GDALColorEntry& entry = *table->GetColorEntry(i);
      coding.palette.emplace_back(entry.c1, entry.c2, entry.c3, entry.c4);
    }
  } else if (band.GetRasterDataType() != GDT_Byte) {
    double brightest = 0;
    for (const int number : coding.bands) {
      const std::vector<double> probes = probe_values(*dataset.GetRasterBand(number));
      if (!probes.empty()) brightest = std::max(brightest, probes.back());
    }
    if (brightest > 0) coding.white = 1.25 * brightest;
    raster.notes.push_back(fmt::format("has more than 8 bits, so {:.6g} is taken as white", coding.white));
  }
}

/// Small rasters are averaged afresh, since a stored overview may have been made by picking single pixels. To
/// do that to a streamed one would fetch all of it.
std::vector<int> overviews_of(GDALRasterBand& band, bool is_streamed) {
  constexpr int levels = 32;
  std::vector<int> overviews(levels, -1);
  if (!is_streamed && int64_t{band.GetXSize()} * band.GetYSize() < (1 << 24)) return overviews;
  for (int index = 0; index < band.GetOverviewCount(); ++index) {
    GDALRasterBand* overview = band.GetOverview(index);
    for (int level = 1; overview != nullptr && level < levels; ++level) {
      if (std::abs(overview->GetXSize() - std::ldexp(band.GetXSize(), -level)) < 1 &&
          std::abs(overview->GetYSize() - std::ldexp(band.GetYSize(), -level)) < 1) {
        overviews[level] = index;
      }
    }
  }
  return overviews;
}

std::string fingerprint_of(const Raster& raster, GDALDataset& dataset) {
  std::string text =
      fmt::format("{} {} {} {} {}", static_cast<int>(raster.role), raster.heights.scale,
                  raster.heights.offset, raster.heights.nodata.value_or(NAN), raster.colours.white);
  if (is_address(raster.source.path)) {
    VSIStatBufL facts{};
    std::ignore = VSIStatL(dataset.GetDescription(), &facts);
    return text + fmt::format("|{} {} {}", raster.source.path.string(), facts.st_size, facts.st_mtime);
  }
  const CPLStringList files(dataset.GetFileList());
  for (int i = 0; i < files.size(); ++i) {
    std::error_code ignored;
    text += fmt::format("|{} {} {}", std::filesystem::absolute(files[i], ignored).string(),
                        std::filesystem::file_size(files[i], ignored),
                        std::filesystem::last_write_time(files[i], ignored).time_since_epoch().count());
  }
  return text;
}

Raster understand(const Source& source, std::optional<BodyKind> body, DatasetPool& pool,
                  Projections& projections) {
  const auto dataset = pool.borrow(source.path);
  if (!dataset) {
    const std::string reason = GdalScope::last_error();
    if (is_address(source.path)) {
      throw InputError(
          "it cannot be streamed ({}). Check the address: it must be a GeoTIFF, on a server that answers and "
          "sends parts of files.",
          reason);
    }
    std::error_code ignored;
    if (!std::filesystem::exists(source.path, ignored) && source.path.string().find(':') == std::string::npos)
      throw InputError("there is no such file. Check the path.");
    for (const char* extension : {".LBL", ".lbl"}) {
      const auto label = std::filesystem::path(source.path).replace_extension(extension);
      if (label != source.path && std::filesystem::exists(label, ignored)) {
        throw InputError("it holds only the pixels. Name its label, {}.", label.filename().string());
      }
    }
    if (source.path.extension() == ".gz" || source.path.extension() == ".zip") {
      throw InputError(
          "it is an archive. Unpack it, or name the raster in it with GDAL's /vsigzip/ or /vsizip/.");
    }
    throw InputError(
        "GDAL cannot open it as a raster ({}). If it is one, it is truncated or damaged: copy or "
        "download it again.",
        reason);
  }
  if (dataset->GetRasterCount() == 0) {
    throw InputError(
        "it holds several rasters, or none. Name one as gdalinfo lists it, such as NETCDF:file.nc:z.");
  }
  const std::vector<double> probes = probe_values(*dataset->GetRasterBand(1));
  // Bands may be stored one after the other.
  if (const int last = dataset->GetRasterCount(); last > 1) probe_values(*dataset->GetRasterBand(last));
  const OGRSpatialReference system = system_of(source, *dataset, body);
  const auto projection = projections.get(system);
  if (body && projection->body() != *body) {
    const bool lunar = projection->body() == BodyKind::moon;
    throw InputError(
        "it is a map of the {}, but the scene is on the {}. Leave it out, or use it in a scene with "
        "<terrain body=\"{}\">.",
        lunar ? moon.name : earth.name, lunar ? earth.name : moon.name, lunar ? "moon" : "earth");
  }

  GDALRasterBand& band = *dataset->GetRasterBand(1);
  Raster raster{.source = source,
                .role = source.role.value_or(role_of(*dataset)),
                .place = {projection, geotransform_of(source, *dataset), {band.GetXSize(), band.GetYSize()}},
                .format = dataset->GetDriverName(),
                .data_type = GDALGetDataTypeName(band.GetRasterDataType()),
                .bands = dataset->GetRasterCount(),
                .overviews = overviews_of(band, is_address(source.path))};
  band.GetBlockSize(&raster.chunk.x, &raster.chunk.y);
  if (raster.role == Role::elevation) {
    decode_heights(raster, band, system, probes);
  } else {
    decode_colours(raster, *dataset);
  }
  raster.fingerprint = fingerprint_of(raster, *dataset);
  return raster;
}

}  // namespace

Raster open_raster(const Source& source, std::optional<BodyKind> body, DatasetPool& pool,
                   Projections& projections) {
  const GdalScope gdal;
  try {
    return understand(source, body, pool, projections);
  } catch (const InputError& error) {
    throw InputError("{}{}{}: {}", source.named_at, source.named_at.empty() ? "" : ": ", source.path.string(),
                     error.what());
  }
}

}  // namespace earthrise::terrain
