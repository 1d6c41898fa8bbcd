#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>

#include "system/system.hpp"

namespace upsweep::cli::system {
namespace {

namespace fs = std::filesystem;

/// Takes a signal's number from its handler, which may do next to nothing, to a thread.
std::array<int, 2> signal_pipe;

void forward_signal(int number) {
    const int saved = errno;
    const bool forwarded = write(signal_pipe[1], &number, sizeof(number)) > 0;
    // The writer would go on to report its closed pipe, where programs end in silence.
    while (forwarded && number == SIGPIPE) {
        pause();
    }
    errno = saved;
}

/// The number of the open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for.
std::optional<std::string> descriptor_named(const path& file) {
    const path directory = fs::weakly_canonical(fs::absolute(file).parent_path());
    if (directory == fs::weakly_canonical("/dev/fd")) {
        return file.filename().string();
    }
    return is_symlink(file) ? descriptor_named(directory / read_symlink(file)) : std::nullopt;
}

/// A group that is not the model's gets only what everyone has. Some file systems keep no rights.
void copy_rights(const struct stat& model, int descriptor) {
    const bool same_group = fchown(descriptor, model.st_uid, model.st_gid) == 0 ||
                            fchown(descriptor, static_cast<uid_t>(-1), model.st_gid) == 0;
    const auto group = same_group ? S_IRWXG : (model.st_mode & S_IRWXO) << 3;
    fchmod(descriptor, static_cast<mode_t>(model.st_mode & (S_IRWXU | group | S_IRWXO)));
}

}  // namespace

std::vector<std::string> start(int count, const char* const* arguments) {
    // A file size limit then fails the write, and the half-written file is removed.
    std::signal(SIGXFSZ, SIG_IGN);
    return {arguments + 1, arguments + count};
}

void on_interrupt(void (*clean_up)()) {
    if (pipe(signal_pipe.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot watch for interrupts");
    }
    std::thread([clean_up] {
        int number = 0;
        if (read(signal_pipe[0], &number, sizeof(number)) > 0) {
            clean_up();
            std::signal(number, SIG_DFL);
            std::raise(number);
        }
    }).detach();
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
        struct sigaction action = {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) {  // As under nohup.
            action.sa_handler = forward_signal;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::FILE* standard_stream_named(const path& file) {
    const std::optional<std::string> descriptor = descriptor_named(file);
    if (descriptor == "1") {
        return stdout;
    }
    return descriptor == "2" ? stderr : nullptr;
}

bool is_stream(const path& file) {
    return is_other(status(file)) || descriptor_named(file).has_value();
}

std::string temporary_directory_setting() {
    for (const char* name : {"TMPDIR", "TMP", "TEMP", "TEMPDIR"}) {
        if (const char* directory = std::getenv(name)) {
            return std::string(name) + "=" + directory;
        }
    }
    return "/tmp, since TMPDIR is not set";
}

std::FILE* open_to_read(const path& file) {
    return std::fopen(file.c_str(), "rb");
}

std::FILE* open_to_append(const path& file) {
    return std::fopen(file.c_str(), "ab");
}

std::FILE* create(const path& file, const std::optional<path>& model) {
    struct stat rights = {};
    const bool copies = model && stat(model->c_str(), &rights) == 0;
    const int mode = copies ? 0 : (model ? 0666 : 0600);
    const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return nullptr;
    }
    if (copies) {
        copy_rights(rights, descriptor);
    }
    return fdopen(descriptor, "w+b");
}

std::optional<Extent> extent_of(std::FILE* stream) {
    struct stat status = {};
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return Extent{static_cast<std::uint64_t>(ftello(stream)),
                  static_cast<std::uint64_t>(status.st_size)};
}

bool seek(std::FILE* stream, std::uint64_t position) {
    return fseeko(stream, static_cast<off_t>(position), SEEK_SET) == 0;
}

}  // namespace upsweep::cli::system
