#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <regex>
#include <sstream>

#include "embedded.hpp"
#include "front_end.hpp"
#include "library.hpp"

namespace upsweep::compiler {
namespace {

/// A layer uses only itself and those before it.
constexpr std::array<std::string_view, 9> layers = {"include/",    "interface/", "quirks.glsl",
                                                    "faults.glsl", "operators/", "io/",
                                                    "collective/", "prefix/",    "ops/"};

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

/// Those of a module that may include the file.
std::vector<std::pair<std::string, int>> defines_for(const std::string& file, int optional) {
    const bool has_columns =
        contains(file, "columns") || contains(file, "line_sets") || contains(file, "lines_layout");
    const char* element = file.starts_with("ops/compact") || contains(file, "keep") ? "ELEMENT_KEEP"
                          : contains(file, "ordered_sum")                           ? "ELEMENT_W1"
                                                                                    : "ELEMENT_W2";
    std::vector<std::pair<std::string, int>> defines = {
        {element, 1}, {"SUBGROUPS", has_columns ? 0 : optional}, {"FAULTS", optional}};
    if (has_columns) {
        defines.emplace_back("HAS_COLUMNS", 1);
    }
    return defines;
}

TEST(Layers, UseOnlyThoseBeforeThem) {
    for (const SourceFile& file : kernel_sources()) {
        ASSERT_LT(layer_of(file.name), layers.size()) << file.name;
        std::istringstream lines(file.text);
        for (std::string line; std::getline(lines, line);) {
            // Constants that hold a value need its size.
            const bool wants_size =
                file.name.starts_with("interface/") && contains(line, "operators/element.glsl");
            if (!line.starts_with("#include \"") || contains(line, "custom.glsl") || wants_size) {
                continue;
            }
            const std::string used = line.substr(line.find('"') + 1);
            EXPECT_LE(layer_of(used), layer_of(file.name)) << file.name << " has " << line;
            EXPECT_TRUE(!used.starts_with("ops/") || folder_of(used) == folder_of(file.name))
                << file.name << " has " << line;
        }
    }
}

TEST(Layers, CollectivesNameNoOptionAndNoPath) {
    const std::regex names(
        R"(\b(PASS|SINGLE_PASS|SEGMENTED|HEADS|MONOTONE|REPRODUCIBLE|KEEPS_ORDER|COMMUTATIVE|EXCLUSIVE|STRIDED|IN_PLACE|constants)\b)");
    for (const SourceFile& file : kernel_sources()) {
        std::smatch found;
        EXPECT_FALSE(file.name.starts_with("collective/") &&
                     std::regex_search(file.text, found, names))
            << file.name << " has " << found.str();
    }
}

TEST(Layers, EveryIncludeCompilesAloneAndTwice) {
    const Includer include = [](const std::string& name, const std::string& /*includer*/) {
        return library_file(name);
    };
    for (const SourceFile& file : kernel_sources()) {
        // The public file has tests of its own, and may be included again for another operator.
        if (file.name.ends_with(".comp") || file.name.starts_with("include/")) {
            continue;
        }
        const std::string line = "#include \"" + file.name + "\"\n";

        for (const int optional : {0, 1}) {
            std::string text = "#version 450\n";
            text.append(line).append(line);
            EXPECT_NO_THROW(check_declarations(
                {{{"alone.comp", text}}, defines_for(file.name, optional), include}))
                << file.name;
        }
    }
}

}  // namespace
}  // namespace upsweep::compiler
