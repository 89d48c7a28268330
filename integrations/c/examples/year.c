#include <frostline.h>
#include <stdio.h>

int main(void) {
    float metres[64 * 64];
    for (int at = 0; at < 64 * 64; at++) metres[at] = 20.0f * (float)(at % 64);
    frostline_Map *map = NULL;
    frostline_Climate *climate = NULL;
    frostline_Seasons *seasons = NULL;
    if (frostline_map_from_metres(64, 64, metres, 64 * 64, &map) || frostline_simulate(map, NULL, &climate) ||
        frostline_seasons_new(NULL, &seasons)) return fputs(frostline_last_error(), stderr), 1;

    for (int day = 1; day <= 8; day++) {
        frostline_advance_days(seasons, 1, NULL); // a game calls frostline_advance on each frame
        frostline_apply(seasons, climate);
        frostline_Conditions here = {.size = sizeof here};
        frostline_conditions(climate, 20, 30, &here);
        printf("Day %d: %.0f C, %.0f cm of snow\n", day, here.celsius, here.snow_cm);
    }
    frostline_seasons_free(seasons), frostline_climate_free(climate), frostline_map_free(map);
}
