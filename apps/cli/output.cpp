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
    NewFiles files;
    const auto save = [&files](const path& name, const Array& array, bool raw) {
        File& file = files.open(name);
        if (!raw) {
            file.write(npy_preamble(array.type, array.shape));
        }
        file.write(array.bytes);
        file.close();
    };
    if (first_) {
        save(*first_, first, input == Source::raw && first_->extension() != ".npy");
    } else {
        print_array(std::cout, first);
        flush_standard_output();
    }
    if (second_) {
        save(*second_, second, false);
    }
    files.commit();
}

}  // namespace upsweep::cli
