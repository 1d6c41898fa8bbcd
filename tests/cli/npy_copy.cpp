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
        upsweep::cli::write_npy(output, upsweep::cli::read_npy(input));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
