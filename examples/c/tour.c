/* Uses each part of the C interface on the sample game, and checks every answer.
 *
 * tour LIVE EDITED: LIVE is a copy of the sample's pack. The program replaces it with EDITED, a
 * pack in which the bakery is 9x9, to see a reload. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "groundplan.h"

#define EXPECT(holds) \
    ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #holds, gp_last_error()), exit(1)))
#define OK(call) EXPECT((call) == GP_STATUS_OK)

static bool is(GpText text, const char *expected) {
    return text.len == strlen(expected) && memcmp(text.bytes, expected, text.len) == 0;
}

static GpKey building(const GpPack *pack, const char *id) {
    GpKey key;
    OK(gp_pack_find(pack, GP_CLASS_BUILDING, id, &key));
    return key;
}

static void read_project(const GpPack *pack) {
    GpPackInfo info;
    GpTheaterInfo theater;
    GpZoneInfo zone;
    GpKey keys[4];
    size_t count;
    OK(gp_pack_info(pack, &info));
    OK(gp_pack_theater(pack, 1, &theater));
    OK(gp_pack_movement_zone(pack, 0, &zone));
    EXPECT(is(info.engine, "generic") && theater.arctic && is(zone.name, "Cart"));
    OK(gp_pack_find_image(pack, "netshed", keys, 4, &count));
    EXPECT(count == 2 && keys[1] == building(pack, "smokery"));
}

static void read_types(const GpPack *pack) {
    const GpKey bakery = building(pack, "BAKERY"), desalter = building(pack, "desalter");
    const char *path[] = {"recipe", "flour"};
    GpTypeInfo type;
    GpCell cells[8];
    GpHex hexes[8];
    GpSupplyHex words[8];
    GpDoor door;
    GpValue value;
    char name[32];
    size_t count;

    OK(gp_type_info(pack, bakery, &type));
    EXPECT(is(type.id, "bakery") && type.width == 3 && (type.flags & GP_FLAG_BASE_NORMAL));
    EXPECT(gp_type_cells(pack, bakery, 0, NULL, 0, &count) == GP_STATUS_BUFFER_TOO_SMALL && count == 5);
    OK(gp_type_exits(pack, bakery, 1, cells, 8, &count));
    OK(gp_type_door(pack, bakery, 1, &door));
    EXPECT(door.doorstep.x == -1 && door.doorstep.y == 2 && cells[0].y == 2);
    OK(gp_type_art(pack, bakery, 0, 1, GP_ROLE_MAIN, GP_ART_FOUND, name, sizeof name, &count));
    EXPECT(strcmp(name, "bakery_winter.svg") == 0);
    EXPECT(gp_type_art(pack, bakery, 0, 0, GP_ROLE_MAIN, 0, name, 4, &count) == GP_STATUS_BUFFER_TOO_SMALL);
    EXPECT(strcmp(name, "bak") == 0 && count == 18);
    OK(gp_type_property(pack, bakery, path, 2, &value));
    EXPECT(value.kind == GP_KIND_INTEGER && value.integer == 2);
    OK(gp_type_property_member(pack, bakery, NULL, 0, 1, &value));
    EXPECT(is(value.key, "label") && is(value.string, "Bakery"));

    OK(gp_type_hexes(pack, desalter, 0, GP_SHAPE_OUTLINE, hexes, 8, &count));
    EXPECT(count == 3);
    OK(gp_type_named_hexes(pack, desalter, 0, "intake", hexes, 8, &count));
    OK(gp_type_supply(pack, desalter, 0, GP_RESOURCE_WATER, words, 8, &count));
    EXPECT(hexes[0].q == 2 && words[2].word == 0x0230);
}

static void make_mistakes(const GpPack *pack) {
    GpPack *other = NULL;
    GpOccupancy *grid = NULL;
    GpKey key;
    EXPECT(gp_pack_find(pack, GP_CLASS_BUILDING, "bakerry", &key) == GP_STATUS_NOT_FOUND);
    EXPECT(strcmp(gp_last_error(), "there is no building `bakerry`") == 0);
    EXPECT(gp_pack_find(pack, 99, "bakery", &key) == GP_STATUS_INVALID_ARGUMENT);
    EXPECT(gp_pack_find(NULL, 0, "bakery", &key) == GP_STATUS_INVALID_ARGUMENT);
    EXPECT(gp_pack_find(pack, 0, NULL, &key) == GP_STATUS_INVALID_ARGUMENT);
    EXPECT(gp_pack_find(pack, 0, "bakery", NULL) == GP_STATUS_INVALID_ARGUMENT);
    EXPECT(gp_pack_open("no such file", &other) == GP_STATUS_IO);
    EXPECT(gp_pack_from_memory((const uint8_t *)"GRNDPLAN", 8, &other) == GP_STATUS_BAD_PACK);
    EXPECT(gp_occupancy_new(60000, 60000, &grid) == GP_STATUS_INVALID_ARGUMENT && !other && !grid);
}

static bool is_south_of(GpCell cell, void *row) { return cell.y > *(int *)row; }

/* A wall of one gate across a map three cells wide. */
static void use_squares(const GpPack *pack) {
    const GpPlacement gate = {building(pack, "sea_gate"), {0, 2}, 0};
    const GpCell north = {1, 0}, south = {1, 4}, middle = {1, 2};
    uint8_t ratings[3 * 5] = {0}, deep;
    uint64_t rows[5];
    GpOccupancy *grid;
    GpZones *zones;
    GpObject id, refused;
    GpObjectInfo object;
    GpCellInfo cell;
    GpBlocker blockers[3];
    GpCell cells[3];
    size_t count;
    uint32_t zone;
    bool yes;
    int row = 2;

    OK(gp_occupancy_new(3, 5, &grid));
    OK(gp_occupancy_place(grid, pack, gate, 7, &id));
    EXPECT(gp_occupancy_place(grid, pack, gate, 7, &refused) == GP_STATUS_REFUSED);
    OK(gp_occupancy_fits(grid, pack, gate, &yes));
    OK(gp_occupancy_blockers(grid, pack, gate, blockers, 3, &count));
    EXPECT(!yes && count == 3 && blockers[2].obstacle == GP_OBSTACLE_OBJECT && blockers[2].object == id);
    OK(gp_occupancy_set_unbuildable(grid, north, true));
    OK(gp_occupancy_positions(grid, pack, gate.key, 0, rows, 5, &count));
    EXPECT(rows[0] == 0 && rows[1] == 1 && rows[2] == 0);
    OK(gp_occupancy_is_near_base(grid, pack, (GpPlacement){gate.key, {0, 4}, 0}, 7, &yes));
    OK(gp_occupancy_cell(grid, middle, false, &cell));
    OK(gp_occupancy_object_cells(grid, id, cells, 3, &count));
    EXPECT(yes && cell.occupant == id && cell.free_spots == 0 && cells[2].x == 2);
    OK(gp_occupancy_first_free_exit(grid, id, GP_MOVER_VEHICLE, is_south_of, &row, cells));
    EXPECT(cells[0].x == 0 && cells[0].y == 3);

    OK(gp_zones_new(3, 5, ratings, NULL, &zones));
    OK(gp_zones_set_objects(zones, grid, pack, 0, true));
    EXPECT(gp_zones_same(zones, pack, 0, north, south, &yes) == GP_STATUS_REFUSED);
    OK(gp_zones_update(zones, pack, 0));
    OK(gp_zones_zone(zones, pack, 0, south, &zone));
    EXPECT(zone == 1);
    OK(gp_zones_link(zones, north, south));
    OK(gp_zones_set_height(zones, north, 1));
    OK(gp_zones_update(zones, pack, 0));
    OK(gp_zones_same(zones, pack, 0, north, south, &yes));
    EXPECT(yes);
    OK(gp_zones_unlink(zones, north, south));
    OK(gp_pack_rating(pack, "deep", &deep));
    OK(gp_zones_set_rating(zones, south, deep));
    OK(gp_zones_update(zones, pack, 0));
    EXPECT(gp_zones_zone(zones, pack, 0, south, &zone) == GP_STATUS_NOT_FOUND);

    OK(gp_occupancy_set_gate_open(grid, id, true));
    OK(gp_occupancy_can_enter(grid, middle, GP_MOVER_INFANTRY, &yes));
    OK(gp_occupancy_object(grid, id, &object));
    EXPECT(yes && object.is_open && object.player == 7);
    OK(gp_occupancy_remove(grid, id));
    EXPECT(gp_occupancy_remove(grid, id) == GP_STATUS_NOT_FOUND);
    gp_zones_free(zones);
    gp_occupancy_free(grid);
}

static GpObject add(GpHexGrid *grid, const GpPack *pack, const char *id, int q, int r) {
    GpObject object;
    OK(gp_hex_add(grid, pack, (GpHexPlacement){building(pack, id), {q, r}, 0}, false, &object));
    return object;
}

static bool powers(const GpHexGrid *grid, GpObject a, GpObject b) {
    bool yes;
    OK(gp_hex_supplies(grid, GP_RESOURCE_ELECTRICITY, a, b, &yes));
    return yes;
}

static void use_hexes(const GpPack *pack) {
    const GpHexPlacement kelp = {building(pack, "kelp_bed"), {10, 9}, 0};
    GpHexGrid *grid;
    GpObject turbine, toggle, near, far, dome, found[4];
    GpHexObjectInfo object;
    GpCasualties casualties;
    size_t count;
    uint32_t network;
    uint16_t word;
    bool yes;

    OK(gp_hex_new(24, 24, &grid));
    turbine = add(grid, pack, "tide_turbine", 1, 0);
    toggle = add(grid, pack, "cable_switch", 3, 0);
    near = add(grid, pack, "trench_tunnel", 4, 0);
    far = add(grid, pack, "trench_tunnel", 5, 10);
    dome = add(grid, pack, "garden_dome", 10, 10);
    OK(gp_hex_pair(grid, near, far));
    EXPECT(powers(grid, turbine, dome));
    OK(gp_hex_set_switch(grid, toggle, false));
    OK(gp_hex_word(grid, GP_RESOURCE_ELECTRICITY, (GpHex){3, 0}, &word));
    EXPECT(!powers(grid, turbine, dome) && word == 0x7F89);
    OK(gp_hex_set_under_construction(grid, dome, true));
    OK(gp_hex_object(grid, far, &object));
    EXPECT(!powers(grid, far, dome) && object.partner == near);
    EXPECT(gp_hex_network(grid, GP_RESOURCE_WATER, turbine, &network) == GP_STATUS_NOT_FOUND);

    OK(gp_hex_fits_in_dome(grid, pack, dome, kelp, &yes));
    OK(gp_hex_neighbours(grid, pack, toggle, found, 4, &count));
    EXPECT(yes && count == 2);
    OK(gp_hex_in_shape(grid, pack, kelp, GP_SHAPE_PERIPHERAL, found, 4, &count));
    EXPECT(count == 0);
    OK(gp_hex_remove(grid, toggle));
    OK(gp_hex_within(grid, (GpHex){0, 0}, 3, found, 4, &count));
    OK(gp_hex_reload(grid, pack, &casualties));
    EXPECT(count == 1 && found[0] == turbine && casualties.count == 0);
    gp_hex_free(grid);
}

static void build_a_town(const GpPack *pack) {
    uint8_t ratings[8 * 8] = {0}, save[1024], deep;
    GpOccupancy *grid, *loaded;
    GpObject cottage, road, found[4];
    GpCasualties casualties;
    GpBlocker blocker;
    GpCell doorstep, steps[8];
    GpDoor doors[2];
    size_t count, len;
    uint32_t zone;
    const uint32_t cart = 0;
    const GpPlacement fishery = {building(pack, "fishery"), {5, 5}, 0};

    OK(gp_occupancy_with_ground(pack, 8, 8, ratings, NULL, &grid));
    OK(gp_occupancy_place(grid, pack, (GpPlacement){building(pack, "cottage"), {0, 0}, 0}, 0, &cottage));
    OK(gp_occupancy_doorsteps(grid, cottage, &doorstep, 1, &count));
    OK(gp_occupancy_place(grid, pack, (GpPlacement){building(pack, "road"), doorstep, 0}, 0, &road));
    OK(gp_occupancy_occupants(grid, doorstep, found, 4, &count));
    EXPECT(count == 1 && found[0] == road);
    OK(gp_occupancy_successors(grid, pack, cart, doorstep, steps, 8, &count));
    EXPECT(count == 3 && gp_occupancy_zone(grid, pack, cart, (GpCell){0, 0}, &zone) == GP_STATUS_NOT_FOUND);

    OK(gp_type_doors(pack, fishery.key, 0, doors, 2, &count));
    EXPECT(count == 2);
    OK(gp_occupancy_blockers(grid, pack, fishery, &blocker, 1, &count));
    EXPECT(count == 1 && blocker.obstacle == GP_OBSTACLE_NOT_BESIDE);
    OK(gp_pack_rating(pack, "deep", &deep));
    OK(gp_occupancy_set_rating(grid, pack, (GpCell){5, 6}, deep));

    OK(gp_occupancy_save(grid, pack, save, sizeof save, &len));
    EXPECT(gp_occupancy_load(save, len - 1, pack, &casualties, &loaded) == GP_STATUS_BAD_SAVE);
    OK(gp_occupancy_load(save, len, pack, &casualties, &loaded));
    OK(gp_occupancy_objects(loaded, found, 4, &count));
    EXPECT(casualties.count == 0 && count == 2 && found[0] == cottage && found[1] == road);
    OK(gp_occupancy_place(loaded, pack, fishery, 0, found));
    gp_occupancy_free(grid);
    gp_occupancy_free(loaded);
}

static void build_a_colony(const GpPack *pack) {
    uint8_t ratings[8 * 8] = {0}, save[1024];
    GpHexGrid *grid, *loaded;
    GpCasualties casualties;
    GpObject cable, member;
    GpHex steps[6];
    size_t count, len;
    uint32_t electricity, network;
    const GpHexPlacement placement = {building(pack, "cable_switch"), {2, 2}, 0};

    OK(gp_hex_with_ground(pack, 8, 8, ratings, NULL, &grid));
    OK(gp_hex_can_add(grid, pack, placement));
    OK(gp_hex_add(grid, pack, placement, false, &cable));
    OK(gp_hex_save(grid, pack, save, sizeof save, &len));
    OK(gp_hex_load(save, len, pack, &casualties, &loaded));
    EXPECT(gp_hex_can_add(loaded, pack, placement) == GP_STATUS_REFUSED);
    OK(gp_pack_utility(pack, "electricity", &electricity));
    OK(gp_hex_network(loaded, electricity, cable, &network));
    OK(gp_hex_members(loaded, electricity, network, &member, 1, &count));
    EXPECT(count == 1 && member == cable);
    OK(gp_hex_successors(loaded, pack, 0, (GpHex){3, 2}, steps, 6, &count));
    EXPECT(count == 5);
    gp_hex_free(grid);
    gp_hex_free(loaded);
}

static void reload(const char *path, const char *edited) {
    GpLive *live;
    GpPack *kept;
    GpOccupancy *grid;
    GpObject id;
    GpChanges changes;
    GpCasualties casualties;
    GpTypeInfo type;
    GpObjectInfo lost;
    GpKey bakery;
    bool reloaded = false;

    OK(gp_live_open(path, &live));
    OK(gp_pack_clone(gp_live_pack(live), &kept));
    bakery = building(kept, "bakery");
    OK(gp_occupancy_new(6, 6, &grid));
    OK(gp_occupancy_place(grid, kept, (GpPlacement){bakery, {1, 1}, 0}, 0, &id));
    EXPECT(rename(edited, path) == 0);
    for (int frame = 0; frame < 3000 && !reloaded; frame++) {
        nanosleep(&(struct timespec){0, 10000000}, NULL);
        OK(gp_live_poll(live, &reloaded));
    }
    OK(gp_live_changes(live, &changes));
    EXPECT(reloaded && changes.changed.count == 1 && changes.changed.items[0] == bakery && changes.removed.count > 0);
    OK(gp_occupancy_reload(grid, gp_live_pack(live), &casualties));
    EXPECT(casualties.count == 1 && casualties.items[0].object == id && casualties.items[0].loss == GP_LOSS_NO_ROOM);
    gp_live_free(live);
    OK(gp_type_info(kept, bakery, &type));
    EXPECT(type.width == 3);
    OK(gp_occupancy_casualty(grid, id, &lost));
    OK(gp_occupancy_restore(grid, kept, id));
    EXPECT(lost.placement.at.x == 1 && gp_occupancy_restore(grid, kept, id) == GP_STATUS_NOT_FOUND);
    gp_pack_free(kept);
    gp_occupancy_free(grid);
}

int main(int argc, char **argv) {
    GpPack *pack;
    EXPECT(argc == 3);
    OK(gp_pack_open(argv[1], &pack));
    read_project(pack);
    read_types(pack);
    make_mistakes(pack);
    use_squares(pack);
    use_hexes(pack);
    build_a_town(pack);
    build_a_colony(pack);
    gp_pack_free(pack);
    reload(argv[1], argv[2]);
    puts("the tour found nothing wrong");
    return 0;
}
