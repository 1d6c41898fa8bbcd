#pragma once

#include <cstdint>
#include <vector>

#include "host_context.h"

/// The example's renderer, which knows nothing of upsweep. Its objects die with the context.
namespace example {

inline constexpr int screen_size = 256;

struct Rectangle {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// A buffer of zeros.
GLuint create_buffer(std::uint64_t bytes);
std::vector<std::uint64_t> read_buffer(GLuint buffer, std::uint64_t count);

/// Rectangles that are drawn behind a wall, each inside an occlusion query.
class Scene {
public:
    Scene(bool es, std::size_t max_rectangles);

    /// Writes each rectangle's query result into `slots`, as a u64.
    void draw(const std::vector<Rectangle>& rectangles, GLuint slots) const;

    /// What the query must give: the visible samples, or on ES just 1 if there are any.
    [[nodiscard]] std::uint64_t expected(const Rectangle& rectangle) const;

private:
    void store_results(std::size_t count, GLuint slots) const;

    bool es_;
    std::vector<GLuint> queries_;
};

}  // namespace example
