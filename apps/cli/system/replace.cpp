#include "system/replace.hpp"

#include <mutex>
#include <random>
#include <set>

#include "failure.hpp"
#include "system/system.hpp"

namespace upsweep::cli {

/// The files that an interrupt removes. It waits while the mutex is held.
struct Unfinished {
    std::recursive_mutex mutex;
    std::set<path> files;
};

namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const path& file, const std::string& cause) {
    throw Failure("{}: cannot write: {}", file.string(), cause);
}

/// The file behind any symbolic links, which need not exist.
path resolved(const path& file) {
    const path target = fs::weakly_canonical(fs::absolute(file));
    return is_symlink(target) ? resolved(target.parent_path() / read_symlink(target)) : target;
}

path unused_name_in(const path& directory) {
    std::random_device random;
    return directory / fmt::format(".upsweep-{:08x}{:08x}", random(), random());
}

void remove_quietly(const path& file) {
    std::error_code ignored;
    fs::remove(file, ignored);
}

Unfinished& unfinished() {
    // Never destroyed, since an interrupt can come while the program exits.
    static Unfinished* const state = [] {
        system::on_interrupt([] {
            unfinished().mutex.lock();  // For good, so that no more files appear.
            for (const path& file : unfinished().files) {
                remove_quietly(file);
            }
        });
        return new Unfinished;
    }();
    return *state;
}

}  // namespace

/// The new contents lie in the target's directory, so that a rename stays on one file system.
class NewFiles::Replacement {
public:
    explicit Replacement(const path& file) : name_(file), target_(resolved(file)) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;

    ~Replacement() {
        const std::lock_guard lock(unfinished_->mutex);
        remove_quietly(fresh_);
        unfinished_->files.erase(fresh_);
    }

    File create() {
        const std::lock_guard lock(unfinished_->mutex);
        unfinished_->files.insert(fresh_);
        std::string name = name_.string();
        return {system::create(fresh_, target_), std::move(name), "write"};
    }

    void install(bool undoable) {
        if (undoable && exists(target_)) {
            move(target_, old_);
        }
        undoable_ = undoable;
        move(fresh_, target_);
    }

    void undo() const {
        if (undoable_) {
            remove_quietly(target_);
            std::error_code ignored;
            fs::rename(old_, target_, ignored);
        }
    }

    void keep() const { remove_quietly(old_); }

private:
    void move(const path& from, const path& to) const {
        std::error_code error;
        fs::rename(from, to, error);
        if (error) {
            cannot_write(name_, error.message());
        }
    }

    Unfinished* unfinished_ = &unfinished();
    path name_;
    path target_;
    path fresh_ = unused_name_in(target_.parent_path());
    path old_ = unused_name_in(target_.parent_path());
    bool undoable_ = false;
};

void check_writable(const path& file) {
    if (is_stream(file)) {
        return;
    }
    if (!file.has_filename() || is_directory(file)) {
        cannot_write(file, "it is a directory");
    }
    if (!is_directory(resolved(file).parent_path())) {
        cannot_write(file, "its directory does not exist");
    }
    if (exists(file)) {
        File(system::open_to_append(file), file.string(), "write").close();
    }
}

bool is_stream(const path& file) {
    return file == "-" || system::is_stream(file);
}

bool same_target(const path& first, const path& second) {
    return !is_stream(first) && !is_stream(second) && resolved(first) == resolved(second);
}

File spool_file() {
    std::error_code error;
    const path directory = fs::temp_directory_path(error);
    if (error) {
        throw Failure("{}: cannot keep a temporary file there: {}",
                      system::temporary_directory_setting(), error.message());
    }
    const path name = unused_name_in(directory);
    const std::lock_guard lock(unfinished().mutex);
    File file(system::create(name, std::nullopt), "a temporary file in " + directory.string(),
              "write");
    remove_quietly(name);
    return file;
}

NewFiles::NewFiles() = default;
NewFiles::~NewFiles() = default;

File& NewFiles::open(const path& name) {
    if (name == "-") {
        return files_.emplace_back(stdout, "standard output", "write");
    }
    if (!is_stream(name)) {
        return files_.emplace_back(replacements_.emplace_back(name).create());
    }
    // Opening a standard stream again would lose the position that we share with the shell.
    std::FILE* standard = system::standard_stream_named(name);
    return files_.emplace_back(standard != nullptr ? standard : system::open_to_append(name),
                               name.string(), "write");
}

void NewFiles::commit() {
    for (File& file : files_) {
        file.close();
    }
    if (replacements_.empty()) {
        return;
    }
    const std::lock_guard lock(unfinished().mutex);
    try {
        // The last rename decides: it is atomic, and if it fails the earlier ones are undone.
        for (Replacement& replacement : replacements_) {
            replacement.install(&replacement != &replacements_.back());
        }
    } catch (...) {
        for (const Replacement& replacement : replacements_) {
            replacement.undo();
        }
        throw;
    }
    for (const Replacement& replacement : replacements_) {
        replacement.keep();
    }
}

}  // namespace upsweep::cli
