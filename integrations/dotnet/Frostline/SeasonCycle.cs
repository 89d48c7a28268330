using System;
using static Frostline.Native;

namespace Frostline
{
    /// <summary>The year's clock. One can drive any number of climates. Any thread may call it.</summary>
    public sealed unsafe partial class SeasonCycle : IDisposable
    {
        internal readonly SeasonsHandle handle;

        /// <summary>Makes a clock.</summary>
        public SeasonCycle(SeasonOptions? options = null)
        {
            var raw = (options ?? new SeasonOptions()).raw;
            frostline_seasons_new(&raw, out handle).Check();
        }

        internal SeasonCycle(SeasonsHandle handle) => this.handle = handle;

        /// <summary>The date in the north.</summary>
        public Date Date
        {
            get
            {
                var date = Date.Sized;
                frostline_date(handle, &date).Check();
                return date;
            }
        }

        /// <summary>How much of the year has passed since midwinter, from 0 up to 1.</summary>
        public double Phase { get => Date.Phase; set => frostline_set_phase(handle, value).Check(); }

        /// <summary>Whole years counted.</summary>
        public long Year { get => Date.Year; set => frostline_set_year(handle, value).Check(); }

        /// <summary>Whether <see cref="Advance"/> stands still.</summary>
        public bool IsPaused { get => Date.IsPaused; set => frostline_set_paused(handle, Bool(value)).Check(); }

        /// <summary>A copy of its options.</summary>
        public SeasonOptions GetOptions()
        {
            var raw = RawSeasonOptions.Sized;
            frostline_season_options(handle, &raw).Check();
            return new SeasonOptions { raw = raw };
        }

        /// <summary>Changes them, and keeps the time.</summary>
        public void SetOptions(SeasonOptions options)
        {
            var raw = options.raw;
            frostline_set_season_options(handle, &raw).Check();
        }

        /// <summary>Moves it on by a frame's time, unless it is paused.</summary>
        public Crossed Advance(double seconds)
        {
            var crossed = Crossed.Sized;
            frostline_advance(handle, seconds, &crossed).Check();
            return crossed;
        }

        /// <summary>Moves it by some game days, paused or not: for a night's sleep, or a turn.</summary>
        public Crossed AdvanceDays(double days)
        {
            var crossed = Crossed.Sized;
            frostline_advance_days(handle, days, &crossed).Check();
            return crossed;
        }

        /// <summary>Brings a climate up to the clock: call it on each frame. The result is the same at any frame rate.</summary>
        public void Apply(Climate climate) => frostline_apply(handle, climate.handle).Check();

        /// <summary>The same, but classic's snow moves only as far as it can in a frame of so many seconds.</summary>
        public void ApplyEased(Climate climate, double seconds) => frostline_apply_eased(handle, climate.handle, seconds).Check();

        /// <summary>A first step that also plays the real weather of the last few days; or classic's step after a skip of that many.</summary>
        public void CatchUp(Climate climate, double days) => frostline_catch_up(handle, climate.handle, days).Check();

        /// <summary>Forgets what a climate's ground has been through, and makes it typical of the date.</summary>
        public void Settle(Climate climate) => frostline_settle(handle, climate.handle).Check();

        /// <summary>The date as it is at a cell, which in the south has the opposite season. Null off the map.</summary>
        public Date? DateAt(Climate climate, int col, int row)
        {
            var date = Date.Sized;
            return frostline_date_at(handle, climate.handle, col, row, &date).Found() ? date : (Date?)null;
        }

        /// <summary>Gives the 8 floats of the shaders' <c>frostline_Season</c>, which classic's effects take.</summary>
        public void ReadShaderSeason(Climate climate, Span<float> floats)
        {
            fixed (float* first = floats) { frostline_shader_season(handle, climate.handle, first, (UIntPtr)floats.Length).Check(); }
        }

        /// <summary>A hash of its time and options, for peers to compare.</summary>
        public ulong Checksum()
        {
            ulong checksum;
            frostline_seasons_checksum(handle, &checksum).Check();
            return checksum;
        }

        /// <summary>Makes another with the same time and options.</summary>
        public SeasonCycle Clone()
        {
            frostline_seasons_clone(handle, out var copy).Check();
            return new SeasonCycle(copy);
        }

        /// <summary>Frees its memory.</summary>
        public void Dispose() => handle.Dispose();
    }
}
