#pragma once

#include <initializer_list>
#include <optional>

#include "files/array_writer.hpp"
#include "files/input.hpp"
#include "system/replace.hpp"

namespace upsweep::cli {

/// Where a command's result goes, and its further results. Finish them in the order in which they
/// were begun, since they may share a stream.
class Outputs {
public:
    /// Refuses, before any work, what is plainly not writable. Without a file the result is
    /// printed.
    explicit Outputs(const std::optional<path>& result,
                     std::initializer_list<std::optional<path>> further = {});

    /// It is a raw dump if the input was one and the name does not end in ".npy".
    ArrayWriter begin_result(Source input, const ArrayPlan& plan);

    /// Always a .npy file. Begin it after the result is finished.
    ArrayWriter begin_further(const path& file, const ArrayPlan& plan);

    /// The same, for one that is written while the result is. A stream gets it when it is finished.
    ArrayWriter begin_alongside(const path& file, ArrayPlan plan);

    /// Replaces all files or none. Close the inputs first.
    void commit() { files_.commit(); }

private:
    std::optional<path> result_;
    NewFiles files_;
};

}  // namespace upsweep::cli
