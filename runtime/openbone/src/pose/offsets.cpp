#include "pose/stages.h"

namespace rigproof::openbone {

void apply_offsets(Rig& rig) {
  for (Index bone = 0; bone < rig.offsets.size(); ++bone) {
    const BoneOffset& given = rig.offsets[bone];
    if (given.mode == OffsetMode::none) continue;
    Local& local = rig.pose.bones[bone];
    if (given.mode == OffsetMode::override) local = {};
    local[ch_x] += given.position.x;
    local[ch_y] += given.position.y;
    local[ch_rotation] += given.rotation * degrees_per_radian;
    local[ch_shear_y] += given.skew * degrees_per_radian;
    local[ch_scale_x] *= given.scale.x;
    local[ch_scale_y] *= given.scale.y;
  }
}

}  // namespace rigproof::openbone
