#include "specialization.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "spirv_words.hpp"

namespace upsweep::internal {
namespace {

using spirv::Instruction;
using spirv::Op;
using Word = std::uint32_t;

constexpr Word sign_bit = 0x80000000;

std::int64_t as_signed(Word word) {
    return std::int64_t{word ^ sign_bit} - sign_bit;
}

std::optional<Word> evaluate(Op operation, Word operand) {
    switch (operation) {
        case Op::negate:
            return 0U - operand;
        case Op::bitwise_not:
            return ~operand;
        case Op::logical_not:
            return operand ^ 1U;
        default:
            return std::nullopt;
    }
}

std::optional<Word> evaluate_signed(Op operation, std::int64_t left, std::int64_t right) {
    switch (operation) {
        case Op::signed_divide:
            return right != 0 ? std::optional(static_cast<Word>(left / right)) : std::nullopt;
        case Op::signed_remainder:
        case Op::signed_modulo:
            return left >= 0 && right > 0 ? std::optional(static_cast<Word>(left % right))
                                          : std::nullopt;
        case Op::signed_shift_right:
            return right >= 0 && right < 32
                       ? std::optional(static_cast<Word>(static_cast<std::uint64_t>(left) >> right))
                       : std::nullopt;
        case Op::signed_greater:
            return left > right;
        case Op::signed_greater_equal:
            return left >= right;
        case Op::signed_less:
            return left < right;
        case Op::signed_less_equal:
            return left <= right;
        default:
            return std::nullopt;
    }
}

/// Operations on two scalars. Whatever is undefined is left to the driver.
std::optional<Word> evaluate(Op operation, Word left, Word right) {
    switch (operation) {
        case Op::add:
            return left + right;
        case Op::subtract:
            return left - right;
        case Op::multiply:
            return left * right;
        case Op::divide:
            return right != 0 ? std::optional(left / right) : std::nullopt;
        case Op::modulo:
            return right != 0 ? std::optional(left % right) : std::nullopt;
        case Op::shift_left:
            return right < 32 ? std::optional(left << right) : std::nullopt;
        case Op::shift_right:
            return right < 32 ? std::optional(left >> right) : std::nullopt;
        case Op::logical_or:
        case Op::bitwise_or:
            return left | right;
        case Op::bitwise_xor:
            return left ^ right;
        case Op::logical_and:
        case Op::bitwise_and:
            return left & right;
        case Op::logical_equal:
        case Op::equal:
            return left == right;
        case Op::logical_not_equal:
        case Op::not_equal:
            return left != right;
        case Op::greater:
            return left > right;
        case Op::greater_equal:
            return left >= right;
        case Op::less:
            return left < right;
        case Op::less_equal:
            return left <= right;
        default:
            return evaluate_signed(operation, as_signed(left), as_signed(right));
    }
}

class Specializer {
public:
    Specializer(Span<Word> module, Span<Word> values)
        : instructions_(spirv::instructions_of(module)),
          ids_(module[spirv::id_bound_word]),
          output_(module.begin(), module.begin() + spirv::header_words) {
        choose_values(values);
        for (const Instruction& words : instructions_) {
            note(words);
        }
    }

    std::vector<Word> emit() && {
        for (const Instruction& words : instructions_) {
            const Op op = words.op();
            if ((op == Op::spec_constant || op == Op::spec_constant_op) && value_of(words[2])) {
                emit_constant(words[1], words[2]);
            } else if (op == Op::spec_constant_composite && has_known_parts(words)) {
                output_.push_back(spirv::first_word(Op::constant_composite, words.size() - 1));
                output_.insert(output_.end(), words.begin() + 1, words.end());
            } else if (!is_spec_id(words) || !value_of(words[1])) {
                output_.insert(output_.end(), words.begin(), words.end());
            }
        }
        return std::move(output_);
    }

private:
    struct Id {
        std::optional<Word> specialization_id;
        /// Of a `bool` or 32-bit constant.
        std::optional<Word> value;
    };

    static bool is_spec_id(const Instruction& words) {
        return words.op() == Op::decorate && words[2] == spirv::decoration_spec_id;
    }

    [[nodiscard]] const std::optional<Word>& value_of(Word id) const { return ids_[id].value; }

    [[nodiscard]] bool has_known_parts(const Instruction& composite) const {
        return std::all_of(composite.begin() + 3, composite.end(),
                           [this](Word part) { return value_of(part).has_value(); });
    }

    [[nodiscard]] std::optional<Word> fold(const Instruction& words) const {
        const auto operation = static_cast<Op>(words[3]);
        const bool is_unary = evaluate(operation, 1).has_value();
        if (is_unary && value_of(words[4])) {
            return evaluate(operation, *value_of(words[4]));
        }
        if (operation == Op::select && value_of(words[4])) {
            return value_of(words[*value_of(words[4]) != 0 ? 5 : 6]);
        }
        // The operands of other operations may be literals.
        const bool is_binary = evaluate(operation, 1, 1).has_value();
        if (is_binary && value_of(words[4]) && value_of(words[5])) {
            return evaluate(operation, *value_of(words[4]), *value_of(words[5]));
        }
        return std::nullopt;
    }

    /// A workgroup size, which is 1 unless stated, may share its id with a named constant. As in
    /// GL, both then default to the larger.
    void choose_values(Span<Word> given) {
        for (const Instruction& words : instructions_) {
            if (is_spec_id(words)) {
                ids_[words[1]].specialization_id = words[3];
            } else if (words.op() == Op::spec_constant && ids_[words[2]].specialization_id) {
                const Word id = *ids_[words[2]].specialization_id;
                values_[id] = id < given.size() ? given[id] : std::max(values_[id], words[3]);
            }
        }
    }

    void note(const Instruction& words) {
        const Op op = words.op();
        if (op == Op::type_bool) {
            bool_type_ = words[1];
        } else if (op == Op::constant_true || op == Op::constant_false) {
            ids_[words[2]].value = op == Op::constant_true ? 1 : 0;
        } else if ((op == Op::constant || op == Op::spec_constant) && words.size() == 4) {
            Id& id = ids_[words[2]];
            id.value = id.specialization_id ? values_[*id.specialization_id] : words[3];
        } else if (op == Op::spec_constant_op) {
            ids_[words[2]].value = fold(words);
        }
    }

    void emit(Op op, std::initializer_list<Word> operands) {
        output_.push_back(spirv::first_word(op, operands.size()));
        output_.insert(output_.end(), operands);
    }

    void emit_constant(Word type, Word id) {
        if (type == bool_type_) {
            emit(*value_of(id) != 0 ? Op::constant_true : Op::constant_false, {type, id});
        } else {
            emit(Op::constant, {type, id, *value_of(id)});
        }
    }

    std::vector<Instruction> instructions_;
    /// By specialization id.
    std::map<Word, Word> values_;
    std::vector<Id> ids_;
    Word bool_type_ = 0;
    std::vector<Word> output_;
};

}  // namespace

std::vector<std::uint32_t> specialize(Span<std::uint32_t> spirv, Span<std::uint32_t> values) {
    return Specializer(spirv, values).emit();
}

}  // namespace upsweep::internal
