#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "upsweep/compact.hpp"
#include "upsweep/types.hpp"

/// What flags and reports call the values of the library's enums.
namespace upsweep::verify {

template <typename T>
using Names = std::vector<std::pair<std::string, T>>;

inline const Names<Api> api_names = {{"vulkan", Api::vulkan}, {"gl", Api::gl}, {"gles", Api::gles}};

inline const Names<Algorithm> algorithm_names = {{"auto", Algorithm::automatic},
                                                 {"single-pass", Algorithm::single_pass},
                                                 {"multi-pass", Algorithm::multi_pass},
                                                 {"one-workgroup", Algorithm::one_workgroup}};

inline const Names<Op> op_names = {
    {"add", Op::add},           {"mul", Op::mul},       {"min", Op::min},      {"max", Op::max},
    {"affine2d", Op::affine2d}, {"argmin", Op::argmin}, {"argmax", Op::argmax}};

inline const Names<Keep> comparison_names = {{"eq", Keep::equal},   {"ne", Keep::not_equal},
                                             {"lt", Keep::less},    {"le", Keep::less_equal},
                                             {"gt", Keep::greater}, {"ge", Keep::greater_equal}};

template <typename T>
const std::string& name_in(const Names<T>& names, T value) {
    return names.at(std::ranges::find(names, value, &Names<T>::value_type::second) - names.begin())
        .first;
}

inline const std::string& name_of(Api api) {
    return name_in(api_names, api);
}

inline const std::string& name_of(Algorithm algorithm) {
    return name_in(algorithm_names, algorithm);
}

inline Api api_named(std::string_view name) {
    const auto found = std::ranges::find(api_names, name, &Names<Api>::value_type::first);
    if (found == api_names.end()) {
        throw std::invalid_argument("no API is called '" + std::string(name) + "'");
    }
    return found->second;
}

}  // namespace upsweep::verify
