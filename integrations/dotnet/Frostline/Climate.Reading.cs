using System;
using static Frostline.Native;

namespace Frostline
{
    public unsafe partial class Climate
    {
        /// <summary>The air and the ground at a cell. Null off the map, and under classic.</summary>
        public Conditions? ConditionsAt(int col, int row)
        {
            var here = Conditions.Sized;
            return frostline_conditions(handle, col, row, &here).Found() ? here : (Conditions?)null;
        }

        /// <summary>A cell's average year. Null off the map, and under classic.</summary>
        public Normals? NormalsAt(int col, int row)
        {
            var here = Normals.Sized;
            return frostline_normals(handle, col, row, &here).Found() ? here : (Normals?)null;
        }

        /// <summary>What both models have of a cell. Off the map it is all 0.</summary>
        public Cell CellAt(int col, int row)
        {
            var here = Cell.Sized;
            frostline_cell(handle, col, row, &here).Check();
            return here;
        }

        /// <summary>Gives one number for each cell of a rectangle, or 0 off the map. For a field that can be written, it is far faster.</summary>
        public void ReadField(Field field, int col, int row, int width, int height, Span<float> values)
        {
            fixed (float* first = values)
            {
                frostline_read_field(handle, field, col, row, Unsigned(width, nameof(width)), Unsigned(height, nameof(height)), first, (UIntPtr)values.Length).Check();
            }
        }

        /// <summary>A cell's river, if it has one.</summary>
        public River? RiverAt(int col, int row)
        {
            var here = River.Sized;
            return frostline_river(handle, col, row, &here).Found() ? here : (River?)null;
        }

        /// <summary>Every cell that has a river. Classic has none.</summary>
        public River[] GetRivers()
        {
            // Another thread may change them between the count and the list.
            for (var all = new River[1]; ;)
            {
                UIntPtr count;
                all[0] = River.Sized;
                fixed (River* first = all)
                {
                    if (!frostline_rivers(handle, first, (UIntPtr)all.Length, &count).Found())
                    {
                        return Array.Empty<River>();
                    }
                }
                var isWhole = (int)count <= all.Length;
                Array.Resize(ref all, (int)count);
                if (isWhole)
                {
                    return all;
                }
            }
        }

        /// <summary>Has <see cref="TakeChanges"/> report the cells that cross any of these, in place of any others.</summary>
        public void Watch(params Threshold[] thresholds)
        {
            fixed (Threshold* first = thresholds) { frostline_watch(handle, first, (UIntPtr)thresholds.Length).Check(); }
        }

        /// <summary>Gives as many changes as there is room for, and says how many. The rest are kept, so call it until it gives 0.</summary>
        public int TakeChanges(Span<Change> changes)
        {
            if (changes.IsEmpty)
            {
                throw new ArgumentException("It must have room for a change.", nameof(changes));
            }
            UIntPtr count;
            changes[0] = Change.Sized;
            fixed (Change* first = changes) { frostline_take_changes(handle, first, (UIntPtr)changes.Length, &count).Check(); }
            return (int)count;
        }
    }
}
