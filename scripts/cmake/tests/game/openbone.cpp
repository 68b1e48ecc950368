#include <cstdio>

#include "rigproof/openbone/instance.h"

int main(int, char** argv) {
  rigproof::openbone::Instance rig(rigproof::openbone::Asset::load(argv[1]));
  std::printf("drew %zu items\n", rig.draw().items.size());
}
