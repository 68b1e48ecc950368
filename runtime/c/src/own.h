#pragma once

#include <type_traits>

#include "rigproof/dragonbones/rig.h"
#include "rigproof/instance.h"
#include "rigproof/openbone/instance.h"
#include "rigproof/spriter/instance.h"

// The functions for what only one format has go to that format's own class.
namespace rigproof::c_api {

template <class Own, class... Classes>
constexpr bool is_one_of = (std::is_same_v<Own, Classes> || ...);

template <class Own>
constexpr bool is_built = (RIGPROOF_WITH_DRAGONBONES &&
                           is_one_of<Own, dragonbones::Rig, dragonbones::Asset>) ||
                          (RIGPROOF_WITH_SPRITER && is_one_of<Own, spriter::Instance, spriter::Asset>) ||
                          (RIGPROOF_WITH_OPENBONE && is_one_of<Own, openbone::Instance, openbone::Asset>);

/// Calls `action` with the own class of an Asset or Instance, if that is `Own`, and says whether it did.
/// `action` takes `auto&`, so that it is not compiled for a format that is left out.
template <class Own, class Common, class Action>
bool if_own([[maybe_unused]] Common& common, [[maybe_unused]] Action action) {
  if constexpr (is_built<Own>) {
    if (auto* own = common.template as<Own>()) {
      action(*own);
      return true;
    }
  }
  return false;
}

}  // namespace rigproof::c_api
