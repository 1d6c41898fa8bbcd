// The host's own loads and stores. The tables and the random calls have those that copy ours.
#include <array>
#include <bit>

#include "custom_io_text.hpp"
#include "embedded.hpp"
#include "library.hpp"
#include "operators.hpp"
#include "recipes/host.hpp"
#include "rig.hpp"
#include "support/results.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::test {
namespace {

using recipe::Host;

std::shared_ptr<const CustomOperator> compiled(const std::string& source) {
    return must(compiler::compile_operator(source, "functions.glsl"));
}

/// Adds the scratch.
template <typename Operation, typename Arguments>
void run(Host& host, const Operation& operation, Arguments arguments) {
    arguments.scratch = host.allocate(operation.scratch_size(arguments.count));
    host.submit([&](Encoder& encoder) { must(operation.record(encoder, arguments)); });
}

template <typename Operation>
const Operation& operation_of(const Rig& rig) {
    return std::get<Operation>(rig.subject().operation());
}

/// A `load`, `keep` and `key` that note the end of the indices that they get. The compiler would
/// refuse them, so this is written as it hands them to the kernels.
class Spy {
public:
    Spy() {
        const compiler::SourceFile file = {"spy.glsl", R"(
            #ifndef SPY
            #define SPY
            layout(std430, binding = 8) buffer Seen { uint seen; };
            void custom_load(uint index, out uint words[1]) {
                atomicMax(seen, min(index, ~1u) + 1u);
                words[0] = 1u;
            }
            #endif
        )"};
        std::vector<compiler::Variant> variants = compiler::builtin_variants();
        std::erase_if(variants, [](const compiler::Variant& variant) {
            return !variant.name.starts_with("compact") &&
                   (variant.name.find(".w1") == std::string::npos ||
                    variant.name.starts_with("lines") || variant.name.starts_with("column_walk"));
        });
        modules_ = compiler::translate_variants(variants, [&file](compiler::Variant variant) {
            variant.defines.insert(variant.defines.end(),
                                   {{"CUSTOM_FUNCTIONS", 1}, {"CUSTOM_LOAD", 1}});
            return variant_spirv(variant, file);
        });
        for (const compiler::CompiledShader& module : modules_) {
            views_.push_back(module.view());
        }
        constexpr internal::CustomFunction loads = {.is_defined = true, .reads = 1};
        custom = {.words = 1,
                  .input_words = 1,
                  .pack = {views_},
                  .stamp = compiler::embedded_stamp(),
                  .has_operator = false,
                  .builtin_type = "uint",
                  .load = loads,
                  .keep = loads,
                  .key = loads,
                  .resources = {.bindings = 1}};
    }

    CustomOperator custom;

private:
    std::vector<compiler::CompiledShader> modules_;
    std::vector<Shader> views_;
};

template <typename Operation, typename Arguments>
void expect_loads_up_to_the_count(const Configuration& configuration, const AnyOptions& options) {
    const Rig rig(configuration, options);
    Host host(rig.gpu());
    const auto tile = static_cast<std::uint32_t>(rig.tile());
    Arguments arguments;
    arguments.count = 9 * tile;
    const Range results = host.allocate(arguments.count * 4 + 16);
    // The tiles of a scan start before a misaligned output.
    const Range misaligned = {results.buffer, results.offset + 12, results.size - 12};
    if constexpr (std::is_same_v<Operation, Compact>) {
        arguments.indices = misaligned;
        arguments.kept_count = host.allocate(4);
    } else {
        arguments.output = misaligned;
    }
    if constexpr (std::is_same_v<Operation, Reduce>) {
        arguments.indices = verify::op_of(options) == Op::argmax ? host.allocate(4) : Range{};
    }
    for (const std::uint32_t count : {0U, 1U, 7U, tile - 1, tile + 1, 8 * tile + 2}) {
        arguments.gpu_count = host.upload(Words{count});
        arguments.custom.buffers = {host.upload(Words{0})};
        run(host, operation_of<Operation>(rig), arguments);
        EXPECT_EQ(host.download<std::uint32_t>(arguments.custom.buffers[0]), Words{count})
            << verify::to_string(options) << " on " << to_string(configuration);
    }
}

TEST(CustomLoads, AreNeverCalledPastTheCount) {
    const Spy spy;
    const CustomOperator* custom = &spy.custom;
    for (const Configuration& configuration :
         depth() == Depth::quick ? every_api_and_path(4) : every_api_by_path()) {
        expect_loads_up_to_the_count<Scan, ScanArguments>(
            configuration, ScanOptions{.custom = custom, .gpu_count = true});
        expect_loads_up_to_the_count<Compact, CompactArguments>(
            configuration, CompactOptions{.gpu_count = true, .indices = true, .custom = custom});
        for (const Op op : {Op::add, Op::argmax}) {
            expect_loads_up_to_the_count<Reduce, ReduceArguments>(
                configuration, ReduceOptions{.op = op, .custom = custom, .gpu_count = true});
        }
        expect_loads_up_to_the_count<Histogram, HistogramArguments>(
            configuration, HistogramOptions{.bins = 2, .custom = custom, .gpu_count = true});
    }
}

/// Nothing is read, and only a digest is written, so the count may pass what a binding holds.
const std::string counted_stores = R"(
    layout(std430, binding = 0) buffer Digest { uint calls; uint sum; };
    uint load(uint index) { return index * index; }
    uint key(uint index) { return index / 100000u; }
    bool keep(uint index) { return index % 3u != 1u; }
    void store(uint index, uint before, uint through) {
        atomicAdd(calls, 1u);
        atomicAdd(sum, (before ^ index) * 3u + through);
    }
    void store(uint index, uint place) {
        atomicAdd(calls, 1u);
        atomicAdd(sum, index ^ place);
    })";

TEST(CustomStores, AreCalledOnceForEachElementInEveryPiece) {
    const auto custom = compiled(counted_stores);
    constexpr std::uint32_t count = 300'007;
    bool reverse = false;
    for (Configuration configuration : every_api_and_path(5)) {
        SCOPED_TRACE(to_string(configuration));
        configuration.max_binding_bytes = 1 << 19;
        reverse = !reverse;
        Words right = {count, 0};
        std::uint32_t total = 0;
        for (std::uint32_t step = 0; step < count; ++step) {
            const std::uint32_t index = reverse ? count - 1 - step : step;
            right[1] += (total ^ index) * 3 + total + index * index;
            total += index * index;
        }
        const Rig scan(configuration, ScanOptions{.custom = custom.get(), .reverse = reverse});
        Host host(scan.gpu());
        Range results = host.upload(Words(2));
        run(host, operation_of<Scan>(scan), ScanArguments{.count = count, .custom = {{results}}});
        EXPECT_EQ(host.download<std::uint32_t>(results), right);

        results = host.allocate(4);
        run(host, operation_of<Reduce>(Rig(configuration, ReduceOptions{.custom = custom.get()})),
            ReduceArguments{.output = results, .count = count});
        EXPECT_EQ(host.download<std::uint32_t>(results), Words{total});

        results = host.allocate(16);
        run(host,
            operation_of<Histogram>(
                Rig(configuration, HistogramOptions{.bins = 4, .custom = custom.get()})),
            HistogramArguments{.output = results, .count = count});
        EXPECT_EQ(host.download<std::uint32_t>(results), (Words{100'000, 100'000, 100'000, 7}));
    }
}

TEST(CustomStores, AreCalledOnceForEachKeptElementWithinTheCapacity) {
    const auto custom = compiled(counted_stores);
    constexpr std::uint32_t count = 100'003;
    for (const Configuration& configuration : every_api_and_path(6)) {
        const Rig rig(configuration, CompactOptions{.custom = custom.get()});
        Host host(rig.gpu());
        for (const std::uint32_t capacity : {count, 50'001U, 0U}) {
            Words right(2);
            for (std::uint32_t index = 0; index < count && right[0] < capacity; ++index) {
                right[1] += index % 3 != 1 ? index ^ right[0]++ : 0;
            }
            const Range digest = host.upload(Words(2));
            run(host, operation_of<Compact>(rig),
                CompactArguments{.count = count,
                                 .kept_count = host.allocate(4),
                                 .capacity = capacity,
                                 .custom = {{digest}}});
            EXPECT_EQ(host.download<std::uint32_t>(digest), right) << to_string(configuration);
        }
    }
}

TEST(CustomFunctions, ReadBlocksAndConstantsOfAnyForm) {
    const auto custom = compiled(R"(
        #version 310 es
        struct Item { vec2 place; int weight; bool counts; };
        layout(std430, binding = 6) restrict buffer Items { uint header; Item all[]; } items;
        layout(std140, binding = 2) buffer Tables { float steps[2]; mat2 turn; };
        layout(std430, binding = 4) restrict writeonly buffer Sums { float sums[]; };
        layout(push_constant) uniform Constants { vec2 axis; int bias; float scales[3]; } given;

        float load(const uint index) {
            Item item = items.all[uint(items.all.length()) - 1u - index];
            switch (item.weight) {
                case 0: return steps[index % 2u];
                default: return item.counts ? dot(turn * item.place, given.axis) : 0.0;
            }
        }
        void store(uint index, float before, float through) {
            sums[index] = through * given.scales[index % 3u] + float(given.bias);
        })");
    struct Constants {
        std::array<float, 2> axis = {1, 10};
        std::int32_t bias = -1;
        std::array<float, 3> scales = {1, 2, 4};
    };
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    for (const Api api : apis()) {
        Host host(gpu({api, false, true}));
        const Range items = host.upload(Words{0, 0, bits(3), bits(4), 5, 1, 0, 0, 0, 1, bits(7),
                                              bits(7), 1, 0, bits(1), bits(2), 1, 1});
        const Range tables =
            host.upload<float>({100, 0, 0, 0, 200, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0});
        ScanArguments arguments = {.count = 4, .custom = {.constants = Value(Constants{})}};
        arguments.custom.buffers = {Range{},           Range{}, tables, Range{},
                                    host.allocate(16), Range{}, items};
        run(host, must(Scan::create(host.device(), {.type = Type::f32, .custom = custom.get()})),
            arguments);
        // The elements are 8, 0, 100 and 26.
        EXPECT_EQ(host.download<float>(arguments.custom.buffers[4]),
                  (std::vector<float>{7, 15, 431, 133}));
    }
}

TEST(CustomFunctions, GoWithEveryBuiltInWidthAndTheWidestOperator) {
    struct Row {
        const char* value;
        AnyOptions options;
    };
    const std::array<Row, 7> rows = {{
        {"#define Value uvec2", ReduceOptions{.type = Type::i64, .op = Op::argmax}},
        {"#define Value double", ReduceOptions{.type = Type::f64, .op = Op::argmin}},
        {"#define Value double", ScanOptions{.type = Type::f64}},
        {"#define Value mat3x2", ScanOptions{.type = Type::f32, .op = Op::affine2d}},
        {"#define Value ivec4", ReduceOptions{.type = Type::ivec4, .op = Op::min}},
        {"#define Value int", ScanOptions{.type = Type::i32, .op = Op::max}},
        {"#define Value mat4\nValue identity() { return mat4(1); }\n"
         "Value combine(Value a, Value b) { return a * b; }",
         ScanOptions{}},
    }};
    for (std::size_t i = 0; i < rows.size(); i += row_step(3)) {
        const auto custom = compiled(rows[i].value + ("\n" + std::string(custom_io_text)));
        AnyOptions options = rows[i].options;
        std::visit(
            [&custom](auto& given) {
                if constexpr (requires { given.custom; }) {
                    given.custom = custom.get();
                }
            },
            options);
        for (const Configuration& configuration : one_configuration(i)) {
            if (can_run(configuration, options)) {
                expect_right_at_all_sizes(
                    Rig(configuration, options, custom->has_operator ? &matrices().cpu : nullptr));
            } else {
                expect_refused_for_f64(configuration, options);
            }
        }
    }
}

TEST(CustomKeep, LeavesTheIndicesTheLastStorageBuffer) {
    const auto custom = compiled(R"(
        layout(std430, binding = 0) buffer Lefts { uint lefts[]; };
        layout(std430, binding = 1) buffer Rights { uint rights[]; };
        bool keep(uint index) { return lefts[index] < rights[index]; })");
    Host host(gpu({apis().front(), false, true}));
    const Compact compact =
        must(Compact::create(host.device(), {.indices = true, .custom = custom.get()}));
    CompactArguments arguments = {
        .count = 3,
        .kept_count = host.allocate(4),
        .indices = host.upload(Words(3, 9)),
        .custom = {{host.upload(Words{1, 5, 2}), host.upload(Words{2, 5, 3})}}};
    run(host, compact, arguments);
    EXPECT_EQ(host.download<std::uint32_t>(arguments.indices), (Words{0, 2, 9}));

    arguments.input = arguments.custom.buffers[0];
    arguments.output = host.allocate(12);
    EXPECT_TRUE(refused(compact.check(arguments), ErrorCode::unsupported, "output: "));
    EXPECT_TRUE(refused(Compact::create(host.device(), {.custom = custom.get()}),
                        ErrorCode::unsupported, "need 5 storage buffers"));
}

}  // namespace
}  // namespace upsweep::test
