#include "experiments.h"

#include <fmt/core.h>

#include <numeric>

#include "canvas.h"
#include "rigproof/support/text.h"

namespace rigproof::pixels {
namespace {

constexpr std::size_t max_mistakes = 4;

/// Tries mistakes on a few rows, half of them through the wrong pixels. That is much quicker than a
/// comparison.
class Screening {
 public:
  Screening(const Scene& scene, const Image& actual, const Comparison& comparison,
            const std::vector<Mistake>& tried)
      : scene_(scene),
        actual_(actual),
        comparison_(comparison),
        tried_(tried),
        is_wrong_(scene.size.area()),
        canvas_(scene.size),
        window_(scene.size.height) {
    for (const std::uint32_t pixel : comparison.wrong) is_wrong_[pixel] = 1;
    constexpr std::size_t rows = 14;
    for (std::size_t i = 0; i < rows; ++i) {
      const std::uint32_t pixel = comparison.wrong[(2 * i + 1) * comparison.wrong.size() / (2 * rows)];
      window_[pixel / scene.size.width] = {0, scene.size.width};
      window_[(2 * i + 1) * window_.size() / (2 * rows)] = {0, scene.size.width};
    }
    least_ = at_first_ = misfit(scene);
  }

  void consider(const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
      if (is_settled()) return;
      if (std::ranges::count(tried_, mistake.detail, &Mistake::detail) > 0) continue;
      changed_ = scene_;
      mistake.apply(changed_);
      if (changed_ == scene_) continue;
      // A later mistake is less likely, so it has to be clearly better.
      if (const double found = misfit(changed_); found < 0.9 * least_) {
        least_ = found;
        best_ = mistake;
      }
    }
  }

  /// The tint, and the alpha, with which this item comes nearest to the picture.
  std::vector<Mistake> recolorings(std::size_t index) {
    const Color own = scene_.items[index].color;
    const auto [r, g, b] = best_shares(index, {0, 0, 0, own.a}, {1, 1, 1, own.a});
    const auto shares = best_shares(index, {own.r, own.g, own.b, 0}, {own.r, own.g, own.b, 1}, true);
    const std::string name = excerpt(scene_.items[index].name, 60);
    const auto set = [index](Color color) { return [=](Scene& scene) { scene.items[index].color = color; }; };
    return {{"color", fmt::format("{} has the tint {:.2f}, {:.2f}, {:.2f}", name, r, g, b),
             set({r, g, b, own.a}), true},
            {"color", fmt::format("{} has the alpha {:.2f}", name, shares[0]),
             set({own.r, own.g, own.b, shares[0]}), true}};
  }

  [[nodiscard]] bool is_settled() const { return least_ <= 0.002 * at_first_; }
  [[nodiscard]] bool is_convincing() const { return least_ <= 0.1 * at_first_; }
  [[nodiscard]] const std::optional<Mistake>& best() const { return best_; }

 private:
  template <class Visit>
  void each_pixel(Visit visit) const {
    for (std::size_t y = 0; y < window_.size(); ++y) {
      const std::size_t row = y * scene_.size.width;
      for (std::size_t i = row; i < row + window_[y].end; ++i) {
        if (comparison_.unknown[i] == 0) visit(i);
      }
    }
  }

  /// What is already within the tolerance adds nothing to it, and one very wrong pixel little.
  double misfit(const Scene& scene) {
    canvas_.draw(scene, window_);
    std::size_t sum = 0;
    each_pixel([&](std::size_t i) {
      const Pixel drawn = canvas_.image.pixels[i];
      const Pixel also_right = is_wrong_[i] != 0 ? actual_.pixels[i] : comparison_.expected.pixels[i];
      if (drawn == also_right) return;
      sum += std::clamp(std::min(distance(drawn, actual_.pixels[i]), distance(drawn, also_right)) - 3, 0, 32);
    });
    return static_cast<double>(sum);
  }

  /// By least squares, how far the picture lies from the item in one colour towards it in another.
  std::array<double, 3> best_shares(std::size_t index, Color from, Color to, bool is_joint = false) {
    changed_ = scene_;
    changed_.items[index].color = from;
    canvas_.draw(changed_, window_);
    const Image start = canvas_.image;
    changed_.items[index].color = to;
    canvas_.draw(changed_, window_);
    std::array<double, 3> along{};
    std::array<double, 3> length{1, 1, 1};
    each_pixel([&](std::size_t i) {
      for (int c = 0; c < 3; ++c) {
        const double step = channel_of(canvas_.image.pixels[i], c) - channel_of(start.pixels[i], c);
        along[is_joint ? 0 : c] += step * (channel_of(actual_.pixels[i], c) - channel_of(start.pixels[i], c));
        length[is_joint ? 0 : c] += step * step;
      }
    });
    for (int c = 0; c < 3; ++c) along[c] = std::clamp(along[c] / length[c], 0.0, 1.0);
    return along;
  }

  const Scene& scene_;
  const Image& actual_;
  const Comparison& comparison_;
  const std::vector<Mistake>& tried_;
  std::vector<std::uint8_t> is_wrong_;
  Canvas canvas_;
  Window window_;
  Scene changed_;
  double at_first_ = 0;
  double least_ = 0;
  std::optional<Mistake> best_;
};

std::optional<Mistake> likeliest_mistake(const Scene& scene, const Image& actual,
                                         const Comparison& comparison, const History& history,
                                         const std::vector<Mistake>& tried) {
  Screening screening(scene, actual, comparison, tried);
  screening.consider(item_mistakes(scene));
  screening.consider(scene_mistakes(scene, history.first_order, actual.pixels.front()));
  if (tried.empty() && history.previous != nullptr) {
    screening.consider({{"late-frame", "the picture shows the frame before",
                         [previous = history.previous](Scene& changed) { changed = *previous; }, true}});
  }
  if (screening.is_convincing()) return screening.best();
  std::vector<std::size_t> items = items_under(scene, comparison.wrong);
  items.resize(std::min<std::size_t>(items.size(), 5));
  screening.consider(misorderings(scene, items));
  items.resize(std::min<std::size_t>(items.size(), 2));
  for (const std::size_t index : items) {
    screening.consider(mistakes_in_item(scene, index));
    screening.consider(screening.recolorings(index));
  }
  return screening.best();
}

/// Whether mistakes that leave some pixels wrong are real all the same: the picture has what they change, and
/// that is a good part of what is wrong.
bool is_borne_out(const Comparison& before, const Comparison& after, bool has_local_mistake) {
  if (after.wrong.size() * 10 <= before.wrong.size()) return true;
  if (has_local_mistake || after.wrong.size() * 4 > before.wrong.size() * 3) return false;
  const auto has_changed = [&](std::size_t i) {
    return distance(before.expected.pixels[i], after.expected.pixels[i]) > Tolerance().levels;
  };
  std::size_t changed = 0;
  for (std::size_t i = 0; i < before.expected.pixels.size(); ++i) changed += has_changed(i) ? 1 : 0;
  return static_cast<std::size_t>(std::ranges::count_if(after.wrong, has_changed)) * 10 <= changed;
}

}  // namespace

Explanation explain(const Scene& scene, const Image& actual, const Comparison& comparison,
                    const History& history) {
  if (!history.mistakes.empty()) {
    Scene as_before = scene;
    for (const Mistake& mistake : history.mistakes) mistake.apply(as_before);
    if (compare(as_before, actual).agrees) return {history.mistakes};
  }
  Explanation found{.left = comparison.wrong.size()};
  std::vector<Mistake> tried;
  Scene changed = scene;
  Comparison latest = comparison;
  while (!latest.agrees && tried.size() < max_mistakes) {
    std::optional<Mistake> mistake = likeliest_mistake(changed, actual, latest, history, tried);
    if (!mistake) break;
    mistake->apply(changed);
    tried.push_back(std::move(*mistake));
    latest = compare(changed, actual);
    const std::size_t left = latest.agrees ? 0 : latest.wrong.size();
    const bool has_local = std::ranges::any_of(tried, &Mistake::is_local);
    const bool is_progress = found.mistakes.empty() || 2 * left < found.left;
    if (left == 0 || (is_progress && is_borne_out(comparison, latest, has_local))) found = {tried, left};
  }
  return found;
}

std::vector<std::size_t> items_under(const Scene& scene, std::span<const std::uint32_t> wrong) {
  const Window window = whole_window(scene.size);
  Canvas canvas(scene.size);
  canvas.owners.resize(scene.size.area());
  canvas.draw(scene, window);
  std::vector<std::uint8_t> is_wrong(scene.size.area());
  std::vector<double> shown(scene.items.size() + 1);
  for (const std::uint32_t pixel : wrong) {
    is_wrong[pixel] = 1;
    ++shown[canvas.owners[pixel]];
  }
  // An item that is wrong all over comes before a large one behind it, and a hidden one may be the culprit.
  std::vector<double> concern(scene.items.size());
  for (std::size_t index = 0; index < concern.size(); ++index) {
    const Shape& shape = scene.items[index].shape;
    double area = 1;
    double covered = 0;
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
      scan(triangle_at(shape.vertices, &shape.indices[i]), {}, window, [&](int y, Span span) {
        const std::uint8_t* row = &is_wrong[static_cast<std::size_t>(y) * scene.size.width];
        area += span.end - span.begin;
        covered += std::accumulate(row + span.begin, row + span.end, 0);
      });
    }
    concern[index] = (shown[index + 1] + covered / 4) * std::sqrt(covered / area);
  }
  std::vector<std::size_t> indices(concern.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::erase_if(indices, [&](std::size_t index) { return concern[index] == 0; });
  std::ranges::stable_sort(indices, std::greater(), [&](std::size_t index) { return concern[index]; });
  return indices;
}

}  // namespace rigproof::pixels
