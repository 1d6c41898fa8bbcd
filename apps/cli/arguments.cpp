#include "arguments.hpp"

#include <algorithm>
#include <cstdlib>

#include "flags.hpp"

namespace upsweep::cli {
namespace {

/// Such as "2", "-1.5," or ",3".
bool is_part_of_a_list(const std::string& argument) {
    char* end = nullptr;
    static_cast<void>(std::strtod(argument.c_str(), &end));
    return !argument.empty() && (*end == '\0' || *end == ',');
}

/// IN takes the first stray argument, so its own errors would hide the real ones.
void check_input(const CLI::App& command, const InputRequest& input) {
    std::vector<std::string> strays = command.remaining();
    if (!input.file.empty() && (input.values || !strays.empty())) {
        strays.insert(strays.begin(), input.file.string());
    }
    const auto number = std::find_if(strays.begin(), strays.end(), is_part_of_a_list);
    if (number != strays.end()) {
        throw UsageError(
            "'{}' is a stray argument: a list has commas and no spaces, as in --values 1,2,3",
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
    for (const char* flag : {"IN", "--operator", "--heads", "--flags", "--payload"}) {
        const CLI::Option* option = command.get_option_no_throw(flag);
        readers += option != nullptr && option->results() == CLI::results_t{"-"} ? 1 : 0;
    }
    if (readers > 1) {
        throw UsageError("-: only one file can come from standard input");
    }
}

void add_operation_flags(CLI::App& command, OperationRequest& request) {
    InputRequest& input = request.input;
    add_file(command, "IN", "FILE", "A .npy file, or a raw dump with --type; - is standard input",
             input.file);
    add_text(command, "--values", "A,B,...", "Numbers in place of IN", input.values);
    add_choice<ItemType>(command, "--type",
                         {{"u32", u32_item},
                          {"i32", i32_item},
                          {"f32", f32_item},
                          {"u64", u64_item},
                          {"i64", i64_item},
                          {"f64", f64_item}},
                         "Of a raw dump, or of --values (default: u32)", input.type);
    command.add_flag("--raw", input.raw, "IN is a raw dump, whatever it looks like")
        ->needs("--type")
        ->excludes("--values");
    add_file(command, "-o", "OUT", "A file in place of printing; - is standard output",
             request.output);
    add_number<std::uint32_t>(command, "--gpu-count",
                              "Take the first N elements, with N in a GPU buffer",
                              request.gpu_count);
    add_device_flags(command, "vulkan", request.device.api, request.device.options,
                     request.device.algorithm);
    command.parse_complete_callback([&command, &input] {
        check_input(command, input);
        check_standard_input(command);
    });
}

void add_operator_flags(CLI::App& command, OperatorRequest& combine) {
    add_choice<Op>(command, "--op",
                   {{"add", Op::add},
                    {"mul", Op::mul},
                    {"min", Op::min},
                    {"max", Op::max},
                    {"affine2d", Op::affine2d}},
                   "Default: add", combine.op)
        ->excludes(
            add_file(command, "--operator", "FILE.glsl", "An operator of your own", combine.file));
    add_choice<bool>(command, "--components", {{"4", true}}, "A row of four is a vector",
                     combine.vectors)
        ->excludes("--operator");
    add_text(command, "--init", "V", "The carry in; a list for a row", combine.initial);
}

void add_json_flag(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print JSON");
}

void add_flags(CLI::App& command, InfoRequest& request) {
    add_json_flag(command, request.json);
}

void add_layout_flags(CLI::App& command, ScanRequest& request) {
    CLI::Option* axis = add_number<std::int32_t>(
        command, "--axis", "Scan each line along this axis; -1 is the last", request.axis);
    CLI::Option* heads = add_file(command, "--heads", "FLAGS.npy",
                                  "Start again at each non-zero flag", request.heads);
    CLI::Option* resets =
        add_value(command, "--resets", "I,J,...", "Start again before these ascending indices",
                  [&request](const std::string& text) {
                      request.resets.emplace();
                      for (const std::string_view index : split_list(text)) {
                          request.resets->push_back(parse_number<std::uint64_t>(index, "--resets"));
                      }
                  });
    heads->excludes(resets, "--reverse", "--reproducible");
    resets->excludes("--reverse", "--reproducible", "--gpu-count");
    command.get_option("--reverse")->excludes("--gpu-count");
    axis->excludes(heads, resets, "--init", "--total", "--gpu-count", "--reproducible");
}

void add_flags(CLI::App& command, ScanRequest& request) {
    add_operation_flags(command, request);
    add_operator_flags(command, request.combine);
    command.add_flag("--exclusive", request.exclusive, "Leave each element out of its own result");
    command.add_flag("--reverse", request.reverse, "From the last element to the first");
    command.add_flag("--in-place", request.in_place, "One GPU buffer is input and output");
    command.add_flag("--reproducible", request.reproducible, "The same f32 sums on every device");
    add_file(command, "--total", "TOTAL.npy", "Receives the carry out", request.total);
    add_layout_flags(command, request);
}

void add_flags(CLI::App& command, ReduceRequest& request) {
    add_operation_flags(command, request);
    add_operator_flags(command, request.combine);
}

void add_flags(CLI::App& command, CompactRequest& request) {
    add_operation_flags(command, request);
    CLI::App& rule = *command.add_option_group("Which elements stay")->require_option(1);
    add_file(rule, "--flags", "FLAGS.npy", "Those with a non-zero flag", request.flags);
    add_value(rule, "--keep", "eq|ne|lt|ge:V", "Those that compare so with V",
              [&request](const std::string& text) {
                  const auto [relation, operand] = split_pair(text, "--keep", "eq|ne|lt|ge:V");
                  request.keep = choose<Keep>({{"eq", Keep::equal},
                                               {"ne", Keep::not_equal},
                                               {"lt", Keep::less},
                                               {"ge", Keep::greater_equal}},
                                              relation, "--keep");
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
    command.add_flag("--descending", request.descending, "Largest first; still stable");
    add_value(command, "--bits", "LO:HI", "Order unsigned keys by bits LO to HI - 1",
              [&request](const std::string& text) {
                  const auto [low, high] = split_pair(text, "--bits", "LO:HI");
                  request.bits = BitRange{parse_number<std::uint32_t>(low, "--bits"),
                                          parse_number<std::uint32_t>(high, "--bits")};
              });
}

void add_flags(CLI::App& command, verify::ParityOptions& options) {
    add_json_flag(command, options.json);
    add_number<std::uint64_t>(command, "--seed", "Chooses the data", options.seed);
    add_text(command, "--case", "NAME", "Run only this case", options.only_case);
    add_device_flags(command, "all", options.api, options.device, options.algorithm);
}

void add_flags(CLI::App& command, bench::Options& options) {
    add_json_flag(command, options.json);
    add_text(command, "--filter", "REGEX", "Run only rows such as vulkan/scan-u32/2^20",
             options.filter);
    add_text(command, "--rows", "A,B", "Run these rows, of any shape and size, and not the table",
             options.rows);
    add_number<std::uint64_t>(command, "--max-size", "Leave out rows of more 32-bit words",
                              options.max_size);
    add_file(command, "--cub", "PROGRAM", "The CUB peer. Default: upsweep-cub beside this program",
             options.cub);
    add_device_flags(command, "all", options.api, options.device, options.algorithm);
}

void add_flags(CLI::App& command, tune::Options& options) {
    add_number<std::uint32_t>(command, "--seconds", "The time budget. Default: 300",
                              options.seconds);
    add_number<std::uint64_t>(command, "--max-size", "Time no more 32-bit words. Default: 2^26",
                              options.max_size);
    add_choice<bool>(command, "--start", {{"unknown", true}},
                     "Start from the row for unknown devices", options.from_unknown);
    add_device_flags(command, "the first with a device", options.api, options.device,
                     options.algorithm);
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
    add_command<ReduceRequest>(app, "reduce", "Combine all elements into one",
                               "--values 3,1,4,1,5 --op max", request);
    add_command<CompactRequest>(app, "compact", "Keep some elements, in order",
                                "--values 3,1,4,1,5 --keep ge:3", request);
    add_command<SortRequest>(app, "sort", "Stable radix sort", "--values 3,1,4,1,5 --descending",
                             request);
    add_command<verify::ParityOptions>(app, "parity", "Check every API against the CPU",
                                       "--case scan-u32", request);
    add_command<bench::Options>(app, "bench", "Time every operation",
                                "--api vulkan --filter scan-u32", request);
    add_command<tune::Options>(app, "tune", "Search for the shapes that suit a device",
                               "--api vulkan --seconds 120", request);
    if (const std::optional<std::string> help = parse_or_help(app, arguments)) {
        return HelpRequest{*help};
    }
    if (app.get_subcommands().empty()) {
        throw UsageError("no command; `upsweep --help` lists them");
    }
    return request;
}

}  // namespace upsweep::cli
