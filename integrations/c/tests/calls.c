// Every call of the header, as a game would make it and as it should not.

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "check.h"

#define SIZED(type, name) frostline_##type name = {.size = sizeof name}
#define FAILS(call, status, words) CHECK((call) == FROSTLINE_##status && strstr(frostline_last_error(), words))

enum { SIDE = 24, CELLS = SIDE * SIDE, BED = SIDE / 2 };

static frostline_Map *map;
static frostline_Seasons *seasons;
static frostline_Climate *climate;

// A valley that falls toward its last row, with a lake in its first corner.
static void begin(double phase) {
    float metres[CELLS];
    frostline_Surface surfaces[CELLS] = {FROSTLINE_SURFACE_LAKE};
    for (int at = 0; at < CELLS; at++) metres[at] = 900 - (float)(at / SIDE) / 10 + (float)abs(at % SIDE - BED) / 3;
    OK(frostline_map_from_metres(SIDE, SIDE, metres, CELLS, &map));
    OK(frostline_map_set_surfaces(map, surfaces, CELLS));
    OK(frostline_simulate(map, NULL, &climate));
    OK(frostline_seasons_new(NULL, &seasons));
    OK(frostline_set_phase(seasons, phase));
    OK(frostline_apply(seasons, climate));
}

static void pass(double days) {
    OK(frostline_advance_days(seasons, days, NULL));
    OK(frostline_apply(seasons, climate));
}

static frostline_Conditions at(int col, int row) {
    SIZED(Conditions, here);
    OK(frostline_conditions(climate, col, row, &here));
    return here;
}

static uint64_t checksum(const frostline_Climate *of) {
    uint64_t sum = 0;
    OK(frostline_checksum(of, &sum));
    return sum;
}

static void the_clock_runs_pauses_and_is_copied(void) {
    SIZED(Date, date);
    SIZED(Crossed, crossed);
    SIZED(SeasonOptions, options);
    frostline_Seasons *copy;
    uint64_t sums[2];
    OK(frostline_set_year(seasons, 7));
    OK(frostline_seasons_clone(seasons, &copy));
    OK(frostline_advance(copy, 960, &crossed));
    OK(frostline_set_paused(copy, true));
    OK(frostline_date(copy, &date));
    CHECK(crossed.years == 1 && crossed.seasons == 4 && date.year == 8 && date.is_paused && date.season == FROSTLINE_SEASON_WINTER);
    OK(frostline_default_season_options(&options));
    options.days_per_year = 30;
    OK(frostline_set_season_options(copy, &options));
    OK(frostline_season_options(seasons, &options));
    OK(frostline_seasons_checksum(seasons, &sums[0]));
    OK(frostline_seasons_checksum(copy, &sums[1]));
    CHECK(options.days_per_year == 8 && options.hemisphere.kind == -1 && sums[0] != sums[1]);
    frostline_seasons_free(copy);
}

static void options_make_another_climate(void) {
    SIZED(SimulationOptions, place);
    SIZED(Normals, normals);
    SIZED(Date, date);
    OK(frostline_default_simulation_options(&place));
    CHECK(place.ticks_per_day == 48 && isnan(place.cell_metres) && isnan(place.normal_year.celsius[0]));
    place.hemisphere = frostline_latitudes(-34, -34);
    OK(frostline_ready_made_year("Desert", &place.normal_year));
    OK(frostline_set_simulation_options(climate, map, &place));
    OK(frostline_normals(climate, 9, 9, &normals));
    OK(frostline_date_at(seasons, climate, 9, 9, &date));
    CHECK(normals.biome == FROSTLINE_BIOME_DESERT && date.season == FROSTLINE_SEASON_SUMMER && at(9, 9).snow_cm > 10);
    OK(frostline_settle(seasons, climate));
    CHECK(at(9, 9).snow_cm == 0);
    FAILS(frostline_ready_made_year("moon", &place.normal_year), OUT_OF_RANGE, "oceanic, mediterranean");
}

static void classic_has_snow_but_no_conditions(void) {
    SIZED(TemperatureOptions, temperature);
    SIZED(MoistureOptions, moisture);
    SIZED(Conditions, here);
    SIZED(Cell, cell);
    SIZED(Forecast, summer);
    frostline_Climate *classic;
    float season[8];
    uint32_t size[3];
    OK(frostline_default_temperature_options(&temperature));
    OK(frostline_default_moisture_options(&moisture));
    OK(frostline_classic(map, 1, &temperature, &moisture, &classic));
    OK(frostline_catch_up(seasons, classic, 2));
    OK(frostline_set_snow(classic, frostline_disc(5, 4, 0), 0.2f));
    OK(frostline_cell(classic, 5, 4, &cell));
    OK(frostline_forecast(seasons, classic, 5, 4, 4, &summer));
    OK(frostline_shader_season(seasons, classic, season, 8));
    CHECK(cell.is_frozen && cell.snow_depth == 0.2f && summer.effective_temperature > cell.effective_temperature && season[0] == 0.05f);
    FAILS(frostline_conditions(classic, 5, 4, &here), NONE, "classic");
    FAILS(frostline_texture_size(classic, FROSTLINE_TEXTURE_SKY, size, size + 1, size + 2), NONE, "classic");
    FAILS(frostline_set_inflow(classic, 0, 0, 1, 1), WRONG_MODEL, "set_inflow");
    frostline_climate_free(classic);
}

static void edits_fires_and_weather_change_the_ground(void) {
    SIZED(Influence, influence);
    SIZED(Weather, weather);
    float values[5] = {70, 0, 0, 0, -1};
    uint64_t keys[1];
    size_t count;
    OK(frostline_set_field(climate, FROSTLINE_FIELD_SNOW_CM, frostline_rect(0, 5, SIDE, 1), 40));
    OK(frostline_add_field(climate, FROSTLINE_FIELD_SNOW_CM, frostline_path(2, 0, 2, 9, 1), -15));
    OK(frostline_write_field(climate, FROSTLINE_FIELD_SNOW_CM, 3, 5, 1, 1, values, 1));
    OK(frostline_read_field(climate, FROSTLINE_FIELD_SNOW_CM, 1, 5, 3, 1, values, 5));
    CHECK(values[0] == 40 && values[1] == 25 && values[2] == 70 && values[4] == -1);

    OK(frostline_campfire(frostline_disc(20, 5, 2), &influence));
    OK(frostline_set_influence(climate, 9, &influence));
    OK(frostline_default_influence(frostline_disc(2, 20, 2), &influence));
    OK(frostline_set_influence(climate, 4, &influence));
    OK(frostline_influence_keys(climate, keys, 1, &count));
    OK(frostline_remove_influence(climate, 4));
    FAILS(frostline_influence(climate, 4, &influence), NONE, "key");
    OK(frostline_named_weather(FROSTLINE_WEATHER_SNOW, &weather));
    OK(frostline_set_weather(climate, &weather));
    pass(0.5);
    OK(frostline_weather(climate, &weather));
    CHECK(count == 2 && keys[0] == 4 && at(20, 5).snow_cm == 0 && at(9, 9).kind == weather.kind && isnan(weather.metres));
}

static void terraforming_changes_the_map_and_the_climate(void) {
    frostline_Map *hill, *tile;
    float metres = 2900, before = at(9, 9).celsius;
    bool is_river = true;
    uint32_t width, height;
    OK(frostline_map_from_metres(1, 1, &metres, 1, &hill));
    OK(frostline_terraform(climate, hill, 9, 9, map));
    OK(frostline_terraform(climate, map, 0, 0, map));
    OK(frostline_resurvey(climate, map));
    OK(frostline_map_tile(map, 9, 9, 1, 1, &tile));
    OK(frostline_map_heights(tile, &metres, 1));
    OK(frostline_map_size(tile, &width, &height));
    OK(frostline_map_set_rivers(hill, &is_river, 1));
    CHECK(metres == 2900 && width * height == 1 && at(9, 9).celsius < before - 5);
    frostline_map_free(hill);
    frostline_map_free(tile);
}

static void a_forecast_flood_comes_and_no_change_is_lost_to_a_short_array(void) {
    SIZED(River, promised);
    SIZED(River, ford);
    SIZED(Conditions, then);
    SIZED(Totals, year);
    frostline_Threshold watched[] = {{FROSTLINE_WATCHED_RIVER_DEPTH, 1}, {FROSTLINE_WATCHED_FLOOD_CM, 0}};
    frostline_Change changes[3] = {{.size = sizeof changes[0]}};
    frostline_River rivers[2] = {{.size = sizeof rivers[0]}};
    size_t count, all, flooded = 0, reported = 0;
    double frozen, thick, thawed;
    pass(4);
    OK(frostline_rivers(climate, NULL, 0, &all));
    OK(frostline_rivers(climate, rivers, 2, &count));
    CHECK(all > SIDE / 2 && count == all && rivers[1].usual_flow > 0 && rivers[1].downstream.exists);
    OK(frostline_watch(climate, watched, 2));
    OK(frostline_set_inflow(climate, BED, 0, 20, 1));
    OK(frostline_forecast_river(seasons, climate, BED, 20, 0.2, &promised));
    OK(frostline_forecast_conditions(seasons, climate, BED, 20, 0.2, &then));
    pass(0.2);
    OK(frostline_river(climate, BED, 20, &ford));
    CHECK(ford.flow == promised.flow && ford.depth > 1 && then.flood_cm == at(BED, 20).flood_cm);
    for (int cell = 0; cell < CELLS; cell++) flooded += at(cell % SIDE, cell / SIDE).flood_cm > 0;
    do {
        OK(frostline_take_changes(climate, changes, 3, &count));
        for (size_t each = 0; each < count; each++) reported += changes[each].flooded;
    } while (count > 0);
    OK(frostline_totals(seasons, climate, 5, 5, 0, 8, &year));
    OK(frostline_days_until_frozen(seasons, climate, 0, 0, &frozen));
    OK(frostline_days_until_ice(seasons, climate, 0, 0, 10, &thick));
    OK(frostline_days_until_thawed(seasons, climate, 0, 0, &thawed));
    CHECK(flooded > 3 && reported == flooded && year.frost_days > 1 && thawed == 0 && 1 < frozen && frozen < thick);
}

static void a_save_restores_or_says_why_not(void) {
    frostline_Save *save;
    frostline_Seasons *clock = NULL;
    frostline_Climate *restored = NULL;
    const uint8_t *bytes;
    size_t count;
    uint64_t then = checksum(climate);
    OK(frostline_capture(seasons, climate, false, &save));
    pass(0.1);
    OK(frostline_save_bytes(save, &bytes, &count));
    FAILS(frostline_restore(bytes, count, NULL, &clock, &restored), MAP_NEEDED, "map");
    FAILS(frostline_restore(bytes, count - 1, map, &clock, &restored), CUT_SHORT, "short");
    FAILS(frostline_restore(bytes, count, map, &clock, NULL), NULL_POINTER, "climate is NULL");
    CHECK(!clock && !restored);
    OK(frostline_restore_onto(bytes, count, map, &clock, &restored));
    CHECK(checksum(restored) == then && frostline_model_version() >= 2);
    frostline_save_free(save);
    frostline_seasons_free(clock);
    frostline_climate_free(restored);
}

// These are on the heap, so that valgrind sees any byte that is touched beyond them.
static void a_program_that_was_built_for_smaller_or_larger_structs_still_runs(void) {
    size_t older = offsetof(frostline_Conditions, cloud), newer = sizeof(frostline_River) + 8, count;
    void *here = calloc(1, older), *rivers = calloc(2, newer), *options = calloc(1, offsetof(frostline_SeasonOptions, paused));
    *(uint32_t *)here = (uint32_t)older;
    OK(frostline_conditions(climate, 9, 9, here));
    CHECK(((float *)here)[2] == at(9, 9).celsius);
    *(uint32_t *)rivers = (uint32_t)newer;
    OK(frostline_rivers(climate, rivers, 2, &count));
    CHECK(((frostline_River *)((char *)rivers + newer))->usual_flow > 0);

    SIZED(SeasonOptions, given);
    *(uint32_t *)options = offsetof(frostline_SeasonOptions, paused);
    OK(frostline_set_season_options(seasons, options));
    OK(frostline_season_options(seasons, &given));
    CHECK(given.day_length == 120);
    given.size += 8;
    FAILS(frostline_set_season_options(seasons, &given), WRONG_SIZE, "options->size");
    free(here), free(rivers), free(options);
}

static void bad_calls_give_errors_and_change_nothing(void) {
    SIZED(Conditions, here);
    SIZED(Weather, weather);
    SIZED(Crossed, unsized);
    frostline_Map *none = NULL;
    frostline_Region nowhere = {.shape = 77}, all = frostline_rect(0, 0, SIDE, SIDE);
    frostline_Threshold unknown = {99, 0};
    frostline_Surface lava[CELLS] = {3};
    float values[4] = {NAN};
    uint64_t before = checksum(climate);
    unsized.size = 0;
    FAILS(frostline_apply(NULL, climate), NULL_POINTER, "seasons is NULL");
    FAILS(frostline_conditions(climate, 0, 0, NULL), NULL_POINTER, "conditions is NULL");
    FAILS(frostline_conditions(climate, SIDE, 0, &here), NONE, "off the map");
    FAILS(frostline_advance(seasons, 500, &unsized), WRONG_SIZE, "crossed->size is 0");
    FAILS(frostline_advance(seasons, -1, NULL), OUT_OF_RANGE, "seconds");
    FAILS(frostline_advance_days(seasons, INFINITY, NULL), OUT_OF_RANGE, "days");
    FAILS(frostline_map_from_metres(2, 2, NULL, 4, &none), NULL_POINTER, "metres is NULL");
    FAILS(frostline_map_from_metres(2, 2, values, 4, &none), NOT_FINITE, "column 0, row 0");
    FAILS(frostline_map_from_metres(0, 0, values, 0, &none), INVALID_SIZE, "0x0");
    FAILS(frostline_map_from_metres(UINT32_MAX, UINT32_MAX, values, 4, &none), WRONG_LENGTH, "has 4 values");
    FAILS(frostline_map_set_surfaces(map, lava, CELLS), OUT_OF_RANGE, "surface is 3");
    FAILS(frostline_read_field(climate, FROSTLINE_FIELD_SNOW_CM, 0, 0, 3, 2, values, 4), WRONG_LENGTH, "need 6");
    FAILS(frostline_read_field(climate, -1, 0, 0, 2, 2, values, 4), OUT_OF_RANGE, "field is -1");
    FAILS(frostline_write_field(climate, FROSTLINE_FIELD_SNOW_CM, 0, 0, 2, 2, values, 4), NOT_FINITE, "finite");
    FAILS(frostline_set_field(climate, FROSTLINE_FIELD_SNOW_CM, nowhere, 0), OUT_OF_RANGE, "shape is 77");
    FAILS(frostline_set_field(climate, FROSTLINE_FIELD_WIND, all, 0), READ_ONLY, "set_weather");
    FAILS(frostline_set_snow(climate, all, NAN), OUT_OF_RANGE, "depth is NaN");
    FAILS(frostline_forecast_conditions(seasons, climate, 0, 0, NAN, &here), OUT_OF_RANGE, "days is NaN");
    FAILS(frostline_watch(climate, &unknown, 1), OUT_OF_RANGE, "watched is 99");
    FAILS(frostline_watch(climate, &unknown, SIZE_MAX), WRONG_LENGTH, "thresholds");
    OK(frostline_measured_weather(500, 0, &weather));
    FAILS(frostline_set_weather(climate, &weather), OUT_OF_RANGE, "celsius is 500");
    frostline_map_free(none);
    OK(frostline_apply(seasons, climate));
    CHECK(!none && checksum(climate) == before);
}

static void *read_and_step(void *turns) {
    for (int turn = 0; turn < *(int *)turns; turn++) {
        CHECK(*frostline_last_error() == '\0' && at(9, 9).snow_cm > 0);
        pass(1.0 / 64);
    }
    return NULL;
}

static void threads_share_a_climate_and_keep_their_own_errors(void) {
    frostline_Climate *alone;
    pthread_t threads[3];
    int turns = 8;
    uint32_t width, height;
    OK(frostline_climate_clone(climate, &alone));
    FAILS(frostline_climate_size(alone, NULL, &height), NULL_POINTER, "width");
    for (int each = 0; each < 3; each++) CHECK(pthread_create(&threads[each], NULL, read_and_step, &turns) == 0);
    for (int each = 0; each < 3; each++) pthread_join(threads[each], NULL);
    OK(frostline_apply(seasons, alone));
    OK(frostline_climate_size(alone, &width, &height));
    CHECK(checksum(alone) == checksum(climate) && width == SIDE);
    frostline_climate_free(alone);
}

int main(void) {
    void (*tests[])(void) = {
        the_clock_runs_pauses_and_is_copied,
        options_make_another_climate,
        classic_has_snow_but_no_conditions,
        edits_fires_and_weather_change_the_ground,
        terraforming_changes_the_map_and_the_climate,
        a_forecast_flood_comes_and_no_change_is_lost_to_a_short_array,
        a_save_restores_or_says_why_not,
        a_program_that_was_built_for_smaller_or_larger_structs_still_runs,
        bad_calls_give_errors_and_change_nothing,
        threads_share_a_climate_and_keep_their_own_errors,
    };
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
        begin(0.05);
        tests[test]();
        frostline_climate_free(climate);
        frostline_seasons_free(seasons);
        frostline_map_free(map);
    }
    puts("The calls hold.");
}
