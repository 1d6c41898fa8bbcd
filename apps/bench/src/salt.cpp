#include "salt.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace upsweep::bench {
namespace {

using Words = std::vector<std::uint32_t>;

namespace spirv {
constexpr std::size_t id_bound_word = 3;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t workgroup_scope = 2;
constexpr std::uint32_t workgroup_storage = 4;

enum Op : std::uint32_t {
    entry_point = 15,
    type_int = 21,
    type_pointer = 32,
    constant = 43,
    function = 54,
    variable = 59,
    atomic_add = 234,
    label = 248,
};

void append(Words& words, Op op, std::initializer_list<std::uint32_t> operands) {
    words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16 | op);
    words.insert(words.end(), operands);
}
}  // namespace spirv

/// What must be known of a module to add to it.
struct Landmarks {
    std::uint32_t uint_type = 0;
    std::size_t first_function = 0;
    /// After the entry point's variables.
    std::size_t first_statement = 0;
};

Landmarks survey(Span<std::uint32_t> module) {
    Landmarks found;
    std::uint32_t entry = 0;
    bool in_entry = false;
    for (std::size_t at = spirv::header_words; found.first_statement == 0; at += module[at] >> 16) {
        const std::uint32_t op = module[at] & 0xFFFF;
        if (op == spirv::entry_point) {
            entry = module[at + 2];
        } else if (op == spirv::type_int && module[at + 2] == 32 && module[at + 3] == 0) {
            found.uint_type = module[at + 1];
        } else if (op == spirv::function) {
            found.first_function = found.first_function == 0 ? at : found.first_function;
            in_entry = module[at + 2] == entry;
        } else if (in_entry && op != spirv::label && op != spirv::variable) {
            found.first_statement = at;
        }
    }
    return found;
}

Words salted(Span<std::uint32_t> module, std::uint32_t salt) {
    const auto [uint_type, first_function, first_statement] = survey(module);
    Words words(module.begin(), module.begin() + first_function);
    const auto new_id = [&words] { return words[spirv::id_bound_word]++; };
    const auto declare = [&](spirv::Op op, std::uint32_t type, std::uint32_t operand) {
        const std::uint32_t id = new_id();
        spirv::append(words, op, {type, id, operand});
        return id;
    };
    const std::uint32_t pointer = new_id();
    spirv::append(words, spirv::type_pointer, {pointer, spirv::workgroup_storage, uint_type});
    const std::uint32_t word = declare(spirv::variable, pointer, spirv::workgroup_storage);
    const std::uint32_t scope = declare(spirv::constant, uint_type, spirv::workgroup_scope);
    const std::uint32_t relaxed = declare(spirv::constant, uint_type, 0);
    const std::uint32_t value = declare(spirv::constant, uint_type, salt);
    words.insert(words.end(), module.begin() + first_function, module.begin() + first_statement);
    spirv::append(words, spirv::atomic_add, {uint_type, new_id(), word, scope, relaxed, value});
    words.insert(words.end(), module.begin() + first_statement, module.end());
    return words;
}

std::string salted(Span<char> source, std::uint32_t salt) {
    std::string text(source.begin(), source.end());
    const std::size_t entry = text.rfind("void main(");
    text.insert(text.find('{', entry) + 1, fmt::format("atomicAdd(upsweep_salt, {}u);", salt));
    return text.insert(entry, "shared uint upsweep_salt;\n");
}

}  // namespace

SaltedShaders::SaltedShaders(const Device& device, std::uint32_t salt)
    : profile_(internal::Access::backend(device).profile()), unsalted_(profile_) {
    profile_.substitute_shader = [salt, api = profile_.capabilities.api](
                                     const internal::ShaderPack& pack, std::size_t index) {
        internal::OwnedShader shader = unpack(pack, index, api);
        if (!shader.spirv.empty()) {
            shader.spirv = salted(shader.spirv, salt);
        }
        for (std::string* text : {&shader.glsl, &shader.essl}) {
            if (!text->empty()) {
                *text = salted(*text, salt);
            }
        }
        return shader;
    };
    // Room for the word, however it is aligned.
    profile_.capabilities.max_shared_bytes -= 16;
}

SaltedShaders::~SaltedShaders() {
    profile_ = std::move(unsalted_);
}

}  // namespace upsweep::bench
