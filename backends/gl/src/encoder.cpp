#include <array>
#include <cstring>
#include <optional>

#include "context.hpp"
#include "host_state.hpp"

namespace upsweep::gl {
namespace detail {
namespace {

class ImmediateEncoder final : public internal::EncoderBackend {
public:
    explicit ImmediateEncoder(const Context& context)
        : EncoderBackend(context), context_(&context) {
        if (context.restores_state()) {
            host_state_.emplace(context.gl());
        }
    }

    Result<void> open(const char* label, std::size_t dispatches) override {
        if (!context_->enter()) {
            return Context::abandoned_error();
        }
        dispatching_ = dispatches != 0;
        if (dispatching_ && host_state_) {
            UPSWEEP_TRY(host_state_->save());
        }
        program_ = 0;
        bound_ = {};
        if (context_->has_labels()) {
            gl().PushDebugGroup(token::debug_source_third_party, 0, -1, label);
        }
        return {};
    }

    void dispatch(const internal::KernelBackend& kernel, const Dispatch& dispatch) override {
        const auto& program = static_cast<const Program&>(kernel);
        const bool indirect = dispatch.indirect.buffer != 0;
        if (host_state_) {
            host_state_->save_for(program.bindings(), indirect);
        }
        if (program_ != program.name()) {
            program_ = program.name();
            gl().UseProgram(program_);
        }
        for (std::uint32_t slot = 0; slot < program.bindings(); ++slot) {
            bind(slot, program.range_at(dispatch, slot));
        }
        set_constants(program, dispatch.constants);
        if (indirect) {
            gl().BindBuffer(token::dispatch_indirect_buffer,
                            static_cast<Name>(dispatch.indirect.buffer));
            gl().DispatchComputeIndirect(static_cast<std::intptr_t>(dispatch.indirect.offset));
        } else {
            const auto [x, y, z] = dispatch.workgroups;
            gl().DispatchCompute(x, y, z);
        }
    }

    void barrier() override {
        // Operations never dispatch indirectly, so only a barrier on its own has to serve that.
        gl().MemoryBarrier(token::shader_storage_barrier_bit |
                           (dispatching_ ? 0 : token::command_barrier_bit));
    }

    void close() override {
        if (context_->has_labels()) {
            gl().PopDebugGroup();
        }
        if (dispatching_ && host_state_) {
            host_state_->restore();
        }
    }

private:
    [[nodiscard]] const Functions& gl() const { return context_->gl(); }

    void bind(std::uint32_t binding, const Range& range) {
        Range& bound = bound_[binding];
        if (bound.buffer != range.buffer || bound.offset != range.offset ||
            bound.size != range.size) {
            bound = range;
            bind_storage(gl(), binding, range);
        }
    }

    void set_constants(const Program& program, const void* constants) const {
        if (program.constants_location() < 0) {
            return;
        }
        // GL reads whole vectors, and the caller's bytes may end inside one.
        std::array<std::uint32_t, max_constant_bytes / 4> words = {};
        std::memcpy(words.data(), constants, program.constant_bytes());
        const auto vectors = static_cast<Int>((program.constant_bytes() + 15) / 16);
        gl().Uniform4uiv(program.constants_location(), vectors, words.data());
    }

    const Context* context_;
    std::optional<HostState> host_state_;
    bool dispatching_ = false;
    // What this call has set so far. Between calls the host may change anything.
    Name program_ = 0;
    std::array<Range, max_bindings> bound_ = {};
};

}  // namespace
}  // namespace detail

Encoder::Encoder(const Device& device)
    : upsweep::Encoder(std::make_unique<detail::ImmediateEncoder>(detail::Context::of(device))) {}

}  // namespace upsweep::gl
