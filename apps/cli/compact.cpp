#include <cstring>

#include "elements.hpp"
#include "formats.hpp"
#include "job.hpp"
#include "output.hpp"
#include "pieces.hpp"

namespace upsweep::cli {

void run(const CompactRequest& request) {
    Outputs outputs(request.output);
    Input input = open_input(request.input);
    CompactOptions options{.keep = request.keep, .algorithm = request.device.algorithm};
    CompactArguments arguments;
    std::optional<Input> flags;
    Row row{.shape = {}, .words = 1};
    if (request.keep == Keep::flagged) {
        flags = open_flags(request.flags);
        if (!input.has_shape()) {
            input.spool();
        }
        row = row_for_each(*flags, input);
        options.element_words = row.words;
    } else {
        options.type = type_among(input, {Type::u32, Type::i32, Type::f32}, "--keep");
        arguments.operand = parse_element(request.operand, input.type(), 1, "--keep");
    }
    Cut cut{.items = product(row.shape), .length = piece_length(row.bytes())};

    Job job(request);
    const auto compact = job.create<Compact>(options);
    arguments.count = cut.longest(input);
    arguments.input = job.allocate(arguments.count * row.bytes());
    arguments.output = job.allocate(arguments.count * row.bytes());
    arguments.flags = job.allocate(flags ? arguments.count * u32_item.bytes : 0);
    arguments.kept_count = job.allocate(u32_item.bytes);
    job.supply(compact, arguments);

    ArrayWriter result =
        outputs.begin_result(input.source(), {input.type(), std::nullopt, row.shape});
    cut.shows_progress = !result.is_on_screen();
    std::uint64_t kept_before = 0;
    for_each_piece(input, cut, [&](const Piece& piece) {
        arguments.count = piece.count;
        job.upload(arguments.input, piece.bytes);
        if (flags) {
            job.upload(arguments.flags, read_flags(*flags, piece.first, piece.count));
        }
        job.run(compact, arguments, piece.first);
        std::uint32_t kept = 0;
        std::memcpy(&kept, job.download(arguments.kept_count, sizeof(kept)).data(), sizeof(kept));
        result.write(kept_before, job.download(arguments.output, kept * row.bytes()));
        kept_before += kept;
    });
    result.finish();
    if (flags) {
        flags->close();
    }
    outputs.commit();
}

}  // namespace upsweep::cli
