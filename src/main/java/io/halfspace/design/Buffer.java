package io.halfspace.design;

import java.util.Arrays;

/** Reusable rows of one length, handed to plug-ins in arrays of exactly the batch's size. */
public final class Buffer {
  private final int width;
  private double[][] all = new double[0][];
  private double[][] view = all;

  /** Rows of {@code width} values. */
  public Buffer(int width) {
    this.width = width;
  }

  /** That many rows, with whatever they held before. */
  public double[][] rows(int count) {
    if (all.length < count) {
      all = new double[count][width];
    }
    if (count == all.length) {
      return all;
    }
    if (view.length != count) {
      view = Arrays.copyOf(all, count);
    }
    return view;
  }
}
