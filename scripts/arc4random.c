// The one function of glibc 2.36 that libstdc++ calls. With ours, the program runs on Ubuntu 22.04 too.
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

uint32_t arc4random(void) {
  uint32_t number;
  if (getentropy(&number, sizeof number) != 0) abort();
  return number;
}
