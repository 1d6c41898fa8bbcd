#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "functions.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::gl::detail {

/// The host's context. Every GL call after `attach` follows an `enter` that returned true.
class Context final : public internal::DeviceBackend {
public:
    Context(internal::DeviceProfile profile, const Functions& functions, bool restore_state)
        : DeviceBackend(std::move(profile)), functions_(functions), restore_state_(restore_state) {}

    static Context& of(const Device& device) {
        return static_cast<Context&>(internal::Access::backend(device));
    }

    static Error abandoned_error() {
        return internal::make_error(ErrorCode::device_lost, "device", "has been abandoned");
    }

    [[nodiscard]] Result<internal::Kernels> create_kernels(
        Span<internal::KernelRequest> requests) const override;

    [[nodiscard]] bool enter() const {
        if (!abandoned_ && make_current_) {
            make_current_();
        }
        return !abandoned_;
    }

    void abandon() { abandoned_ = true; }

    /// For the standalone device, whose user does not know of contexts.
    void on_enter(std::function<void()> make_current) { make_current_ = std::move(make_current); }

    [[nodiscard]] const Functions& gl() const { return functions_; }
    [[nodiscard]] bool restores_state() const { return restore_state_; }
    [[nodiscard]] bool has_labels() const { return functions_.ObjectLabel != nullptr; }

private:
    Functions functions_;
    bool restore_state_;
    bool abandoned_ = false;
    std::function<void()> make_current_;
};

class Program final : public internal::KernelBackend {
public:
    Program(const Context& context, const internal::KernelRequest& request);
    ~Program() override;

    /// Asks nothing of the driver that would make it wait for its compiler.
    Result<void> start_building(const internal::KernelRequest& request);
    Result<void> finish_building(const Shader& shader);

    [[nodiscard]] Name name() const { return name_; }
    /// -1 if the shader has no constants, or the driver found them unused.
    [[nodiscard]] Int constants_location() const { return constants_location_; }

private:
    class ShaderObject;

    const Context* context_;
    Name name_;
    std::unique_ptr<ShaderObject> shader_;
    Int constants_location_ = -1;
};

}  // namespace upsweep::gl::detail
