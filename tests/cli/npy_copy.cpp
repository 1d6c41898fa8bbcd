// Passes a .npy file through the command's reader and writer, with no device to wait for.
// Usage: npy_copy IN OUT [ITEMS], where ITEMS is the length of a part.
#include <algorithm>

#include "failure.hpp"
#include "files/array_writer.hpp"
#include "files/input.hpp"
#include "system/replace.hpp"
#include "system/system.hpp"

int main(int count, char** arguments) {
    using namespace upsweep::cli;
    return exit_code_of("npy_copy", [&] {
        const std::vector<std::string> words = system::start(count, arguments);
        Input input(ByteSource(words.at(0)));
        NewFiles files;
        ArrayWriter writer(files.open(words.at(1)), true, ArrayWriter::Form::npy,
                           {input.type(), input.shape()});
        const auto part = words.size() > 2 ? parse_number<std::uint64_t>(words[2], "ITEMS") : 1000;
        const std::uint64_t items = product(input.shape());
        for (std::uint64_t first = 0; first < items; first += part) {
            writer.write(first, input.read(first, std::min(part, items - first)));
        }
        writer.finish();
        input.close();
        files.commit();
    });
}
