#include "benching.h"

#include "common/json_text.h"
#include "console.h"
#include "formats.h"
#include "rigproof/error.h"
#include "run/bench.h"
#include "run/render.h"

namespace rigproof::cli {

int bench_command(const Arguments& arguments, const run::Settings& settings) {
  run::BenchOptions options{.with_reference = arguments.with == "reference"};
  options.seconds = arguments.seconds.value_or(options.seconds);
  options.instances = arguments.instances.value_or(options.instances);
  if (!(options.seconds >= 0 && options.seconds <= 3600)) throw Error("--seconds takes 0 to 3600");
  if (options.instances < 1 || options.instances > 1'000'000) throw Error("--instances takes 1 to a million");
  if (options.with_reference && options.instances > 1) {
    throw Error("--instances is for our own runtime; leave it out with --with reference");
  }
  if (trace::contains(settings.required, trace::pixels_group) &&
      !arguments.config_places.contains("--fields")) {
    const double time = run::milliseconds_per_picture(settings, registered_formats(), options.seconds);
    write_output(json::to_text(json::Object{{"best_ms_per_picture", time}}) + '\n');
    return 0;
  }
  write_output(json::to_text(run::bench(settings, registered_formats(), options)) + '\n');
  return 0;
}

}  // namespace rigproof::cli
