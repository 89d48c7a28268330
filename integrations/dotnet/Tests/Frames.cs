using System;
using System.Diagnostics;

namespace Frostline.Tests
{
    /// <summary>The twin of <c>integrations/c/examples/frames.rs</c>.</summary>
    internal static class Frames
    {
        private const int Side = 4096, Count = 1500;

        public static void Time()
        {
            var metres = new float[Side * Side];
            for (var at = 0; at < metres.Length; at++)
            {
                metres[at] = (2 * Math.Abs(at % Side % 700 - 350)) + Math.Abs(at / Side % 900 - 450) - 400;
            }
            using var map = HeightMap.FromMetres(Side, Side, metres);
            using var climate = Climate.Simulate(map);
            using var seasons = new SeasonCycle();
            long Frame()
            {
                seasons.Advance(1.0 / 60);
                seasons.Apply(climate);
                var bytes = 0L;
                while (climate.NextUpload(out var part))
                {
                    bytes += part.Bytes.Length;
                }
                return bytes;
            }
            var (whole, most, watch) = (Frame(), 0L, Stopwatch.StartNew());
            for (var frame = 0; frame < Count; frame++)
            {
                most = Math.Max(most, Frame());
            }
            Console.WriteLine(FormattableString.Invariant($"{watch.Elapsed.TotalMilliseconds / Count:F3} {100.0 * most / whole:F2} {climate.Checksum():x16}"));
        }
    }
}
