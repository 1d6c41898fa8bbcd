// Any bytes are either refused in one line, or give an array that survives being written and read.
#include <cstdlib>
#include <sstream>

#include "failure.hpp"
#include "npy.hpp"

namespace {

using upsweep::cli::Array;

void expect(bool condition) {
    if (!condition) {
        std::abort();
    }
}

void check_round_trip(const Array& array) {
    expect(array.bytes.size() == upsweep::cli::product(array.shape) * array.type.bytes);
    std::stringstream file;
    file << npy_preamble(array.type, array.shape)
         << std::string(array.bytes.begin(), array.bytes.end());
    const Array again = upsweep::cli::read_npy(file);
    expect(again.type == array.type && again.shape == array.shape && again.bytes == array.bytes);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::istringstream file(std::string(data, data + size));
    Array array;
    try {
        array = upsweep::cli::read_npy(file);
    } catch (const upsweep::cli::Failure& refusal) {
        expect(std::string_view(refusal.what()).find('\n') == std::string_view::npos);
        return 0;
    }
    check_round_trip(array);
    return 0;
}
