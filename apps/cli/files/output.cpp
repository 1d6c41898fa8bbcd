#include "files/output.hpp"

#include <vector>

#include "failure.hpp"

namespace upsweep::cli {

Outputs::Outputs(const std::optional<path>& result,
                 std::initializer_list<std::optional<path>> further)
    : result_(result) {
    std::vector<std::optional<path>> files = further;
    files.insert(files.begin(), result);
    std::erase(files, std::nullopt);
    for (auto file = files.begin(); file != files.end(); ++file) {
        check_writable(**file);
        for (auto earlier = files.begin(); earlier != file; ++earlier) {
            if (same_target(**earlier, **file)) {
                throw UsageError("{}: two outputs cannot go to one file", (*file)->string());
            }
        }
    }
}

ArrayWriter Outputs::begin_result(Source input, const ArrayPlan& plan) {
    if (!result_) {
        return {files_.open("-"), false, ArrayWriter::Form::text, plan};
    }
    if (input == Source::raw && result_->extension() != ".npy") {
        return {files_.open(*result_), !is_stream(*result_), ArrayWriter::Form::raw, plan};
    }
    return begin_further(*result_, plan);
}

ArrayWriter Outputs::begin_further(const path& file, const ArrayPlan& plan) {
    return {files_.open(file), !is_stream(file), ArrayWriter::Form::npy, plan};
}

ArrayWriter Outputs::begin_alongside(const path& file, ArrayPlan plan) {
    plan.in_order = false;
    return begin_further(file, plan);
}

}  // namespace upsweep::cli
