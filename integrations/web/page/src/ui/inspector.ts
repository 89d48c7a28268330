// The panel about the cell that is pointed at.

import type { Pair } from 'frostline';

import { DAYS, dayAt } from '../calendar';
import { wrap } from '../maths';
import type { World } from '../world';
import { type Year, drawChart } from './chart';
import { byId, html, setText } from './dom';

interface Report {
  title: string;
  readings: Record<string, string>;
  year: Year;
}

const FORECASTS = 48;

function whole(value: number): string {
  return String(Math.round(value)).replace('-', '−');
}

function percent(share: number): string {
  return `${whole(100 * share)}%`;
}

function simulated({ climate }: World, [col, row]: Pair): Report {
  const [now, normals] = [climate.conditions(col, row)!, climate.normals(col, row)!];
  const isLand = normals.surface === 'land';
  const name = (isLand ? normals.biome : normals.surface).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const low = 10 * Math.floor(Math.min(...normals.celsius) / 10);
  const high = 10 * Math.floor(Math.max(...normals.celsius) / 10 + 1);
  const wettest = 100 * Math.floor(Math.max(...normals.monthlyPrecipitationMm) / 100 + 1);
  return {
    title: name[0].toUpperCase() + name.slice(1),
    readings: {
      Air: `${whole(now.celsius)} °C`,
      [now.snowShare > 0.5 ? 'Snowfall' : 'Rain']: `${whole(now.precipitationMmPerDay)} mm/day`,
      Cloud: percent(now.cloud),
      Snow: `${whole(now.snowCm)} cm`,
      ...(isLand ? { Mud: percent(now.wetness) } : { Ice: `${whole(now.iceCm)} cm` }),
      Wind: `${whole(now.wind)} m/s`,
    },
    year: {
      line: { name: 'Mean °C', values: normals.celsius, low, high },
      bars: { name: 'Rain and snow, mm a month', values: normals.monthlyPrecipitationMm, high: wettest },
    },
  };
}

function classic({ climate, seasons, scene }: World, [col, row]: Pair): Report {
  const [today, { daysPerYear }] = [dayAt(seasons.phase) / DAYS, seasons.options];
  const forecasts = Array.from({ length: FORECASTS }, (_, at) => {
    return seasons.forecast(climate, col, row, wrap((at + 0.5) / FORECASTS - today, 1) * daysPerYear)!;
  });
  return {
    title: scene.levels[row * scene.width + col] < 0 ? 'Water' : 'Land',
    readings: {
      Warmth: climate.effectiveTemperature(col, row).toFixed(2),
      'Base warmth': climate.temperature(col, row).toFixed(2),
      Moisture: percent(climate.moisture(col, row)),
      Snow: percent(climate.snowDepth(col, row)),
      Frozen: climate.isFrozen(col, row) ? 'Yes' : 'No',
    },
    year: {
      line: { name: 'Warmth, 0 to 1', values: forecasts.map((day) => day.effectiveTemperature), low: 0, high: 1 },
      bars: { name: 'Snow, %', values: forecasts.map((day) => 100 * day.snowDepth), high: 100 },
    },
  };
}

function whereabouts({ scene, climate }: World, [col, row]: Pair): string {
  const parts = [`Cell ${col}, ${row}`];
  if (scene.kind === 'earth') {
    const [north, east] = [90 - (180 * (row + 0.5)) / scene.height, (360 * (col + 0.5)) / scene.width - 180];
    parts.push(`${whole(Math.abs(north))}°${north < 0 ? 'S' : 'N'} ${whole(Math.abs(east))}°${east < 0 ? 'W' : 'E'}`);
  }
  const metres = scene.levels[row * scene.width + col] * (scene.simulation.levelMetres ?? 0);
  if (metres > 0) parts.push(`${whole(metres)} m up`);
  if (climate.shelter(col, row) > 0) parts.push('roofed');
  return parts.join(' · ');
}

/** Returns the same in a sentence, for a screen reader. */
export function inspect(world: World, [anyCol, row]: Pair): string {
  const cell: Pair = [wrap(anyCol, world.scene.width), row];
  const { title, readings, year } = world.model === 'simulated' ? simulated(world, cell) : classic(world, cell);
  const [where, entries] = [whereabouts(world, cell), Object.entries(readings)];
  setText('place', title);
  setText('where', where);
  byId('conditions').replaceChildren(...entries.map(([name, value]) => html('div', html('dt', name), html('dd', value))));
  drawChart(year, dayAt(world.seasons.phase));
  return [title, where, ...entries.map((entry) => entry.join(' '))].join('. ');
}
