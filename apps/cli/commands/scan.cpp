#include <algorithm>
#include <cstring>

#include "elements/elements.hpp"
#include "files/formats.hpp"
#include "files/output.hpp"
#include "pieces/job.hpp"
#include "pieces/offsets.hpp"
#include "pieces/traversal.hpp"
#include "pieces/whole.hpp"
#include "verify/arguments.hpp"

namespace upsweep::cli {
namespace {

ScanOptions options_of(const ScanRequest& request, const Elements& elements,
                       const Traversal& traversal, const std::optional<Input>& heads) {
    ScanOptions options = elements.applied_to(request.options);
    options.layout = traversal.layout();
    options.byte_flags = heads && flag_type(*heads) == Type::u8;
    options.line_carries = options.layout == Layout::tensor_axis &&
                           (request.total || request.initial || traversal.splits_lines());
    return options;
}

void check_in_place(const ScanRequest& request, const Elements& elements) {
    if (request.options.in_place && !request.options.output_type &&
        elements.result_item != elements.input_item) {
        throw UsageError(
            "--in-place: the results of {} are {}, which is wider; give --out-type {} to let them "
            "wrap, or leave out --in-place",
            name_of(elements.input_item), name_of(elements.result_item),
            name_of(elements.input_item == Type::flag ? Type::u8 : elements.input_item));
    }
}

/// Unless one side is flat, another shape of the same size is a mistake, such as a transpose.
bool line_up(Shape first, Shape second) {
    std::erase(first, 1);
    std::erase(second, 1);
    return first == second || first.size() <= 1 || second.size() <= 1;
}

Input open_heads(const path& file, const Shape& elements) {
    Input heads = open_flags(file);
    if (product(heads.shape()) != product(elements)) {
        throw Failure("{}: {} head flags for {} elements", heads.name(), product(heads.shape()),
                      product(elements));
    }
    if (!line_up(elements, heads.shape())) {
        throw Failure("{}: head flags of shape {} for elements of shape {}", heads.name(),
                      text_of(heads.shape()), text_of(elements));
    }
    return heads;
}

using Resets = std::vector<std::uint64_t>;

void check_resets(const Resets& resets, const Input& input, const Elements& elements) {
    const auto unsorted = std::is_sorted_until(resets.begin(), resets.end());
    if (unsorted != resets.end()) {
        throw Failure("resets: are not sorted: {} follows {}", *unsorted, *(unsorted - 1));
    }
    if (resets.empty() || !input.has_shape()) {
        return;
    }
    if (const std::uint64_t count = product(input.shape()) / elements.items;
        resets.back() > count) {
        throw Failure("resets: {} is past the count, {}", resets.back(), count);
    }
}

/// A reset between two parts is in both, which does no harm.
Resets resets_in(const Resets& resets, const Part& part) {
    Resets own(std::lower_bound(resets.begin(), resets.end(), part.first),
               std::upper_bound(resets.begin(), resets.end(), part.first + part.count));
    for (std::uint64_t& index : own) {
        index -= part.first;
    }
    return own;
}

/// What a GPU count or segments leave unwritten holds the input, or zeros if the results are wider.
void fill_output(Job& job, const ScanArguments& call, const Elements& elements, const Part& part) {
    const std::uint64_t bytes = part.count * elements.result_bytes();
    if (elements.result_bytes() != elements.input_bytes()) {
        job.upload(call.output, Bytes(bytes));
    } else if (part.bytes.empty()) {
        job.upload(call.output, job.download(call.input, bytes));
    } else {
        job.upload(call.output, part.bytes);
    }
}

/// A view's constants have no room for the widest operators' values.
const Value* initial_to_upload(const ScanRequest& request, const Elements& elements) {
    const bool is_view = request.options.layout == Layout::tensor_axis || !elements.strides.empty();
    return is_view && elements.custom ? std::get_if<Value>(&elements.initial) : nullptr;
}

/// The carries, if the part starts from them. An `uploaded` value fills them first.
std::optional<Initial> start_of(Job& job, const Part& part, const Range& carries,
                                const Value* uploaded) {
    if (part.continues) {
        return carries;
    }
    if (uploaded == nullptr) {
        return std::nullopt;
    }
    Bytes bytes(uploaded->bytes() * part.lines);
    for (std::size_t start = 0; start < bytes.size(); start += uploaded->bytes()) {
        std::memcpy(&bytes[start], uploaded->data(), uploaded->bytes());
    }
    job.upload(carries, bytes);
    return carries;
}

}  // namespace

void run(const ScanRequest& request) {
    Outputs outputs(request.output, {request.total});
    Input input = open_operands(request, request.options.op, request.options.layout);
    const Elements elements =
        elements_of(input, request, request.options.op, request.options.output_type);
    check_in_place(request, elements);
    std::optional<Input> heads;
    if (request.heads) {
        heads = open_heads(*request.heads, *elements.shape);
    }
    std::optional<Offsets> offsets;
    if (request.offsets) {
        offsets.emplace(*request.offsets, product(*elements.shape));
    }
    const Resets& resets = request.call.resets;
    check_resets(resets, input, elements);
    Traversal traversal(input, elements, request.options.layout, request.call.axis,
                        request.options.reverse);

    Job job(request);
    const auto scan = job.create<Scan>(options_of(request, elements, traversal, heads));
    const Value* uploaded = initial_to_upload(request, elements);
    ScanArguments buffers = verify::arguments_of(request.options, request.call);
    buffers.resets = {};  // Each part has its own.
    traversal.allocate(job, [&](const Part& longest, const Range& elements_in) {
        const bool carries = request.total || traversal.splits_lines() || uploaded != nullptr;
        buffers = longest.applied_to(buffers);
        buffers.input = elements_in;
        buffers.output = request.options.in_place
                             ? elements_in
                             : job.allocate(longest.count * elements.result_bytes());
        buffers.total = job.allocate(carries ? longest.lines * elements.carry_bytes() : 0);
        buffers.heads = job.allocate(heads ? longest.count * flag_type(*heads).bytes() : 0);
        buffers.segments = offsets ? offsets->upload(job) : Segments{};
        job.supply(scan, buffers);
    });

    ArrayWriter result = outputs.begin_result(
        input.source(),
        {elements.result_item, elements.shape, elements.result_row, !traversal.is_backward()});
    std::optional<ArrayWriter> total;
    if (request.total) {
        total = outputs.begin_alongside(
            *request.total, {elements.carry_item(), traversal.line_shape(), elements.result_row});
    }
    traversal.for_each_part(job, !result.is_on_screen(), [&](const Part& part) {
        const Resets own_resets = resets_in(resets, part);
        ScanArguments arguments = part.applied_to(buffers);
        arguments.resets = own_resets;
        arguments.initial =
            start_of(job, part, arguments.total, uploaded).value_or(elements.initial);
        if (heads) {
            job.upload(arguments.heads, read_flags(*heads, part.first, part.count));
        }
        if ((request.call.gpu_count || offsets) && !request.options.in_place) {
            fill_output(job, arguments, elements, part);
        }
        job.run(scan, arguments, part.first);
        write_from(job, arguments.output, part.count, result, part.first);
        if (total && part.ends) {
            write_from(job, arguments.total, part.lines, *total, part.first_line);
        }
    });
    check_resets(resets, input, elements);
    result.finish();
    if (heads) {
        heads->close();
    }
    if (total) {
        total->finish();
    }
    outputs.commit();
}

}  // namespace upsweep::cli
