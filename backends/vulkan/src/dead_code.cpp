#include "dead_code.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "spirv_words.hpp"

namespace upsweep::internal {
namespace {

using spirv::Instruction;
using spirv::Op;
using Word = std::uint32_t;
using Words = std::vector<Word>;

/// Of an instruction in a function.
std::optional<Word> result_of(const Instruction& words) {
    switch (words.op()) {
        case Op::label:
            return words[1];
        case Op::store:
        case Op::control_barrier:
        case Op::memory_barrier:
        case Op::atomic_store:
        case Op::loop_merge:
        case Op::selection_merge:
        case Op::branch_conditional:
        case Op::switch_branch:
            return std::nullopt;
        default:
            return words.size() > 2 ? std::optional(words[2]) : std::nullopt;
    }
}

bool annotates(const Instruction& words) {
    return words.op() == Op::decorate || words.op() == Op::name;
}

void emit(Words& output, Op op, const Words& operands) {
    output.push_back(spirv::first_word(op, operands.size()));
    output.insert(output.end(), operands.begin(), operands.end());
}

/// Follows the control flow from the entry point. Blocks lie in an order in which only a loop's
/// header is branched to from behind.
class Walker {
public:
    explicit Walker(Span<Word> module)
        : instructions_(spirv::instructions_of(module)), ids_(module[spirv::id_bound_word]) {
        for (std::size_t index = 0; index < instructions_.size(); ++index) {
            const Instruction& words = instructions_[index];
            if (words.op() == Op::entry_point) {
                call(words[2]);
            } else if (words.op() == Op::constant_true || words.op() == Op::constant_false) {
                ids_[words[2]].truth = words.op() == Op::constant_true;
            } else if (words.op() == Op::function) {
                ids_[words[2]].definition = index;
            }
        }
    }

    /// The functions that can run.
    Words live_functions() && {
        while (!pending_.empty()) {
            const std::size_t first = ids_[pending_.back()].definition;
            pending_.pop_back();
            walk_function(&instructions_[first]);
        }
        return std::move(output_);
    }

private:
    struct Id {
        std::size_t definition = 0;
        std::optional<bool> truth;
        /// A function is called, or a block is branched to.
        bool reached = false;
        /// A construct names the block, so it must exist even if it is not reached.
        bool is_merge = false;
        std::optional<Word> continued_loop;
    };

    void call(Word function) {
        if (!std::exchange(ids_[function].reached, true)) {
            pending_.push_back(function);
        }
    }

    void branch_to(Word label) {
        ids_[label].reached = true;
        edges_.emplace(block_, label);
    }

    void walk_function(const Instruction* next) {
        for (bool live = true; next->op() != Op::function_end; ++next) {
            if (next->op() == Op::label) {
                live = enter_block((*next)[1], next[-1]);
            } else if (live) {
                walk(next);
            }
        }
        emit(output_, Op::function_end, {});
    }

    /// Gives whether its instructions can run.
    bool enter_block(Word label, const Instruction& before) {
        const Id& block = ids_[label];
        const bool live =
            block.reached || before.op() == Op::function || before.op() == Op::function_parameter;
        block_ = label;
        if (live || block.is_merge || block.continued_loop) {
            emit(output_, Op::label, {label});
        }
        if (!live && block.continued_loop) {
            emit(output_, Op::branch, {*block.continued_loop});
        } else if (!live && block.is_merge) {
            emit(output_, Op::unreachable, {});
        }
        return live;
    }

    /// The label that a selection always takes.
    [[nodiscard]] std::optional<Word> choice_of(const Instruction* merge) const {
        if (merge->op() != Op::selection_merge || merge[1].op() != Op::branch_conditional) {
            return std::nullopt;
        }
        const std::optional<bool> truth = ids_[merge[1][1]].truth;
        return truth ? std::optional(merge[1][*truth ? 2 : 3]) : std::nullopt;
    }

    void walk(const Instruction* current) {
        const Instruction& words = *current;
        if (const std::optional<Word> label = choice_of(current)) {
            branch_to(*label);
            emit(output_, Op::branch, {*label});
        } else if (words.op() == Op::phi) {
            walk_phi(words);
        } else if (!choice_of(current - 1)) {
            note(words);
            output_.insert(output_.end(), words.begin(), words.end());
        }
    }

    void walk_phi(const Instruction& words) {
        Words operands = {words[1], words[2]};
        for (std::size_t at = 3; at < words.size(); at += 2) {
            if (edges_.count({words[at + 1], block_}) != 0) {
                operands.insert(operands.end(), {words[at], words[at + 1]});
            }
        }
        if (operands.size() == 4) {
            ids_[words[2]].truth = ids_[operands[2]].truth;
        }
        emit(output_, Op::phi, operands);
    }

    void note(const Instruction& words) {
        switch (words.op()) {
            case Op::function_call:
                call(words[3]);
                break;
            case Op::loop_merge:
                ids_[words[2]].continued_loop = block_;
                [[fallthrough]];
            case Op::selection_merge:
                ids_[words[1]].is_merge = true;
                break;
            case Op::branch:
                branch_to(words[1]);
                break;
            case Op::branch_conditional:
                branch_to(words[2]);
                branch_to(words[3]);
                break;
            case Op::switch_branch:
                // Selectors have 32 bits: a shader for all three APIs has no wider integers.
                for (std::size_t at = 2; at < words.size(); at += 2) {
                    branch_to(words[at]);
                }
                break;
            case Op::logical_and:
            case Op::logical_or:
                note_logic(words[2], words.op() == Op::logical_or, ids_[words[3]].truth,
                           ids_[words[4]].truth);
                break;
            default:
                break;
        }
    }

    void note_logic(Word result, bool decisive, std::optional<bool> left,
                    std::optional<bool> right) {
        if (left == decisive || right == decisive) {
            ids_[result].truth = decisive;
        }
    }

    std::vector<Instruction> instructions_;
    std::vector<Id> ids_;
    Words pending_;
    Word block_ = 0;
    std::set<std::pair<Word, Word>> edges_;
    Words output_;
};

/// Every word that could be an id counts as a use of it, but for a variable's own declaration.
std::vector<bool> used_ids(const std::vector<Instruction>& instructions, std::size_t bound) {
    std::vector<bool> used(bound);
    for (const Instruction& words : instructions) {
        for (std::size_t at = 1; at < words.size() && !annotates(words); ++at) {
            if (words[at] < bound && (words.op() != Op::variable || at != 2)) {
                used[words[at]] = true;
            }
        }
    }
    return used;
}

}  // namespace

std::vector<std::uint32_t> drop_dead_code(Span<std::uint32_t> module) {
    const std::vector<Instruction> all = spirv::instructions_of(module);
    const auto first_function = std::find_if(all.begin(), all.end(), [](const Instruction& words) {
        return words.op() == Op::function;
    });
    Words pruned(module.begin(), first_function->begin());
    const Words functions = Walker(module).live_functions();
    pruned.insert(pruned.end(), functions.begin(), functions.end());

    const std::vector<Instruction> live = spirv::instructions_of(pruned);
    const std::vector<bool> used = used_ids(live, module[spirv::id_bound_word]);
    std::vector<bool> gone(used.size());
    for (auto words = first_function; words != all.end(); ++words) {
        gone[result_of(*words).value_or(0)] = true;
    }
    bool in_functions = false;
    for (const Instruction& words : live) {
        in_functions = in_functions || words.op() == Op::function;
        if (words.op() == Op::variable) {
            gone[words[2]] = !used[words[2]];
        } else if (in_functions) {
            gone[result_of(words).value_or(0)] = false;
        }
    }

    Words output(module.begin(), module.begin() + spirv::header_words);
    for (const Instruction& words : live) {
        const bool is_gone =
            (annotates(words) && gone[words[1]]) || (words.op() == Op::variable && gone[words[2]]);
        if (!is_gone) {
            output.insert(output.end(), words.begin(), words.end());
        }
    }
    return output;
}

}  // namespace upsweep::internal
