// The game that `integrations/peers/peer.rs` plays natively. It imports nothing, so a browser can load it as it is.

export function makeMap({ HeightMap }) {
  const level = (_, at) => (Math.abs((at % 96) - 40) + ((Math.floor(at / 96) * 7) % 23)) / 8 - 2;
  return new HeightMap(96, 48, Array.from({ length: 96 * 48 }, level), { wraps: true });
}

export function makeClimate({ ClimateGrid, PLANET }, map, model) {
  if (model === 'classic') return ClimateGrid.generate(map, { seed: 7 });
  return ClimateGrid.simulate(map, { ...PLANET, seed: 2n ** 64n - 1n });
}

/** Plays a round, and gives the checksums of the climate and the cycle. */
export async function play({ blizzard, campfire }, seasons, climate) {
  for (let frame = 0; frame < 60; frame++) {
    const seconds = frame % 10 === 9 ? 90 : 0.25;
    seasons.advance(seconds);
    seasons.apply(climate, seconds);
    climate.setInfluence(1, campfire({ shape: 'disc', col: 3 * frame, row: 8, radius: 4.5 }));
    climate.setShelterIn({ shape: 'rect', col: frame, row: 4, width: 3, height: 2 }, 0.75);
    climate.addSnowIn({ shape: 'hexPath', from: [frame, 0], to: [-5, 40], width: 1.5 }, 0.125);
    if (climate.simulationOptions) {
      climate.setWeather(frame % 20 === 8 ? { celsius: -6, precipitationMmPerDay: 12 } : undefined);
      const storm = { shape: 'disc', col: 90 - frame, row: 30, radius: 9 };
      climate.setInfluence(2, blizzard(storm));
      climate.addFieldIn('iceCm', storm, 0.3);
    }
    climate.update?.();
    // Readbacks land between frames, and only if the page gets to run.
    if (frame % 3 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  await climate.sync();
  return `${climate.checksum()} ${seasons.checksum()}`;
}
