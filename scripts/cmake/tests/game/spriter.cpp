#include <cstdio>

#include "rigproof/spriter/instance.h"

int main(int, char** argv) {
  const rigproof::spriter::Instance rig(rigproof::spriter::Asset::load(argv[1]));
  std::printf("drew %zu items\n", rig.draw_list().size());
}
