#include "products/download.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <memory>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace earthrise::products {
namespace {
namespace downloading {

namespace fs = std::filesystem;

/// The bytes so far, and a note of what they are the start of: its version, the address, and the server's
/// mark of that edition of the file.
class Part {
 public:
  Part(const fs::path& file, const std::string& address)
      : bytes_(file.string() + ".part"),
        note_(file.string() + ".note"),
        heading_(fmt::format("earthrise download 1\n{}\n", address)) {
    if (std::error_code ignored; !exists(note_, ignored)) return;
    if (const std::string note = read_file(note_); note.starts_with(heading_))
      edition_ = note.substr(heading_.size());
  }

  [[nodiscard]] const fs::path& path() const { return bytes_; }
  [[nodiscard]] const std::string& edition() const { return edition_; }
  /// Those that can be built on.
  [[nodiscard]] int64_t size() const {
    std::error_code error;
    const auto size = static_cast<int64_t>(file_size(bytes_, error));
    return error || edition_.empty() ? 0 : size;
  }

  void begin(const std::string& edition) {
    write_file(bytes_, "");
    write_file(note_, heading_ + edition);
    edition_ = edition;
  }
  void finish(const fs::path& file) const {
    fs::rename(bytes_, file);
    fs::remove(note_);
  }

 private:
  fs::path bytes_;
  fs::path note_;
  std::string heading_;
  std::string edition_;
};

bool is_web_page(std::string_view start) {
  const std::string text = to_lower(trim(start.substr(0, 200)));
  return std::ranges::any_of(std::array{"<!doctype", "<html", "<head", "<body", "<?xml", "<!--"},
                             [&](const char* tag) { return text.starts_with(tag); });
}

int64_t number_at(std::string_view text, size_t place) {
  int64_t number = -1;
  if (place < text.size()) std::from_chars(text.begin() + place, text.end(), number);
  return number;
}

/// `stale`: the part is not the start of the server's file. `broken`: another request may do better.
enum class End { whole, absent, stale, broken };

/// One request.
class Transfer {
 public:
  Transfer(const std::string& address, Part& part, const DownloadOptions& options)
      : address_(address), part_(part), options_(options), from_(part.size()), done_(from_) {
    if (!curl_) throw std::bad_alloc();
    const bool is_secure = address.starts_with("https:");
    set(CURLOPT_URL, address.c_str());
    set(CURLOPT_PROTOCOLS_STR, is_secure ? "https" : "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_USERAGENT, "earthrise/" EARTHRISE_VERSION);
    set(CURLOPT_CONNECTTIMEOUT, long{options.timeout});
    set(CURLOPT_LOW_SPEED_TIME, long{options.timeout});
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_ERRORBUFFER, reason_.data());
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_WRITEFUNCTION, &on_bytes);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFODATA, this);
    set(CURLOPT_XFERINFOFUNCTION, &on_tick);
    if (from_ == 0) return;
    set(CURLOPT_RANGE, fmt::format("{}-", from_).c_str());
    headers_.reset(curl_slist_append(nullptr, ("If-Range: " + part.edition()).c_str()));
    set(CURLOPT_HTTPHEADER, headers_.get());
  }

  End run() {
    const CURLcode result = curl_easy_perform(curl_.get());
    if (thrown_) std::rethrow_exception(thrown_);
    if (out_.is_open()) out_.close();
    require_stored();
    if (result == CURLE_ABORTED_BY_CALLBACK)
      throw InputError("stopped. What has arrived is kept, and the same command goes on from there.");
    if (is_stale_ || (from_ > 0 && status() == 416)) return End::stale;
    if (status() == 404 || status() == 410) return End::absent;
    if (status() >= 400 && status() < 500)
      throw InputError("{}: the server refuses it, with status {}. Try later, or use --mirror.", address_,
                       status());
    if (result == CURLE_OK && !has_begun_) throw InputError("{}: the server sent an empty file.", address_);
    return result == CURLE_OK && done_ >= total_ ? End::whole : End::broken;
  }

  [[nodiscard]] std::string reason() const {
    return reason_[0] != '\0' ? reason_.data() : "it was cut short";
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(curl_.get(), option, value);
  }
  [[nodiscard]] long status() const {
    long code = 0;
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &code);
    return code;
  }
  [[nodiscard]] std::string header(const char* name) const {
    curl_header* found = nullptr;
    return curl_easy_header(curl_.get(), name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
  }
  void require_stored() const {
    if (!out_)
      throw InputError("{}: cannot write it. Make room on that disk, or choose another --into.",
                       part_.path().string());
  }

  /// The part is left as it is until the answer is known to be data.
  bool begin(std::string_view start) {
    const std::string tag = header("ETag");
    const std::string edition = tag.starts_with('"') ? tag : header("Last-Modified");
    if (status() == 206) {
      // As in "bytes 100-999/1000".
      const std::string range = header("Content-Range");
      is_stale_ = from_ == 0 || number_at(range, range.find_first_of("0123456789")) != from_ ||
                  (!edition.empty() && edition != part_.edition());
      if (is_stale_) return false;
      total_ = std::max<int64_t>(number_at(range, range.find('/') + 1), 0);
    } else {
      if (is_web_page(start)) {
        throw InputError(
            "{}: the server sent a web page, and not the data. The file may have moved: try --mirror, "
            "or download it and name it in a scene.",
            address_);
      }
      part_.begin(edition);
      done_ = 0;
      total_ = std::max<int64_t>(number_at(header("Content-Length"), 0), 0);
    }
    out_.open(part_.path(), std::ios::binary | std::ios::app);
    return true;
  }

  static size_t on_bytes(char* bytes, size_t /*one*/, size_t count, void* self) noexcept {
    auto& it = *static_cast<Transfer*>(self);
    try {
      if (count == 0 || (!std::exchange(it.has_begun_, true) && !it.begin({bytes, count}))) return 0;
      it.out_.write(bytes, static_cast<std::streamsize>(count)).flush();
      it.require_stored();
      it.done_ += static_cast<int64_t>(count);
      if (it.options_.on_progress) it.options_.on_progress(it.part_.path().stem(), it.done_, it.total_);
      return count;
    } catch (...) {
      it.thrown_ = std::current_exception();
      return 0;
    }
  }

  static int on_tick(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) noexcept {
    const std::atomic<bool>* stop = static_cast<Transfer*>(self)->options_.stop;
    return stop != nullptr && *stop ? 1 : 0;
  }

  const std::string& address_;
  Part& part_;
  const DownloadOptions& options_;
  int64_t from_;
  int64_t done_;
  int64_t total_ = 0;
  bool has_begun_ = false;
  bool is_stale_ = false;
  std::ofstream out_;
  std::exception_ptr thrown_;
  std::array<char, CURL_ERROR_SIZE> reason_{};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace downloading
}  // namespace

bool download(const std::string& address, const std::filesystem::path& file, const DownloadOptions& options) {
  using namespace downloading;
  Part part(file, address);
  int64_t furthest = part.size();
  bool has_started_again = false;
  while (true) {
    Transfer transfer(address, part, options);
    const End end = transfer.run();
    if (end == End::whole) part.finish(file);
    if (end == End::whole || end == End::absent) return end == End::whole;
    if (end == End::stale && !std::exchange(has_started_again, true)) {
      part.begin("");
      furthest = 0;
    } else if (end == End::broken && part.size() > furthest) {
      furthest = part.size();
    } else {
      throw InputError(
          "{}: the download failed ({}). {}", address, transfer.reason(),
          part.size() > 0
              ? "What has arrived is kept, and the same command goes on from there if the server can."
              : "Check the network, or use --mirror.");
    }
  }
}

}  // namespace earthrise::products
