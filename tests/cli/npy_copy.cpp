// Passes a .npy file through the command's reader and writer, with no device to wait for.
#include <exception>
#include <fstream>
#include <iostream>

#include "npy.hpp"

int main(int count, char** arguments) {
    if (count != 3) {
        std::cerr << "usage: npy_copy IN OUT\n";
        return 2;
    }
    try {
        std::ifstream input(arguments[1], std::ios::binary);
        std::ofstream output(arguments[2], std::ios::binary);
        const upsweep::cli::Array array = upsweep::cli::read_npy(input);
        output << npy_preamble(array.type, array.shape)
               << std::string(array.bytes.begin(), array.bytes.end());
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
