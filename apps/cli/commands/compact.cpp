#include "elements/elements.hpp"
#include "elements/indices.hpp"
#include "files/formats.hpp"
#include "files/output.hpp"
#include "pieces/pieces.hpp"
#include "pieces/whole.hpp"
#include "verify/arguments.hpp"

namespace upsweep::cli {
namespace {

/// Flags move bits, so a row's size is all that counts.
void fit_to_rows(CompactOptions& options, const Row& row, const Input& input) {
    if (row.bytes == 1 || row.bytes == 2) {
        options.type = row.bytes == 1 ? Type::u8 : Type::u16;
    } else {
        options.element_words = words_in(row, input);
    }
}

}  // namespace

void run(const CompactRequest& request) {
    Outputs outputs(request.output, {request.indices});
    Input input = open_input(request.input);
    CompactOptions options = request.options;
    if (options.keep == Keep::flagged || request.indices) {
        input.find_shape();
    }
    CompactArguments arguments = verify::arguments_of(options, request.call);
    std::optional<Input> flags;
    Row row{.shape = {}, .bytes = input.type().bytes()};
    if (options.keep == Keep::flagged) {
        flags = open_flags(request.flags);
        row = row_for_each(*flags, input);
        fit_to_rows(options, row, input);
        options.byte_flags = flag_type(*flags) == Type::u8;
    } else {
        options.type = key_type(input, "--keep");
        arguments.operand = parse_element(request.operand, input.type(), 1, "--keep");
    }
    options.indices = request.indices.has_value();
    Cut cut{.items = product(row.shape), .length = piece_length(row.bytes)};

    Job job(request);
    const auto compact = job.create<Compact>(options);
    arguments.count = cut.longest(input);
    arguments.input = job.allocate(arguments.count * row.bytes);
    arguments.output = job.allocate(arguments.count * row.bytes);
    arguments.flags = job.allocate(flags ? arguments.count * flag_type(*flags).bytes() : 0);
    arguments.indices = job.allocate(request.indices ? arguments.count * word_bytes : 0);
    arguments.kept_count = job.allocate(word_bytes);
    job.supply(compact, arguments);

    ArrayWriter result =
        outputs.begin_result(input.source(), {input.type(), std::nullopt, row.shape});
    std::optional<ArrayWriter> indices;
    const ItemType index = index_type(request.indices ? product(input.shape()) / cut.items : 0);
    if (request.indices) {
        indices = outputs.begin_alongside(*request.indices, {index, std::nullopt});
    }
    cut.shows_progress = !result.is_on_screen();
    std::uint64_t kept_before = 0;
    for_each_piece(input, cut, [&](const Piece& piece) {
        arguments.count = piece.count;
        job.upload(arguments.input, piece.bytes);
        if (flags) {
            job.upload(arguments.flags, read_flags(*flags, piece.first, piece.count));
        }
        job.run(compact, arguments, piece.first);
        const std::uint64_t kept = job.download_count(arguments.kept_count);
        write_from(job, arguments.output, kept, result, kept_before);
        if (indices) {
            const Bytes words = job.download(arguments.indices, kept * word_bytes);
            indices->write(kept_before, bytes_of(indices_from(piece.first, words), index));
        }
        kept_before += kept;
    });
    result.finish();
    if (indices) {
        indices->finish();
    }
    if (flags) {
        flags->close();
    }
    outputs.commit();
}

}  // namespace upsweep::cli
