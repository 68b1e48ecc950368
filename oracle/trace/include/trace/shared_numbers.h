#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

namespace rigproof::trace {

/// A list that never changes, so that its copies can share their storage. It suits what most frames repeat.
class SharedNumbers {
 public:
  SharedNumbers() = default;
  SharedNumbers(std::vector<double> numbers)
      : numbers_(std::make_shared<const std::vector<double>>(std::move(numbers))) {}
  SharedNumbers(std::initializer_list<double> numbers) : SharedNumbers(std::vector<double>(numbers)) {}

  [[nodiscard]] const std::vector<double>& list() const { return numbers_ ? *numbers_ : none; }
  [[nodiscard]] auto begin() const { return list().begin(); }
  [[nodiscard]] auto end() const { return list().end(); }
  [[nodiscard]] std::size_t size() const { return list().size(); }
  double operator[](std::size_t index) const { return list()[index]; }

  /// If so, they are the same to the bit.
  [[nodiscard]] bool shares_storage_with(const SharedNumbers& other) const {
    return numbers_ == other.numbers_;
  }
  bool operator==(const SharedNumbers& other) const { return list() == other.list(); }

 private:
  static inline const std::vector<double> none;

  std::shared_ptr<const std::vector<double>> numbers_;
};

}  // namespace rigproof::trace
