#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "embedded.hpp"
#include "front_end.hpp"
#include "library.hpp"

namespace upsweep::compiler {
namespace {

/// A layer uses only itself and those before it.
constexpr std::array<std::string_view, 8> layers = {"interface/", "quirks.glsl", "faults.glsl",
                                                    "operators/", "io/",         "collective/",
                                                    "prefix/",    "ops/"};

std::ptrdiff_t layer_of(const std::string& file) {
    return std::ranges::find_if(layers, [&](auto layer) { return file.starts_with(layer); }) -
           layers.begin();
}

std::vector<SourceFile> kernel_sources() {
    std::vector<SourceFile> files = embedded_sources();
    std::erase_if(files, [](const SourceFile& file) { return file.name.starts_with("compiler/"); });
    return files;
}

std::string folder_of(const std::string& file) {
    return file.substr(0, file.rfind('/'));
}

TEST(Layers, UseOnlyThoseBeforeThem) {
    for (const SourceFile& file : kernel_sources()) {
        ASSERT_LT(layer_of(file.name), layers.size()) << file.name;
        std::istringstream lines(file.text);
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with("#include \"") || contains(line, "custom_operator")) {
                continue;
            }
            const std::string used = line.substr(line.find('"') + 1);
            EXPECT_LE(layer_of(used), layer_of(file.name)) << file.name << " has " << line;
            EXPECT_TRUE(!used.starts_with("ops/") || folder_of(used) == folder_of(file.name))
                << file.name << " has " << line;
        }
    }
}

TEST(Layers, EveryIncludeCompilesAloneAndTwice) {
    const Includer include = [](const std::string& name, const std::string& /*includer*/) {
        return library_file(name);
    };
    for (const SourceFile& file : kernel_sources()) {
        if (file.name.ends_with(".comp")) {
            continue;
        }
        const std::string line = "#include \"" + file.name + "\"\n";
        const char* element = file.name.starts_with("ops/compact") ? "ELEMENT_KEEP" : "ELEMENT_W2";
        for (const int optional : {0, 1}) {
            std::string text = "#version 450\n";
            text.append(line).append(line);
            EXPECT_NO_THROW(
                check_declarations({{{"alone.comp", text}},
                                    {{element, 1}, {"SUBGROUPS", optional}, {"FAULTS", optional}},
                                    include}))
                << file.name;
        }
    }
}

}  // namespace
}  // namespace upsweep::compiler
