using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Frostline.Tests
{
    internal static class Cases
    {
        private static void Holds(bool condition, [CallerLineNumber] int line = 0)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"line {line} does not hold");
            }
        }

        private static T Thrown<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        /// <summary>A valley that falls toward its last row, with a lake in its first corner.</summary>
        private static HeightMap Valley()
        {
            var cells = Enumerable.Range(0, 32 * 32).ToArray();
            var map = HeightMap.FromMetres(32, 32, cells.Select(at => 900 - (0.1f * (at / 32)) + (0.3f * Math.Abs((at % 32) - 16))).ToArray());
            map.SetSurfaces(cells.Select(at => at == 0 ? Surface.Lake : Surface.Land).ToArray());
            return map;
        }

        private static (HeightMap, Climate, SeasonCycle) Begun(double phase)
        {
            var map = Valley();
            var (climate, seasons) = (Climate.Simulate(map), new SeasonCycle(new SeasonOptions { Phase = phase }));
            seasons.Apply(climate);
            return (map, climate, seasons);
        }

        public static void EachFieldIsItsPropertyOfTheConditions()
        {
            var (_, climate, _) = Begun(0.05);
            var (here, value) = (climate.ConditionsAt(9, 9)!.Value, new float[1]);
            Holds(here.SnowCm > 10 && here.Celsius < 5 && climate.ConditionsAt(-1, 0) == null && climate.CellAt(0, 0).IsFrozen);
            foreach (Field field in Enum.GetValues(typeof(Field)))
            {
                climate.ReadField(field, 9, 9, 1, 1, value);
                Holds(value[0].Equals(typeof(Conditions).GetProperty(field.ToString())!.GetValue(here)));
            }
        }

        public static void OptionsStartAtTheirDefaultsAndComeBackAsTheyWereGiven()
        {
            var (map, climate, seasons) = Begun(0);
            var usual = climate.GetOptions()!;
            Holds(usual.TicksPerDay == 48 && usual.CellMetres == null && usual.NormalYear == null && SimulationOptions.Planet().SpansGlobe);
            var metres = BitConverter.Int64BitsToDouble(0x40300000ffffffff);
            var place = new SimulationOptions { Hemisphere = Hemisphere.At(-34), CellMetres = metres, NormalYear = NormalYear.Named("desert") };
            (place.WindFrom, place.TurnsBackward) = (null, true);
            climate.SetOptions(map, place);
            var given = climate.GetOptions()!;
            Holds(given.CellMetres == metres && given.WindFrom == null && given.TurnsBackward && given.NormalYear!.Value.Celsius[6] > 25);
            Holds(climate.NormalsAt(9, 9)!.Value.Biome == Biome.Desert && seasons.DateAt(climate, 0, 0)!.Value.Season == Season.Summer);

            var lengths = new[] { 3.0, 1, 1, 1 };
            seasons.SetOptions(new SeasonOptions { SeasonLengths = lengths });
            Holds(seasons.GetOptions().SeasonLengths.SequenceEqual(lengths) && seasons.GetOptions().Hemisphere == null);
            Thrown<ArgumentException>(() => new SeasonOptions().SeasonLengths = new double[3]);
        }

        public static void TheClockRunsPausesAndIsCopied()
        {
            using var seasons = new SeasonCycle { Phase = 0.9, Year = 7 };
            using var copy = seasons.Clone();
            Holds(seasons.Advance(120).Years == 1 && seasons.Year == 8 && copy.Checksum() != seasons.Checksum());
            copy.IsPaused = true;
            Holds(copy.Advance(120).Years == 0 && copy.IsPaused && copy.AdvanceDays(4).Seasons == 2);
        }

        public static void EditsFiresAndWeatherChangeTheGround()
        {
            var (map, climate, seasons) = Begun(0.05);
            float Snow(int col) => climate.ConditionsAt(col, 5)!.Value.SnowCm;
            climate.SetField(Field.SnowCm, Region.Rect(0, 5, 32, 1), 40);
            climate.AddField(Field.SnowCm, Region.Path(2, 0, 2, 9, 1), -15);
            climate.WriteField(Field.SnowCm, 3, 5, 1, 1, stackalloc float[] { 70 });
            climate.SetSnow(Region.Disc(4, 5, 0).OnHexes(), 0);
            Holds((Snow(1), Snow(2), Snow(3), Snow(4)) == (40, 25, 70, 0));

            climate.SetInfluence(9, Influence.CampfireIn(Region.Disc(20, 5, 2)));
            climate.SetInfluence(4, new Influence(Region.Disc(28, 5, 1)) { Celsius = -20 });
            climate.Weather = new Weather(WeatherKind.Snow);
            seasons.AdvanceDays(0.5);
            seasons.Apply(climate);
            Holds(Snow(20) == 0 && Snow(4) > 0 && climate.Weather?.Kind == WeatherKind.Snow && climate.Weather?.Metres == null);
            Holds(climate.GetInfluenceKeys().SequenceEqual(new ulong[] { 4, 9 }) && climate.GetInfluence(4)?.Region.Col == 28);
            climate.RemoveInfluence(4);
            climate.Weather = null;
            Holds(climate.GetInfluence(4) == null && climate.Weather == null);

            var (before, heights) = (climate.ConditionsAt(9, 9)!.Value.Celsius, new float[32 * 32]);
            using var hill = HeightMap.FromMetres(1, 1, stackalloc float[] { 2900 });
            climate.Terraform(map, 9, 9, hill);
            climate.Resurvey(map);
            map.ReadHeights(heights);
            Holds(heights[(9 * 32) + 9] == 2900 && climate.ConditionsAt(9, 9)!.Value.Celsius < before - 5);
        }

        public static void AForecastFloodComesAndIsReported()
        {
            var (_, climate, seasons) = Begun(0.55);
            var ford = climate.RiverAt(16, 30)!.Value;
            Holds(climate.GetRivers().Count(river => river.Col == 16 && river.Row == 30) == 1 && ford.Downstream.Row == 31);
            climate.Watch(new Threshold(Watched.RiverDepth, 1), new Threshold(Watched.FloodCm));
            climate.SetInflow(16, 0, 20, 1);
            var (river, conditions) = (seasons.ForecastRiver(climate, 16, 30, 0.2), seasons.ForecastConditions(climate, 16, 30, 0.2));
            seasons.AdvanceDays(0.2);
            seasons.Apply(climate);
            Holds(river?.Flow == climate.RiverAt(16, 30)!.Value.Flow && conditions?.FloodCm > 0);
            var (changes, fords) = (new Change[7], 0);
            for (int count; (count = climate.TakeChanges(changes)) > 0;)
            {
                fords += changes.Take(count).Count(it => it.Col == 16 && it.Row == 30 && it.RiverRose && it.Flooded);
            }
            Holds(fords == 1 && seasons.DaysUntilIce(climate, 0, 0, 10) > seasons.DaysUntilFrozen(climate, 0, 0));
            Holds(seasons.DaysUntilIce(climate, 0, 0, 400) == null && seasons.TotalsAt(climate, 5, 5, 0, 8).PrecipitationMm > 300);
        }

        public static void ASaveIsWrittenOnAnotherThreadWhileTheGameGoesOn()
        {
            var (map, climate, seasons) = Begun(0.1);
            using var save = new Save(seasons, climate, standalone: true);
            var (checksum, bytes) = (climate.Checksum(), Task.Run(save.ToBytes));
            Parallel.For(0, 64, at => (at % 2 == 0 ? (Action)(() => seasons.Apply(climate)) : () => seasons.Advance(5))());
            Holds(Save.Restore(bytes.Result).Climate.Checksum() == checksum && Save.RestoreOnto(bytes.Result, map).Climate.Width == 32);
            Holds(Thrown<FrostlineException>(() => Save.Restore(bytes.Result.AsSpan(0, 50))).Status == Status.CutShort);
        }

        public static void BadCallsThrowAndChangeNothing()
        {
            var (map, climate, seasons) = Begun(0.1);
            var checksum = climate.Checksum();
            var error = Thrown<FrostlineException>(() => Climate.Simulate(map, new SimulationOptions { Storminess = 9 }));
            Holds(error.Status == Status.OutOfRange && error.Message == "storminess is 9, but must be from 0 to 3");
            Holds(Thrown<FrostlineException>(() => climate.SetField(Field.Wind, default, 1)).Status == Status.ReadOnly);
            Holds(Thrown<FrostlineException>(() => climate.ReadField(Field.Wind, 0, 0, 2, 2, new float[3])).Status == Status.WrongLength);
            Holds(Thrown<FrostlineException>(() => climate.Weather = default(Weather)).Message.Contains("constructor"));
            Thrown<FrostlineException>(() => seasons.Advance(double.NaN));
            Thrown<ArgumentOutOfRangeException>(() => map.Tile(-1, 0, 4, 4));
            Holds(climate.Checksum() == checksum);
            climate.Dispose();
            climate.Dispose();
            Thrown<ObjectDisposedException>(() => seasons.Apply(climate));
        }

        public static void ASteadyFrameAllocatesNothing()
        {
            var (_, climate, seasons) = Begun(0.2);
            var (changes, values, bytes, before) = (new Change[64], new float[16], 0L, 0L);
            for (var frame = 0; frame < 400; frame++)
            {
                // The first frames load and compile.
                before = frame == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                seasons.Advance(1.0 / 60);
                seasons.Apply(climate);
                climate.SetInfluence(1, Influence.CampfireIn(Region.Disc(frame % 32, 9, 2)));
                climate.AddField(Field.SnowPacking, Region.Disc(frame % 32, 3, 0), 0.1f);
                climate.ReadField(Field.SnowCm, 0, 0, 4, 4, values);
                climate.TakeChanges(changes);
                Holds(climate.ConditionsAt(3, 3).HasValue && climate.RiverAt(0, 9) == null && seasons.Date.Year == 0);
                while (climate.NextUpload(out var part))
                {
                    bytes += part.Bytes.Length;
                }
            }
            Holds(GC.GetAllocatedBytesForCurrentThread() == before && bytes > 6 * 4 * 32 * 32);
        }
    }
}
