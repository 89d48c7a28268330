//! frostline: a seasonal climate engine for games.
//!
//! Give it a height map, and it simulates the year: weather, snow, ice, soil, leaves and rivers. The same calls give
//! the same bytes on every machine, and from every language.
//!
//! ```c
//! float metres[64 * 64] = {0};
//! frostline_Map *map;
//! frostline_Climate *climate;
//! frostline_Seasons *seasons;
//! frostline_map_from_metres(64, 64, metres, 64 * 64, &map);
//! frostline_simulate(map, NULL, &climate);
//! frostline_seasons_new(NULL, &seasons);
//!
//! frostline_advance(seasons, 1.0 / 60, NULL); // on each frame
//! frostline_apply(seasons, climate);
//! frostline_Conditions here = {.size = sizeof here};
//! frostline_conditions(climate, 20, 30, &here);
//! ```
//!
//! CELLS are a column and a row, from 0 at the top left. Arrays of them go row by row.
//!
//! ERRORS. Nearly every call returns a status. Unless that is FROSTLINE_OK, the call has changed nothing, and
//! `frostline_last_error` says why. A pointer may be NULL only where that is said.
//!
//! SIZES. Most structs start with `size`. Set that to the struct's `sizeof` before any call sees it, even a call that
//! only fills it in. For an array, set it in the first. Later releases can then add fields, and your compiled program
//! still runs. To give the library a struct, have it fill in the defaults first, and then change what you need.
//!
//! NONE. A field that may be none is so when its first number is NAN, or -1 if that is an integer.
//!
//! THREADS. Any call may be made from any thread, at any time, except on a handle that is being freed. Calls that take a
//! handle as `const` run side by side. A call that does not waits for those, and holds them up. Large steps are shared
//! among the library's own threads, one for each core unless the variable RAYON_NUM_THREADS says otherwise.

// `tools` makes the header and the C# declarations from these files, in this order. Each one is a chapter, but for the
// first two.
#[macro_use]
mod declare;
mod pointers;

mod status;

mod maps;

mod options;

mod clock;

mod climates;

mod reading;

mod editing;

mod rivers;

mod forecasts;

mod changes;

mod drawing;

mod saves;
