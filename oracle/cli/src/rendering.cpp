#include "rendering.h"

#include "console.h"
#include "formats.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/output.h"
#include "run/render.h"

namespace rigproof::cli {

int render_command(const Arguments& arguments, const run::Settings& settings) {
  if (!arguments.out) throw Error("--out must name the PNG to write");
  const std::filesystem::path out = std::filesystem::absolute(*arguments.out);
  const auto status = std::filesystem::symlink_status(out);
  if (exists(status) && !(is_regular_file(status) && pixels::is_our_png(read_file(out))))
    throw Error(out.string(),
                "was not written by rigproof and will not be overwritten; move it or choose another name");
  const run::Rendering rendering =
      run::render(settings, registered_formats(), arguments.with == "reference", arguments.frame);
  run::write_whole(out, pixels::encode_png(rendering.image));

  std::vector<std::string> frames;
  frames.reserve(rendering.frames.size());
  for (const std::size_t frame : rendering.frames) frames.push_back(std::to_string(frame));
  write_output(printable(out.string()) + (frames.size() > 1 ? ": frames " : ": frame ") + join(frames, ", ") +
               "\n");
  for (const std::string& what : rendering.not_drawn) write_output("Not drawn: " + what + "\n");
  return 0;
}

}  // namespace rigproof::cli
