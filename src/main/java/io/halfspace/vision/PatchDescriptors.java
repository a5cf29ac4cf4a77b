package io.halfspace.vision;

import io.halfspace.data.ImageShape;
import java.util.Arrays;

/** Patches as (x − mean) / √(variance + 10), with pixel values first scaled to span 255. */
final class PatchDescriptors implements Descriptors {
  /** Keeps the noise of a flat patch from being stretched into a pattern. */
  private static final float NOISE_VARIANCE = 10;

  private final Windows windows;
  private final ValueRange range;
  private final float[] pixels;

  /** Where each value of a patch lies, counted from the patch's first pixel. */
  private final int[] offsets;

  private final int[] origins = new int[BLOCK];
  private final float[] mean = new float[BLOCK];
  private final float[] scale = new float[BLOCK];

  PatchDescriptors(Windows windows, ValueRange range) {
    this.windows = windows;
    this.range = range;
    ImageShape image = windows.image();
    int size = windows.size();
    pixels = new float[image.size()];
    offsets = new int[size * size * image.channels()];
    Arrays.setAll(
        offsets,
        j -> (j / (size * size) * image.height() + j / size % size) * image.width() + j % size);
  }

  @Override
  public void load(double[] image) {
    double factor = 255 / range.span();
    double low = range.low();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (float) ((image[i] - low) * factor);
    }
  }

  @Override
  public void gather(int[] chosen, float[][] block, int at) {
    for (int i = 0; i < chosen.length; i++) {
      origins[i] = windows.top(chosen[i]) * windows.image().width() + windows.left(chosen[i]);
    }
    for (int j = 0; j < offsets.length; j++) {
      float[] row = block[j];
      int offset = offsets[j];
      for (int i = 0; i < chosen.length; i++) {
        row[at + i] = pixels[origins[i] + offset];
      }
    }
  }

  @Override
  public void finish(float[][] block, int count) {
    Arrays.fill(mean, 0);
    Arrays.fill(scale, 0);
    for (float[] row : block) {
      Floats.add(row, mean, count);
    }
    for (int i = 0; i < count; i++) {
      mean[i] /= block.length;
    }
    for (float[] row : block) {
      addSquaredDeviations(row, mean, scale, count);
    }
    for (int i = 0; i < count; i++) {
      scale[i] = 1 / (float) Math.sqrt(scale[i] / block.length + NOISE_VARIANCE);
    }
    for (float[] row : block) {
      Floats.shiftAndScale(row, mean, scale, count);
    }
  }

  private static void addSquaredDeviations(float[] x, float[] mean, float[] sum, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += (x[i] - mean[i]) * (x[i] - mean[i]);
    }
  }
}
