package io.halfspace.data.storage;

import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/**
 * A stretch of columns, read as (x − centre)·scale in float. Centring comes first, so that a column
 * of timestamps keeps its digits. One thread uses a window at a time.
 */
public final class Window {
  private final int from;
  private final double[] centre;
  private final double[] scale;
  private final double[] scratch;
  private final float[] narrowCentre;
  private final float[] narrowScale;

  /** What rounding the centre to a float loses, after scaling. */
  private final float[] remainder;

  private final boolean identity;

  /** The columns from {@code from} up to {@code to}, given centres and scales for a whole row. */
  public Window(int from, int to, double[] centres, double[] scales) {
    this.from = from;
    centre = Arrays.copyOfRange(centres, from, to);
    scale = Arrays.copyOfRange(scales, from, to);
    scratch = new double[to - from];
    narrowCentre = new float[to - from];
    narrowScale = new float[to - from];
    remainder = new float[to - from];
    boolean unchanged = true;
    for (int j = 0; j < centre.length; j++) {
      narrowCentre[j] = (float) centre[j];
      narrowScale[j] = (float) scale[j];
      remainder[j] = (float) ((narrowCentre[j] - centre[j]) * scale[j]);
      unchanged &= centre[j] == 0 && scale[j] == 1;
    }
    identity = unchanged;
  }

  /** The first column. */
  public int from() {
    return from;
  }

  /** The number of columns. */
  public int width() {
    return centre.length;
  }

  double[] scratch() {
    return scratch;
  }

  /** Centres and scales doubles, which it may overwrite, and narrows them into {@code out}. */
  void narrow(double[] values, float[] out, Kernel kernel) {
    if (!identity) {
      for (int j = 0; j < centre.length; j++) {
        values[j] = (values[j] - centre[j]) * scale[j];
      }
    }
    kernel.convert(values, 0, out, centre.length);
  }

  /** Centres and scales, in place, values that floats hold exactly. */
  public void apply(float[] values) {
    if (!identity) {
      for (int j = 0; j < narrowCentre.length; j++) {
        values[j] = (values[j] - narrowCentre[j]) * narrowScale[j] + remainder[j];
      }
    }
  }
}
