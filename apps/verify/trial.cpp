#include "verify/trial.hpp"

#include <algorithm>

#include "upsweep/internal/errors.hpp"

namespace upsweep::verify {
namespace {

constexpr std::size_t guard_bytes = 256;

/// A region's buffer: its range between two guards.
class Image {
public:
    /// Guards and gaps differ by position and by region, so that those that were copied show too.
    Image(const Region& region, WordSpan content)
        : start_(guard_bytes + region.offset - region.offset % region.placement.storage.unit_bytes),
          size_(region.placement.bytes_for(content.size())) {
        Random random(std::hash<std::string_view>{}(region.name));
        words_ = random_words(random, (start_ + size_ + guard_bytes) / 4);
        region.placement.scatter(content, range());
    }

    [[nodiscard]] Words& words() { return words_; }
    [[nodiscard]] std::byte* range() {
        return reinterpret_cast<std::byte*>(words_.data()) + start_;
    }
    [[nodiscard]] Range range_in(const Range& buffer) const {
        return {buffer.buffer, buffer.offset + start_, size_};
    }

    /// Where the two differ, if they have the same content.
    [[nodiscard]] std::string stray_write(const Image& other) const {
        if (words_ == other.words_) {
            return {};
        }
        const auto bytes = std::as_bytes(std::span(words_));
        const std::size_t at =
            std::ranges::mismatch(bytes, std::as_bytes(std::span(other.words_))).in1 -
            bytes.begin();
        if (at < start_) {
            return "guard byte " + std::to_string(start_ - at) + " before the range was touched";
        }
        return at < start_ + size_
                   ? "byte " + std::to_string(at - start_) + ", between elements, was touched"
                   : "guard byte " + std::to_string(at - start_ - size_ + 1) +
                         " after the range was touched";
    }

private:
    std::size_t start_;
    std::size_t size_;
    Words words_;
};

std::string element_failure(const Region& region, std::size_t first, const char* what,
                            const Difference& difference) {
    const std::uint64_t position = first + difference.position;
    const std::uint32_t words = region.placement.storage.words;
    std::string text = "index " + std::to_string(position / words);
    if (words > 1) {
        text += ", word " + std::to_string(position % words) + ",";
    }
    return text + what + difference.description;
}

std::string content_failure(const Region& region, WordSpan actual) {
    const std::size_t written = region.expected.size();
    if (const auto wrong =
            first_difference(region.expected, actual.subspan(region.skipped, written),
                             {region.scalar, region.bounds})) {
        return element_failure(region, region.skipped, " is wrong: ", *wrong);
    }
    const std::size_t end = region.skipped + written;
    for (const auto& [first, count] :
         {std::pair{std::size_t{0}, region.skipped}, {end, actual.size() - end}}) {
        if (const auto changed = first_difference(WordSpan(region.before).subspan(first, count),
                                                  actual.subspan(first, count))) {
            return element_failure(region, first, " was changed: ", *changed);
        }
    }
    return {};
}

Outcome failed(const Result<void>& status) {
    Outcome outcome;
    outcome.failure = status.error().message;
    return outcome;
}

}  // namespace

Range Trial::add(Region region) {
    if (region.before.empty() || !status_) {
        return {};
    }
    Image image(region, region.before);
    auto buffer = gpu_->create_buffer(image.words().size() * 4);
    if (!buffer) {
        status_ = buffer.error();
        return {};
    }
    const Range whole = buffer->range();
    status_ = gpu_->write(whole, image.words().data());
    placed_.push_back({std::move(region), *std::move(buffer)});
    return image.range_in(whole);
}

Result<void> Trial::record(Encoder& encoder) const {
    return status_ ? call_(encoder) : status_;
}

Outcome Trial::check() const {
    if (!status_) {
        return failed(status_);
    }
    Outcome outcome;
    for (const auto& [region, buffer] : placed_) {
        Image untouched(region, region.before);
        Image found = untouched;
        if (const Result<void> read = gpu_->read(buffer.range(), found.words().data()); !read) {
            return failed(read);
        }
        Words content = region.placement.gather(found.range(), region.before.size());
        region.placement.scatter(content, untouched.range());
        std::string failure = found.stray_write(untouched);
        if (failure.empty() && !region.scratch) {
            failure = content_failure(region, content);
        }
        if (outcome.failure.empty() && !failure.empty()) {
            outcome.failure = std::string(region.name) + ": " + failure;
        }
        if (region.report != nullptr) {
            outcome.*region.report = std::move(content);
        }
    }
    if (outcome.failure.empty() && judge_) {
        outcome.failure = judge_(outcome);
    }
    return outcome;
}

Outcome Trial::run() const {
    const Result<void> ran = gpu_->run([this](Encoder& encoder) { return record(encoder); });
    return ran ? check() : failed(ran);
}

Result<void> Trial::restore() const {
    for (const auto& [region, buffer] : placed_) {
        UPSWEEP_TRY(gpu_->write(buffer.range(), Image(region, region.before).words().data()));
    }
    return status_;
}

}  // namespace upsweep::verify
