#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "compare/event_alignment.h"
#include "diff/frame_comparer.h"
#include "diff/witness.h"
#include "replay/row_packer.h"

namespace rigproof::diff {

/// Whether there is a replay, and the pose of its root rig changes.
bool shows_movement(std::string_view replay);

/// Keeps a bounded, rounded record of a failure for the viewer. reports/viewer/types.js describes its JSON.
class ReplayRecorder {
 public:
  explicit ReplayRecorder(const trace::Fields& compared) : groups_(compared) {}

  /// Call for every frame.
  void plot(std::size_t frame, const FrameResult& result);

  /// Starts keeping frames, for as long as a share of the budget lasts.
  void open_window();
  [[nodiscard]] bool wants(std::size_t frame) const;
  void keep(const trace::Frame& expected, const trace::Frame& actual,
            const std::vector<Difference>& differences, const Witness* witness);

  [[nodiscard]] std::string finish(const std::vector<AlignedEvent>& events, bool events_partial) const;
  [[nodiscard]] std::set<std::string> textures() const;

 private:
  struct Bucket {
    double error = 0;
    bool wrong = false;
  };

  struct WrongThings;

  std::size_t name_index(const std::string& name);
  std::size_t shape_index(const trace::Slot& slot);
  void note_movement(const trace::Frame& expected);
  RowPacker::Row row_of(const trace::Frame& frame, const trace::Frame& textured, const WrongThings& wrong);

  trace::Groups groups_;
  std::vector<Bucket> buckets_;
  std::size_t frames_per_bucket_ = 1;
  std::size_t last_frame_ = 0;

  std::unordered_map<std::string, std::size_t> name_indices_;
  json::Array names_;
  std::vector<trace::Slot> shapes_;
  std::unordered_map<std::string, std::vector<std::size_t>> shapes_by_name_;
  json::Array parents_;
  json::Array frames_;
  RowPacker expected_rows_;
  RowPacker actual_rows_;
  std::string poses_;
  RowPacker::Row first_pose_;
  bool moves_ = false;
  std::size_t next_frame_ = 0;
  std::size_t window_frames_ = 0;
  std::size_t window_end_bytes_ = 0;
  std::size_t windows_ = 0;
};

}  // namespace rigproof::diff
