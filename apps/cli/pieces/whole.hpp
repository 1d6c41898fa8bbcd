#pragma once

#include "files/array_writer.hpp"
#include "files/input.hpp"
#include "pieces/job.hpp"

/// Moves arrays of any size between files and one buffer.
namespace upsweep::cli {

/// Refuses an input of more than `most` items. A pipe of unknown length is read only that far, and
/// has a shape afterwards.
void require_fit(Input& input, std::uint64_t most, std::string_view remedy);

/// Reads the input to its end and closes it.
void upload_whole(Job& job, Input& input, const Range& range);

/// Writes `count` elements from the start of the range, as those of the array from `first` on.
void write_from(Job& job, const Range& range, std::uint64_t count, ArrayWriter& writer,
                std::uint64_t first);

/// The same for all of the array, which it finishes.
void download_whole(Job& job, const Range& range, std::uint64_t count, ArrayWriter writer);

}  // namespace upsweep::cli
