#include "gl_driver.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "context.hpp"
#include "upsweep/gl.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::standalone::detail {
namespace {

using internal::make_error;

/// Transfers go through a buffer of their own, because drivers move a buffer that the CPU touches
/// to system memory. This bounds its size.
constexpr std::uint64_t staging_bytes = std::uint64_t{32} << 20;

/// Gives ES extensions' functions their desktop names, so that one path serves both.
void alias_es_extensions(GladGLContext& gl) {
    gl.BufferStorage = gl.BufferStorageEXT;
    gl.QueryCounter = gl.QueryCounterEXT;
    gl.GetQueryiv = gl.GetQueryivEXT;
    gl.GetQueryObjectui64v = gl.GetQueryObjectui64vEXT;
    if (gl.ES_VERSION_3_2 == 0) {
        gl.DebugMessageCallback = gl.DebugMessageCallbackKHR;
    }
}

/// Takes apart "4.5 (Core Profile) Mesa 22.3.6" or "OpenGL ES 3.2 NVIDIA 580.65".
DeviceInfo describe(const std::string& name, std::string_view version) {
    version.remove_prefix(version.find('.') - 1);
    const std::size_t profile = version.find("Profile) ");
    const std::size_t driver =
        version.find(' ', profile == std::string_view::npos ? 0 : profile) + 1;
    return {name, std::string(version.substr(driver)), std::string(version.substr(0, 3))};
}

class GlDriver final : public Driver {
public:
    GlDriver(std::unique_ptr<GlContext> context, const GladGLContext& gl, gl::Device device)
        : Driver(describe(device.capabilities().name,
                          reinterpret_cast<const char*>(gl.GetString(GL_VERSION)))),
          context_(std::move(context)),
          gl_(gl),
          device_(std::move(device)),
          encoder_(device_) {
        gl::detail::Context::of(device_).on_enter([this] { static_cast<void>(enter()); });
    }

    ~GlDriver() override {
        if (validating_ && enter()) {
            gl_.DebugMessageCallback(nullptr, nullptr);
        }
    }

    Result<void> start_validating() {
        if (gl_.DebugMessageCallback == nullptr) {
            return internal::unsupported("validate", "the context has no GL_KHR_debug");
        }
        gl_.Enable(GL_DEBUG_OUTPUT);
        gl_.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        gl_.DebugMessageCallback(note_message, this);
        validating_ = true;
        return {};
    }

    [[nodiscard]] const Device& device() const override { return device_; }

    Result<std::unique_ptr<Allocation>> allocate(std::uint64_t bytes) override {
        const Error refusal = make_error(ErrorCode::out_of_memory, "bytes",
                                         "the device cannot allocate ", bytes, " bytes");
        if (bytes > static_cast<std::uint64_t>(std::numeric_limits<GLsizeiptr>::max())) {
            return refusal;
        }
        UPSWEEP_TRY(enter());
        auto buffer = std::make_unique<GlBuffer>(*this, GL_COPY_WRITE_BUFFER, bytes);
        const auto size = static_cast<GLsizeiptr>(bytes);
        if (gl_.BufferStorage != nullptr) {
            gl_.BufferStorage(GL_COPY_WRITE_BUFFER, size, nullptr, 0);
        } else {
            gl_.BufferData(GL_COPY_WRITE_BUFFER, size, nullptr, GL_STATIC_COPY);
        }
        if (const Result<void> status = take_errors(); !status) {
            return status.error().code == ErrorCode::out_of_memory ? refusal : status.error();
        }
        return {std::move(buffer)};
    }

    Result<void> write(const Range& range, const void* source) override {
        UPSWEEP_TRY(enter());
        const GlBuffer staging(*this, GL_COPY_READ_BUFFER, 0);
        gl_.BindBuffer(GL_COPY_WRITE_BUFFER, static_cast<GLuint>(range.buffer));
        for (std::uint64_t done = 0; done < range.size; done += staging_bytes) {
            const auto size = static_cast<GLsizeiptr>(std::min(staging_bytes, range.size - done));
            gl_.BufferData(GL_COPY_READ_BUFFER, size, static_cast<const char*>(source) + done,
                           GL_STREAM_DRAW);
            gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0,
                                  static_cast<GLintptr>(range.offset + done), size);
            UPSWEEP_TRY(finish());
        }
        return {};
    }

    Result<void> read(const Range& range, void* destination) override {
        UPSWEEP_TRY(enter());
        const GlBuffer staging(*this, GL_COPY_WRITE_BUFFER, 0);
        gl_.BufferData(GL_COPY_WRITE_BUFFER,
                       static_cast<GLsizeiptr>(std::min(staging_bytes, range.size)), nullptr,
                       GL_STREAM_READ);
        gl_.BindBuffer(GL_COPY_READ_BUFFER, static_cast<GLuint>(range.buffer));
        for (std::uint64_t done = 0; done < range.size; done += staging_bytes) {
            const auto size = static_cast<GLsizeiptr>(std::min(staging_bytes, range.size - done));
            gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                                  static_cast<GLintptr>(range.offset + done), 0, size);
            const void* mapped = gl_.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, size, GL_MAP_READ_BIT);
            if (mapped == nullptr) {
                UPSWEEP_TRY(take_errors());
                return make_error(ErrorCode::failed, "read", "the driver could not map a buffer");
            }
            std::memcpy(static_cast<char*>(destination) + done, mapped, size);
            gl_.UnmapBuffer(GL_COPY_WRITE_BUFFER);
        }
        return take_errors();
    }

    Result<void> run(const Recording& recording) override {
        UPSWEEP_TRY(enter());
        const Result<void> recorded = recording(encoder_);
        const Result<void> finished = finish();
        return recorded ? finished : recorded;
    }

    Result<std::vector<double>> time(const Recording& recording, std::uint32_t repeats) override {
        UPSWEEP_TRY(enter());
        if (!has_timestamps()) {
            return internal::unsupported("time", "the device has no timestamps");
        }
        const Queries stamps(*this, std::size_t{2} * repeats);
        static_cast<void>(clock_was_disturbed());
        const auto stamped_runs = [&](Encoder& encoder) -> Result<void> {
            for (std::size_t stamp = 0; stamp < stamps.names.size(); stamp += 2) {
                gl_.QueryCounter(stamps.names[stamp], GL_TIMESTAMP);
                UPSWEEP_TRY(recording(encoder));
                gl_.QueryCounter(stamps.names[stamp + 1], GL_TIMESTAMP);
                gl_.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
            }
            return {};
        };
        UPSWEEP_TRY(run(stamped_runs));
        std::vector<double> microseconds;
        for (std::size_t stamp = 0; stamp < stamps.names.size(); stamp += 2) {
            const GLuint64 elapsed = stamps.nanoseconds(stamp + 1) - stamps.nanoseconds(stamp);
            microseconds.push_back(static_cast<double>(elapsed) / 1000);
        }
        if (clock_was_disturbed()) {
            return make_error(ErrorCode::failed, "time", "the GPU's clock jumped during the runs");
        }
        UPSWEEP_TRY(take_errors());
        return microseconds;
    }

private:
    /// A new buffer, left bound to `target`.
    class GlBuffer final : public Allocation {
    public:
        GlBuffer(GlDriver& driver, GLenum target, std::uint64_t bytes)
            : Allocation(driver, gl::range(generate(driver.gl_, target), 0, bytes)),
              owner_(&driver) {}

        ~GlBuffer() override {
            if (owner_->enter()) {
                const auto name = static_cast<GLuint>(range().buffer);
                owner_->gl_.DeleteBuffers(1, &name);
            }
        }

    private:
        static GLuint generate(const GladGLContext& gl, GLenum target) {
            GLuint name = 0;
            gl.GenBuffers(1, &name);
            gl.BindBuffer(target, name);
            return name;
        }

        const GlDriver* owner_;
    };

    struct Queries {
        Queries(const GlDriver& driver, std::size_t count) : gl(driver.gl_), names(count) {
            gl.GenQueries(static_cast<GLsizei>(names.size()), names.data());
        }
        Queries(const Queries&) = delete;
        Queries& operator=(const Queries&) = delete;
        ~Queries() { gl.DeleteQueries(static_cast<GLsizei>(names.size()), names.data()); }

        [[nodiscard]] GLuint64 nanoseconds(std::size_t index) const {
            GLuint64 value = 0;
            gl.GetQueryObjectui64v(names[index], GL_QUERY_RESULT, &value);
            return value;
        }

        const GladGLContext& gl;
        std::vector<GLuint> names;
    };

    /// Leaves out advice on speed, and compiler logs, which `Kernel::create` has already returned.
    static void GLAD_API_PTR note_message(GLenum source, GLenum type, GLuint /*id*/,
                                          GLenum /*severity*/, GLsizei /*length*/,
                                          const GLchar* text, const void* user) {
        const bool fault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_PORTABILITY ||
                           type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
                           type == GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR;
        std::string& first = static_cast<const GlDriver*>(user)->first_message_;
        if (fault && source != GL_DEBUG_SOURCE_SHADER_COMPILER && first.empty()) {
            first = text;
            std::replace(first.begin(), first.end(), '\n', ' ');
        }
    }

    Result<void> enter() const {
        if (context_ && !context_->make_current()) {
            return make_error(ErrorCode::failed, "context",
                              "cannot be made current; another thread may be using it");
        }
        return {};
    }

    Result<void> take_errors() {
        const GLenum error = gl_.GetError();
        const std::string message = std::exchange(first_message_, {});
        if (error == GL_OUT_OF_MEMORY) {
            return make_error(ErrorCode::out_of_memory, "GL", "out of memory");
        }
        if (error == GL_CONTEXT_LOST) {
            return make_error(ErrorCode::device_lost, "GL", "the context is lost");
        }
        if (!message.empty()) {
            return make_error(ErrorCode::failed, "GL debug output", message);
        }
        if (error != GL_NO_ERROR) {
            return make_error(ErrorCode::failed, "GL", "error ", error);
        }
        return {};
    }

    Result<void> finish() {
        // A recording may have used another `Gpu`.
        UPSWEEP_TRY(enter());
        gl_.MemoryBarrier(GL_ALL_BARRIER_BITS);
        gl_.Finish();
        return take_errors();
    }

    [[nodiscard]] bool has_timestamps() const {
        GLint bits = 0;
        if (gl_.QueryCounter != nullptr) {
            gl_.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
        }
        return bits != 0;
    }

    /// Since the last call. Only ES reports it.
    [[nodiscard]] bool clock_was_disturbed() const {
        GLint disjoint = 0;
        if (gl_.EXT_disjoint_timer_query != 0) {
            gl_.GetIntegerv(GL_GPU_DISJOINT_EXT, &disjoint);
        }
        return disjoint != 0;
    }

    std::unique_ptr<GlContext> context_;
    GladGLContext gl_;
    gl::Device device_;
    gl::Encoder encoder_;
    bool validating_ = false;
    mutable std::string first_message_;
};

}  // namespace

Result<std::unique_ptr<Driver>> make_gl_driver(std::unique_ptr<GlContext> owned, GlLoader loader,
                                               const Options& options) {
    gl::AttachInfo info;
    info.get_proc_address = loader;
    info.restore_state = false;
    info.allow_subgroups = options.allow_subgroups;
    info.debug_labels = options.validate;
    auto device = gl::attach(info);
    UPSWEEP_TRY(device);
    // No host keeps anything in this context's bindings.
    internal::Access::backend(*device).profile().promised_bindings = max_bindings;

    GladGLContext functions = {};
    const bool es = device->capabilities().api == Api::gles;
    if ((es ? gladLoadGLES2Context : gladLoadGLContext)(&functions, loader) == 0) {
        return make_error(ErrorCode::failed, "context", "its functions could not be loaded");
    }
    if (es) {
        alias_es_extensions(functions);
    }
    auto driver = std::make_unique<GlDriver>(std::move(owned), functions, *std::move(device));
    if (options.validate) {
        UPSWEEP_TRY(driver->start_validating());
    }
    return {std::move(driver)};
}

}  // namespace upsweep::standalone::detail
