#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "driver.hpp"

namespace upsweep::standalone::detail {

/// A GL or ES context that shows nothing.
class GlContext {
public:
    GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    virtual ~GlContext() = default;

    [[nodiscard]] virtual bool make_current() const = 0;
    /// It finds core functions too.
    [[nodiscard]] virtual GlLoader loader() const = 0;
};

/// Makes a context of the newest version of `api`, and makes it current. Null if the display has
/// none with compute.
using GlDisplay = std::function<std::unique_ptr<GlContext>(Api api, bool debug)>;

struct GlVersion {
    int major_number;
    int minor_number;
};

/// Newest first. An ES driver gives its newest version unasked.
inline std::vector<GlVersion> versions_to_ask_for(Api api) {
    if (api == Api::gles) {
        return {{3, 1}};
    }
    return {{4, 6}, {4, 5}, {4, 4}, {4, 3}};
}

}  // namespace upsweep::standalone::detail
