#include "files/array_writer.hpp"

#include <limits>
#include <utility>

#include "files/npy.hpp"
#include "system/replace.hpp"
#include "system/system.hpp"

namespace upsweep::cli {

ArrayWriter::ArrayWriter(File& file, bool can_seek, Form form, ArrayPlan plan)
    : file_(&file),
      form_(form),
      plan_(std::move(plan)),
      element_bytes_(product(plan_.row) * plan_.type.bytes()) {
    constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();
    if (form == Form::text) {
        const Shape shape = joined(plan_.shape.value_or(Shape{endless}), plan_.row);
        printer_.emplace(plan_.type, shape.empty() ? 1 : shape.back());
    }
    if (plan_.in_order && (plan_.shape || form != Form::npy)) {
        return;
    }
    // A preamble is padded, so its size seldom depends on the length.
    seeks_ = can_seek && form != Form::text && preamble(0).size() == preamble(endless).size();
    if (!seeks_) {
        spool_ = spool_file();
    }
}

bool ArrayWriter::is_on_screen() const {
    return !spool_ && system::is_terminal(file_->stream());
}

void ArrayWriter::write(std::uint64_t first, std::span<const char> elements) {
    count_ += elements.size() / element_bytes_;
    if (seeks_) {
        file_->seek(preamble(0).size() + first * element_bytes_);
        file_->write(elements);
    } else if (spool_) {
        spool_->seek(first * element_bytes_);
        spool_->write(elements);
    } else {
        append(elements);
    }
}

void ArrayWriter::finish() {
    if (seeks_) {
        file_->seek(0);
    }
    append({});
    if (spool_) {
        spool_->seek(0);
        Bytes bytes(1 << 20);
        while (const std::size_t size = spool_->read(bytes)) {
            append({bytes.data(), size});
        }
    }
    if (printer_) {
        file_->write(printer_->end());
    }
    file_->close();
}

std::string ArrayWriter::preamble(std::uint64_t count) const {
    if (form_ != Form::npy) {
        return {};
    }
    return npy_preamble(plan_.type, joined(plan_.shape.value_or(Shape{count}), plan_.row));
}

void ArrayWriter::append(std::span<const char> items) {
    if (!std::exchange(started_, true)) {
        file_->write(preamble(count_));
    }
    if (printer_) {
        file_->write(printer_->text_of(items));
    } else {
        file_->write(items);
    }
}

}  // namespace upsweep::cli
