#include "page.h"

#include <fmt/core.h>

#include "viewer_text.h"

namespace rigproof::reports {

std::string data_block(std::string_view id, std::string_view json_text) {
  std::string text = fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (const char c : json_text) c == '<' ? void(text += "\\u003c") : void(text += c);
  return text + "</script>\n";
}

std::string page_text(const PageParts& parts) {
  return fmt::format(R"({0}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>rigproof: {1}</title>
<style>{2}</style>
</head>
<body>
<noscript>{1}. This page needs JavaScript; {3} beside it does not.</noscript>
<main id="page"></main>
{4}<script type="module">{5}</script>
</body>
</html>
)",
                     parts.mark, parts.title, viewer_style, parts.plain_file, parts.blocks, parts.script);
}

}  // namespace rigproof::reports
