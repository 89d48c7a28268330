using static Frostline.Native;

namespace Frostline
{
    public unsafe partial class SeasonCycle
    {
        /// <summary>A simulated cell's conditions in so many game days, unless the game changes something first.</summary>
        public Conditions? ForecastConditions(Climate climate, int col, int row, double days)
        {
            var then = Conditions.Sized;
            return frostline_forecast_conditions(handle, climate.handle, col, row, days, &then).Found() ? then : (Conditions?)null;
        }

        /// <summary>Its river then, if it has one.</summary>
        public River? ForecastRiver(Climate climate, int col, int row, double days)
        {
            var then = River.Sized;
            return frostline_forecast_river(handle, climate.handle, col, row, days, &then).Found() ? then : (River?)null;
        }

        /// <summary>Its snow and temperature then, under either model.</summary>
        public Forecast? ForecastCell(Climate climate, int col, int row, double days)
        {
            var then = Forecast.Sized;
            return frostline_forecast(handle, climate.handle, col, row, days, &then).Found() ? then : (Forecast?)null;
        }

        /// <summary>A simulated cell's weather between two times, in game days from now. From -7 to 0 is the last week.</summary>
        public Totals TotalsAt(Climate climate, int col, int row, double from, double to)
        {
            var totals = Totals.Sized;
            frostline_totals(handle, climate.handle, col, row, from, to, &totals).Check();
            return totals;
        }

        /// <summary>The game days until a lake or a sea has ice this thick. Null if that is not within a year.</summary>
        public double? DaysUntilIce(Climate climate, int col, int row, float cm)
        {
            double days;
            return frostline_days_until_ice(handle, climate.handle, col, row, cm, &days).Found() ? days : (double?)null;
        }

        /// <summary>The same until water is frozen at a cell, under either model.</summary>
        public double? DaysUntilFrozen(Climate climate, int col, int row)
        {
            double days;
            return frostline_days_until_frozen(handle, climate.handle, col, row, &days).Found() ? days : (double?)null;
        }

        /// <summary>The same until it is not.</summary>
        public double? DaysUntilThawed(Climate climate, int col, int row)
        {
            double days;
            return frostline_days_until_thawed(handle, climate.handle, col, row, &days).Found() ? days : (double?)null;
        }
    }
}
