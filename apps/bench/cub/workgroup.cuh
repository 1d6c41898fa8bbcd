#pragma once

// What shaders/workgroup_rounds.glsl does, with CUB's BlockScan.

#include <cub/block/block_scan.cuh>
#include <type_traits>

#include "../src/data.hpp"
#include "../src/workgroup_method.hpp"

namespace upsweep::bench {

template <typename T, bool inclusive, cub::BlockScanAlgorithm algorithm>
__global__ void __launch_bounds__(workgroup_threads)
    repeat_block_scan(std::uint32_t* results, std::uint32_t rounds) {
    using Scan = cub::BlockScan<T, workgroup_threads, algorithm>;
    constexpr bool floats = std::is_same_v<T, float>;
    __shared__ typename Scan::TempStorage storage;

    T seed = data::scramble(threadIdx.x);
    if constexpr (floats) {
        seed = (data::scramble(threadIdx.x) & 255) / 256.0F;
    }
    T own = seed;
    for (std::uint32_t done = 0; done < rounds; ++done) {
        if constexpr (inclusive) {
            Scan(storage).InclusiveSum(own, own);
        } else {
            T total;
            Scan(storage).ExclusiveSum(own, own, total);
            if constexpr (floats) {
                own += total;
            } else {
                own ^= total;
            }
        }
        own += seed;
        if constexpr (floats) {
            own -= floorf(own);
        }
        // CUB asks for this before its storage is used again.
        __syncthreads();
    }
    results[blockIdx.x * workgroup_threads + threadIdx.x] = floats ? own * 256 : own;
}

/// A job, with a thread for each of the call's elements.
template <typename T, bool inclusive, bool warp_scans, typename Call>
cudaError_t block_scan(Call& call) {
    constexpr auto algorithm = warp_scans ? cub::BLOCK_SCAN_WARP_SCANS : cub::BLOCK_SCAN_RAKING;
    repeat_block_scan<T, inclusive, algorithm>
        <<<call.count / workgroup_threads, workgroup_threads>>>(call.output, workgroup_rounds);
    return cudaGetLastError();
}

}  // namespace upsweep::bench
