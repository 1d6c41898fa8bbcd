// The benchmark's peer: `upsweep-cub JOB:WORDS[:SPREAD:LENGTH] ...` times CUB on the benchmark's
// own inputs. It prints the device, CUB's version, and for each argument "ARGUMENT MICROSECONDS
// DIGEST".

#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>
#include <functional>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../src/data.hpp"
#include "bench/cuts.hpp"
#include "workgroup.cuh"

namespace {

namespace data = upsweep::bench::data;
using upsweep::bench::block_scan;
using upsweep::bench::Cuts;
using Word = std::uint32_t;

// The method of the benchmark's own stopwatch.
constexpr int repeats = 15;
constexpr int discarded_runs = 2;
constexpr int ballast_runs = 64;
constexpr int ballast_words = 1 << 24;
constexpr std::chrono::seconds warm_up_time{3};

constexpr int bins = 256;

constexpr int blocks = 4096;
constexpr int threads = 256;

void check(cudaError_t error) {
    if (error != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(error));
    }
}

using Buffer = std::unique_ptr<Word, cudaError_t (*)(void*)>;
using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

Buffer allocate(std::size_t words) {
    Word* memory = nullptr;
    check(cudaMalloc(&memory, words * sizeof(Word)));
    return {memory, cudaFree};
}

Event create_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event));
    return {event, cudaEventDestroy};
}

Word read(const Word* word) {
    Word value = 0;
    check(cudaMemcpy(&value, word, sizeof(value), cudaMemcpyDeviceToHost));
    return value;
}

__global__ void fill(Word* words, Word count, Word pattern) {
    for (Word i = blockIdx.x * threads + threadIdx.x; i < count; i += blocks * threads) {
        words[i] = data::input_word(pattern, i);
    }
}

__global__ void add_digest(const Word* words, Word count, Word first_index, bool sorted,
                           const Word* payload, Word* digest) {
    Word sum = 0;
    for (Word i = blockIdx.x * threads + threadIdx.x; i < count; i += blocks * threads) {
        sum += sorted ? data::sorted_digest(words[max(i, 1U) - 1], words[i],
                                            payload != nullptr ? payload[i] : 0)
                      : data::word_digest(first_index + i, words[i]);
    }
    atomicAdd(digest, sum);
}

__global__ void copy(const uint4* source, uint4* destination) {
    const Word i = blockIdx.x * threads + threadIdx.x;
    destination[i] = source[i];
}

struct AddVectors {
    __device__ uint4 operator()(uint4 a, uint4 b) const {
        return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
    }
};

struct Compose {
    __device__ data::Transform operator()(data::Transform a, data::Transform b) const {
        return data::compose(a, b);
    }
};

struct BelowMedian {
    __device__ bool operator()(std::uint64_t words) const {
        return words >> 32 < data::median_word;
    }
    __device__ bool operator()(Word word) const { return word < data::median_word; }
};

/// The arguments of a CUB call. Counts are `int`, which selects its 32-bit kernels.
struct Call {
    Word* input;
    Word* output;
    Word* payload_input;
    Word* payload_output;
    Word* kept;
    const int* offsets;
    int count;
    int segments;
    void* scratch = nullptr;
    std::size_t scratch_bytes = 0;

    template <typename T>
    const T* in() const {
        return reinterpret_cast<const T*>(input);
    }
    template <typename T>
    T* out() const {
        return reinterpret_cast<T*>(output);
    }
};

enum class Result {
    all,
    /// One word for each segment, or for the whole input.
    totals,
    kept,
    sorted_keys,
    sorted_pairs,
    all_and_payload,
    /// A count for each of `bins`.
    counts,
    /// The runs' keys, and their lengths in the payload.
    runs,
};

struct Job {
    cudaError_t (*launch)(Call&);
    Result result = Result::all;
    int element_words = 1;
    Word pattern = data::pattern_random;
};

template <typename T>
cudaError_t exclusive_sum(Call& c) {
    return cub::DeviceScan::ExclusiveSum(c.scratch, c.scratch_bytes, c.in<T>(), c.out<T>(),
                                         c.count);
}

cudaError_t scan_vectors(Call& c) {
    return cub::DeviceScan::ExclusiveScan(c.scratch, c.scratch_bytes, c.in<uint4>(), c.out<uint4>(),
                                          AddVectors{}, uint4{}, c.count);
}

cudaError_t scan_transforms(Call& c) {
    return cub::DeviceScan::InclusiveScan(c.scratch, c.scratch_bytes, c.in<data::Transform>(),
                                          c.out<data::Transform>(), Compose{}, c.count);
}

cudaError_t reduce(Call& c) {
    return cub::DeviceReduce::Sum(c.scratch, c.scratch_bytes, c.in<Word>(), c.output, c.count);
}

template <typename T>
cudaError_t compact(Call& c) {
    return cub::DeviceSelect::If(c.scratch, c.scratch_bytes, c.in<T>(), c.out<T>(), c.kept, c.count,
                                 BelowMedian{});
}

/// `count` is that of the words.
template <typename Key>
cudaError_t histogram(Call& c) {
    return cub::DeviceHistogram::HistogramEven(
        c.scratch, c.scratch_bytes, c.in<Key>(), c.output, bins + 1, 0, bins,
        c.count * static_cast<int>(sizeof(Word) / sizeof(Key)));
}

cudaError_t sort_keys(Call& c) {
    return cub::DeviceRadixSort::SortKeys(c.scratch, c.scratch_bytes, c.in<Word>(), c.output,
                                          c.count);
}

cudaError_t sort_pairs(Call& c) {
    return cub::DeviceRadixSort::SortPairs(c.scratch, c.scratch_bytes, c.in<Word>(), c.output,
                                           c.payload_input, c.payload_output, c.count);
}

cudaError_t sort_wide_keys(Call& c) {
    return cub::DeviceRadixSort::SortPairs(c.scratch, c.scratch_bytes, c.in<std::uint64_t>(),
                                           c.out<std::uint64_t>(), c.payload_input,
                                           c.payload_output, c.count);
}

cudaError_t argmax(Call& c) {
    return cub::DeviceReduce::ArgMax(c.scratch, c.scratch_bytes, c.in<float>(),
                                     reinterpret_cast<float*>(c.payload_output), c.output, c.count);
}

cudaError_t reduce_segments(Call& c) {
    return cub::DeviceSegmentedReduce::Sum(c.scratch, c.scratch_bytes, c.in<Word>(), c.output,
                                           c.segments, c.offsets, c.offsets + 1);
}

cudaError_t sort_segments(Call& c) {
    return cub::DeviceSegmentedSort::StableSortKeys(c.scratch, c.scratch_bytes, c.in<Word>(),
                                                    c.output, c.count, c.segments, c.offsets,
                                                    c.offsets + 1);
}

cudaError_t sort_segments_of_pairs(Call& c) {
    return cub::DeviceSegmentedSort::StableSortPairs(c.scratch, c.scratch_bytes, c.in<Word>(),
                                                     c.output, c.payload_input, c.payload_output,
                                                     c.count, c.segments, c.offsets, c.offsets + 1);
}

cudaError_t encode_runs(Call& c) {
    return cub::DeviceRunLengthEncode::Encode(c.scratch, c.scratch_bytes, c.in<Word>(), c.output,
                                              c.payload_output, c.kept, c.count);
}

const std::map<std::string, Job> jobs = {
    {"scan-u32", Job{&exclusive_sum<Word>}},
    {"scan-f32", Job{&exclusive_sum<float>, Result::all, 1, data::pattern_small_floats}},
    {"scan-u64", Job{&exclusive_sum<std::uint64_t>, Result::all, 2}},
    {"scan-uvec4", Job{&scan_vectors, Result::all, 4}},
    {"scan-affine2d", Job{&scan_transforms, Result::all, 6, data::pattern_transforms}},
    {"reduce", Job{&reduce, Result::totals}},
    {"segmented-reduce", Job{&reduce_segments, Result::totals}},
    {"argmax", Job{&argmax, Result::totals, 1, data::pattern_bell}},
    {"compact", Job{&compact<Word>, Result::kept}},
    {"compact-u64", Job{&compact<std::uint64_t>, Result::kept, 2}},
    {"histogram-u32", Job{&histogram<int>, Result::counts, 1, data::pattern_below + bins}},
    {"histogram-u32-equal", Job{&histogram<int>, Result::counts, 1, data::pattern_below + 1}},
    {"histogram-u8", Job{&histogram<std::uint8_t>, Result::counts}},
    {"histogram-u8-equal",
     Job{&histogram<std::uint8_t>, Result::counts, 1, data::pattern_below + 1}},
    {"runs", Job{&encode_runs, Result::runs, 1, data::pattern_runs}},
    {"sort-keys", Job{&sort_keys, Result::sorted_keys}},
    {"sort-pairs", Job{&sort_pairs, Result::sorted_pairs}},
    {"argsort-u64", Job{&sort_wide_keys, Result::all_and_payload, 2}},
    {"segmented-sort-keys", Job{&sort_segments}},
    {"segmented-sort-pairs", Job{&sort_segments_of_pairs, Result::all_and_payload}},
    {"block-u32", Job{&block_scan<Word, false, false>}},
    {"block-u32-warp-scans", Job{&block_scan<Word, false, true>}},
    {"block-u32-inclusive", Job{&block_scan<Word, true, false>}},
    {"block-u32-inclusive-warp-scans", Job{&block_scan<Word, true, true>}},
    {"block-f32", Job{&block_scan<float, false, false>}},
    {"block-f32-warp-scans", Job{&block_scan<float, false, true>}},
    {"block-f32-inclusive", Job{&block_scan<float, true, false>}},
    {"block-f32-inclusive-warp-scans", Job{&block_scan<float, true, true>}},
};

class Stopwatch {
public:
    Stopwatch() {
        fill<<<blocks, threads>>>(source_.get(), ballast_words, data::pattern_random);
        for (int i = 0; i <= repeats; ++i) {
            marks_.push_back(create_event());
        }
        const auto start = std::chrono::steady_clock::now();
        while (std::chrono::steady_clock::now() - start < warm_up_time) {
            queue_ballast();
            check(cudaDeviceSynchronize());
        }
    }

    /// The launches wait behind the ballast, or small sizes would time the CPU.
    float median_microseconds(const Job& job, Call& call) const {
        queue_ballast();
        for (int run = 0; run < discarded_runs; ++run) {
            check(job.launch(call));
        }
        check(cudaEventRecord(marks_[0].get()));
        for (int run = 0; run < repeats; ++run) {
            check(job.launch(call));
            check(cudaEventRecord(marks_[run + 1].get()));
        }
        check(cudaDeviceSynchronize());
        std::array<float, repeats> milliseconds = {};
        for (int run = 0; run < repeats; ++run) {
            check(
                cudaEventElapsedTime(&milliseconds[run], marks_[run].get(), marks_[run + 1].get()));
        }
        std::sort(milliseconds.begin(), milliseconds.end());
        return milliseconds[repeats / 2] * 1000;
    }

private:
    void queue_ballast() const {
        for (int run = 0; run < ballast_runs; ++run) {
            copy<<<ballast_words / 4 / threads, threads>>>(
                reinterpret_cast<const uint4*>(source_.get()),
                reinterpret_cast<uint4*>(destination_.get()));
        }
    }

    Buffer source_ = allocate(ballast_words);
    Buffer destination_ = allocate(ballast_words);
    std::vector<Event> marks_;
};

Word digest_of(const Word* words, Word count, Word first_index = 0, bool sorted = false,
               const Word* payload = nullptr) {
    const Buffer digest = allocate(1);
    check(cudaMemset(digest.get(), 0, sizeof(Word)));
    add_digest<<<blocks, threads>>>(words, count, first_index, sorted, payload, digest.get());
    return read(digest.get());
}

/// The benchmark takes the runs' offsets, where CUB gives their lengths.
Word digest_of_runs(const Call& call) {
    const Word runs = std::min<Word>(call.count, read(call.kept));
    std::vector<Word> lengths(runs);
    check(cudaMemcpy(lengths.data(), call.payload_output, runs * sizeof(Word),
                     cudaMemcpyDeviceToHost));
    Word digest = digest_of(call.output, runs) + data::word_digest(runs, 0);
    Word end = 0;
    for (Word run = 0; run < runs; ++run) {
        end += lengths[run];
        digest += data::word_digest(runs + 1 + run, end);
    }
    return digest;
}

Word digest_of(const Job& job, const Call& call) {
    const Word words = call.count * job.element_words;
    switch (job.result) {
        case Result::totals:
            return digest_of(call.output, call.segments);
        case Result::kept:
            return digest_of(call.output, std::min(words, read(call.kept) * job.element_words));
        case Result::counts:
            return digest_of(call.output, bins);
        case Result::sorted_keys:
            return digest_of(call.output, words, 0, true);
        case Result::sorted_pairs:
            return digest_of(call.output, words, 0, true, call.payload_output);
        case Result::all_and_payload:
            return digest_of(call.output, words) +
                   digest_of(call.payload_output, call.count, words);
        case Result::runs:
            return digest_of_runs(call);
        default:
            return digest_of(call.output, words);
    }
}

struct Request {
    Job job = {};
    int words = 0;
    Cuts cuts;
};

Request parse(std::string text) {
    std::replace(text.begin(), text.end(), ':', ' ');
    std::istringstream fields(text);
    std::string name;
    Request request;
    if (!(fields >> name >> request.words) || jobs.count(name) == 0 || request.words <= 0) {
        throw std::runtime_error("not a known JOB:WORDS");
    }
    request.job = jobs.at(name);
    int spread = 0;
    fields >> spread >> request.cuts.length;
    request.cuts.spread = static_cast<Cuts::Spread>(spread);
    if (request.job.result == Result::runs) {
        request.job.pattern += std::exchange(request.cuts.length, 0);
    }
    return request;
}

void run(const std::string& request, const Stopwatch& stopwatch) {
    const auto [job, words, cuts] = parse(request);
    const int count = words / job.element_words;
    const bool paired = job.result == Result::sorted_pairs ||
                        job.result == Result::all_and_payload || job.result == Result::runs;
    const int payload_words = paired ? count : 1;
    const std::vector<Word> offsets = cuts.offsets(count);
    const std::array buffers = {allocate(words),
                                allocate(std::max(words, bins)),
                                allocate(payload_words),
                                allocate(payload_words),
                                allocate(1),
                                allocate(offsets.size())};
    check(cudaMemcpy(buffers[5].get(), offsets.data(), offsets.size() * sizeof(Word),
                     cudaMemcpyHostToDevice));
    Call call = {buffers[0].get(),
                 buffers[1].get(),
                 buffers[2].get(),
                 buffers[3].get(),
                 buffers[4].get(),
                 reinterpret_cast<const int*>(buffers[5].get()),
                 count,
                 static_cast<int>(offsets.size() - 1)};
    check(job.launch(call));
    const Buffer scratch = allocate(call.scratch_bytes / sizeof(Word) + 1);
    call.scratch = scratch.get();

    fill<<<blocks, threads>>>(call.input, words, job.pattern);
    fill<<<blocks, threads>>>(call.output, words, data::pattern_garbage);
    fill<<<blocks, threads>>>(call.payload_input, payload_words, data::pattern_indices);
    // The first launch loads the kernels and drains the queue. Of two timings CUB gets the better.
    check(job.launch(call));
    const float microseconds = std::min(stopwatch.median_microseconds(job, call),
                                        stopwatch.median_microseconds(job, call));
    std::printf("%s %.3f %u\n", request.c_str(), microseconds, digest_of(job, call));
}

}  // namespace

int main(int argc, char** argv) {
    const char* subject = "CUDA";
    try {
        cudaDeviceProp properties = {};
        check(cudaGetDeviceProperties(&properties, 0));
        std::printf("%s\n%d.%d.%d\n", properties.name, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
                    CUB_SUBMINOR_VERSION);
        const Stopwatch stopwatch;
        for (int i = 1; i < argc; ++i) {
            subject = argv[i];
            run(subject, stopwatch);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "upsweep-cub: %s: %s\n", subject, error.what());
        return 1;
    }
    return 0;
}
