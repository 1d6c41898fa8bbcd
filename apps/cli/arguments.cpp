#include "arguments.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "flags.hpp"

namespace upsweep::cli {
namespace {

/// The shell has split `--values 1, 2, 3` at its spaces.
std::vector<std::string> with_values_joined(const std::vector<std::string>& arguments) {
    std::vector<std::string> joined;
    bool in_values = false;
    for (const std::string& argument : arguments) {
        if (in_values && continues_a_list(argument)) {
            joined.back() += " " + argument;
            continue;
        }
        in_values =
            argument.starts_with("--values=") || (!joined.empty() && joined.back() == "--values");
        joined.push_back(argument);
    }
    return joined;
}

/// IN takes the first stray argument, so its own errors would hide the real ones.
void check_input(const CLI::App& command, const InputRequest& input) {
    std::vector<std::string> strays = command.remaining();
    if (!input.file.empty() && (input.values || !strays.empty())) {
        strays.insert(strays.begin(), input.file.string());
    }
    const auto number = std::find_if(strays.begin(), strays.end(), continues_a_list);
    if (number != strays.end()) {
        throw UsageError(
            "'{}' is a stray argument: a list of numbers needs quotes or no spaces, as in --shape "
            "2,3",
            *number);
    }
    if (input.file.empty() && !input.values) {
        throw UsageError("no input: give a file, - for standard input, or --values");
    }
    if (!input.file.empty() && input.values) {
        throw UsageError("{}: an input file excludes --values", input.file.string());
    }
}

void check_standard_input(const CLI::App& command) {
    int readers = 0;
    for (const char* flag : {"IN", "--operator", "--heads", "--flags", "--payload", "--offsets"}) {
        const CLI::Option* option = command.get_option_no_throw(flag);
        readers += option != nullptr && option->results() == CLI::results_t{"-"} ? 1 : 0;
    }
    if (readers > 1) {
        throw UsageError("-: only one file can come from standard input");
    }
}

Choices<Type> item_names() {
    Choices<Type> names;
    for (const Type type : scalar_types()) {
        if (type != Type::flag) {
            names.emplace_back(name_of(type), type);
        }
    }
    return names;
}

const Choices<Type> numpy_type_names = {
    {"uint8", Type::u8},    {"int8", Type::i8},     {"uint16", Type::u16},   {"int16", Type::i16},
    {"uint32", Type::u32},  {"int32", Type::i32},   {"uint64", Type::u64},   {"int64", Type::i64},
    {"float16", Type::f16}, {"float32", Type::f32}, {"float64", Type::f64},  {"half", Type::f16},
    {"single", Type::f32},  {"double", Type::f64},  {"bfloat16", Type::bf16}};

template <typename Asked>
void add_operation_flags(CLI::App& command, Asked& request) {
    InputRequest& input = request.input;
    add_file(command, "IN", "FILE", "A .npy file, or a raw dump with --type; - is standard input",
             input.file);
    add_text(command, "--values", "A,B,...", "Numbers in place of IN", input.values);
    add_choice(command, "--type", item_names(),
               "Of a raw dump, or of --values (default: u32, i32 or f32); bf16 also of a u16 array",
               input.type, numpy_type_names);
    command.add_flag("--raw", input.raw, "IN is a raw dump, whatever it looks like")
        ->needs("--type")
        ->excludes("--values");
    add_file(command, "-o", "OUT", "A file in place of printing; - is standard output",
             request.output);
    add_number<std::uint32_t>(command, "--gpu-count",
                              "Take the first N elements, with N in a GPU buffer",
                              request.call.gpu_count);
    if constexpr (requires { request.options.algorithm; }) {
        add_device_flags(command, "vulkan", request.api, request.device, request.options.algorithm);
    } else {
        add_device_flags(command, "vulkan", request.api, request.device, std::ignore);
    }
    command.parse_complete_callback([&command, &input] {
        check_input(command, input);
        check_standard_input(command);
    });
}

template <typename Asked>
void add_operator_flags(CLI::App& command, Asked& request, const Choices<Op>& ops) {
    add_choice(command, "--op", ops, "Default: add", request.options.op,
               {{"sum", Op::add}, {"prod", Op::mul}})
        ->excludes(add_file(command, "--operator", "FILE.glsl", "An operator of your own",
                            request.operator_file));
    add_choice<bool>(command, "--components", {{"4", true}}, "A row of four is a vector",
                     request.vectors)
        ->excludes("--operator");
    add_text(command, "--init", "V", "The carry in; a list for a row", request.initial);
    add_choice(command, "--out-type", item_names(),
               "Of the result. Sums and products of narrow integers default to 64 bits",
               request.options.output_type, numpy_type_names);
}

template <typename Asked>
void add_axis_flag(CLI::App& command, Asked& request, const std::string& help) {
    CLI::Option* axis = add_number<std::int32_t>(command, "--axis", help, request.call.axis);
    set_if_given(axis->excludes("--gpu-count"), request.options.layout, Layout::tensor_axis);
}

template <typename Asked>
void add_tensor_flags(CLI::App& command, Asked& request) {
    add_axis_flag(command, request, "Take each line along this axis apart; -1 is the last");
    add_list<std::uint64_t>(command, "--shape", "A,B,...", "View the items of IN as this tensor",
                            request.view.shape);
    add_list<std::int64_t>(command, "--strides", "S,T,...", "The view's strides, in items",
                           request.view.strides)
        ->needs("--shape")
        ->excludes("--gpu-count");
}

template <typename Asked>
CLI::Option* add_offsets_flag(CLI::App& command, Asked& request) {
    CLI::Option* offsets =
        add_file(command, "--offsets", "O.npy", "Take the segments between these offsets apart",
                 request.offsets);
    set_if_given(offsets, request.options.layout, Layout::segments);
    return offsets->excludes("--axis");
}

void add_bits_flag(CLI::App& command, std::optional<BitRange>& bits) {
    add_value(command, "--bits", "LO:HI", "Compare unsigned keys by bits LO to HI - 1",
              [&bits](const std::string& text) {
                  const auto [low, high] = split_pair(text, "--bits", "LO:HI");
                  bits = BitRange{parse_number<std::uint32_t>(low, "--bits"),
                                  parse_number<std::uint32_t>(high, "--bits")};
              });
}

void add_json_flag(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print JSON");
}

void add_flags(CLI::App& command, InfoRequest& request) {
    add_json_flag(command, request.json);
}

void add_layout_flags(CLI::App& command, ScanRequest& request) {
    add_tensor_flags(command, request);
    CLI::Option* heads = add_file(command, "--heads", "FLAGS.npy",
                                  "Start again at each non-zero flag", request.heads);
    CLI::Option* resets =
        add_list<std::uint64_t>(command, "--resets", "I,J,...",
                                "Start again before these ascending indices", request.call.resets);
    set_if_given(heads, request.options.layout, Layout::head_flags);
    set_if_given(resets, request.options.layout, Layout::reset_list);
    heads->excludes(resets, "--reverse", "--reproducible", "--monotone");
    resets->excludes("--reverse", "--reproducible", "--monotone", "--gpu-count");
    add_offsets_flag(command, request)
        ->excludes(heads, resets, "--reverse", "--reproducible", "--monotone", "--strides",
                   "--total");
    command.get_option("--reverse")->excludes("--gpu-count");
    command.get_option("--axis")->excludes(heads, resets, "--reproducible");
    command.get_option("--strides")->excludes(heads, resets, "--in-place");
}

void add_flags(CLI::App& command, ScanRequest& request) {
    add_operation_flags(command, request);
    Choices<Op> ops = verify::op_names;
    std::erase_if(ops, [](const auto& op) { return verify::gives_indices(op.second); });
    add_operator_flags(command, request, ops);
    ScanOptions& options = request.options;
    command.add_flag_callback(
        "--exclusive", [&options] { options.kind = Kind::exclusive; },
        "Leave each element out of its own result");
    command.add_flag("--reverse", options.reverse, "From the last element to the first");
    command.add_flag("--in-place", options.in_place, "One GPU buffer is input and output");
    command.add_flag("--reproducible", options.reproducible, "The same f32 sums on every device");
    command.add_flag("--monotone", options.monotone, "Sums of non-negative floats never fall")
        ->excludes("--reverse", "--reproducible");
    add_file(command, "--total", "TOTAL.npy", "Receives the carry out", request.total);
    add_layout_flags(command, request);
}

void add_flags(CLI::App& command, ReduceRequest& request) {
    add_operation_flags(command, request);
    add_operator_flags(command, request, verify::op_names);
    add_tensor_flags(command, request);
    add_offsets_flag(command, request)->excludes("--strides");
}

void add_flags(CLI::App& command, CompactRequest& request) {
    add_operation_flags(command, request);
    add_file(command, "--indices", "I.npy", "Receives where the kept elements were",
             request.indices);
    CLI::App& rule = *command.add_option_group("Which elements stay")->require_option(1);
    add_file(rule, "--flags", "FLAGS.npy", "Those with a non-zero flag", request.flags);
    add_value(rule, "--keep", "eq|ne|lt|le|gt|ge:V", "Those that compare so with V",
              [&request](const std::string& text) {
                  const auto [relation, operand] =
                      split_pair(text, "--keep", "eq|ne|lt|le|gt|ge:V");
                  request.options.keep = choose(verify::comparison_names, relation, "--keep");
                  request.operand = operand;
              });
}

void add_flags(CLI::App& command, SortRequest& request) {
    add_operation_flags(command, request);
    CLI::Option* payload =
        add_file(command, "--payload", "V.npy", "A row to move with each key", request.payload);
    payload->needs(
        add_file(command, "--payload-out", "W.npy", "Receives the rows", request.payload_output)
            ->needs(payload));
    command.add_flag("--descending", request.options.descending, "Largest first; still stable");
    add_bits_flag(command, request.call.bits);
    add_axis_flag(command, request, "Sort each line along the last axis: -1");
    CLI::Option* offsets = add_offsets_flag(command, request);
    add_number<std::uint64_t>(command, "--top", "Only the first N of each line", request.top)
        ->excludes(offsets, "--gpu-count");
    add_file(command, "--indices", "I.npy", "Receives where each key was", request.indices);
}

void add_flags(CLI::App& command, RunsRequest& request) {
    add_operation_flags(command, request);
    add_file(command, "--offsets-out", "O.npy", "Receives where the runs start, and the end",
             request.offsets_output);
    add_bits_flag(command, request.call.bits);
}

void add_flags(CLI::App& command, HistogramRequest& request) {
    add_operation_flags(command, request);
    add_number<std::uint32_t>(command, "--bins", "Count the keys from 0 to N - 1",
                              request.options.bins)
        ->required();
    add_file(command, "--offsets-out", "O.npy", "Receives the keys below each bin, and in all",
             request.offsets_output);
}

void add_flags(CLI::App& command, verify::ParityOptions& options) {
    add_json_flag(command, options.json);
    add_number<std::uint64_t>(command, "--seed", "Chooses the data", options.seed);
    add_text(command, "--case", "NAME", "Run only this case", options.only_case);
    add_device_flags(command, "all", options.api, options.device, options.algorithm);
}

void add_family_flag(CLI::App& command, std::vector<verify::Family>& families) {
    const auto take = [&families](const std::string& text) {
        // An empty list is refused as an unknown name is.
        for (const std::string_view name :
             text.empty() ? std::vector<std::string_view>{text} : split_list(text, "--family")) {
            families.push_back(choose(verify::family_names, name, "--family"));
        }
    };
    add_value(command, "--family", "A,B",
              "Run with these families' tuning: " + names_of(verify::family_names), take)
        ->trigger_on_parse();
}

void add_flags(CLI::App& command, bench::Options& options) {
    add_json_flag(command, options.json);
    add_text(command, "--filter", "REGEX", "Run only rows such as vulkan/scan-u32/2^20",
             options.filter);
    add_text(command, "--rows", "A,B", "Run these rows, of any shape and size, and not the table",
             options.rows);
    command.add_flag_callback(
        "--sweep", [&options] { options.sweep = true; },
        "Run the flat operations at many sizes, and not the table");
    add_family_flag(command, options.families);
    add_number<std::uint64_t>(command, "--max-size", "Leave out rows of more 32-bit words",
                              options.max_size);
    add_file(command, "--cub", "PROGRAM", "The CUB peer. Default: upsweep-cub beside this program",
             options.cub);
    add_device_flags(command, "all", options.api, options.device, options.algorithm);
}

void add_flags(CLI::App& command, tune::Options& options) {
    add_number<std::uint32_t>(command, "--seconds", "The time budget. Default: 300",
                              options.seconds);
    add_number<std::uint64_t>(command, "--max-size", "Time no more 32-bit words. Default: 67108864",
                              options.max_size);
    add_choice<bool>(command, "--start", {{"unknown", true}},
                     "Start from the row for unknown devices", options.from_unknown);
    add_device_flags(command, "the first with a device", options.api, options.device,
                     options.algorithm);
}

void check_command(const CLI::App& app, const std::string& name) {
    const auto is_named = [&name](const CLI::App* command) { return command->check_name(name); };
    if (!name.starts_with('-') && app.get_subcommands(is_named).empty()) {
        throw UsageError("{}: unknown command; `upsweep --help` lists them", name);
    }
}

template <typename Kind>
void add_command(CLI::App& app, const std::string& name, const std::string& help,
                 const std::string& example, Request& result) {
    const auto request = std::make_shared<Kind>();
    CLI::App& command = *app.add_subcommand(name, help);
    add_flags(command, *request);
    add_example(command, "upsweep " + name + " " + example);
    command.final_callback([request, &result] { result = *request; });
}

}  // namespace

Request parse_arguments(const std::vector<std::string>& arguments) {
    CLI::App app("GPU prefix scans on Vulkan, OpenGL and OpenGL ES", "upsweep");
    app.set_version_flag("--version", "upsweep " UPSWEEP_VERSION);
    add_example(app, "upsweep scan --values 3,1,4,1,5");
    app.require_subcommand(0, 1);
    Request request = HelpRequest{};
    add_command<InfoRequest>(app, "info", "Each device's limits, paths and tiles", "--json",
                             request);
    add_command<ScanRequest>(app, "scan", "Running sums, or those of another operator",
                             "--values 3,1,4,1,5 --exclusive", request);
    add_command<ReduceRequest>(app, "reduce", "Combine elements: all, along an axis, or by segment",
                               "--values 3,1,4,1,5 --op max", request);
    add_command<CompactRequest>(app, "compact", "Keep some elements, in order",
                                "--values 3,1,4,1,5 --keep ge:3", request);
    add_command<SortRequest>(app, "sort", "Stable sort, argsort and top k",
                             "--values 3,1,4,1,5 --descending", request);
    add_command<RunsRequest>(app, "runs", "The first key of each run of equal keys",
                             "--values 3,3,1,4,4", request);
    add_command<HistogramRequest>(app, "histogram", "How often each key occurs",
                                  "--values 3,1,4,1,5 --bins 6", request);
    add_command<verify::ParityOptions>(app, "parity", "Check every API against the CPU",
                                       "--case scan-u32", request);
    add_command<bench::Options>(app, "bench", "Time every operation",
                                "--api vulkan --filter scan-u32", request);
    add_command<tune::Options>(app, "tune", "Search for the shapes that suit a device",
                               "--api vulkan --seconds 120", request);
    if (!arguments.empty()) {
        check_command(app, arguments.front());
    }
    if (const std::optional<std::string> help = parse_or_help(app, with_values_joined(arguments))) {
        return HelpRequest{*help};
    }
    if (app.get_subcommands().empty()) {
        throw UsageError("no command; `upsweep --help` lists them");
    }
    return request;
}

}  // namespace upsweep::cli
