#include "rigproof/listeners.h"

#include "testing.h"

TEST_CASE("a listener may remove itself and add another during an event") {
  rigproof::Listeners<int> listeners;
  std::vector<int> heard;
  rigproof::ListenerId first{};
  first = listeners.add([&](int event) {
    listeners.remove(first);
    listeners.add([&](int later) { heard.push_back(-later); });
    heard.push_back(event);
  });
  listeners.notify(1);
  listeners.notify(2);
  CHECK(heard == std::vector<int>{1, -2});
}
