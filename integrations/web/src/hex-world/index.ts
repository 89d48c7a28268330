/**
 * hex-world's `ClimateData` and `SeasonCycle`, on frostline's CPU engine. They mix with hex-world's own.
 * @module
 */

export { ClimateData, type ElevationMap, type TemperatureModelOptions } from './climate-data.js';
export { accelerate, asHexWorld } from './mixing.js';
export { SeasonCycle, formatSeason, seasonWarming } from './season-cycle.js';
export type { ClimateCells, SeasonOptions, SeasonScope, SeasonState } from './season-cycle.js';
