/**
 * hex-world's `ClimateData` and `SeasonCycle`, on frostline's CPU engine. A game changes only its import.
 * @module
 */

export { ClimateData, type ElevationMap, type TemperatureModelOptions } from './climate-data.js';
export { SeasonCycle, formatSeason, seasonWarming } from './season-cycle.js';
export type { SeasonOptions, SeasonScope, SeasonState } from './season-cycle.js';
