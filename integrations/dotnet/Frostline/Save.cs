using System;
using static Frostline.Native;

namespace Frostline
{
    /// <summary>A moment of a climate and its clock. Its bytes open in every later release, and from any language.</summary>
    public sealed unsafe class Save : IDisposable
    {
        private readonly SaveHandle handle;

        /// <summary>Captures one, in microseconds. If it is <paramref name="standalone"/> it is larger, and restores with no map.</summary>
        public Save(SeasonCycle seasons, Climate climate, bool standalone = false) =>
            frostline_capture(seasons.handle, climate.handle, Bool(standalone), out handle).Check();

        /// <summary>Makes a clock and a climate from a save's bytes, and the map as it was then.</summary>
        public static (SeasonCycle Seasons, Climate Climate) Restore(ReadOnlySpan<byte> bytes, HeightMap? map = null)
        {
            using var noMap = new MapHandle();
            fixed (byte* first = &First(bytes))
            {
                frostline_restore(first, (UIntPtr)bytes.Length, map?.handle ?? noMap, out var seasons, out var climate).Check();
                return (new SeasonCycle(seasons), new Climate(climate));
            }
        }

        /// <summary>The same onto a map of the same size whose terrain has changed, as after a patch to the game.</summary>
        public static (SeasonCycle Seasons, Climate Climate) RestoreOnto(ReadOnlySpan<byte> bytes, HeightMap map)
        {
            fixed (byte* first = &First(bytes))
            {
                frostline_restore_onto(first, (UIntPtr)bytes.Length, map.handle, out var seasons, out var climate).Check();
                return (new SeasonCycle(seasons), new Climate(climate));
            }
        }

        /// <summary>This is the slow part, so let another thread do it while the game goes on.</summary>
        public byte[] ToBytes()
        {
            // The bytes are the handle's, so it must outlast the copy.
            var isHeld = false;
            handle.DangerousAddRef(ref isHeld);
            try
            {
                byte* first;
                UIntPtr count;
                frostline_save_bytes(handle, &first, &count).Check();
                return new ReadOnlySpan<byte>(first, checked((int)count)).ToArray();
            }
            finally
            {
                handle.DangerousRelease();
            }
        }

        /// <summary>Frees its memory.</summary>
        public void Dispose() => handle.Dispose();
    }
}
