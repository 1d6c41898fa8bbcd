#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <vector>

#include "support/devices.hpp"
#include "support/results.hpp"
#include "verify/data.hpp"

namespace upsweep::test {

using verify::Words;

/// A test that runs on each API, and keeps its buffers until it ends.
class GpuFixture : public testing::TestWithParam<Target> {
protected:
    static standalone::Gpu& gpu() { return test::gpu(GetParam()); }
    static const Capabilities& limits() { return gpu().device().capabilities(); }

    Range upload(const Words& words) {
        const Range range =
            buffers_.emplace_back(must(gpu().create_buffer(words.size() * 4))).range();
        must(gpu().write(range, words.data()));
        return range;
    }

    static Words download(const Range& range) {
        Words words(range.size / 4);
        must(gpu().read(range, words.data()));
        return words;
    }

    static Words random_words(std::size_t count) {
        verify::Random random(count);
        return verify::random_words(random, count);
    }

private:
    std::vector<standalone::Buffer> buffers_;
};

}  // namespace upsweep::test
