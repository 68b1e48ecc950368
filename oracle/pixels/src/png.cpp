#include <fmt/core.h>
#include <png.h>

#include <bit>
#include <cstring>

#include "pixels/image.h"
#include "rigproof/error.h"

namespace rigproof::pixels {
namespace {

static_assert(std::endian::native == std::endian::little, "libpng fills a Pixel byte by byte");

// libpng's simplified reader would convert a stated gamma, which no GPU does.
class PngReader {
 public:
  PngReader(std::string_view bytes, const std::string& file) : unread_(bytes), file_(file) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep out, std::size_t count) {
      std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
      if (count > unread.size()) png_error(png, "it is cut short");
      std::memcpy(out, unread.data(), count);
      unread.remove_prefix(count);
    });
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Size read_header() {
    png_read_info(png_, info_);
    return {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
  }

  void read_pixels(Image& image) {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    std::vector<png_bytep> rows(image.size.height);
    for (int y = 0; y < image.size.height; ++y) rows[y] = reinterpret_cast<png_bytep>(&image.at(0, y));
    png_read_image(png_, rows.data());
    png_read_end(png_, nullptr);
  }

 private:
  [[noreturn]] static void fail(png_structp png, png_const_charp why) {
    throw Error(static_cast<PngReader*>(png_get_error_ptr(png))->file_,
                std::string("cannot be read as a PNG: ") + why);
  }

  std::string_view unread_;
  const std::string& file_;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

class PngWriter {
 public:
  PngWriter() = default;
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

  std::string write(const Image& image) {
    std::string bytes;
    const auto append = [](png_structp png, png_bytep data, std::size_t count) {
      static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), count);
    };
    png_set_write_fn(png_, &bytes, append, [](png_structp) {});
    png_set_IHDR(png_, info_, image.size.width, image.size.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    std::string key = "Software";
    std::string maker = "rigproof";
    const png_text mark{PNG_TEXT_COMPRESSION_NONE, key.data(), maker.data()};
    png_set_text(png_, info_, &mark, 1);
    png_set_filter(png_, 0, PNG_FILTER_UP);
    png_set_compression_level(png_, 3);
    png_write_info(png_, info_);
    for (std::size_t row = 0; row < image.pixels.size(); row += image.size.width)
      png_write_row(png_, reinterpret_cast<png_const_bytep>(&image.pixels[row]));
    png_write_end(png_, nullptr);
    return bytes;
  }

 private:
  png_structp png_ = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, png_const_charp why) { throw Error(std::string("a PNG cannot be made: ") + why); },
      nullptr);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Size png_size(std::string_view bytes, const std::string& file) {
  return PngReader(bytes, file).read_header();
}

Image decode_png(std::string_view bytes, const std::string& file) {
  PngReader reader(bytes, file);
  const Size size = reader.read_header();
  if (size.width > max_image_side || size.height > max_image_side) {
    throw Error(file, fmt::format("is {} by {} pixels; the limit is {} a side", size.width, size.height,
                                  max_image_side));
  }
  Image image(size);
  reader.read_pixels(image);
  return image;
}

std::string encode_png(const Image& image) {
  return PngWriter().write(image);
}

bool is_our_png(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.starts_with("\x89PNG") && bytes.substr(0, 80).find("tEXtSoftware\0rigproof"sv) != bytes.npos;
}

}  // namespace rigproof::pixels
