#pragma once

#include <list>
#include <optional>

#include "system/file.hpp"

/// Writing files so that neither a failure nor an interrupt loses anything or leaves anything. A
/// link is followed and access rights are kept. A device, a pipe and "-", which is standard output,
/// are just written to.
namespace upsweep::cli {

/// Refuses, before any work, what is plainly not writable.
void check_writable(const path& file);

/// Whether it is written to as it is, and so only from front to back.
bool is_stream(const path& file);

/// Whether replacing one would replace the other.
bool same_target(const path& first, const path& second);

/// Room on disk to write and read, in the directory for temporary files. It has no name.
File spool_file();

/// Files whose new contents wait beside them.
class NewFiles {
public:
    NewFiles();
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles();

    File& open(const path& name);

    /// Replaces all of them or none. Windows cannot replace a file that is still being read.
    void commit();

private:
    class Replacement;

    std::list<Replacement> replacements_;
    std::list<File> files_;
};

}  // namespace upsweep::cli
