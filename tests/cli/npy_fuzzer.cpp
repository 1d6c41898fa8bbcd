// Any bytes are either refused in one line, or give an array that survives being written and read.
#include <cstdlib>

#include "failure.hpp"
#include "files/input.hpp"

namespace {

using namespace upsweep::cli;

void expect(bool condition) {
    if (!condition) {
        std::abort();
    }
}

void check_round_trip(Input& array) {
    const std::uint64_t count = product(array.shape());
    const std::string preamble = npy_preamble(array.type(), array.shape());
    Bytes file(preamble.begin(), preamble.end());
    for (const Bytes& part : {array.read(0, count / 3), array.read(count / 3, count - count / 3)}) {
        file.insert(file.end(), part.begin(), part.end());
    }
    expect(file.size() == preamble.size() + count * array.type().bytes());
    Input again(ByteSource("copy", file));
    expect(again.type() == array.type() && again.shape() == array.shape() &&
           again.read(0, count) == array.read(0, count));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ByteSource file("input", Bytes(data, data + size));
    if (!file.start().starts_with(npy_magic)) {
        return 0;
    }
    std::optional<Input> array;
    try {
        array.emplace(std::move(file));
    } catch (const Failure& refusal) {
        expect(std::string_view(refusal.what()).find('\n') == std::string_view::npos);
        return 0;
    }
    check_round_trip(*array);
    return 0;
}
