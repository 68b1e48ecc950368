#include "shader.h"

#include <algorithm>
#include <cmath>

#include "lanes.h"

namespace rigproof::pixels {
namespace {

/// NaN gives 0.
float unit(float value) {
  return value > 0 ? std::min(value, 1.0F) : 0;
}

float level_of(Pixel pixel, int channel) {
  return static_cast<float>(channel_of(pixel, channel)) * (1.0F / 255);
}

int byte_of(float level) {
  return static_cast<int>(unit(level) * 510 + 1) / 2;
}

float narrowed(double value) {
  return static_cast<float>(std::clamp(value, -1e6, 1e6));
}

/// One channel of a blend: the premultiplied source, its alpha, the opaque target, and what erasing reveals.
struct Operands {
  float source;
  float alpha;
  float target;
  float uncovered;

  [[nodiscard]] float over(float covering) const { return covering + target * (1 - alpha); }
  [[nodiscard]] float lit(bool darkens) const {
    return over(darkens ? 2 * source * target : alpha - 2 * (alpha - source) * (1 - target));
  }
};

float in_linear_light(const Operands& o) {
  const auto linear = [](float v) {
    return v < 0.04045F ? v / 12.92F : std::pow((v + 0.055F) / 1.055F, 2.4F);
  };
  if (o.alpha == 0) return o.target;
  const float sum = linear(o.source / o.alpha) * o.alpha + linear(o.target) * (1 - o.alpha);
  return sum < 0.0031308F ? sum * 12.92F : 1.055F * std::pow(sum, 1 / 2.4F) - 0.055F;
}

}  // namespace

Shader::Shader(const Item& item, const Color& color, Pixel background, Leaning leaning)
    : item_(item),
      gain_{narrowed(color.r - item.dark.r), narrowed(color.g - item.dark.g),
            narrowed(color.b - item.dark.b)},
      lift_{narrowed(item.dark.r + item.offset.r), narrowed(item.dark.g + item.offset.g),
            narrowed(item.dark.b + item.offset.b)},
      alpha_(narrowed(color.a)),
      alpha_lift_(narrowed(item.offset.a)),
      leaning_(leaning) {
  for (int c = 0; c < 3 && leaning != Leaning::dark; ++c) uncovered_[c] = level_of(background, c);
  is_plain_ = (item.blend == BlendMode::normal || item.blend == BlendMode::add) && gain_ == Rgb{1, 1, 1} &&
              lift_ == Rgb{} && alpha_ <= 1 && alpha_lift_ == 0 && item.quirks == Quirks{item.quirks.upload};
}

void Shader::blend_plainly(const Pixel* texels, Pixel* targets, int count) const {
  using namespace lanes;
  const auto opacity = static_cast<unsigned>(byte_of(alpha_));
  const bool covers = item_.blend == BlendMode::normal;
  for (int i = 0; i < count; ++i) {
    if (texels[i] == 0) continue;
    if (covers && (texels[i] >> 24 & opacity) == 255) {
      targets[i] = texels[i];
      continue;
    }
    const Lanes source = scaled(spread(texels[i]), opacity);
    const auto rest = static_cast<unsigned>(covers ? 255 - (source >> 48) : 255);
    targets[i] = packed(saturated_sum(source, scaled(spread(targets[i]), rest)));
  }
}

template <class Mode>
void Shader::blend_by(Mode mode, const Pixel* texels, Pixel* targets, int count) const {
  const Quirks& quirks = item_.quirks;
  const bool is_premultiplied = quirks.upload != Upload::as_stored || quirks.multiplies_after_filtering;
  const bool skips_clear_texels = alpha_lift_ <= 0 && item_.blend != BlendMode::alpha;
  const float excess =
      quirks.alpha_multiplications == 1
          ? 1
          : std::pow(std::max(alpha_, 1e-3F), static_cast<float>(quirks.alpha_multiplications - 1));
  for (int i = 0; i < count; ++i) {
    if (texels[i] == 0 && skips_clear_texels) continue;
    const float texel_alpha = level_of(texels[i], 3);
    const float alpha = unit(texel_alpha * alpha_ + alpha_lift_);
    const float to_straight = quirks.multiplies_after_filtering || !is_premultiplied ? 1
                              : texel_alpha > 0                                      ? 1 / texel_alpha
                                                                                     : 0;
    const float weight = (is_premultiplied ? alpha : unit(alpha_)) * excess;
    const bool is_uncertain = leaning_ != Leaning::none && alpha_lift_ > 0 && texel_alpha < 0.2F;
    const auto blended = [&](int c) {
      const float texel = is_uncertain ? static_cast<float>(leaning_ == Leaning::bright)
                                       : level_of(texels[i], c) * to_straight;
      const float source = unit(texel * gain_[c] + lift_[c]) * weight;
      return byte_of(mode(Operands{source, alpha, level_of(targets[i], c), uncovered_[c]}));
    };
    targets[i] = pixel_of(blended(0), blended(1), blended(2));
  }
}

// The modes that CSS has are as it defines them, and the others as Flash does.
void Shader::blend(const Pixel* texels, Pixel* targets, int count) const {
  if (is_plain_) return blend_plainly(texels, targets, count);
  const auto by = [&](auto mode) { blend_by(mode, texels, targets, count); };
  using O = const Operands&;
  switch (item_.blend) {
    case BlendMode::normal:
    case BlendMode::layer:
      if (item_.quirks.blends_in_linear_light) return by(in_linear_light);
      return by([](O o) { return o.over(o.source); });
    case BlendMode::add:
      return by([](O o) { return o.target + o.source; });
    case BlendMode::subtract:
      return by([](O o) { return o.target - o.source; });
    case BlendMode::multiply:
      return by([](O o) { return o.over(o.source * o.target); });
    case BlendMode::screen:
      return by([](O o) { return o.source + o.target * (1 - o.source); });
    case BlendMode::darken:
      return by([](O o) { return o.over(std::min(o.source, o.target * o.alpha)); });
    case BlendMode::lighten:
      return by([](O o) { return o.over(std::max(o.source, o.target * o.alpha)); });
    case BlendMode::difference:
      return by([](O o) { return o.over(std::abs(o.source - o.target * o.alpha)); });
    case BlendMode::overlay:
      return by([](O o) { return o.lit(2 * o.target <= 1); });
    case BlendMode::hard_light:
      return by([](O o) { return o.lit(2 * o.source <= o.alpha); });
    case BlendMode::invert:
      return by([](O o) { return o.over((1 - o.target) * o.alpha); });
    case BlendMode::erase:
      return by([](O o) { return o.over(o.uncovered * o.alpha); });
    case BlendMode::alpha:
      return by([](O o) { return o.target * o.alpha + o.uncovered * (1 - o.alpha); });
  }
}

}  // namespace rigproof::pixels
