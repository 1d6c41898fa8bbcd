#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <vector>

/// Writing files so that a failure loses nothing. A link is followed and permissions are kept; a
/// device or a pipe is just written to.
namespace upsweep::cli {

using std::filesystem::path;

struct NewFile {
    path name;
    std::function<void(std::ostream&)> write;
};

/// Refuses, before any work, what is plainly not writable.
void check_writable(const path& file);

/// Whether replacing one would replace the other.
bool same_target(const path& first, const path& second);

/// Replaces all of them or none.
void replace_files(const std::vector<NewFile>& files);

/// Fails if anything that was printed is lost.
void flush_standard_output();

}  // namespace upsweep::cli
