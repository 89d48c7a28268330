using System;
using static Frostline.Native;

namespace Frostline
{
    /// <summary>
    /// A map's weather and ground. Any thread may call it: reads run side by side, and a change waits for them.
    /// A call that is refused throws a <see cref="FrostlineException"/>.
    /// </summary>
    public sealed unsafe partial class Climate : IDisposable
    {
        internal readonly ClimateHandle handle;

        internal Climate(ClimateHandle handle)
        {
            uint width, height;
            frostline_climate_size(handle, &width, &height).Check();
            (this.handle, Width, Height) = (handle, (int)width, (int)height);
        }

        /// <summary>Peers that play in lockstep must have the same one. Saves open in any later one.</summary>
        public static int ModelVersion => (int)frostline_model_version();

        /// <summary>Its number of columns.</summary>
        public int Width { get; }

        /// <summary>Its number of rows.</summary>
        public int Height { get; }

        /// <summary>Makes a simulated climate. Its first step makes the ground typical of the date.</summary>
        public static Climate Simulate(HeightMap map, SimulationOptions? options = null)
        {
            var raw = (options ?? new SimulationOptions()).raw;
            frostline_simulate(map.handle, &raw, out var climate).Check();
            return new Climate(climate);
        }

        /// <summary>Makes one under hex-world's model, where snow follows only latitude, height and date.</summary>
        public static Climate Classic(HeightMap map, ulong seed, TemperatureOptions? temperature = null, MoistureOptions? moisture = null)
        {
            var (warmth, damp) = ((temperature ?? new TemperatureOptions()).raw, (moisture ?? new MoistureOptions()).raw);
            frostline_classic(map.handle, seed, &warmth, &damp, out var climate).Check();
            return new Climate(climate);
        }

        /// <summary>A copy of its options. Null under classic.</summary>
        public SimulationOptions? GetOptions()
        {
            var raw = RawSimulationOptions.Sized;
            return frostline_simulation_options(handle, &raw).Found() ? new SimulationOptions { raw = raw } : null;
        }

        /// <summary>Changes them, and keeps the ground and all that was placed. It takes the climate's own map.</summary>
        public void SetOptions(HeightMap map, SimulationOptions options)
        {
            var raw = options.raw;
            frostline_set_simulation_options(handle, map.handle, &raw).Check();
        }

        /// <summary>A texture's size, which never changes. Null for classic's sky.</summary>
        public (int Width, int Height, int Layers)? TextureSize(TextureKind texture)
        {
            uint width, height, layers;
            if (!frostline_texture_size(handle, texture, &width, &height, &layers).Found())
            {
                return null;
            }
            return ((int)width, (int)height, (int)layers);
        }

        /// <summary>Gives the next rectangle of a texture that has changed, until none has. At first that is everything.</summary>
        public bool NextUpload(out Upload upload)
        {
            var next = Upload.Sized;
            var isThere = frostline_next_upload(handle, &next).Found();
            upload = next;
            return isThere;
        }

        /// <summary>Starts the uploads again from the beginning, for when your textures have been lost.</summary>
        public void RestartUploads() => frostline_restart_uploads(handle).Check();

        /// <summary>A hash of the whole climate, for peers to compare.</summary>
        public ulong Checksum()
        {
            ulong checksum;
            frostline_checksum(handle, &checksum).Check();
            return checksum;
        }

        /// <summary>Makes a snapshot, which shares the cells until either changes.</summary>
        public Climate Clone()
        {
            frostline_climate_clone(handle, out var copy).Check();
            return new Climate(copy);
        }

        /// <summary>Frees its memory, of which the garbage collector knows nothing.</summary>
        public void Dispose() => handle.Dispose();
    }
}
