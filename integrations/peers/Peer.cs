using System;
using System.IO;
using System.Linq;

namespace Frostline.Tests
{
    /// <summary>The game of <c>peer.rs</c>, with the same arguments.</summary>
    internal static class Peer
    {
        public static void Run(string[] args)
        {
            var levels = Enumerable.Range(0, 96 * 48).Select(at => ((Math.Abs((at % 96) - 40) + (at / 96 * 7 % 23)) / 8f) - 2);
            using var map = HeightMap.FromLevels(96, 48, levels.ToArray());
            map.SetWrap(true);
            var planet = SimulationOptions.Planet();
            planet.Seed = ulong.MaxValue;
            var (seasons, climate) = args[0] == "open"
                ? Save.Restore(File.ReadAllBytes(args[1]), map)
                : (new SeasonCycle(), args[1] == "classic" ? Climate.Classic(map, 7) : Climate.Simulate(map, planet));
            for (var frame = 0; frame < 60; frame++)
            {
                var seconds = frame % 10 == 9 ? 90 : 0.25;
                seasons.Advance(seconds);
                seasons.ApplyEased(climate, seconds);
                climate.SetInfluence(1, Influence.CampfireIn(Region.Disc(3 * frame, 8, 4.5f)));
                climate.SetField(Field.Shelter, Region.Rect(frame, 4, 3, 2), 0.75f);
                climate.AddSnow(Region.Path(frame, 0, -5, 40, 1.5f).OnHexes(), 0.125f);
                if (climate.GetOptions() != null)
                {
                    climate.Weather = frame % 20 == 8 ? new Weather(-6, 12) : (Weather?)null;
                    var storm = Region.Disc(90 - frame, 30, 9);
                    climate.SetInfluence(2, Influence.BlizzardIn(storm));
                    climate.AddField(Field.IceCm, storm, 0.3f);
                }
            }
            using var save = new Save(seasons, climate);
            File.WriteAllBytes(args[^1], save.ToBytes());
            Console.WriteLine($"{climate.Checksum():x16} {seasons.Checksum():x16}");
        }
    }
}
