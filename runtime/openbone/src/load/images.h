#pragma once

#include <optional>
#include <vector>

#include "load/fields.h"
#include "model/attachment.h"
#include "rigproof/openbone/asset.h"
#include "rigproof/openbone/bounds.h"

namespace rigproof::openbone {

class Loader;

/// The document's images and atlas. It gives each attachment its final texture and uvs.
class Images {
 public:
  void load(Loader& loader, Fields root);

  [[nodiscard]] const model::Names& names() const { return names_; }

  /// For these, `image` may be `none`, which gives no texture.
  [[nodiscard]] model::Picture whole(Index image) const;
  /// As `whole`, cut down to what the atlas kept.
  [[nodiscard]] model::Picture region(Index image) const;
  [[nodiscard]] model::Picture mapped(Index image, std::vector<double> uvs) const;

  /// Nothing if the atlas kept none of the frame.
  [[nodiscard]] std::optional<model::Picture> sequence_frame(Index image, Fields frame) const;
  /// Points all of `picture` at the atlas's white block, if it has one.
  void make_plain(model::Picture& picture) const;

 private:
  struct Packing {
    Index page = none;
    /// From an image's uvs to the page's.
    Matrix to_page;
    bool rotated = false;
    /// In the image's uvs.
    std::optional<Rect> kept;
    std::vector<double> polygon;
  };
  struct Image {
    Point size;
    std::optional<Packing> packing;
  };

  void load_region(Loader& loader, Fields region);
  [[nodiscard]] model::Picture quad(Index image, const Rect& part) const;

  model::Names names_;
  std::vector<Image> images_;
  model::Names page_names_;
  std::vector<Point> page_sizes_;
  bool premultiplied_ = false;
  Index white_page_ = none;
  Point white_uv_;
};

}  // namespace rigproof::openbone
