#pragma once

#include <cstdio>
#include <cstdlib>

template <typename Outcome>
Outcome must(Outcome outcome) {
    if (!outcome) {
        std::fprintf(stderr, "%s\n", outcome.error().message.c_str());
        std::exit(EXIT_FAILURE);
    }
    return outcome;
}
