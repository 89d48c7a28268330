// frostline: a seasonal climate engine for games.
//
// Give it a height map, and it simulates the year: weather, snow, ice, soil, leaves and rivers. The same calls give the
// same bytes on every machine, and from every language.
//
//     float metres[64 * 64] = {0};
//     frostline_Map *map;
//     frostline_Climate *climate;
//     frostline_Seasons *seasons;
//     frostline_map_from_metres(64, 64, metres, 64 * 64, &map);
//     frostline_simulate(map, NULL, &climate);
//     frostline_seasons_new(NULL, &seasons);
//
//     frostline_advance(seasons, 1.0 / 60, NULL); // on each frame
//     frostline_apply(seasons, climate);
//     frostline_Conditions here = {.size = sizeof here};
//     frostline_conditions(climate, 20, 30, &here);
//
// CELLS are a column and a row, from 0 at the top left. Arrays of them go row by row.
//
// ERRORS. Nearly every call returns a status. Unless that is FROSTLINE_OK, the call has changed nothing, and
// `frostline_last_error` says why. A pointer may be NULL only where that is said.
//
// SIZES. Most structs start with `size`. Set that to the struct's `sizeof` before any call sees it, even a call that
// only fills it in. For an array, set it in the first. Later releases can then add fields, and your compiled program
// still runs. To give the library a struct, have it fill in the defaults first, and then change what you need.
//
// NONE. A field that may be none is so when its first number is NAN, or -1 if that is an integer.
//
// THREADS. Any call may be made from any thread, at any time, except on a handle that is being freed. Calls that take a
// handle as `const` run side by side. A call that does not waits for those, and holds them up. Large steps are shared
// among the library's own threads, one for each core unless the variable RAYON_NUM_THREADS says otherwise.
//
// This file is generated from integrations/c/src. The licence is MIT or Apache-2.0, as you choose.

#ifndef FROSTLINE_H
#define FROSTLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ==== Errors and versions ============================================================================================

// How a call went. A later release may add more.
typedef int32_t frostline_Status;
enum {
    // It did what was asked.
    FROSTLINE_OK = 0,
    // There is no such thing: the cell is off the map or has no river, the model is classic, or the day never comes.
    FROSTLINE_NONE = 1,
    // A pointer is NULL that may not be.
    FROSTLINE_NULL_POINTER = 2,
    // A pointer is not aligned.
    FROSTLINE_BAD_POINTER = 3,
    // A struct's `size` was not set, or is that of a later release.
    FROSTLINE_WRONG_SIZE = 4,
    // An array has too few values, or too many.
    FROSTLINE_WRONG_LENGTH = 5,
    // A number or an enum is outside its range.
    FROSTLINE_OUT_OF_RANGE = 6,
    // A map has no cells, or too many.
    FROSTLINE_INVALID_SIZE = 7,
    // An array holds a NAN or an infinity.
    FROSTLINE_NOT_FINITE = 8,
    // Two maps differ in size.
    FROSTLINE_SIZE_MISMATCH = 9,
    // The bytes are not a save.
    FROSTLINE_NOT_CLIMATE_DATA = 10,
    // The save is of a later release.
    FROSTLINE_NEWER_VERSION = 11,
    // The save holds something that came with a later release.
    FROSTLINE_UNKNOWN_VALUE = 12,
    // The save ends too soon.
    FROSTLINE_CUT_SHORT = 13,
    // The save goes on past its end.
    FROSTLINE_TOO_LONG = 14,
    // The save is damaged.
    FROSTLINE_DAMAGED = 15,
    // The save needs its map.
    FROSTLINE_MAP_NEEDED = 16,
    // The map is not that of the save or the climate.
    FROSTLINE_WRONG_MAP = 17,
    // The call is for the other model.
    FROSTLINE_WRONG_MODEL = 18,
    // The field cannot be written.
    FROSTLINE_READ_ONLY = 19,
    // The heights or latitudes are surely not what was meant.
    FROSTLINE_MISREAD = 20,
    // There is no memory for the map.
    FROSTLINE_OUT_OF_MEMORY = 21,
    // frostline has a fault. Please report the message.
    FROSTLINE_PANIC = 22,
};

// Why this thread's last call that was not FROSTLINE_OK went as it did, in UTF-8. The text lasts until the next such
// call.
const char *frostline_last_error(void);

// Peers that play in lockstep must have the same one. Saves open in any later one.
uint32_t frostline_model_version(void);

// ==== Maps ===========================================================================================================
// A climate is made from a map, and does not need it afterward. Keep the map to terraform it, to change the options, or
// to restore a save.

// The height of each cell. Below 0 is water. A side has at most 65,536 cells, and the whole at most 2^28.
typedef struct frostline_Map frostline_Map;

// What a cell is.
typedef int32_t frostline_Surface;
enum {
    // Dry ground.
    FROSTLINE_SURFACE_LAND = 0,
    // Fresh water, still or running. It follows the air within days or months, by its depth, and freezes at 0 °C.
    FROSTLINE_SURFACE_LAKE = 1,
    // Salt water. It follows the air over months, and freezes at -1.8 °C.
    FROSTLINE_SURFACE_SEA = 2,
};

// Makes a map from one height for each cell.
frostline_Status frostline_map_from_metres(uint32_t width, uint32_t height, const float *metres, size_t count,
    frostline_Map **map);

// The same in classic's levels, which run to about 12.
frostline_Status frostline_map_from_levels(uint32_t width, uint32_t height, const float *levels, size_t count,
    frostline_Map **map);

// Says whether the east edge meets the west edge. At first it does not.
frostline_Status frostline_map_set_wrap(frostline_Map *map, bool wraps);

// Says what each cell is, whatever its height: for mountain lakes and dry basins.
frostline_Status frostline_map_set_surfaces(frostline_Map *map, const frostline_Surface *surfaces, size_t count);

// Makes some cells the water of a river. Rivers are found without it, so use it only where one must run.
frostline_Status frostline_map_set_rivers(frostline_Map *map, const bool *is_river, size_t count);

// Cuts out a tile, whose climate is exactly that of its part of the whole.
frostline_Status frostline_map_tile(const frostline_Map *map, uint32_t col, uint32_t row, uint32_t width,
    uint32_t height, frostline_Map **tile);

// Gives its size in cells.
frostline_Status frostline_map_size(const frostline_Map *map, uint32_t *width, uint32_t *height);

// Gives every cell's height as terraforming has left it, in the unit that the map was made in.
frostline_Status frostline_map_heights(const frostline_Map *map, float *heights, size_t capacity);

// Like every call that frees, it does nothing with NULL.
void frostline_map_free(frostline_Map *map);

// ==== Options ========================================================================================================
// Wherever a call makes something from options, NULL gives the defaults.
//
//     frostline_SimulationOptions place = {.size = sizeof place};
//     frostline_default_simulation_options(&place);
//     place.hemisphere = frostline_latitudes(60.4, 60.4);
//     frostline_ready_made_year("oceanic", &place.normal_year);

// How a map's rows lie on the globe.
typedef int32_t frostline_HemisphereKind;
enum {
    // From the north pole to the south.
    FROSTLINE_HEMISPHERE_BOTH = 0,
    // Classic only: from the equator to the north pole.
    FROSTLINE_HEMISPHERE_NORTH = 1,
    // Classic only: from the north pole to the equator.
    FROSTLINE_HEMISPHERE_SOUTH = 2,
    // From `top` to `bottom`.
    FROSTLINE_HEMISPHERE_RANGE = 3,
};

// The latitudes of a map's rows.
typedef struct frostline_Hemisphere {
    // Whether the other two count.
    frostline_HemisphereKind kind;
    // Of the top edge, in degrees north.
    double top;
    // Of the bottom edge.
    double bottom;
} frostline_Hemisphere;

// Rows that run from one latitude to another, in degrees north. For one place, give the same twice.
frostline_Hemisphere frostline_latitudes(double top, double bottom);

// A climate as an atlas gives it.
typedef struct frostline_NormalYear {
    // Each month's mean, from January.
    float celsius[12];
    // Each month's rain and snow, as water.
    float precipitation_mm[12];
    // The height at which they hold.
    float metres;
    // Whether the months are those of the north, and move by six on a southern map.
    bool follows_hemisphere;
} frostline_NormalYear;

// Where a simulated map lies, and what kind of place it is.
typedef struct frostline_SimulationOptions {
    uint32_t size;
    // The latitudes of the rows. Default all at 47° north.
    frostline_Hemisphere hemisphere;
    // Whether the map's width goes once around the globe. Air then crosses from one side edge to the other, and weather
    // moves west in the tropics. Default false.
    bool spans_globe;
    // The height of one level, from 0 to 10⁴. Default 550. A map from metres has no use for it.
    double level_metres;
    // The side of a cell, from 0.01 to 10⁶. It decides how steep slopes are and how far away the sea is. By default it
    // follows from the latitudes, or is 100 if they are all the same. It may be none.
    double cell_metres;
    // Chooses the weather. The normal year does not depend on it. Default 0.
    uint64_t seed;
    // How often a cell is brought up to date in a game day, from 1 to 10⁴. A year has at least 24 ticks whatever this
    // says. Default 48.
    uint32_t ticks_per_day;
    // The depth at which `snow_depth` reaches 1, from 1 to 500. Default 25.
    double full_snow_cm;
    // Added to every temperature, from -60 to 60. Default 0.
    double warmer_celsius;
    // Multiplies rain and snow, from 0 to 10. Default 1.
    double precipitation_scale;
    // From 0, with steady temperatures, light winds and gentle rain, to 3, with wild swings and a year's rain in a few
    // gales. Default 1.
    double storminess;
    // Makes the seasons milder, down to -1, or harsher, up to 1. Default 0.
    double continentality;
    // Puts the map's middle on the Earth, so many degrees east, from -180 to 180. Its climate is then that of its real
    // surroundings. A map that spans the globe has no use for it. Default none.
    double longitude;
    // The climate at the map's middle, in place of the one that its geography would give. Default none.
    frostline_NormalYear normal_year;
    // In degrees, from 0, with no seasons, to 90. Default 23.44, the Earth's.
    double axial_tilt;
    // Whether the sun rises in the west. Winds, currents and storms then run the other way too. Default false.
    bool turns_backward;
    // Where the prevailing wind comes from, in degrees clockwise from the top of the map, from 0 to 360. Rain shadows
    // and drifts lie downwind. By default it is from the west, and from the east within 27° of the equator. It may be
    // none.
    double wind_from;
    // For a game with no nights: the hour that it always is, everywhere, from 0 to 24. The sun and the air are then
    // read at that hour, while the ground and `totals` still get whole days. Default none.
    double fixed_hour;
} frostline_SimulationOptions;

// Under classic: whether a map spans climates.
typedef int32_t frostline_Scope;
enum {
    // Winter bites harder toward the poles, and the snow line moves across the map.
    FROSTLINE_SCOPE_CONTINENTAL = 0,
    // The whole map has one season; base temperature only decides which cells turn first.
    FROSTLINE_SCOPE_LOCAL = 1,
};

// The calendar. From `polar_amplitude` on, and in `scope`, the options are classic's alone.
typedef struct frostline_SeasonOptions {
    uint32_t size;
    // The phase that a new cycle starts at: 0 is midwinter and, with equal seasons, 0.5 midsummer. Default 0.25.
    double phase;
    // Whether the clock stands still. Default false.
    bool paused;
    // Whether the map spans climates or is one place.
    frostline_Scope scope;
    // Days in a year, from 0 (which stops the clock) to 10⁹. Default 8.
    double days_per_year;
    // Seconds in a day; 0 stops `frostline_advance`. Default 120.
    double day_length;
    // How long winter, spring, summer and autumn are, in any one unit, each from 0 to 10⁶. The year passes over a
    // season of length 0.
    double season_lengths[4];
    // Added to every temperature, where 1 is 37 °C. Default 0.
    double temperature_anomaly;
    // Continental scope: how much colder midwinter is at a pole. Default 0.55.
    double polar_amplitude;
    // Continental scope: how much colder midwinter is at the equator. Default 0.08.
    double equator_amplitude;
    // Local scope: the map's temperature at midsummer. Default 0.78.
    double local_summer;
    // Local scope: how much colder midwinter is. Default 0.72.
    double local_amplitude;
    // Local scope: how much a cell's height and latitude count. Default 0.1, which leaves a peak nearly as warm as a
    // valley.
    double local_variation;
    // The effective temperature below which snow lies. Default 0.22.
    double snow_threshold;
    // How far below the threshold snow reaches full depth, from 0 to 2. Default 0.1.
    double band;
    // The most depth that eased snow gains in a second; 0 or more. Default 0.35, which fills a cleared cell in about 3
    // seconds.
    double accumulation_rate;
    // The most depth that eased snow loses in a second; 0 or more. Default 0.5.
    double melt_rate;
    // Gives the south its summer in the northern winter, blending within 10° of the equator. Local scope ignores it.
    // Default false.
    bool opposite_hemispheres;
    // Overrides the hemisphere that each climate remembers. Default none.
    frostline_Hemisphere hemisphere;
} frostline_SeasonOptions;

// Classic's base temperature, from 0 to 1.
typedef struct frostline_TemperatureOptions {
    uint32_t size;
    // Sea-level temperature at a pole. Default 0.
    double low_temperature;
    // Sea-level temperature at the equator. Default 1.
    double high_temperature;
    // Which part of the globe the rows cover. The climate remembers it for the seasons.
    frostline_Hemisphere hemisphere;
    // The most that noise adds or takes away; 0 or more. Default 0.1.
    double temperature_jitter;
    // Which of four patterns of noise. `frostline_classic` chooses that by its seed.
    uint8_t jitter_channel;
    // The level of the highest peaks; 0 or more. Temperature reaches 0 one level above it. Default 12.
    double elevation_max;
} frostline_TemperatureOptions;

// Classic's moisture, from 0 to 1. Distances are shares of the map.
typedef struct frostline_MoistureOptions {
    uint32_t size;
    // Where the prevailing wind comes from, in degrees clockwise from the top of the map, from -360 to 360. Default
    // 270: from the left.
    double wind_from;
    // How far inland the air keeps 1/e of the sea's moisture, from 0.001 to 1000. Default 0.15.
    double reach;
    // How much each level of a range dries the land behind it, from 0 to 10. Default 0.2.
    double rain_shadow;
    // Whether latitude matters as on Earth: the wind reverses in the tropics, the equator is wet and the subtropics are
    // dry. For maps of a planet. Default false.
    bool wind_belts;
    // The most that the seed's noise adds or takes away, from 0 to 1. Default 0.06.
    double moisture_jitter;
} frostline_MoistureOptions;

// One temperate place, with cells of 100 m.
frostline_Status frostline_default_simulation_options(frostline_SimulationOptions *options);

// A whole world, from pole to pole and around the globe.
frostline_Status frostline_planet_options(frostline_SimulationOptions *options);

// A year of 8 days of 120 seconds, from mid-April.
frostline_Status frostline_default_season_options(frostline_SeasonOptions *options);

// Cold poles at the top and the bottom, and a hot equator.
frostline_Status frostline_default_temperature_options(frostline_TemperatureOptions *options);

// A wind from the left.
frostline_Status frostline_default_moisture_options(frostline_MoistureOptions *options);

// Gives a climate by its name, such as "oceanic", "mediterranean" or "tundra". The error for any other lists them all.
frostline_Status frostline_ready_made_year(const char *name, frostline_NormalYear *year);

// ==== The clock ======================================================================================================
// One clock can drive any number of climates. Moving it changes none of them until `frostline_apply`.

// The year's clock.
typedef struct frostline_Seasons frostline_Seasons;

// A quarter of the year.
typedef int32_t frostline_Season;
enum {
    // Around phase 0.
    FROSTLINE_SEASON_WINTER = 0,
    // Around phase 0.25.
    FROSTLINE_SEASON_SPRING = 1,
    // Around phase 0.5.
    FROSTLINE_SEASON_SUMMER = 2,
    // Around phase 0.75.
    FROSTLINE_SEASON_AUTUMN = 3,
};

// The time of year.
typedef struct frostline_Date {
    uint32_t size;
    // The season.
    frostline_Season season;
    // Whole years counted.
    int64_t year;
    // How much of the year has passed since midwinter, from 0 up to 1. The north's is in mid-January.
    double phase;
    // 1 at midwinter, and 0 at midsummer.
    double winter;
    // 1 at mid-spring, and 0 at mid-autumn.
    double warming;
    // The share of the day since midnight.
    double time_of_day;
    // From 0.
    uint32_t day_of_year;
    // Whether the clock stands still.
    bool is_paused;
} frostline_Date;

// What the clock has just gone past.
typedef struct frostline_Crossed {
    uint32_t size;
    // The change in the year count.
    int64_t years;
    // The number of times that the season changed.
    int64_t seasons;
} frostline_Crossed;

// Makes a clock. `options` may be NULL.
frostline_Status frostline_seasons_new(const frostline_SeasonOptions *options, frostline_Seasons **seasons);

// Makes another with the same time and options.
frostline_Status frostline_seasons_clone(const frostline_Seasons *seasons, frostline_Seasons **copy);

// Moves it on by a frame's time, unless it is paused. `crossed` may be NULL.
frostline_Status frostline_advance(frostline_Seasons *seasons, double seconds, frostline_Crossed *crossed);

// Moves it by some game days, paused or not: for a night's sleep, or a turn. `crossed` may be NULL.
frostline_Status frostline_advance_days(frostline_Seasons *seasons, double days, frostline_Crossed *crossed);

// Sets the time within the year.
frostline_Status frostline_set_phase(frostline_Seasons *seasons, double phase);

// Sets the count of years.
frostline_Status frostline_set_year(frostline_Seasons *seasons, int64_t year);

// Stops or restarts `frostline_advance`.
frostline_Status frostline_set_paused(frostline_Seasons *seasons, bool paused);

// Gives the date in the north.
frostline_Status frostline_date(const frostline_Seasons *seasons, frostline_Date *date);

// Gives its options.
frostline_Status frostline_season_options(const frostline_Seasons *seasons, frostline_SeasonOptions *options);

// Changes them, and keeps the time.
frostline_Status frostline_set_season_options(frostline_Seasons *seasons, const frostline_SeasonOptions *options);

// Gives a hash of its time and options, for peers to compare.
frostline_Status frostline_seasons_checksum(const frostline_Seasons *seasons, uint64_t *checksum);

// Frees it.
void frostline_seasons_free(frostline_Seasons *seasons);

// ==== Climates =======================================================================================================
// There are two models. The simulation has real degrees and weather, and ground that remembers. Classic is that of hex-
// world, a library for hex maps, where snow follows only latitude, height and date.

// A map's weather and ground.
typedef struct frostline_Climate frostline_Climate;

// Makes a simulated climate. `options` may be NULL. Its first step makes the ground typical of the date.
frostline_Status frostline_simulate(const frostline_Map *map, const frostline_SimulationOptions *options,
    frostline_Climate **climate);

// Makes a classic one. Either options may be NULL.
frostline_Status frostline_classic(const frostline_Map *map, uint64_t seed,
    const frostline_TemperatureOptions *temperature, const frostline_MoistureOptions *moisture,
    frostline_Climate **climate);

// Makes a snapshot, for an undo or for another thread to read. It shares the cells until either changes.
frostline_Status frostline_climate_clone(const frostline_Climate *climate, frostline_Climate **copy);

// Brings a climate up to the clock: call it on each frame. The result is the same at any frame rate, and a frame costs
// only the rows whose turn has come. After a skip it plays the weather that was missed.
frostline_Status frostline_apply(const frostline_Seasons *seasons, frostline_Climate *climate);

// The same, but classic's snow moves only as far as it can in a frame of so many seconds.
frostline_Status frostline_apply_eased(const frostline_Seasons *seasons, frostline_Climate *climate, double seconds);

// A first step that also plays the real weather of the last few days; or classic's step after a skip of that many.
frostline_Status frostline_catch_up(const frostline_Seasons *seasons, frostline_Climate *climate, double days);

// Forgets what the ground has been through, and makes it typical of the date.
frostline_Status frostline_settle(const frostline_Seasons *seasons, frostline_Climate *climate);

// Gives a simulated climate's options.
frostline_Status frostline_simulation_options(const frostline_Climate *climate, frostline_SimulationOptions *options);

// Changes them, and keeps the ground and all that was placed. It takes the climate's own map.
frostline_Status frostline_set_simulation_options(frostline_Climate *climate, const frostline_Map *map,
    const frostline_SimulationOptions *options);

// Gives a hash of the whole climate, for peers to compare.
frostline_Status frostline_checksum(const frostline_Climate *climate, uint64_t *checksum);

// Frees it.
void frostline_climate_free(frostline_Climate *climate);

// ==== Reading a climate ==============================================================================================

// A name for the weather.
typedef int32_t frostline_WeatherKind;
enum {
    // Dry, with little cloud.
    FROSTLINE_WEATHER_CLEAR = 0,
    // Dry, with broken cloud.
    FROSTLINE_WEATHER_CLOUDY = 1,
    // Dry and grey.
    FROSTLINE_WEATHER_OVERCAST = 2,
    // Dry, with thick fog.
    FROSTLINE_WEATHER_FOG = 3,
    // Rain.
    FROSTLINE_WEATHER_RAIN = 4,
    // Rain and snow together.
    FROSTLINE_WEATHER_SLEET = 5,
    // Snow.
    FROSTLINE_WEATHER_SNOW = 6,
    // Rain with thunder, or with a strong wind.
    FROSTLINE_WEATHER_STORM = 7,
    // Snow with a strong wind.
    FROSTLINE_WEATHER_BLIZZARD = 8,
};

// The air and the ground at one cell. Rates are for a real day, 1/365.25 of the year, however many days the game's has.
typedef struct frostline_Conditions {
    uint32_t size;
    // A name for the weather overhead, whatever shelter there is.
    frostline_WeatherKind kind;
    // The air now, with the time of day, sun or shade, and any influences.
    float celsius;
    // The rain and snow that reach the ground, as water. Under a roof it is 0, even in a storm.
    float precipitation_mm_per_day;
    // How much of what falls, or would fall, is snow: from 0 to 1, with sleet between.
    float snow_share;
    // From 0, clear, to 1, overcast.
    float cloud;
    // In metres a second. It is stronger on crests and at sea, and weaker in the lee of a hill or under shelter.
    float wind;
    // Where the wind comes from, in degrees clockwise from the top of the map.
    float wind_from;
    // The depth of the snow.
    float snow_cm;
    // The water that the snow would melt to. It stops at 4096, which caps glaciers.
    float snow_water_mm;
    // The thickness of the ice on a lake or sea, up to 512; 0 on land.
    float ice_cm;
    // From 0, dry or frozen hard, to 1, deep mud; 0 on water.
    float wetness;
    // The share of rain and snow that is kept off the ground.
    float shelter;
    // The temperature of the ground, or of the water under any ice. It follows the air slowly.
    float ground_celsius;
    // Relative, from 0 to 1.
    float humidity;
    // From 0, none, to 1, where one sees about 50 m.
    float fog;
    // From 0, none, to 1, lightning every few seconds.
    float thunder;
    // What the air feels like: with wind chill in the cold, and by the heat index in the heat.
    float felt_celsius;
    // In degrees above the horizon; below 0 at night.
    float sun_height;
    // In degrees clockwise from the top of the map.
    float sun_bearing;
    // From sunrise to sunset today, of 24.
    float day_hours;
    // The share of the day since local midnight. At the middle of the world it is the cycle's time of day.
    float local_time;
    // What has been painted onto the cell's climate. It starts at 0.
    float warmer_celsius;
    // What has been painted onto its rain and snow, which multiplies them. It starts at 1.
    float precipitation_scale;
    // The direct sun that reaches the ground, past mountains, cloud and shelter: from 0 in the shade to 1 on a slope
    // that faces it under a clear sky.
    float sunlight;
    // From 0 in untrodden snow, however old, to 1 on a hard track. New snow covers it again.
    float snow_packing;
    // How full the soil is, from 0 to 1, which is 250 mm of water. Plants wilt below about 0.15. It is 1 on water.
    float soil_water;
    // The share of a full summer's green leaves that broadleaf trees and grass have. It is 0 in winter, and in a
    // drought.
    float leaves;
    // The share that has turned red or gold, and not yet fallen.
    float autumn_leaves;
    // How brown a lack of water has made whatever grows here, from 0 to 1.
    float parched;
    // How well things grow today: from 0 in frost, snow, drought or flood, to 1 with warmth and water enough.
    float growth;
    // The share of the ground that lies under puddles.
    float puddles;
    // The depth of a river's water over the land: in a flood, or where it is wider than a cell.
    float flood_cm;
} frostline_Conditions;

// One number of the conditions. Those with a range here can be written.
typedef int32_t frostline_Field;
enum {
    FROSTLINE_FIELD_CELSIUS = 0,
    FROSTLINE_FIELD_PRECIPITATION_MM_PER_DAY = 1,
    FROSTLINE_FIELD_SNOW_SHARE = 2,
    FROSTLINE_FIELD_CLOUD = 3,
    FROSTLINE_FIELD_WIND = 4,
    FROSTLINE_FIELD_WIND_FROM = 5,
    // From 0 to 1638. Snow that an edit leaves is as dense as it was, and snow that it adds is five times as deep as
    // its water. Open water holds none.
    FROSTLINE_FIELD_SNOW_CM = 6,
    // From 0 to 4096. The depth follows in the same way.
    FROSTLINE_FIELD_SNOW_WATER_MM = 7,
    // From 0 to 512. Land holds none, and the snow on broken ice sinks.
    FROSTLINE_FIELD_ICE_CM = 8,
    // From 0 to 1. Water holds none.
    FROSTLINE_FIELD_WETNESS = 9,
    // From 0 to 1. It is the only field that classic has.
    FROSTLINE_FIELD_SHELTER = 10,
    // From -128 to 128. Open water goes no lower than its freezing point, and water under ice stays there.
    FROSTLINE_FIELD_GROUND_CELSIUS = 11,
    FROSTLINE_FIELD_HUMIDITY = 12,
    FROSTLINE_FIELD_FOG = 13,
    FROSTLINE_FIELD_THUNDER = 14,
    FROSTLINE_FIELD_FELT_CELSIUS = 15,
    FROSTLINE_FIELD_SUN_HEIGHT = 16,
    FROSTLINE_FIELD_SUN_BEARING = 17,
    FROSTLINE_FIELD_DAY_HOURS = 18,
    FROSTLINE_FIELD_LOCAL_TIME = 19,
    // From -64 to 64, in quarters. Like terrain it lasts, and counts in the cell's normals and biome.
    FROSTLINE_FIELD_WARMER_CELSIUS = 20,
    // From 0 to 8, in 16ths. It lasts in the same way.
    FROSTLINE_FIELD_PRECIPITATION_SCALE = 21,
    FROSTLINE_FIELD_SUNLIGHT = 22,
    // From 0 to 1. To raise it tramples the snow, which keeps its water and sinks to at most twice that in depth.
    FROSTLINE_FIELD_SNOW_PACKING = 23,
    // From 0 to 1. To water a field by so many mm, add a 250th of that.
    FROSTLINE_FIELD_SOIL_WATER = 24,
    FROSTLINE_FIELD_LEAVES = 25,
    FROSTLINE_FIELD_AUTUMN_LEAVES = 26,
    FROSTLINE_FIELD_PARCHED = 27,
    FROSTLINE_FIELD_GROWTH = 28,
    FROSTLINE_FIELD_PUDDLES = 29,
    FROSTLINE_FIELD_FLOOD_CM = 30,
};

// What grows in a climate.
typedef int32_t frostline_Biome;
enum {
    // Every month is 18 °C or warmer, and any dry season is short (Köppen's Af and Am).
    FROSTLINE_BIOME_RAINFOREST = 0,
    // Every month is 18 °C or warmer, and there is a long dry season (Aw and As).
    FROSTLINE_BIOME_SAVANNA = 1,
    // Less than half of the rain that trees would need (BW).
    FROSTLINE_BIOME_DESERT = 2,
    // Enough rain for grass, but not for trees (BS).
    FROSTLINE_BIOME_STEPPE = 3,
    // Mild, wet winters and dry summers (Cs).
    FROSTLINE_BIOME_MEDITERRANEAN = 4,
    // Rain in summer, and a coldest month above -3 °C (Cf and Cw).
    FROSTLINE_BIOME_TEMPERATE_FOREST = 5,
    // Snowy winters, and four or more months of at least 10 °C (Da and Db).
    FROSTLINE_BIOME_CONTINENTAL_FOREST = 6,
    // Snowy winters, and one to three months of at least 10 °C (Dc and Dd).
    FROSTLINE_BIOME_TAIGA = 7,
    // The warmest month thaws, but stays under 10 °C (ET).
    FROSTLINE_BIOME_TUNDRA = 8,
    // Every month is below freezing (EF).
    FROSTLINE_BIOME_ICE_CAP = 9,
};

// A cell's average year.
typedef struct frostline_Normals {
    uint32_t size;
    // The mean of each month, from January. With equal seasons, the middle of month `n` is phase `n / 12`.
    float celsius[12];
    // Rain and snow in a year, as water.
    float precipitation_mm;
    // The same for each month.
    float monthly_precipitation_mm[12];
    // Land, lake or sea.
    frostline_Surface surface;
    // What grows here, or would if it were land.
    frostline_Biome biome;
} frostline_Normals;

// What both models have of a cell: the four bytes of the climate texture, from 0 to 1.
typedef struct frostline_Cell {
    uint32_t size;
    // Classic's base temperature, or the simulation's warmest month.
    float temperature;
    // Under the simulation it follows the soil.
    float moisture;
    // 1 is full cover.
    float snow_depth;
    // The ground's temperature now.
    float effective_temperature;
    // Whether water is frozen here.
    bool is_frozen;
} frostline_Cell;

// Gives its size in cells.
frostline_Status frostline_climate_size(const frostline_Climate *climate, uint32_t *width, uint32_t *height);

// Gives a simulated cell's conditions.
frostline_Status frostline_conditions(const frostline_Climate *climate, int32_t col, int32_t row,
    frostline_Conditions *conditions);

// Gives one number for each cell of a rectangle, or 0 off the map. For a field that can be written, it is far faster.
frostline_Status frostline_read_field(const frostline_Climate *climate, frostline_Field field, int32_t col,
    int32_t row, uint32_t width, uint32_t height, float *values, size_t capacity);

// Gives a simulated cell's average year.
frostline_Status frostline_normals(const frostline_Climate *climate, int32_t col, int32_t row,
    frostline_Normals *normals);

// Gives a cell under either model. Off the map it is all 0.
frostline_Status frostline_cell(const frostline_Climate *climate, int32_t col, int32_t row, frostline_Cell *cell);

// Gives the date as it is at a cell, which in the south has the opposite season.
frostline_Status frostline_date_at(const frostline_Seasons *seasons, const frostline_Climate *climate, int32_t col,
    int32_t row, frostline_Date *date);

// ==== Changing the world =============================================================================================
// An edit changes the ground once, and the weather then carries on from it. Influences and shelter last until they are
// taken away. Whatever lies off the map is left out.

// The form of a region.
typedef int32_t frostline_Shape;
enum {
    // A rectangle.
    FROSTLINE_SHAPE_RECT = 0,
    // The cells within a radius of one.
    FROSTLINE_SHAPE_DISC = 1,
    // A disc that is round on hexes.
    FROSTLINE_SHAPE_HEX_DISC = 2,
    // A line of some width between two cells.
    FROSTLINE_SHAPE_PATH = 3,
    // A path that is straight on hexes.
    FROSTLINE_SHAPE_HEX_PATH = 4,
};

// Some cells. The three calls below make one; for hexes, then change its shape.
typedef struct frostline_Region {
    // What the other fields mean.
    frostline_Shape shape;
    // The column of a rectangle's corner, a disc's centre or a path's start.
    int32_t col;
    // Its row.
    int32_t row;
    // A rectangle's width, or the column of a path's end.
    int32_t across;
    // A rectangle's height, or the row of a path's end.
    int32_t down;
    // A disc's radius, or a path's width, in cells.
    float breadth;
} frostline_Region;

// So many cells from a corner.
frostline_Region frostline_rect(int32_t col, int32_t row, int32_t width, int32_t height);

// With a radius of 0, it is one cell.
frostline_Region frostline_disc(int32_t col, int32_t row, float radius);

// One straight leg of a road, with round ends. From a width of 1 up, it has no gap.
frostline_Region frostline_path(int32_t from_col, int32_t from_row, int32_t to_col, int32_t to_row, float width);

// Sets a field: to plough a road, set its snow to 0. To build a roof, set its shelter to 1.
frostline_Status frostline_set_field(frostline_Climate *climate, frostline_Field field, frostline_Region region,
    float value);

// Adds to a field: to leave tracks, add to the snow's packing. To irrigate, add to the soil's water.
frostline_Status frostline_add_field(frostline_Climate *climate, frostline_Field field, frostline_Region region,
    float amount);

// Gives each cell of a rectangle a value of its own.
frostline_Status frostline_write_field(frostline_Climate *climate, frostline_Field field, int32_t col, int32_t row,
    uint32_t width, uint32_t height, const float *values, size_t count);

// Sets a cell's `snow_depth`, from 0 to 1, under either model. Deep snow that already reads 1 stays as it is.
frostline_Status frostline_set_snow(frostline_Climate *climate, frostline_Region region, float depth);

// Adds to that.
frostline_Status frostline_add_snow(frostline_Climate *climate, frostline_Region region, float amount);

// Puts a small map, `patch`, into a climate and its map alike, with its corner at a cell. The ground keeps its snow.
frostline_Status frostline_terraform(frostline_Climate *climate, const frostline_Map *patch, int32_t col, int32_t row,
    frostline_Map *map);

// Brings the far effects of terraforming up to date: shade, rain shadows and rivers. It takes a pass over the map. For
// a tile, terraform the whole map too, and give this a tile that is cut from it again.
frostline_Status frostline_resurvey(frostline_Climate *climate, const frostline_Map *map);

// Local weather: a fire, a spell or a storm.
typedef struct frostline_Influence {
    uint32_t size;
    // Where it is. It has no effect outside.
    frostline_Region region;
    // Added to the air. It starts at 0.
    float celsius;
    // Added to the rain or snow, or taken from it. Like the sky's, the rate is for 1/365.25 of the year. It starts at
    // 0.
    float precipitation_mm_per_day;
    // How much of the way from its edge to its middle it takes to reach full strength, from 0 to 1. It starts at 0.5.
    float softness;
    // From 0 to 1. A full blizzard freezes the air, adds 18 m/s to the wind, and lays 96 mm of snow water in a game
    // day, however long the year is. It starts at 0.
    float blizzard;
} frostline_Influence;

// One that does nothing yet.
frostline_Status frostline_default_influence(frostline_Region region, frostline_Influence *influence);

// One that keeps its ground bare of snow.
frostline_Status frostline_campfire(frostline_Region region, frostline_Influence *influence);

// One that brings frost, a gale and deep snow.
frostline_Status frostline_blizzard(frostline_Region region, frostline_Influence *influence);

// Places an influence under a key of your choice. To move it, set the same key again.
frostline_Status frostline_set_influence(frostline_Climate *climate, uint64_t key,
    const frostline_Influence *influence);

// Takes it away, if there is one.
frostline_Status frostline_remove_influence(frostline_Climate *climate, uint64_t key);

// Gives the one that has a key.
frostline_Status frostline_influence(const frostline_Climate *climate, uint64_t key, frostline_Influence *influence);

// Gives how many there are, and as many of their keys as there is room for.
frostline_Status frostline_influence_keys(const frostline_Climate *climate, uint64_t *keys, size_t capacity,
    size_t *count);

// Weather over the whole map, in place of the simulation's.
typedef struct frostline_Weather {
    uint32_t size;
    // The day's mean on flat ground at `metres`, from -100 to 100. Height, slope, the time of day and the anomaly still
    // count. Weather that has a `kind` adds this to the simulation's own.
    float celsius;
    // Rain or snow, as water; from 0 to 1000. The day is a real one, 1/365.25 of the year, however many days the game's
    // year has.
    float precipitation_mm_per_day;
    // From 0, clear, to 1, overcast. It starts at 1 if anything falls, and at 0 if not.
    float cloud;
    // In metres a second, from 0 to 200. It starts at 0.
    float wind;
    // Where the wind comes from, in degrees clockwise from the top of the map. It starts at 270.
    float wind_from;
    // The day's mean relative humidity, from 0 to 1. Rain and fog raise it. It starts at 0.6.
    float humidity;
    // From 0 to 1. It starts at 0.
    float fog;
    // From 0 to 1. It starts at 0.
    float thunder;
    // The game hours over which it comes, and goes again; from 0 to 10⁴.
    float fade_hours;
    // The height at which it was measured. Higher ground is then wetter, as well as colder. With none, the temperature
    // is that at 0 m, and as much falls at every height.
    float metres;
    // The name that it was asked for by. It may be none.
    frostline_WeatherKind kind;
} frostline_Weather;

// Still air at a temperature, with so much rain or snow. It comes at once.
frostline_Status frostline_measured_weather(float celsius, float precipitation_mm_per_day, frostline_Weather *weather);

// Weather by its name, which suits the season and fades in.
frostline_Status frostline_named_weather(frostline_WeatherKind kind, frostline_Weather *weather);

// Sets it. NULL gives the sky back to the simulation.
frostline_Status frostline_set_weather(frostline_Climate *climate, const frostline_Weather *weather);

// Gives what was last set.
frostline_Status frostline_weather(const frostline_Climate *climate, frostline_Weather *weather);

// ==== Rivers =========================================================================================================
// They come from the terrain, with no set-up. A flood's depth is in the conditions.

// The cell that a river flows to next.
typedef struct frostline_Downstream {
    // Its column, which on a tile may be off the map.
    int32_t col;
    // Its row.
    int32_t row;
    // False where the river leaves the world.
    bool exists;
} frostline_Downstream;

// A river where it runs through one cell. Its lengths are in metres, and its flows in m³ for each real second.
typedef struct frostline_River {
    uint32_t size;
    // The cell's column.
    int32_t col;
    // The cell's row.
    int32_t row;
    // In m³ a second. It is 0 in a stream that has dried up.
    float flow;
    // The mean of an average year. The river leaves its banks at about two and a half times that.
    float usual_flow;
    // The land that drains through this cell.
    float catchment_km2;
    // Of the water between its banks.
    float width;
    // From its bed to the top of the water, in a flood too.
    float depth;
    // In metres a second.
    float speed;
    // The thickness of its ice. Rapids have none.
    float ice_cm;
    // Where it goes.
    frostline_Downstream downstream;
} frostline_River;

// Gives a cell's river.
frostline_Status frostline_river(const frostline_Climate *climate, int32_t col, int32_t row, frostline_River *river);

// Gives how many cells have a river, and as many of them as there is room for. To ask only how many, pass NULL.
frostline_Status frostline_rivers(const frostline_Climate *climate, frostline_River *rivers, size_t capacity,
    size_t *count);

// Lets a river in at a cell, with its flow now and as a rule. To send a flood down it, raise the first. Two zeroes take
// it away.
frostline_Status frostline_set_inflow(frostline_Climate *climate, int32_t col, int32_t row, float flow,
    float usual_flow);

// ==== Forecasts ======================================================================================================
// A forecast is exactly what will come, unless the game changes something first. Times are in game days from now.

// What both models can forecast of a cell, from 0 to 1.
typedef struct frostline_Forecast {
    uint32_t size;
    // The snow depth, which eased snow moves toward.
    float snow_depth;
    // The effective temperature.
    float effective_temperature;
} frostline_Forecast;

// A cell's weather over some days.
typedef struct frostline_Totals {
    uint32_t size;
    // Of the air, by day and night.
    float mean_celsius;
    // The coldest that it was.
    float least_celsius;
    // The warmest.
    float greatest_celsius;
    // The rain that reached the ground. A game year has a real year's.
    float rain_mm;
    // The depth of the snow that reached it, as it fell.
    float snowfall_cm;
    // Both together, as water.
    float precipitation_mm;
    // The game days on which the air went below 0 °C. They are counted from the start of the span.
    uint32_t frost_days;
    // How far the air was above 5 °C, times the game days for which it was.
    float growing_degree_days;
} frostline_Totals;

// Gives a simulated cell's conditions on a coming day.
frostline_Status frostline_forecast_conditions(const frostline_Seasons *seasons, const frostline_Climate *climate,
    int32_t col, int32_t row, double days, frostline_Conditions *conditions);

// Gives its river then.
frostline_Status frostline_forecast_river(const frostline_Seasons *seasons, const frostline_Climate *climate,
    int32_t col, int32_t row, double days, frostline_River *river);

// Gives its snow and temperature then, under either model.
frostline_Status frostline_forecast(const frostline_Seasons *seasons, const frostline_Climate *climate, int32_t col,
    int32_t row, double days, frostline_Forecast *forecast);

// Gives a simulated cell's weather between two times. From -7 to 0 is the last week.
frostline_Status frostline_totals(const frostline_Seasons *seasons, const frostline_Climate *climate, int32_t col,
    int32_t row, double from, double to, frostline_Totals *totals);

// Gives the days until a lake or a sea has ice this thick.
frostline_Status frostline_days_until_ice(const frostline_Seasons *seasons, const frostline_Climate *climate,
    int32_t col, int32_t row, float cm, double *days);

// Gives the days until water is frozen at a cell, under either model.
frostline_Status frostline_days_until_frozen(const frostline_Seasons *seasons, const frostline_Climate *climate,
    int32_t col, int32_t row, double *days);

// Gives the days until it is not.
frostline_Status frostline_days_until_thawed(const frostline_Seasons *seasons, const frostline_Climate *climate,
    int32_t col, int32_t row, double *days);

// ==== Change events ==================================================================================================
// Say what to watch for, and then take the cells that have crossed any of it. A cell that crosses and comes back before
// you look is not reported.

// What a threshold is of.
typedef int32_t frostline_Watched;
enum {
    // Whether water is frozen. Leave the value at 0.
    FROSTLINE_WATCHED_FROST = 0,
    // The depth of snow, from 0 to 1. 0 means any at all.
    FROSTLINE_WATCHED_SNOW_DEPTH = 1,
    // A river's depth in metres, as at a ford.
    FROSTLINE_WATCHED_RIVER_DEPTH = 2,
    // A river's ice.
    FROSTLINE_WATCHED_RIVER_ICE_CM = 3,
    // The water on flooded land. 0 means any at all.
    FROSTLINE_WATCHED_FLOOD_CM = 4,
};

// Something to watch for.
typedef struct frostline_Threshold {
    // What it is of.
    frostline_Watched watched;
    // Where it lies.
    float value;
} frostline_Threshold;

// A cell that has crossed a threshold.
typedef struct frostline_Change {
    uint32_t size;
    // Its column.
    int32_t col;
    // Its row.
    int32_t row;
    // From 0 to 1, when you last looked.
    float snow_depth_before;
    // The same now.
    float snow_depth;
    // Whether water would have frozen here. Land freezes too.
    bool froze;
    // Whether it would have thawed.
    bool thawed;
    // Whether its river has risen past a watched depth.
    bool river_rose;
    // Whether it has fallen past one.
    bool river_fell;
    // Whether its river's ice has grown past a watched thickness.
    bool river_froze;
    // Whether that has melted past one.
    bool river_thawed;
    // Whether a flood has risen past a watched depth.
    bool flooded;
    // Whether it has fallen past one.
    bool drained;
} frostline_Change;

// Watches for these from now on, in place of any others.
frostline_Status frostline_watch(frostline_Climate *climate, const frostline_Threshold *thresholds, size_t count);

// Gives as many changes as there is room for, and says how many that was. The rest are kept, so call it until it gives
// 0.
frostline_Status frostline_take_changes(frostline_Climate *climate, frostline_Change *changes, size_t capacity,
    size_t *count);

// ==== Drawing ========================================================================================================
// Make three textures, keep them up to date with the uploads, and read them with `frostline.glsl` or `frostline.hlsl`.
// None is sRGB, and none needs mipmaps or filtering. Row 0 is the first in memory.
//
//     frostline_Upload part = {.size = sizeof part};
//     while (frostline_next_upload(climate, &part) == FROSTLINE_OK) {
//         // Copy part.bytes to that rectangle of your texture.
//     }

// One of the textures that shaders read.
typedef int32_t frostline_TextureKind;
enum {
    // RGBA8, with a texel for each cell.
    FROSTLINE_TEXTURE_CLIMATE = 0,
    // An array of such layers.
    FROSTLINE_TEXTURE_GROUND = 1,
    // Four unsigned 32-bit integers to a texel. Classic has none.
    FROSTLINE_TEXTURE_SKY = 2,
};

// A rectangle of a texture, and its new bytes.
typedef struct frostline_Upload {
    uint32_t size;
    // Which one.
    frostline_TextureKind texture;
    // Which of its layers.
    uint32_t layer;
    // The first texel's column.
    uint32_t x;
    // Its row.
    uint32_t y;
    // In texels.
    uint32_t width;
    // In texels.
    uint32_t height;
    // Row by row, with no gaps. They last until the climate's next upload, or until it is freed.
    const uint8_t *bytes;
    // How many there are.
    size_t byte_count;
} frostline_Upload;

// Gives a texture's size, which never changes. Classic has no sky.
frostline_Status frostline_texture_size(const frostline_Climate *climate, frostline_TextureKind texture,
    uint32_t *width, uint32_t *height, uint32_t *layers);

// Gives the next rectangle that has changed, or FROSTLINE_NONE once your textures are up to date. At first that is
// everything, and then a few rows on each frame.
frostline_Status frostline_next_upload(frostline_Climate *climate, frostline_Upload *upload);

// Starts the uploads again from the beginning, for when your textures have been lost.
frostline_Status frostline_restart_uploads(frostline_Climate *climate);

// Gives the 8 floats of the shaders' `frostline_Season`, which classic's effects take.
frostline_Status frostline_shader_season(const frostline_Seasons *seasons, const frostline_Climate *climate,
    float *floats, size_t capacity);

// ==== Saves ==========================================================================================================
// A save holds a climate and its clock. It opens in every later release, and from any language.

// A moment of a game.
typedef struct frostline_Save frostline_Save;

// Captures one, in microseconds. If it is `standalone` it is larger, and restores with no map.
frostline_Status frostline_capture(const frostline_Seasons *seasons, const frostline_Climate *climate, bool standalone,
    frostline_Save **save);

// Gives its bytes, which last until it is freed. This is the slow part, so let another thread do it while the game goes
// on.
frostline_Status frostline_save_bytes(const frostline_Save *save, const uint8_t **bytes, size_t *count);

// Makes a clock and a climate from such bytes, and the map as it was then. For a standalone save, that may be NULL.
frostline_Status frostline_restore(const uint8_t *bytes, size_t count, const frostline_Map *map,
    frostline_Seasons **seasons, frostline_Climate **climate);

// The same onto a map of the same size whose terrain has changed, as after a patch to the game.
frostline_Status frostline_restore_onto(const uint8_t *bytes, size_t count, const frostline_Map *map,
    frostline_Seasons **seasons, frostline_Climate **climate);

// Frees it.
void frostline_save_free(frostline_Save *save);

#ifdef __cplusplus
}
#endif

#endif
