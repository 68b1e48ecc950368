#pragma once

#include <memory>
#include <optional>

#include "judge/job_sources.h"

// What is right where a port is to differ from the reference in a known way: by a defect that it lacks, or a
// choice that it makes otherwise. Our runtime gives that value, but only in a scenario in which it agrees
// with the reference once those switches are set as the reference has them.
namespace rigproof::run {

/// The reference's name follows it, wherever our runtime gave the expected frames in its place.
inline constexpr std::string_view stand_in_label =
    "our runtime with defects or choices switched; unswitched, it agreed there with ";

struct ExpectedFrames {
  std::unique_ptr<trace::FrameSource> frames;
  /// How our runtime is set to give the same.
  diff::Switches flipped;
  /// Whether they are our runtime's. If not, they are the reference's.
  bool are_ours = false;
  /// The switches matter here, but our runtime does not agree with the reference.
  bool is_unconfirmed = false;
};

ExpectedFrames expected_frames(const JobSources& sources);

/// Plays both as far as it takes to tell. False if either cannot be played.
bool play_differently(NativeRun& one, NativeRun& other);

/// Plays both sides only once for a job.
const Confirmation& confirm_with_reference(const JobSources& sources);

}  // namespace rigproof::run
