#include "verify/builder.hpp"

#include <algorithm>

namespace upsweep::verify {
namespace {

std::shared_ptr<const Case> completed(Case description, Layout layout) {
    if (layout == Layout::segments && description.segments.empty()) {
        description.segments = {0, static_cast<std::uint32_t>(description.count)};
    }
    return std::make_shared<const Case>(std::move(description));
}

}  // namespace

Builder::Builder(standalone::Gpu& gpu, const Case& description, bool gpu_count, Layout layout)
    : trial(gpu),
      random(description.seed),
      case_(completed(description, layout)),
      gpu_count_(gpu_count),
      layout_(layout) {}

std::uint64_t Builder::most_count() const {
    return layout_ == Layout::segments ? case_->segments.size() - 1 : case_->count;
}

std::uint64_t Builder::live_count() const {
    return gpu_count_ && case_->gpu_count ? std::min<std::uint64_t>(*case_->gpu_count, most_count())
                                          : most_count();
}

WordSpan Builder::live(const Words& words, std::size_t element_words) const {
    return layout_ == Layout::segments ? words
                                       : WordSpan(words).first(live_count() * element_words);
}

Lines Builder::lines(std::int32_t axis) const {
    if (layout_ == Layout::segments) {
        return Lines(WordSpan(case_->segments).first(live_count() + 1));
    }
    return layout_ == Layout::tensor_axis ? Lines(case_->shape, axis) : Lines(live_count());
}

Words Builder::garbage(std::size_t elements, Storage storage) {
    return random_words(random, elements * storage.words, storage.unit_bytes);
}

Words Builder::flags(Storage storage) {
    return case_->flags.empty()
               ? random_flags(random, case_->count, case_->flag_spacing, storage.unit_bytes)
               : case_->flags;
}

Words Builder::keys(Type type) {
    return case_->input.empty() ? random_keys(random, type, case_->count, case_->distinct_keys)
                                : case_->input;
}

Region Builder::count_region() const {
    return {"GPU count",
            case_->offsets.small,
            {case_->gpu_count.value_or(static_cast<std::uint32_t>(most_count()))}};
}

Range Builder::add_gpu_count() {
    return gpu_count_ ? trial.add(count_region()) : Range{};
}

Range Builder::add_scratch(std::uint64_t bytes) {
    Words words = garbage(bytes / 4);
    for (std::size_t i = 0; i < words.size() && !case_->scratch.empty(); ++i) {
        words[i] = case_->scratch[i % case_->scratch.size()];
    }
    return trial.add({.name = "scratch",
                      .offset = case_->offsets.scratch,
                      .before = std::move(words),
                      .scratch = true,
                      .report = &Outcome::scratch});
}

Segments Builder::add_segments() {
    if (layout_ != Layout::segments) {
        return {};
    }
    return {trial.add({"offsets", case_->offsets.side, case_->segments}), most_count()};
}

Range Builder::add_input(Region input, bool is_custom) {
    if (!is_custom) {
        return trial.add(std::move(input));
    }
    custom_.add(trial, CustomRanges::Buffer::source, std::move(input));
    return {};
}

void Builder::add_stored(CustomRanges::Buffer buffer, Region output, std::size_t elements) {
    output.before = garbage(elements, output.placement.storage);
    custom_.add(trial, buffer, std::move(output));
}

Range Builder::add_output(Region output, std::size_t elements) {
    output.before = garbage(elements, output.placement.storage);
    return trial.add(std::move(output));
}

std::pair<Range, Range> Builder::add_pair(Region input, Region output, bool in_place) {
    if (in_place) {
        output.before = std::move(input.before);
        const Range both = trial.add(std::move(output));
        return {both, both};
    }
    const Range written = add_output(std::move(output), case_->count);
    return {trial.add(std::move(input)), written};
}

std::pair<Range, Range> Builder::add_counts(std::string_view name, std::size_t count) {
    const bool are_one = gpu_count_ && case_->in_place;
    const Range written = trial.add({.name = name,
                                     .offset = case_->offsets.small,
                                     .before = are_one ? count_region().before : garbage(1),
                                     .expected = {static_cast<std::uint32_t>(count)},
                                     .report = &Outcome::total});
    return {written, are_one ? written : add_gpu_count()};
}

}  // namespace upsweep::verify
