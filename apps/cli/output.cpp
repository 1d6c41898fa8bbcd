#include "output.hpp"

#include <iostream>

#include "failure.hpp"
#include "npy.hpp"
#include "replace.hpp"
#include "text.hpp"

namespace upsweep::cli {

Outputs::Outputs(std::optional<path> first, std::optional<path> second)
    : first_(std::move(first)), second_(std::move(second)) {
    for (const std::optional<path>& file : {first_, second_}) {
        if (file) {
            check_writable(*file);
        }
    }
    if (first_ && second_ && same_target(*first_, *second_)) {
        throw UsageError("{}: two outputs cannot go to one file", second_->string());
    }
}

void Outputs::write(Source input, const Array& first, const Array& second) const {
    std::vector<NewFile> files;
    if (first_) {
        const auto writer =
            input == Source::raw && first_->extension() != ".npy" ? write_raw : write_npy;
        files.push_back({*first_, [&first, writer](std::ostream& file) { writer(file, first); }});
    } else {
        print_array(std::cout, first);
        flush_standard_output();
    }
    if (second_) {
        files.push_back({*second_, [&second](std::ostream& file) { write_npy(file, second); }});
    }
    replace_files(files);
}

}  // namespace upsweep::cli
