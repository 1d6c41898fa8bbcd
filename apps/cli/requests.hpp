#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "files/array.hpp"
#include "upsweep/standalone.hpp"
#include "verify/case.hpp"

/// What the command line asks for, and the commands that do it. They throw `Failure`. Flags write
/// straight into `options` and `call`, and a command adds what only the files can tell.
namespace upsweep::cli {

using std::filesystem::path;

/// It has a file or values.
struct InputRequest {
    path file;
    std::optional<std::string> values;
    std::optional<ItemType> type;
    /// The file is a raw dump whatever it looks like. It has a type then.
    bool raw = false;
};

/// What the operations share.
struct OperationRequest {
    Api api = Api::vulkan;
    standalone::Options device;
    InputRequest input;
    std::optional<path> output;
    verify::Case call;
};

/// The input's items as another tensor.
struct ViewRequest {
    std::optional<Shape> shape;
    /// In items. They come with a shape.
    std::optional<std::vector<std::int64_t>> strides;
};

/// What scans and reductions share.
struct CombiningRequest : OperationRequest {
    std::optional<path> operator_file;
    bool vectors = false;
    /// Text, since its type is the accumulator's.
    std::optional<std::string> initial;
    ViewRequest view;
};

struct ScanRequest : CombiningRequest {
    ScanOptions options;
    std::optional<path> heads;
    std::optional<path> offsets;
    std::optional<path> total;
};

struct ReduceRequest : CombiningRequest {
    ReduceOptions options;
    std::optional<path> offsets;
};

struct CompactRequest : OperationRequest {
    CompactOptions options;
    path flags;
    /// Text, since its type is the input's.
    std::string operand;
    std::optional<path> indices;
};

struct SortRequest : OperationRequest {
    SortOptions options;
    std::optional<path> payload;
    std::optional<path> payload_output;
    std::optional<path> offsets;
    std::optional<std::uint64_t> top;
    std::optional<path> indices;
};

struct RunsRequest : OperationRequest {
    KeyRunsOptions options;
    std::optional<path> offsets_output;
};

struct HistogramRequest : OperationRequest {
    HistogramOptions options;
    std::optional<path> offsets_output;
};

struct InfoRequest {
    bool json = false;
};

void run(const ScanRequest& request);
void run(const ReduceRequest& request);
void run(const CompactRequest& request);
void run(const SortRequest& request);
void run(const RunsRequest& request);
void run(const HistogramRequest& request);
void run(const InfoRequest& request);

}  // namespace upsweep::cli
