#pragma once

#include "arena.h"
#include "rigproof/openbone/notices.h"
#include "rigproof/rigproof.h"

namespace rigproof::c_api {

void describe_notice(Arena& arena, const openbone::Notice& notice, rigproof_event& event);

}  // namespace rigproof::c_api
