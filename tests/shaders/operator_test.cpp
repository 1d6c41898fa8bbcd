#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <future>
#include <string>

#include "adapter.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::compiler {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string value = "struct Value { uint sum; };\n";
const std::string identity = "Value identity() { return Value(0u); }\n";
const std::string combine = "Value combine(Value a, Value b) { return Value(a.sum + b.sum); }\n";
const std::string sum = value + identity + combine;

std::string with_members(const std::string& members) {
    return "struct Value { " + members + " };\nValue identity() { Value v; return v; }\n" +
           "Value combine(Value a, Value b) { return b; }\n";
}

std::string error_of(const std::string& source) {
    const auto compiled = compile_operator(source, "my op.glsl");
    if (compiled) {
        return "no error";
    }
    EXPECT_THAT(compiled.error().message, Not(HasSubstr("\n")));
    return compiled.error().message;
}

auto is_error(const std::string& line, const std::string& cause) {
    return AllOf(StartsWith("my op.glsl:" + line), HasSubstr(cause));
}

Adapted adapt_operator(const std::string& source, const std::string& name) {
    return adapt(CustomFile(source, name), {true});
}

TEST(Operator, CountsWordsWithoutPadding) {
    const auto words = [](const std::string& members) {
        return adapt_operator(with_members(members), "op.glsl").words;
    };
    EXPECT_EQ(words("int a;"), 1U);
    EXPECT_EQ(words("float a; vec3 b; uvec2 c;"), 6U);
    EXPECT_EQ(words("mat3 a; mat2x3 b;"), 15U);
    EXPECT_EQ(words("ivec2 a[2][4];"), 16U);
}

TEST(Operator, LiftMakesTheInputOneWord) {
    const std::string pair = with_members("uvec2 a;");
    EXPECT_TRUE(CustomFile(pair + "Value\nlift (uint w) { return Value(uvec2(w)); }", "op.glsl")
                    .has_lift());
    EXPECT_FALSE(
        CustomFile(pair + "// Value lift(uint w);\nuint uplift(uint lift) { return lift; }",
                   "op.glsl")
            .has_lift());
}

TEST(Operator, AFileAsEditorsSaveItGivesTheSameKernels) {
    std::string windows = "\xEF\xBB\xBF#version 310 es\r\n// \xC3\xA9\r\n";
    for (const char c : sum) {
        windows += c == '\n' ? std::string("\r\n") : std::string(1, c);
    }
    const std::string clean = adapt_operator(sum, "op.glsl").file.text;
    EXPECT_EQ(adapt_operator(windows, "op.glsl").file.text, clean);
    EXPECT_EQ(adapt_operator(sum + "// no newline", "op.glsl").file.text, clean);
    EXPECT_THAT(error_of(windows + "oops"), is_error("6: ", "syntax error"));
}

TEST(Operator, MistakesCarryTheUsersLine) {
    EXPECT_THAT(error_of(value + "Value identity() {\n  return Value(zero);\n}\n" + combine),
                is_error("3: ", "zero"));
    EXPECT_THAT(error_of(sum + "\nuint f() { return THREADS; }"), is_error("5: ", "THREADS"));
    EXPECT_THAT(error_of(sum + "#error stop here"), is_error("4: ", "stop here"));
    EXPECT_THAT(error_of(sum + "#include \"quirks.glsl\""), is_error("4: ", "quirks.glsl"));
    EXPECT_THAT(error_of(sum + "uint f() {"), is_error("", "syntax error"));
    EXPECT_THAT(error_of(sum + "/* open"), is_error("", "comment"));
    EXPECT_THAT(error_of(std::string("\x93NUMPY\x01\0v\0", 10)), is_error("1: ", ""));
}

TEST(Operator, NamesWhatIsMissing) {
    EXPECT_THAT(error_of(""), is_error(" ", "`struct Value`"));
    EXPECT_THAT(error_of(value + combine), is_error(" ", "`Value identity()`"));
    EXPECT_THAT(error_of(value + identity), is_error(" ", "`Value combine("));
    EXPECT_THAT(error_of(value + identity + "uint combine(Value a, Value b) { return 0u; }"),
                is_error(" ", "`Value combine("));
    EXPECT_THAT(error_of(sum + "Value lift(uvec2 w) { return Value(w.x); }"),
                is_error(" ", "`Value lift(uint word)`"));
    EXPECT_THAT(error_of(value + identity + "Value combine(Value a, Value b);"),
                is_error(" ", "combine"));
}

TEST(Operator, RefusesWhatIsNotAPureFunctionOfWords) {
    EXPECT_THAT(error_of(with_members("mat4 a; uint b;")), is_error("1: ", "more than 16 words"));
    EXPECT_THAT(error_of(with_members("uint a[1000000];")), is_error("1: ", "more than 16 words"));
    EXPECT_THAT(error_of(with_members("bool a;")), is_error("1: ", "bool"));
    EXPECT_THAT(error_of(with_members("double a;")), is_error("1: ", "32-bit"));
    EXPECT_THAT(error_of(sum + "uint calls = 0u;"), is_error("4: ", "`calls` is a variable"));
    EXPECT_THAT(error_of(sum + "layout(binding = 0) buffer B { uint b; };"),
                is_error("4: ", "only types, constants and functions"));
    EXPECT_THAT(error_of(sum + "void main() {}"), is_error("4: ", "`main`"));
}

Adapted with_statements(const std::string& statements, const std::string& helpers = "") {
    return adapt_operator(value + identity + helpers + "Value combine(Value a, Value b) {" +
                              statements + "return a; }",
                          "op.glsl");
}

const std::string sixteen_rounds =
    "uint mix16(uint x) { for (int i = 0; i < 16; ++i) { x = x * x + 1u; } return x; }\n";

TEST(Operator, LoopsBetweenConstantsAreUnrolled) {
    for (const char* statements : {
             "for (int i = 0; i < 256; ++i) { a.sum += b.sum; }",
             "for (uint i = 8u; i != 0u; i -= 2u) { a.sum += i; }",
             "for (int i = 3; i >= -3; i--) { if (a.sum == b.sum) { return b; } ++a.sum; }",
             "for (int i = 0; i < 4; ++i) { for (int j = 0; j <= i; ++j) { a.sum *= b.sum; } }",
             "for (int i = 0; i < 4; ++i) { switch (i) { case 1: ++a.sum; break; } }",
             "for (int i = 0; i < 15; ++i) { a.sum = mix16(a.sum); }",
         }) {
        const Adapted source = with_statements(statements, sixteen_rounds);
        EXPECT_FALSE(source.has_loops) << statements;
        EXPECT_THAT(source.file.text, Not(HasSubstr("for ("))) << statements;
    }
}

TEST(Operator, OtherLoopsAreNoted) {
    for (const char* statements : {
             "for (int i = 0; i < 257; ++i) { a.sum += b.sum; }",
             "for (int i = 0; i < 16; ++i) { a.sum = mix16(a.sum); }",
             "for (uint i = 0u; i < b.sum; ++i) { ++a.sum; }",
             "for (uint i = 3u; i >= 0u; --i) { if (++a.sum == 9u) { return a; } }",
             "for (uint i = 0u; i < 4u; ++i) { i -= a.sum & 1u; a.sum >>= 1; }",
             "for (uint i = 0u; i < 4u; ++i) { a.sum = uaddCarry(a.sum, b.sum, i); }",
             "for (int i = 0; i < 4; ++i) { if (a.sum == 0u) { break; } --a.sum; }",
             "for (int i = 0; i < 4; ++i) { if (a.sum == 0u) { continue; } --a.sum; }",
             "while (b.sum != 0u) { a.sum += b.sum; b.sum >>= 1; }",
             "do { b.sum >>= 1; ++a.sum; } while (b.sum != 0u);",
         }) {
        EXPECT_TRUE(with_statements(statements, sixteen_rounds).has_loops) << statements;
    }
}

const std::string buffers =
    "layout(binding = 0) buffer From { uint from[]; };\n"
    "layout(binding = 1) buffer To { uint to[]; };\n";
const std::string load = "uint load(uint i) { return from[i]; }\n";

TEST(LoadsAndStores, ThatBreakARuleAreRefusedAtTheirLine) {
    struct Mistake {
        std::string text;
        std::string line;
        std::string cause;
    };
    const std::vector<Mistake> mistakes = {
        {"uint load(uint i) {\n to[i] = 1u;\n return 1u; }", "4", "`load` writes to `To`"},
        {"void mark() {\n atomicAdd(to[0], 1u); }\nbool keep(uint i) { mark(); return true; }", "4",
         "`keep` writes to `To`"},
        {"uint key(uint i) {\n return uaddCarry(i, i, to[0]); }", "4", "`key` writes to `To`"},
        {load + "void store(uint i, uint a, uint b) {\n from[i] = a; }", "5",
         "writes to `From`, which `load` reads"},
        {"bool keep(uint i) { return from[i] > 0u; }\nvoid store(uint i, uint p) { from[p] = i; }",
         "4", "which `keep` reads"},
        {"uint load(int i) { return 0u; }", "3", "must be `Value load(uint index)`"},
        {"\nuint keep(uint i) { return 0u; }", "4", "must be `bool keep(uint index)`"},
        {load + "void store(uint i, float a, float b) {}", "4", "where `Value` is uint"},
        {load + "void store(uint i, out uint a, uint b) { a = b; }", "4", "`store` must be"},
        {"vec3 load(uint i) { return vec3(0); }", "3", "no built-in operator takes vec3"},
        {"shared uint cell;\n" + load, "3", "`cell` is not a storage buffer"},
        {"uint load(uint i) {\n return gl_LocalInvocationIndex; }", "4", "gl_LocalInvocationIndex"},
        {"uint load(uint i) {\n barrier();\n return i; }", "4", "barrier"},
        {"layout(binding = 2) uniform Frame { uint tick; };\n" + load, "3", "`Frame` is not"},
        {"layout(binding = 2) uniform sampler2D image;\n" + load, "3", "`image` is not"},
        {"layout(constant_id = 0) const uint n = 1u;\n" + load, "3", "`n` is not"},
        {"layout(binding = 1) buffer Again { uint again[]; };\n" + load, "3", "another block"},
        {"layout(binding = 8) buffer Far { uint far[]; };\n" + load, "3", "binding below 8"},
        {"layout(binding = 2) buffer Gap { layout(offset = 8) uint gap; };\n" + load, "3",
         "offset"},
        {"\nlayout(push_constant) uniform C { uint c[9]; };\n" + load, "4", "take 36 bytes"},
        {"struct S { uint s; };\nlayout(push_constant) uniform C { S c; };\n" + load, "4",
         "struct"},
        {"uint key(uint i) {\n return uint(1.5lf * from[i]); }", "4", "32-bit"},
        {"uint key(uint i) {\n memoryBarrierBuffer();\n return i; }", "4", "barrier"},
        {"#extension GL_KHR_shader_subgroup_arithmetic : require\n"
         "uint key(uint i) {\n return subgroupAdd(i); }",
         "5", "subgroup"},
        {"layout(local_size_x = 8) in;\nuint key(uint i) { return gl_WorkGroupSize.x; }", "4",
         "gl_WorkGroupSize"},
        {"uint key(uint i) {\n return uint(double(i) * 0.5); }", "4", "32-bit"},
        {value + identity + "Value combine(Value a, Value b) {\n return Value(from[0]); }\n" +
             "Value load(uint i) { return Value(i); }",
         "6", "`combine` can use only its arguments"},
        {sum + "Value lift(uint w) { return Value(w); }\nValue load(uint i) { return Value(i); }",
         "6", "nothing calls `lift`"},
        {"uint load(uint i) {\n return form[i]; }", "4", "form"},
    };
    for (const auto& [text, line, cause] : mistakes) {
        EXPECT_THAT(error_of(buffers + text), is_error(line + ": ", cause)) << text;
    }
}

TEST(LoadsAndStores, AreToldApartFromAnOperatorsHelpers) {
    const CustomFile file(
        value + identity +
            "Value load(uint word) { return Value(word); }\n"
            "uint key(uint word) { return word; }\n"
            "void store(inout Value v) {}\n"
            "Value combine(Value a, Value b) { return load(key(a.sum + b.sum)); }",
        "op.glsl");
    EXPECT_FALSE(file.has_any_role());
}

TEST(LoadsAndStores, EachKnowWhatTheyTouch) {
    const CustomFile file(buffers + "layout(push_constant) uniform C { vec4 a; uint b; };\n" +
                              "layout(binding = 5) buffer Head { uint head[3]; uint tail[]; };\n" +
                              load + "void store(const uint i, in highp uint a, uint c) {" +
                              " to[i] = load(i) + b + tail[a]; }",
                          "op.glsl");
    const Adapted scan = adapt(file, {false, Role::load, Role::store});
    EXPECT_EQ(scan.load.reads, 1U);
    EXPECT_FALSE(scan.load.reads_constants);
    EXPECT_EQ(scan.store.reads, 0b100001U);
    EXPECT_EQ(scan.store.writes, 2U);
    EXPECT_TRUE(scan.store.reads_constants);
    EXPECT_EQ(scan.resources.constant_bytes, 20U);
    EXPECT_EQ(scan.resources.least_bytes[5], 12U);
    // GL would count a block that is only declared.
    EXPECT_THAT(adapt(file, {false, Role::load}).file.text, Not(HasSubstr("binding = 9")));
}

TEST(Operator, CompilesOnSeveralThreadsAtOnce) {
    auto other = std::async(std::launch::async, [] { return compile_operator(sum, "a.glsl"); });
    const auto first = compile_operator(sum, "b.glsl");
    const auto second = other.get();
    ASSERT_TRUE(first) << first.error().message;
    ASSERT_TRUE(second) << second.error().message;
    const Span<Shader> shaders = (*first)->pack.shaders;
    ASSERT_FALSE(shaders.empty());
    ASSERT_EQ((*second)->pack.shaders.size(), shaders.size());
    for (std::size_t i = 0; i < shaders.size(); ++i) {
        const Span<char> same = (*second)->pack.shaders[i].essl;
        EXPECT_FALSE(same.empty());
        EXPECT_EQ(std::string(shaders[i].essl.begin(), shaders[i].essl.end()),
                  std::string(same.begin(), same.end()));
    }
}

}  // namespace
}  // namespace upsweep::compiler
