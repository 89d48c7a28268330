using System;
using System.Linq;
using Frostline;

using var map = HeightMap.FromMetres(64, 64, Enumerable.Range(0, 64 * 64).Select(at => 20f * (at % 64)).ToArray());
using var climate = Climate.Simulate(map, new SimulationOptions { Hemisphere = Hemisphere.At(58) });
using var seasons = new SeasonCycle();
for (var day = 0; day < 8; day++)
{
    seasons.AdvanceDays(1); // a game calls Advance(seconds) on each frame
    seasons.Apply(climate);
    var here = climate.ConditionsAt(20, 30)!.Value;
    Console.WriteLine($"{seasons.Date.Season}: {here.Celsius:F0} °C, {here.SnowCm:F0} cm of snow");
}
