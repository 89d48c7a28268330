using System;
using System.Runtime.InteropServices;

namespace Frostline
{
    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class FrostlineException : Exception
    {
        internal FrostlineException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of cause. A message may be reworded in a later release, but this stays.</summary>
        public Status Status { get; }
    }

    // The calls themselves are generated, with the enums and structs, by integrations/c/tools.
    internal static unsafe partial class Native
    {
        private const string Library = "frostline";

        internal static void Check(this Status status)
        {
            if (status == Status.WrongSize)
            {
                throw new FrostlineException(status, "A Weather or an Influence must be made by a constructor that takes arguments, and the native library must be of this release.");
            }
            if (status != Status.Ok)
            {
                throw new FrostlineException(status, Marshal.PtrToStringUTF8((IntPtr)frostline_last_error()));
            }
        }

        /// <summary>Whether there was an answer.</summary>
        internal static bool Found(this Status status)
        {
            if (status != Status.None)
            {
                status.Check();
            }
            return status == Status.Ok;
        }

        // Mono cannot pin a ReadOnlySpan itself.
        internal static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        internal static byte Bool(bool value) => value ? (byte)1 : (byte)0;

        internal static uint Unsigned(int value, string name) =>
            value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(name, value, "It must be 0 or more.");

        // A field that is none has all its bits set.
        internal static T? OrNull<T>(T value) where T : unmanaged
        {
            var first = (int*)&value;
            // A double's first half may be all ones by chance.
            return first[0] == -1 && (typeof(T) != typeof(double) || first[1] == -1) ? (T?)null : value;
        }

        internal static T OrNone<T>(T? value) where T : unmanaged
        {
            T none;
            new Span<byte>(&none, sizeof(T)).Fill(0xff);
            return value ?? none;
        }

        internal static void Fill<T>(Span<T> field, T[] value)
        {
            if (value?.Length != field.Length)
            {
                throw new ArgumentException($"It must have {field.Length} values.", nameof(value));
            }
            value.CopyTo(field);
        }
    }
}
