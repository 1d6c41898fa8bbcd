#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

namespace upsweep::internal::packing {

/// What cmake/kernels/CompileModule.cmake wrote. Empty if the file cannot be read.
inline std::vector<std::uint32_t> read_words(const std::string& path) {
    std::ifstream text(path);
    std::vector<std::uint32_t> words;
    for (std::uint32_t word = 0; text >> std::hex >> word; text.ignore()) {
        words.push_back(word);
    }
    return words;
}

}  // namespace upsweep::internal::packing
