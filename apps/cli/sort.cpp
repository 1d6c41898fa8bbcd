#include "elements.hpp"
#include "formats.hpp"
#include "job.hpp"
#include "output.hpp"
#include "pieces.hpp"

namespace upsweep::cli {
namespace {

[[noreturn]] void refuse_long_sort(const Input& keys, const std::string& count,
                                   std::uint64_t most) {
    throw Failure(
        "{}: a sort must fit at once, and this device takes at most {} elements, not {}; sort "
        "parts and merge them, or choose a --device to which `upsweep info` gives a higher limit",
        keys.name(), most, count);
}

/// A pipe of unknown length is read only as far as any sort could take it.
void measure_keys(const Job& job, Input& keys, Type type) {
    if (keys.has_shape()) {
        return;
    }
    const std::uint64_t most = job.create<Sort>(SortOptions{.type = type}).max_count();
    keys.spool(most * keys.type().bytes);
    if (!keys.has_shape()) {
        refuse_long_sort(keys, "all that the pipe holds", most);
    }
}

void upload_whole(Job& job, Input& input, const Range& range) {
    const std::uint32_t item_bytes = input.type().bytes;
    for_each_piece(input, {.length = piece_length(item_bytes)}, [&](const Piece& piece) {
        job.upload(range, piece.bytes, piece.first * item_bytes);
    });
}

void download_whole(Job& job, const Range& range, ItemType type, ArrayWriter writer) {
    const std::uint64_t step = piece_length(type.bytes) * type.bytes;
    for (std::uint64_t done = 0; done < range.size; done += step) {
        writer.write(done / type.bytes,
                     job.download(range, std::min(step, range.size - done), done));
    }
    writer.finish();
}

}  // namespace

void run(const SortRequest& request) {
    Outputs outputs(request.output, {request.payload_output});
    Input keys = open_input(request.input);
    const Type type = type_among(keys, {Type::u32, Type::i32, Type::f32, Type::u64}, "sort");
    std::optional<Input> payload;
    if (request.payload) {
        payload = open_npy(*request.payload);
    }

    Job job(request);
    measure_keys(job, keys, type);
    const Row row = payload ? row_for_each(keys, *payload) : Row{};
    const auto sort = job.create<Sort>(SortOptions{.type = type,
                                                   .payload_words = row.words,
                                                   .descending = request.descending,
                                                   .algorithm = request.device.algorithm});
    SortArguments arguments{.count = product(keys.shape()), .bits = request.bits};
    if (arguments.count > sort.max_count()) {
        refuse_long_sort(keys, std::to_string(arguments.count), sort.max_count());
    }
    arguments.input = arguments.output = job.allocate(arguments.count * keys.type().bytes);
    arguments.payload_input = arguments.payload_output =
        job.allocate(arguments.count * row.bytes());
    job.supply(sort, arguments);
    require(sort.check(arguments));

    upload_whole(job, keys, arguments.input);
    if (payload) {
        upload_whole(job, *payload, arguments.payload_input);
    }
    job.run(sort, arguments, 0);
    download_whole(job, arguments.output, keys.type(),
                   outputs.begin_result(keys.source(), {keys.type(), keys.shape()}));
    if (payload) {
        download_whole(
            job, arguments.payload_output, payload->type(),
            outputs.begin_further(*request.payload_output, {payload->type(), payload->shape()}));
    }
    outputs.commit();
}

}  // namespace upsweep::cli
