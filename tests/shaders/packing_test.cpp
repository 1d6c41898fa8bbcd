#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "packer/module_files.hpp"
#include "packer/pack.hpp"
#include "support/shaders.hpp"

namespace upsweep::internal::packing {
namespace {

std::string text_in(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

void expect_round_trip(const std::vector<OwnedShader>& shaders) {
    std::vector<Shader> views(shaders.size());
    std::ranges::transform(shaders, views.begin(), &OwnedShader::view);
    const Bytes spirv = pack_spirv(views);
    const Bytes text = pack_text(views);
    const std::vector<Shader> without_code(shaders.size());
    for (std::size_t index = 0; index < shaders.size(); ++index) {
        const OwnedShader back = test::unpack_whole({without_code, spirv, text}, index);
        EXPECT_EQ(back.spirv, shaders[index].spirv) << index;
        EXPECT_EQ(back.glsl, shaders[index].glsl) << index;
        EXPECT_EQ(back.essl, shaders[index].essl) << index;
    }
}

TEST(Packing, GivesBackEveryModuleOfTheBuild) {
    const std::vector<Shader> shaders = test::builtin_shaders();
    ASSERT_FALSE(shaders.empty());
    for (const Shader& shader : shaders) {
        const std::string stem = std::string(UPSWEEP_MODULES "/") + shader.name;
        EXPECT_TRUE(std::ranges::equal(shader.spirv, read_words(stem + ".words"))) << stem;
        EXPECT_TRUE(std::ranges::equal(shader.glsl, text_in(stem + ".glsl"))) << stem;
        EXPECT_TRUE(std::ranges::equal(shader.essl, text_in(stem + ".essl"))) << stem;
    }
}

TEST(Packing, KeepsNamesThatOnlyLookLikeIds) {
    expect_round_trip(
        {{.glsl = "_1 _0 _007 a_1 __2 _m3 _4294967295 _4294967296 _-1 _1x _", .essl = "\xC3\xA9_5"},
         {},
         {.glsl = "_", .essl = std::string(100'000, 'a')}});
}

TEST(Packing, KeepsAnyOperands) {
    constexpr std::uint32_t three_words = 3 << 16;
    std::mt19937 random(1);
    OwnedShader shader = {.spirv = {0x07230203, 0, UINT32_MAX, 0x80000000, 0x7FFFFFFF}};
    for (int instruction = 0; instruction < 2000; ++instruction) {
        const auto word = static_cast<std::uint32_t>(random());
        shader.spirv.insert(shader.spirv.end(), {three_words | (word & 0xFFFF), word, word % 50});
    }
    expect_round_trip({shader, {}, shader});
}

}  // namespace
}  // namespace upsweep::internal::packing
