#include "pieces/whole.hpp"

#include "pieces/pieces.hpp"

namespace upsweep::cli {

void require_fit(Input& input, std::uint64_t most, std::string_view remedy) {
    if (!input.has_shape()) {
        input.spool(most * input.type().bytes());
    }
    if (!input.has_shape() || product(input.shape()) > most) {
        throw Failure(
            "{}: it must fit at once, and this device takes at most {} elements, not {}; {}, or "
            "choose a --device to which `upsweep info` gives a higher limit",
            input.name(), most,
            input.has_shape() ? std::to_string(product(input.shape())) : "all that the pipe holds",
            remedy);
    }
}

void upload_whole(Job& job, Input& input, const Range& range) {
    const std::uint32_t item_bytes = input.type().bytes();
    for_each_piece(input, {.length = piece_length(item_bytes)}, [&](const Piece& piece) {
        job.upload(range, piece.bytes, piece.first * item_bytes);
    });
}

void write_from(Job& job, const Range& range, std::uint64_t count, ArrayWriter& writer,
                std::uint64_t first) {
    const std::uint64_t bytes = writer.element_bytes();
    const std::uint64_t step = piece_length(bytes);
    for (std::uint64_t done = 0; done < count; done += step) {
        writer.write(first + done,
                     job.download(range, std::min(step, count - done) * bytes, done * bytes));
    }
}

void download_whole(Job& job, const Range& range, std::uint64_t count, ArrayWriter writer) {
    write_from(job, range, count, writer, 0);
    writer.finish();
}

}  // namespace upsweep::cli
