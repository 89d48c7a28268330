// The game of peer.rs, with the same arguments.

#include <inttypes.h>
#include <string.h>

#include "../c/tests/check.h"

static void play(frostline_Seasons *seasons, frostline_Climate *climate) {
    frostline_SimulationOptions options = {.size = sizeof options};
    frostline_Influence influence = {.size = sizeof influence};
    frostline_Weather snow = {.size = sizeof snow};
    OK(frostline_measured_weather(-6, 12, &snow));
    for (int frame = 0; frame < 60; frame++) {
        double seconds = frame % 10 == 9 ? 90 : 0.25;
        OK(frostline_advance(seasons, seconds, NULL));
        OK(frostline_apply_eased(seasons, climate, seconds));
        OK(frostline_campfire(frostline_disc(3 * frame, 8, 4.5f), &influence));
        OK(frostline_set_influence(climate, 1, &influence));
        OK(frostline_set_field(climate, FROSTLINE_FIELD_SHELTER, frostline_rect(frame, 4, 3, 2), 0.75f));
        frostline_Region road = frostline_path(frame, 0, -5, 40, 1.5f);
        road.shape = FROSTLINE_SHAPE_HEX_PATH;
        OK(frostline_add_snow(climate, road, 0.125f));
        if (frostline_simulation_options(climate, &options) == FROSTLINE_OK) {
            OK(frostline_set_weather(climate, frame % 20 == 8 ? &snow : NULL));
            OK(frostline_blizzard(frostline_disc(90 - frame, 30, 9), &influence));
            OK(frostline_set_influence(climate, 2, &influence));
            OK(frostline_add_field(climate, FROSTLINE_FIELD_ICE_CM, influence.region, 0.3f));
        }
    }
}

int main(int count, char **args) {
    static float levels[96 * 48];
    static uint8_t stored[1 << 20];
    for (int at = 0; at < 96 * 48; at++) levels[at] = (float)(abs(at % 96 - 40) + at / 96 * 7 % 23) / 8 - 2;
    frostline_Map *map;
    frostline_Seasons *seasons;
    frostline_Climate *climate;
    CHECK(count >= 3);
    OK(frostline_map_from_levels(96, 48, levels, 96 * 48, &map));
    OK(frostline_map_set_wrap(map, true));
    if (strcmp(args[1], "open") == 0) {
        FILE *file = fopen(args[2], "rb");
        CHECK(file);
        OK(frostline_restore(stored, fread(stored, 1, sizeof stored, file), map, &seasons, &climate));
        fclose(file);
    } else {
        frostline_SimulationOptions planet = {.size = sizeof planet};
        OK(frostline_planet_options(&planet));
        planet.seed = UINT64_MAX;
        OK(frostline_seasons_new(NULL, &seasons));
        OK(strcmp(args[2], "classic") == 0 ? frostline_classic(map, 7, NULL, NULL, &climate) : frostline_simulate(map, &planet, &climate));
    }
    play(seasons, climate);

    frostline_Save *save;
    const uint8_t *bytes;
    size_t length;
    uint64_t checksums[2];
    OK(frostline_capture(seasons, climate, false, &save));
    OK(frostline_save_bytes(save, &bytes, &length));
    FILE *file = fopen(args[count - 1], "wb");
    CHECK(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    OK(frostline_checksum(climate, &checksums[0]));
    OK(frostline_seasons_checksum(seasons, &checksums[1]));
    printf("%016" PRIx64 " %016" PRIx64 "\n", checksums[0], checksums[1]);
}
