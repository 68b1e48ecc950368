#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "rigproof/support/json_view.h"

// For the suite's files, in which whatever is not understood must not pass unseen.
namespace rigproof::openbone::harness {

/// Throws if the object has any other key.
void allow_only(json::View object, std::initializer_list<std::string_view> keys);

std::vector<json::View> items_of(json::View array);
/// These two throw unless there are just so many.
std::vector<json::View> items_of(json::View array, std::size_t count);
std::vector<double> numbers_of(json::View array, std::size_t count);
std::vector<double> numbers_of(json::View array);

}  // namespace rigproof::openbone::harness
