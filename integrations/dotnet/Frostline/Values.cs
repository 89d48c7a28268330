using System;
using System.Text;
using static Frostline.Native;

namespace Frostline
{
    public partial struct Hemisphere
    {
        /// <summary>One place, so many degrees north.</summary>
        public static Hemisphere At(double latitude) => Between(latitude, latitude);

        /// <summary>Rows that run from one latitude to another, in degrees north.</summary>
        public static Hemisphere Between(double top, double bottom) => frostline_latitudes(top, bottom);
    }

    public unsafe partial struct NormalYear
    {
        /// <summary>A climate by its name, such as "oceanic", "mediterranean" or "tundra".</summary>
        public static NormalYear Named(string name)
        {
            NormalYear year;
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0"))
            {
                frostline_ready_made_year(text, &year).Check();
            }
            return year;
        }
    }

    public unsafe partial class SimulationOptions
    {
        /// <summary>One temperate place, with cells of 100 m.</summary>
        public SimulationOptions()
        {
            fixed (RawSimulationOptions* own = &raw) { frostline_default_simulation_options(own).Check(); }
        }

        /// <summary>A whole world, from pole to pole and around the globe.</summary>
        public static SimulationOptions Planet()
        {
            var options = new SimulationOptions();
            fixed (RawSimulationOptions* own = &options.raw) { frostline_planet_options(own).Check(); }
            return options;
        }
    }

    public unsafe partial class SeasonOptions
    {
        /// <summary>A year of 8 days of 120 seconds, from mid-April.</summary>
        public SeasonOptions()
        {
            fixed (RawSeasonOptions* own = &raw) { frostline_default_season_options(own).Check(); }
        }
    }

    public unsafe partial class TemperatureOptions
    {
        /// <summary>Cold poles at the top and the bottom, and a hot equator.</summary>
        public TemperatureOptions()
        {
            fixed (RawTemperatureOptions* own = &raw) { frostline_default_temperature_options(own).Check(); }
        }
    }

    public unsafe partial class MoistureOptions
    {
        /// <summary>A wind from the left.</summary>
        public MoistureOptions()
        {
            fixed (RawMoistureOptions* own = &raw) { frostline_default_moisture_options(own).Check(); }
        }
    }

    public partial struct Region
    {
        /// <summary>So many cells from a corner.</summary>
        public static Region Rect(int col, int row, int width, int height) => frostline_rect(col, row, width, height);

        /// <summary>The cells within a radius of one. With a radius of 0, it is that cell.</summary>
        public static Region Disc(int col, int row, float radius) => frostline_disc(col, row, radius);

        /// <summary>One straight leg of a road, with round ends. From a width of 1 up, it has no gap.</summary>
        public static Region Path(int fromCol, int fromRow, int toCol, int toRow, float width) =>
            frostline_path(fromCol, fromRow, toCol, toRow, width);

        /// <summary>The same disc or path, but round or straight on hexes.</summary>
        public Region OnHexes()
        {
            var region = this;
            region.Shape = Shape switch { Shape.Disc => Shape.HexDisc, Shape.Path => Shape.HexPath, _ => Shape };
            return region;
        }
    }

    public unsafe partial struct Influence
    {
        /// <summary>One that does nothing until you set its properties.</summary>
        public Influence(Region region)
        {
            var own = Sized;
            frostline_default_influence(region, &own).Check();
            this = own;
        }

        /// <summary>One that keeps its ground bare of snow.</summary>
        public static Influence CampfireIn(Region region)
        {
            var own = Sized;
            frostline_campfire(region, &own).Check();
            return own;
        }

        /// <summary>One that brings frost, a gale and deep snow.</summary>
        public static Influence BlizzardIn(Region region)
        {
            var own = Sized;
            frostline_blizzard(region, &own).Check();
            return own;
        }
    }

    public unsafe partial struct Weather
    {
        /// <summary>Still air at a temperature, with so much rain or snow. It comes at once.</summary>
        public Weather(float celsius, float precipitationMmPerDay)
        {
            var own = Sized;
            frostline_measured_weather(celsius, precipitationMmPerDay, &own).Check();
            this = own;
        }

        /// <summary>Weather by its name, which suits the season and fades in.</summary>
        public Weather(WeatherKind kind)
        {
            var own = Sized;
            frostline_named_weather(kind, &own).Check();
            this = own;
        }
    }

    public partial struct Threshold
    {
        /// <summary>Something to watch for.</summary>
        public Threshold(Watched watched, float value = 0) => (_watched, _value) = (watched, value);
    }

    public unsafe partial struct Upload
    {
        /// <summary>Row by row, with no gaps. They last until the climate's next upload, or until it is disposed of.</summary>
        public ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(_bytes, checked((int)_byte_count));

        /// <summary>Where those are, for a call that takes a pointer.</summary>
        public IntPtr Address => (IntPtr)_bytes;
    }
}
