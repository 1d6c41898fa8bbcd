#include "specialization.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <spirv-tools/libspirv.hpp>

#include <algorithm>
#include <map>

#include "compile.hpp"
#include "dead_code.hpp"
#include "front_end.hpp"
#include "instructions.hpp"
#include "module_interface.hpp"
#include "support/shaders.hpp"

namespace upsweep::compiler {
namespace {

using testing::ElementsAre;
using Words = std::vector<std::uint32_t>;

Words specialized(Span<std::uint32_t> spirv, const Words& values) {
    Words words = internal::drop_dead_code(internal::specialize(spirv, values));
    EXPECT_NO_THROW(validate(words, "specialized"));
    return words;
}

/// `A` and `B` are the specialization constants, and `words` is a buffer.
Words module_of(const std::string& code) {
    return compile("test", {{{"test.comp", R"(#version 450
        layout(constant_id = 0) const uint A = 3u;
        layout(constant_id = 1) const uint B = 5u;
        layout(std430, binding = 0) buffer Output { uint words[]; };)" +
                                               code}}})
        .spirv;
}

std::size_t count_of(spv::Op wanted, const Words& module) {
    std::size_t count = 0;
    for_each_instruction(module, [&](spv::Op opcode, Span<std::uint32_t> /*words*/) {
        count += opcode == wanted ? 1 : 0;
    });
    return count;
}

Words stored_constants(const Words& module) {
    std::map<std::uint32_t, std::uint32_t> constants;
    Words stored;
    for_each_instruction(module, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpConstant) {
            constants[words[2]] = words[3];
        } else if (opcode == spv::OpStore && constants.contains(words[2])) {
            stored.push_back(constants[words[2]]);
        }
    });
    return stored;
}

/// Every switch and choice is `others`. No number is below its default, since some size arrays.
Words kernel_parameters(const Words& module, std::uint32_t others) {
    Words values = {128, 4, 1, others, 32, 8};
    values.resize(128, others);
    std::map<std::uint32_t, std::uint32_t> ids;
    for_each_instruction(module, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpDecorate && words[2] == spv::DecorationSpecId) {
            ids[words[1]] = words[3];
        } else if (opcode == spv::OpSpecConstant) {
            std::uint32_t& chosen = values.at(ids.at(words[2]));
            chosen = std::max(chosen, words[3]);
        }
    });
    return values;
}

TEST(Specialization, LeavesOnlyPlainConstantsInTheEmbeddedShaders) {
    for (const Shader& shader : test::builtin_shaders()) {
        SCOPED_TRACE(shader.name);
        const Words spirv(shader.spirv.begin(), shader.spirv.end());
        for (const std::uint32_t others : {0U, 1U}) {
            const Words module = specialized(spirv, kernel_parameters(spirv, others));
            for (const spv::Op opcode :
                 {spv::OpSpecConstant, spv::OpSpecConstantOp, spv::OpSpecConstantComposite}) {
                EXPECT_EQ(count_of(opcode, module), 0);
            }
        }
    }
}

/// The operands of each such instruction, but for the first.
std::vector<Words> operands_of(spv::Op wanted, const Words& module) {
    std::vector<Words> found;
    for_each_instruction(module, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == wanted) {
            found.emplace_back(words.begin() + 2, words.end());
        }
    });
    return found;
}

TEST(ModuleInterface, StatesTheWorkgroupSizeAsAnExecutionMode) {
    const Words module =
        module_of("layout(local_size_x_id = 0, local_size_y = 2) in; void main() {}");
    EXPECT_THAT(operands_of(spv::OpExecutionMode,
                            internal::settle_interface(specialized(module, {64}), {})),
                ElementsAre(Words{spv::ExecutionModeLocalSize, 64, 2, 1}));
}

TEST(ModuleInterface, MovesBindingsToTheirSlotsAndLeavesNoWrittenOneReadOnly) {
    const Words module = module_of(R"(
        layout(std430, binding = 5) readonly buffer Input { uint given[]; };
        void main() { words[0] = given[0]; })");
    for (const bool shares : {false, true}) {
        internal::Wiring wiring;
        wiring.ports[0] = {.slot = 1};
        wiring.ports[5] = {.slot = shares ? 1U : 2U, .written = shares};
        const Words settled = internal::settle_interface(module, wiring);
        EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_0).Validate(settled));
        const std::vector<Words> decorations = operands_of(spv::OpDecorate, settled);
        EXPECT_EQ(std::ranges::count(decorations, Words{spv::DecorationBinding, 1}),
                  shares ? 2 : 1);
        EXPECT_EQ(std::ranges::count(decorations, Words{spv::DecorationAliased}), shares ? 2 : 1);
        EXPECT_EQ(std::ranges::count(operands_of(spv::OpMemberDecorate, settled),
                                     Words{0, spv::DecorationNonWritable}),
                  shares ? 0 : 1);
    }
}

TEST(Specialization, ComputesAsGlslDoes) {
    const Words module = module_of(R"(
        const uint SUM = A + B, DIFFERENCE = B - A, PRODUCT = A * B, QUOTIENT = A / B, REST = A % B;
        const uint SHIFTED = A << B, MASKED = A & B;
        const uint ORDER = (A < B ? 1u : 0u) + (A <= B ? 2u : 0u) + (A > B ? 4u : 0u) +
                           (A >= B ? 8u : 0u) + (A == B ? 16u : 0u) + (A != B ? 32u : 0u);
        const bool ODD = A % 2u == 1u, SMALL = B < 4u;
        const bool BOTH = ODD && SMALL, EITHER = ODD || SMALL, EVEN = !ODD;
        const uint LOGIC = (BOTH ? 1u : 0u) + (EITHER ? 2u : 0u) + (EVEN ? 4u : 0u);
        void main() {
            words[0] = SUM; words[1] = DIFFERENCE; words[2] = PRODUCT; words[3] = QUOTIENT;
            words[4] = REST; words[5] = SHIFTED; words[6] = MASKED; words[7] = ORDER;
            words[8] = LOGIC;
        })");
    EXPECT_THAT(stored_constants(specialized(module, {7, 2})),
                ElementsAre(9, 0U - 5, 14, 3, 1, 28, 2, 44, 3));
    EXPECT_THAT(stored_constants(specialized(module, {6, 6})),
                ElementsAre(12, 0, 36, 1, 0, 384, 6, 26, 4));
    EXPECT_THAT(stored_constants(specialized(module, {})),
                ElementsAre(8, 2, 15, 0, 3, 96, 1, 35, 2));
}

TEST(Specialization, ComputesBitsAndSignedNumbersAsGlslDoes) {
    const Words module = module_of(R"(
        const int X = int(A), Y = int(B);
        const uint INVERSE = ~A, EITHER = A | B, ONE = A ^ B, HALVED = A >> B;
        const uint NEGATED = uint(-X), QUOTIENT = uint(X / Y), FLOORED = uint(X >> Y);
        const uint REST = uint(X * X % Y);
        const uint ORDER = (X < Y ? 1u : 0u) + (X <= Y ? 2u : 0u) + (X > Y ? 4u : 0u) +
                           (X >= Y ? 8u : 0u) + ((X < Y) == (A < B) ? 16u : 0u) +
                           ((X < Y) != (A < B) ? 32u : 0u);
        void main() {
            words[0] = INVERSE; words[1] = EITHER; words[2] = ONE; words[3] = HALVED;
            words[4] = NEGATED; words[5] = QUOTIENT; words[6] = FLOORED; words[7] = REST;
            words[8] = ORDER;
        })");
    EXPECT_THAT(stored_constants(specialized(module, {0U - 7, 2})),
                ElementsAre(6, 0U - 5, 0U - 5, 0x3FFFFFFE, 7, 0U - 3, 0U - 2, 1, 35));
    EXPECT_THAT(stored_constants(specialized(module, {3, 3})),
                ElementsAre(~3U, 3, 0, 0, 0U - 3, 1, 0, 0, 26));
}

TEST(Specialization, LeavesTheDriverWhatItDoesNotKnowAndWhatIsUndefined) {
    const Words module = module_of(R"(
        const uint MIXED = uvec2(A, B).y + 1u, QUOTIENT = A / B, SHIFTED = B << A;
        void main() { words[0] = MIXED; words[1] = QUOTIENT; words[2] = SHIFTED; words[3] = A; })");
    EXPECT_THAT(stored_constants(specialized(module, {40, 0})), ElementsAre(40));
}

TEST(Specialization, DropsOnlyTheCallsThatCannotRun) {
    const Words module = module_of(R"(
        uint load() { return words[1]; }
        void store() { words[2] = 1u; }
        void main() {
            for (uint i = 0u; i < words[3]; ++i) {
                if (A == 0u) { words[0] = load(); store(); continue; }
                switch (words[4]) { case 9u: store(); break; default: store(); store(); }
            }
            store();
        })");
    EXPECT_EQ(count_of(spv::OpFunctionCall, module), 6);
    EXPECT_EQ(count_of(spv::OpFunctionCall, specialized(module, {0})), 3);
    EXPECT_EQ(count_of(spv::OpFunctionCall, specialized(module, {1})), 4);
    EXPECT_EQ(count_of(spv::OpFunction, specialized(module, {1})), 2);
}

TEST(Specialization, KeepsTheShapeOfLoopsAndConditionsThatLoseAPart) {
    const Words module = module_of(R"(
        shared uint spare[64];
        uint load() { return words[1]; }
        void main() {
            if (A == 0u && load() == 2u) { spare[words[5]] = 7u; words[4] = spare[3]; }
            if (A != 0u || load() == 3u) { words[0] = 8u; }
            for (uint i = 0u; i < words[3]; ++i) {
                if (A != 0u) { return; }
                words[i] = 9u;
            }
            do {
                if (B != 0u) { return; }
            } while (load() != 0u);
            words[2] = 10u;
        })");
    EXPECT_THAT(stored_constants(specialized(module, {0, 0})), ElementsAre(7, 8, 0, 9, 10));
    EXPECT_THAT(stored_constants(specialized(module, {1, 1})), ElementsAre(8, 0));
    EXPECT_LT(count_of(spv::OpVariable, specialized(module, {1, 1})),
              count_of(spv::OpVariable, module));
}

}  // namespace
}  // namespace upsweep::compiler
