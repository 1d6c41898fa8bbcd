// What SPIRV-Cross is known to drop or repeat. CPU drivers pass with such faults, so the embedded
// text is held against the embedded SPIR-V, whose ids are its names.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cctype>
#include <map>
#include <set>
#include <string>

#include "compile.hpp"
#include "instructions.hpp"
#include "library.hpp"
#include "support/shaders.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::compiler {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// What must survive translation.
struct Facts {
    /// For each buffer and shared variable, its loads, stores and atomic operations.
    std::map<std::uint32_t, std::size_t> accesses;
    /// Of the buffers, whose views the library's GL text names by binding.
    std::map<std::uint32_t, std::uint32_t> bindings;
    std::size_t coherent_blocks = 0;
    std::size_t buffer_fences = 0;
    std::size_t barriers = 0;
    std::size_t unrolled_loops = 0;
};

class FactFinder {
public:
    explicit FactFinder(const std::vector<std::uint32_t>& spirv) {
        for_each_instruction(spirv, [this](spv::Op opcode, Span<std::uint32_t> words) {
            note_access(opcode, words);
            note_control(opcode, words);
        });
        facts.coherent_blocks = coherent_.size();
    }

    Facts facts;

private:
    void note_access(spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpVariable &&
            (words[3] == spv::StorageClassUniform || words[3] == spv::StorageClassStorageBuffer ||
             words[3] == spv::StorageClassWorkgroup)) {
            roots_[words[2]] = words[2];
        } else if (opcode == spv::OpAccessChain && roots_.contains(words[3])) {
            roots_[words[2]] = roots_[words[3]];
        } else if (opcode == spv::OpStore || opcode == spv::OpLoad ||
                   (opcode >= spv::OpAtomicLoad && opcode <= spv::OpAtomicXor)) {
            const bool stores = opcode == spv::OpStore || opcode == spv::OpAtomicStore;
            if (const auto root = roots_.find(words[stores ? 1 : 3]); root != roots_.end()) {
                ++facts.accesses[root->second];
            }
        } else if (opcode == spv::OpDecorate && words[2] == spv::DecorationBinding) {
            facts.bindings[words[1]] = words[3];
        } else if (opcode == spv::OpMemberDecorate && words[3] == spv::DecorationCoherent) {
            coherent_.insert(words[1]);
        }
    }

    void note_control(spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpConstant) {
            constants_[words[2]] = words[3];
        } else if (opcode == spv::OpMemoryBarrier && constants_.at(words[1]) == spv::ScopeDevice) {
            facts.buffer_fences +=
                (constants_.at(words[2]) & spv::MemorySemanticsUniformMemoryMask) != 0 ? 1 : 0;
        } else if (opcode == spv::OpControlBarrier) {
            facts.barriers += constants_.at(words[1]) == spv::ScopeWorkgroup ? 1 : 0;
        } else if (opcode == spv::OpLoopMerge) {
            facts.unrolled_loops += (words[3] & spv::LoopControlUnrollMask) != 0 ? 1 : 0;
        }
    }

    std::map<std::uint32_t, std::uint32_t> roots_;
    std::map<std::uint32_t, std::uint32_t> constants_;
    std::set<std::uint32_t> coherent_;
};

/// Counts `words` where it is not part of a longer name.
std::size_t occurrences(const std::string& text, const std::string& words) {
    const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    std::size_t count = 0;
    for (auto at = text.find(words); at != std::string::npos; at = text.find(words, at + 1)) {
        count += in_name(text[at - 1]) || in_name(text[at + words.size()]) ? 0 : 1;
    }
    return count;
}

void expect_survival(const Facts& facts, const std::string& text) {
    std::map<std::uint32_t, std::size_t> by_binding;
    for (const auto& [variable, accesses] : facts.accesses) {
        if (facts.bindings.contains(variable) && contains(text, "BINDING_")) {
            by_binding[facts.bindings.at(variable)] += accesses;
            continue;
        }
        const std::size_t declaration = 1;
        EXPECT_EQ(occurrences(text, "_" + std::to_string(variable)), accesses + declaration)
            << "variable " << variable;
    }
    for (const auto& [binding, accesses] : by_binding) {
        const std::string suffix = std::to_string(binding) + ".at";
        EXPECT_EQ(occurrences(text, "words_" + suffix) + occurrences(text, "quads_" + suffix),
                  accesses)
            << "binding " << binding;
    }
    EXPECT_EQ(occurrences(text, "coherent"), facts.coherent_blocks);
    EXPECT_EQ(occurrences(text, "memoryBarrierBuffer"), facts.buffer_fences);
    EXPECT_EQ(occurrences(text, "barrier"), facts.barriers);
    EXPECT_EQ(occurrences(text, "memoryBarrierShared();barrier"), facts.barriers);
    EXPECT_EQ(occurrences(text, "SPIRV_CROSS_UNROLL for"), facts.unrolled_loops);
    EXPECT_EQ(contains(text, "#pragma optionNV(unroll all)"), facts.unrolled_loops != 0);
    EXPECT_THAT(text, Not(ContainsRegex("set=|constant_id|push_constant|mediump|lowp")));
}

template <typename Container, typename T>
Container copy_of(Span<T> items) {
    return {items.begin(), items.end()};
}

TEST(Emitted, EveryEmbeddedShaderKeepsItsAccessesFencesAndHints) {
    const std::vector<Shader> shaders = test::builtin_shaders();
    ASSERT_FALSE(shaders.empty());
    for (const Shader& shader : shaders) {
        SCOPED_TRACE(shader.name);
        const Facts facts = FactFinder(copy_of<std::vector<std::uint32_t>>(shader.spirv)).facts;
        EXPECT_FALSE(facts.accesses.empty());
        const auto glsl = copy_of<std::string>(shader.glsl);
        EXPECT_THAT(glsl, StartsWith("#version 430\n"));
        expect_survival(facts, glsl);
        if (contains(shader.name, "f64")) {
            EXPECT_TRUE(shader.essl.empty());
            continue;
        }
        const auto essl = copy_of<std::string>(shader.essl);
        EXPECT_THAT(essl, StartsWith("#version 310 es\n"));
        expect_survival(facts, essl);
    }
}

TEST(Emitted, OnlySubgroupVariantsNeedMoreThanVulkan10) {
    for (const Shader& shader : test::builtin_shaders()) {
        EXPECT_EQ(shader.spirv[1], contains(shader.name, "subgroups") ? 0x10300U : 0x10000U)
            << shader.name;
    }
}

/// For `DriverFault::wrong_vector_bit_operations`.
TEST(Emitted, NoBitOperationIsOnAVector) {
    const auto custom = compile_operator(R"(
        struct Value { uvec3 bits; };
        Value identity() { return Value(uvec3(0u)); }
        Value combine(Value a, Value b) { return Value(~(~a.bits & ~b.bits) ^ (a.bits >> 31 << 1u)); })",
                                         "bits.glsl");
    ASSERT_TRUE(custom) << custom.error().message;
    const CompiledShader kernel = compile("mask", {{{"mask.comp", R"(#version 450
        layout(std430, binding = 0) buffer Quads { uvec4 quads[]; };
        void main() { quads[0] &= quads[1] | 255u; })"}}});
    std::vector<Shader> shaders = test::builtin_shaders();
    shaders.insert(shaders.end(), (*custom)->pack.shaders.begin(), (*custom)->pack.shaders.end());
    shaders.push_back(kernel.view());
    for (const Shader& shader : shaders) {
        std::set<std::uint32_t> vector_types;
        for_each_instruction(
            copy_of<std::vector<std::uint32_t>>(shader.spirv),
            [&](spv::Op opcode, Span<std::uint32_t> words) {
                if (opcode == spv::OpTypeVector) {
                    vector_types.insert(words[1]);
                } else if (opcode >= spv::OpShiftRightLogical && opcode <= spv::OpNot) {
                    EXPECT_FALSE(vector_types.contains(words[1])) << shader.name;
                }
            });
    }
}

TEST(Emitted, ANegatedDistanceIsShiftedByFromAVariable) {
    const CompiledShader shader = compile("shift", {{{"shift.comp", R"(#version 450
        layout(std430, binding = 0) buffer Words { int words[]; };
        void main() { words[0] <<= -words[1]; })"}}});
    EXPECT_THAT(shader.essl, ContainsRegex("<<_[0-9]+;"));
}

TEST(Emitted, ALoadThatIsTakenApartStaysOneLoad) {
    const CompiledShader shader = compile("split", {{{"split.comp", R"(#version 450
        layout(std430, binding = 0) coherent buffer State { uvec2 pairs[]; };
        layout(std430, binding = 1) buffer Output { uvec4 quads[]; };
        void main() { quads[0] = uvec4(pairs[0].yx, pairs[1]).wxzy; quads[1].yw = pairs[2]; })"}}});
    expect_survival(FactFinder(shader.spirv).facts, shader.glsl);
    expect_survival(FactFinder(shader.spirv).facts, shader.essl);
}

CompiledShader with_names(const std::string& name) {
    for (const Variant& variant : builtin_variants()) {
        if (variant.name == name) {
            return compile_variant(variant, std::nullopt, Names::keep);
        }
    }
    throw CompileError(name + ": no such variant");
}

TEST(Emitted, TheLookBackHasCoherentStateAndItsFences) {
    const CompiledShader shader = with_names("scan.w2.subgroups");
    for (const std::string& text : {shader.glsl, shader.essl}) {
        EXPECT_THAT(text, HasSubstr("coherent buffer Block_words_0"));
        EXPECT_THAT(text, HasSubstr("coherent buffer Block_quads_0"));
        EXPECT_THAT(text, HasSubstr("memoryBarrierBuffer();"));
    }
}

TEST(Emitted, ReproducibleSumsAreHiddenFromTheOptimizer) {
    const CompiledShader shader = with_names("scan.w1");
    for (const std::string& text : {shader.glsl, shader.essl}) {
        const std::size_t start = text.find("uint combine(");
        ASSERT_NE(start, std::string::npos);
        EXPECT_THAT(text.substr(start, text.find("return", start) - start),
                    HasSubstr("=ungrouped(combined)"));
        EXPECT_THAT(text,
                    HasSubstr("uint ungrouped(uint bits){return bits^(gl_NumWorkGroups.z-1u);"));
    }
}

}  // namespace
}  // namespace upsweep::compiler
