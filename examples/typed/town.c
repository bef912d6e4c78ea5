/* Reads the project in `assets` through its generated header. It is valid C and valid C++. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "groundplan.h"
#include "town.h"

static bool is(GpText text, const char *expected) {
    return text.len == strlen(expected) && memcmp(text.bytes, expected, text.len) == 0;
}

static void read_mill(const GpPack *pack) {
    GdBuilding mill = gd_building_find(pack, GP_KEY_BUILDING_MILL);
    int64_t wood = gd_map_resource_int_get(gd_building_cost(mill), GP_KEY_RESOURCE_WOOD);
    if (gd_building_has_upgrades_to(mill)) {
        printf("%d wood, %d jobs\n", (int)wood, (int)gd_building_workers(gd_building_upgrades_to(mill)));
    }
    assert(wood == 4 && gd_building_workers(gd_building_upgrades_to(mill)) == 5);
    assert(gd_building_tier(mill) == GD_TIER_HUT && !gd_building_has_noise(mill));
    assert(gp_node_key(gd_map_resource_int_key_at(gd_building_cost(mill), 0).node) == GP_KEY_RESOURCE_FLOUR);
    assert(gd_map_tier_float_get(gd_building_rent(mill), GD_TIER_TOWN_HOUSE) == 2.5);
    assert(gd_map_tier_float_key_at(gd_building_rent(mill), 0) == GD_TIER_TOWN_HOUSE);
    assert(gd_map_int_list_string_key_at(gd_building_bonus(mill), 0) == 10);
    assert(is(gd_list_string_at(gd_map_int_list_string_get(gd_building_bonus(mill), 10), 1), "loud"));

    GdRecipe recipe = gd_list_recipe_at(gd_building_recipes(mill), 0);
    assert(gd_resource_value(gd_recipe_makes(gd_recipe_then(recipe))) == 1.5);

    GdFile idle = gd_map_string_file_get(gd_building_sprites(mill), "idle");
    char name[32];
    size_t length;
    assert(gp_node_frame_count(idle.node) == 2);
    assert(gp_node_file_name(idle.node, "", "3", 1, name, sizeof name, &length) == GP_STATUS_OK);
    assert(strcmp(name, "mill/3/02.svg") == 0);
}

int main(int n_arguments, char **arguments) {
    GpLive *live;
    if (n_arguments != 2 || gp_live_open_for(arguments[1], GD_SCHEMA, &live) != GP_STATUS_OK) {
        fprintf(stderr, "%s\n", gp_last_error());
        return 1;
    }
    const GpPack *pack = gp_live_pack(live);
    read_mill(pack);
    assert(gd_resource_count(pack) == 2 && is(gp_node_text(gd_resource_at(pack, 1).node), "wood"));
    assert(!gp_node_exists(gd_resource_at(pack, 2).node));
    assert(gd_building_workers(gd_building_find(pack, GP_KEY_RESOURCE_WOOD)) == 0);
    assert(gp_pack_check_schema(pack, "building\tworkers\tfloat\n") == GP_STATUS_BAD_PACK);
    assert(strstr(gp_last_error(), "building.workers"));
    gp_live_free(live);
    return 0;
}
