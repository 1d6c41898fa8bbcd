#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "array.hpp"
#include "upsweep/standalone.hpp"

/// What the command line asks for, and the commands that do it. They throw `Failure`.
namespace upsweep::cli {

using std::filesystem::path;

struct DeviceRequest {
    Api api = Api::vulkan;
    standalone::Options options;
    Algorithm algorithm = Algorithm::automatic;
};

/// It has a file or values.
struct InputRequest {
    path file;
    std::optional<std::string> values;
    std::optional<ItemType> type;
    /// The file is a raw dump whatever it looks like. It has a type then.
    bool raw = false;
};

/// What the four operations share.
struct OperationRequest {
    DeviceRequest device;
    InputRequest input;
    std::optional<path> output;
    std::optional<std::uint32_t> gpu_count;
};

struct OperatorRequest {
    Op op = Op::add;
    std::optional<path> file;
    bool vectors = false;
    /// Text, since its type is the input's.
    std::optional<std::string> initial;
};

struct ScanRequest : OperationRequest {
    OperatorRequest combine;
    bool exclusive = false;
    bool reverse = false;
    bool in_place = false;
    bool reproducible = false;
    std::optional<std::int32_t> axis;
    std::optional<path> heads;
    std::optional<std::vector<std::uint64_t>> resets;
    std::optional<path> total;
};

struct ReduceRequest : OperationRequest {
    OperatorRequest combine;
};

struct CompactRequest : OperationRequest {
    Keep keep = Keep::flagged;
    path flags;
    /// Text, since its type is the input's.
    std::string operand;
};

struct SortRequest : OperationRequest {
    std::optional<path> payload;
    std::optional<path> payload_output;
    bool descending = false;
    std::optional<BitRange> bits;
};

struct InfoRequest {
    bool json = false;
};

void run(const ScanRequest& request);
void run(const ReduceRequest& request);
void run(const CompactRequest& request);
void run(const SortRequest& request);
void run(const InfoRequest& request);

}  // namespace upsweep::cli
