using System;
using static Frostline.Native;

namespace Frostline
{
    public unsafe partial class Climate
    {
        /// <summary>Weather over the whole map, in place of the simulation's. Null gives the sky back to that.</summary>
        public Weather? Weather
        {
            get
            {
                var own = Frostline.Weather.Sized;
                return frostline_weather(handle, &own).Found() ? own : (Weather?)null;
            }
            set
            {
                var own = value.GetValueOrDefault();
                frostline_set_weather(handle, value.HasValue ? &own : null).Check();
            }
        }

        /// <summary>Sets a field: to plough a road, set its snow to 0. To build a roof, set its shelter to 1.</summary>
        public void SetField(Field field, Region region, float value) => frostline_set_field(handle, field, region, value).Check();

        /// <summary>Adds to a field: to leave tracks, add to the snow's packing. To irrigate, add to the soil's water.</summary>
        public void AddField(Field field, Region region, float amount) => frostline_add_field(handle, field, region, amount).Check();

        /// <summary>Gives each cell of a rectangle a value of its own.</summary>
        public void WriteField(Field field, int col, int row, int width, int height, ReadOnlySpan<float> values)
        {
            fixed (float* first = &First(values))
            {
                frostline_write_field(handle, field, col, row, Unsigned(width, nameof(width)), Unsigned(height, nameof(height)), first, (UIntPtr)values.Length).Check();
            }
        }

        /// <summary>Sets the depth of snow from 0 to 1, under either model.</summary>
        public void SetSnow(Region region, float depth) => frostline_set_snow(handle, region, depth).Check();

        /// <summary>Adds to that.</summary>
        public void AddSnow(Region region, float amount) => frostline_add_snow(handle, region, amount).Check();

        /// <summary>Puts a small map into the climate and its own map alike, with its corner at a cell. The ground keeps its snow.</summary>
        public void Terraform(HeightMap map, int col, int row, HeightMap patch) =>
            frostline_terraform(handle, patch.handle, col, row, map.handle).Check();

        /// <summary>Brings the far effects of terraforming up to date: shade, rain shadows and rivers. It takes a pass over the map.</summary>
        public void Resurvey(HeightMap map) => frostline_resurvey(handle, map.handle).Check();

        /// <summary>Lets a river in at a cell, with its m³ a second now and as a rule. Two zeroes take it away.</summary>
        public void SetInflow(int col, int row, float flow, float usualFlow) => frostline_set_inflow(handle, col, row, flow, usualFlow).Check();

        /// <summary>Places an influence under a key of your choice. To move it, set the same key again.</summary>
        public void SetInfluence(ulong key, Influence influence) => frostline_set_influence(handle, key, &influence).Check();

        /// <summary>Takes it away, if there is one.</summary>
        public void RemoveInfluence(ulong key) => frostline_remove_influence(handle, key).Check();

        /// <summary>The influence that has a key, if any has.</summary>
        public Influence? GetInfluence(ulong key)
        {
            var own = Influence.Sized;
            return frostline_influence(handle, key, &own).Found() ? own : (Influence?)null;
        }

        /// <summary>The key of every influence.</summary>
        public ulong[] GetInfluenceKeys()
        {
            for (var all = Array.Empty<ulong>(); ;)
            {
                UIntPtr count;
                fixed (ulong* first = all) { frostline_influence_keys(handle, first, (UIntPtr)all.Length, &count).Check(); }
                if ((int)count == all.Length)
                {
                    return all;
                }
                all = new ulong[(int)count];
            }
        }
    }
}
