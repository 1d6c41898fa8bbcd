#include "elements/elements.hpp"
#include "elements/indices.hpp"
#include "files/formats.hpp"
#include "files/output.hpp"
#include "pieces/job.hpp"
#include "pieces/pieces.hpp"

namespace upsweep::cli {
namespace {

/// Counts add up from piece to piece, and so do offsets.
void add_to(Indices& sums, Job& job, const Range& range) {
    const Bytes words = job.download(range, range.size);
    sums.resize(range.size / word_bytes);
    for (std::size_t index = 0; index < sums.size(); ++index) {
        sums[index] += scalar_at(words, Type::u32, index);
    }
}

void write_all(ArrayWriter writer, const Indices& sums, ItemType type) {
    writer.write(0, bytes_of(sums, type));
    writer.finish();
}

}  // namespace

void run(const HistogramRequest& request) {
    Outputs outputs(request.output, {request.offsets_output});
    Input keys = open_input(request.input);
    std::vector<Type> integers = scalar_types();
    std::erase_if(integers, [](Type type) { return verify::format_of(type).is_float(); });
    HistogramOptions options = request.options;
    options.type = type_among(keys, integers, "histogram");
    options.offsets = request.offsets_output.has_value();
    const Cut cut{.length = piece_length(keys.type().bytes())};

    Job job(request);
    const auto histogram = job.create<Histogram>(options);
    const std::uint64_t bins = options.bins;
    HistogramArguments arguments;
    arguments.count = cut.longest(keys);
    arguments.input = job.allocate(arguments.count * keys.type().bytes());
    arguments.output = job.allocate(bins * word_bytes);
    arguments.offsets = job.allocate(options.offsets ? (bins + 1) * word_bytes : 0);
    job.supply(histogram, arguments);

    Indices counts;
    Indices offsets;
    for_each_piece(keys, cut, [&](const Piece& piece) {
        arguments.count = piece.count;
        job.upload(arguments.input, piece.bytes);
        job.run(histogram, arguments, piece.first);
        add_to(counts, job, arguments.output);
        add_to(offsets, job, arguments.offsets);
    });

    const ItemType type = index_type(product(keys.shape()));
    write_all(outputs.begin_result(keys.source(), {type, Shape{bins}}), counts, type);
    if (request.offsets_output) {
        write_all(outputs.begin_further(*request.offsets_output, {type, Shape{bins + 1}}), offsets,
                  type);
    }
    outputs.commit();
}

}  // namespace upsweep::cli
