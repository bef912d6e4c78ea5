// Opens a pack from memory and lists its buildings, through the shared library.
#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "groundplan.h"

using Pack = std::unique_ptr<GpPack, decltype(&gp_pack_free)>;

static void check(GpStatus status) {
    if (status != GP_STATUS_OK) throw std::runtime_error(gp_last_error());
}

static Pack load(const char *path) {
    std::ifstream file(path, std::ios::binary);
    std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    GpPack *pack = nullptr;
    check(gp_pack_from_memory(bytes.data(), bytes.size(), &pack));
    return {pack, gp_pack_free};
}

int main(int argc, char **argv) {
    const Pack pack = load(argc > 1 ? argv[1] : "build_out/groundplan.pack");
    uint32_t index = 0;
    for (GpKey key; gp_pack_find_index(pack.get(), GP_CLASS_BUILDING, index, &key) == GP_STATUS_OK; index++) {
        GpTypeInfo type;
        check(gp_type_info(pack.get(), key, &type));
        std::cout << std::string_view(type.id.bytes, type.id.len) << (type.grid == GP_GRID_HEX ? " (hex) " : " ");
    }
    std::cout << std::endl;
    return index == 0;
}
