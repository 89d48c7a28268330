// For the browser.

/** The bytes of an `rgba8unorm` texture. */
export async function readTexture(device, texture) {
  const [{ width, height }, encoder] = [texture, device.createCommandEncoder()];
  const bytesPerRow = 256 * Math.ceil(width / 64);
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return new Uint8Array(buffer.getMappedRange()).filter((_, at) => at % bytesPerRow < 4 * width);
}
