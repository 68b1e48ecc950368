#include "access.h"
#include "play/stages.h"
#include "rigproof/dragonbones/inspection.h"

// Not in inspect/, because the common API lists bones for games.
namespace rigproof::dragonbones::inspection {
namespace {

using model::Index;
using model::none;
using play::Node;

void add_bones(const Node& node, const Matrix* to_root, std::vector<PosedBone>& bones) {
  const auto in_root = [&](const Matrix& matrix) { return to_root ? compose(*to_root, matrix) : matrix; };
  for (Index index = 0; index < node.bones.size(); ++index) {
    const model::Bone& bone = node.armature.bones[index];
    if (bone.surface == none)
      bones.push_back({node.nesting->path, bone.name, in_root(node.bones[index].matrix)});
  }
  for (const Index index : node.draw_order) {
    const Node* guest = node.slots[index].guest();
    if (guest == nullptr) continue;
    const Matrix through = in_root(play::shown_matrix(node, index).product());
    add_bones(*guest, &through, bones);
  }
}

}  // namespace

void list_bones(const Rig& rig, std::vector<PosedBone>& bones) {
  bones.clear();
  const Node& root = Access::root(rig);
  add_bones(root, root.world.placement ? &*root.world.placement : nullptr, bones);
}

}  // namespace rigproof::dragonbones::inspection
