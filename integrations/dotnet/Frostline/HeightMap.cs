using System;
using static Frostline.Native;

namespace Frostline
{
    /// <summary>The height of each cell, row by row from the top left. Below 0 is water.</summary>
    public sealed unsafe class HeightMap : IDisposable
    {
        internal readonly MapHandle handle;

        private HeightMap(MapHandle handle)
        {
            uint width, height;
            frostline_map_size(handle, &width, &height).Check();
            (this.handle, Width, Height) = (handle, (int)width, (int)height);
        }

        /// <summary>Its number of columns.</summary>
        public int Width { get; }

        /// <summary>Its number of rows.</summary>
        public int Height { get; }

        /// <summary>Makes a map from one height for each cell.</summary>
        public static HeightMap FromMetres(int width, int height, ReadOnlySpan<float> metres)
        {
            fixed (float* first = &First(metres))
            {
                frostline_map_from_metres(Unsigned(width, nameof(width)), Unsigned(height, nameof(height)), first, (UIntPtr)metres.Length, out var map).Check();
                return new HeightMap(map);
            }
        }

        /// <summary>The same in classic's levels, which run to about 12.</summary>
        public static HeightMap FromLevels(int width, int height, ReadOnlySpan<float> levels)
        {
            fixed (float* first = &First(levels))
            {
                frostline_map_from_levels(Unsigned(width, nameof(width)), Unsigned(height, nameof(height)), first, (UIntPtr)levels.Length, out var map).Check();
                return new HeightMap(map);
            }
        }

        /// <summary>Says whether the east edge meets the west edge. At first it does not.</summary>
        public void SetWrap(bool wraps) => frostline_map_set_wrap(handle, Bool(wraps)).Check();

        /// <summary>Says what each cell is, whatever its height: for mountain lakes and dry basins.</summary>
        public void SetSurfaces(ReadOnlySpan<Surface> surfaces)
        {
            fixed (Surface* first = &First(surfaces)) { frostline_map_set_surfaces(handle, first, (UIntPtr)surfaces.Length).Check(); }
        }

        /// <summary>Says which cells are a river's water. Rivers are found without it, so use it only where one must run.</summary>
        public void SetRivers(ReadOnlySpan<bool> isRiver)
        {
            fixed (bool* first = &First(isRiver)) { frostline_map_set_rivers(handle, (byte*)first, (UIntPtr)isRiver.Length).Check(); }
        }

        /// <summary>Cuts out a tile, whose climate is exactly that of its part of the whole.</summary>
        public HeightMap Tile(int col, int row, int width, int height)
        {
            var (left, top) = (Unsigned(col, nameof(col)), Unsigned(row, nameof(row)));
            frostline_map_tile(handle, left, top, Unsigned(width, nameof(width)), Unsigned(height, nameof(height)), out var tile).Check();
            return new HeightMap(tile);
        }

        /// <summary>Gives every cell's height as terraforming has left it, in the unit that the map was made in.</summary>
        public void ReadHeights(Span<float> heights)
        {
            fixed (float* first = heights) { frostline_map_heights(handle, first, (UIntPtr)heights.Length).Check(); }
        }

        /// <summary>Frees its memory. A climate that was made from it carries on.</summary>
        public void Dispose() => handle.Dispose();
    }
}
