package io.halfspace.vision;

/** SIFT descriptors, scaled from unit length to a mean square of 1. */
final class SiftDescriptors implements Descriptors {
  static final double SCALE = Math.sqrt(Sift.LENGTH);

  private final Sift sift;
  private final double[] descriptor = new double[Sift.LENGTH];

  SiftDescriptors(Windows windows) {
    sift = new Sift(windows);
  }

  @Override
  public void load(double[] image) {
    sift.load(image);
  }

  @Override
  public void gather(int[] windows, float[][] block, int at) {
    for (int i = 0; i < windows.length; i++) {
      sift.describe(windows[i], descriptor);
      for (int j = 0; j < descriptor.length; j++) {
        block[j][at + i] = (float) descriptor[j];
      }
    }
  }

  @Override
  public void finish(float[][] block, int count) {
    for (float[] row : block) {
      for (int i = 0; i < count; i++) {
        row[i] *= (float) SCALE;
      }
    }
  }
}
