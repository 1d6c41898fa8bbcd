#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "upsweep/types.hpp"

/// What flags and reports call the APIs and the algorithms.
namespace upsweep::verify {

template <typename T>
using Names = std::vector<std::pair<std::string, T>>;

inline const Names<Api> api_names = {{"vulkan", Api::vulkan}, {"gl", Api::gl}, {"gles", Api::gles}};

inline const Names<Algorithm> algorithm_names = {{"auto", Algorithm::automatic},
                                                 {"single-pass", Algorithm::single_pass},
                                                 {"multi-pass", Algorithm::multi_pass},
                                                 {"one-workgroup", Algorithm::one_workgroup}};

inline const std::string& name_of(Api api) {
    return api_names.at(static_cast<std::size_t>(api)).first;
}

inline const std::string& name_of(Algorithm algorithm) {
    return algorithm_names.at(static_cast<std::size_t>(algorithm)).first;
}

inline Api api_named(std::string_view name) {
    const auto found = std::ranges::find(api_names, name, &Names<Api>::value_type::first);
    if (found == api_names.end()) {
        throw std::invalid_argument("no API is called '" + std::string(name) + "'");
    }
    return found->second;
}

}  // namespace upsweep::verify
