// That game as a program, with the arguments of `integrations/peers/peer.rs`.

import { readFileSync, writeFileSync } from 'node:fs';

import * as frostline from 'frostline';

import { makeClimate, makeMap, play } from './script.js';

const [how, what, file = what] = process.argv.slice(2);
const map = makeMap(frostline);
const { seasons, climate } = how === 'open'
  ? frostline.restore(readFileSync(file), map)
  : { seasons: new frostline.SeasonCycle(), climate: makeClimate(frostline, map, what) };
console.log(await play(frostline, seasons, climate));
writeFileSync(file, frostline.save(seasons, climate));
