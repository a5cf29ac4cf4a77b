package io.halfspace.text;

import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * The training texts that each of some numbered n-grams occurs in, counted class after class. There
 * are millions of them, so they share one array and cost the garbage collector nothing.
 */
final class Tallies {
  /** Every class is taken to have the n-gram in this many texts more, if it is of average size. */
  private static final double SMOOTHING = 0.25;

  /** Keeps an n-gram that all classes use alike, since it may still matter beside others. */
  private static final double LEAST_LOG_RATIO = 0.5;

  // The cells of a tally. The rates are of the classes before the present one.
  private static final int COUNT = 0;
  private static final int PRESENT_CLASS = 1;
  private static final int COUNT_IN_CLASS = 2;
  private static final int CLASSES_ENDED = 3;
  private static final int HIGHEST_RATE = 4;
  private static final int LOWEST_RATE = 5;
  private static final int CELLS = 6;

  private final double[] classSizes;
  private final long classes;
  private final double smoothing;
  private float[] cells = new float[16 * CELLS];

  /** None yet, given the characters in the texts of each class. */
  Tallies(double[] classSizes) {
    this.classSizes = classSizes;
    classes = Arrays.stream(classSizes).filter(size -> size > 0).count();
    smoothing = SMOOTHING * classes / Vectors.sum(classSizes);
  }

  /** Counts a text for an n-gram, known or next in number, and returns its count before. */
  float add(int gram, int label, float copies) {
    int at = gram * CELLS;
    if (at == cells.length) {
      cells = Arrays.copyOf(cells, 2 * at);
    }
    if (cells[at + PRESENT_CLASS] != label) {
      endClass(at);
      cells[at + PRESENT_CLASS] = label;
    }
    float before = cells[at + COUNT];
    cells[at + COUNT] += copies;
    cells[at + COUNT_IN_CLASS] += copies;
    return before;
  }

  float count(int gram) {
    return cells[gram * CELLS + COUNT];
  }

  private void endClass(int at) {
    if (cells[at + COUNT_IN_CLASS] > 0) {
      float rate =
          (float) (cells[at + COUNT_IN_CLASS] / classSizes[(int) cells[at + PRESENT_CLASS]]);
      boolean first = cells[at + CLASSES_ENDED]++ == 0;
      cells[at + HIGHEST_RATE] = Math.max(cells[at + HIGHEST_RATE], rate);
      cells[at + LOWEST_RATE] = first ? rate : Math.min(cells[at + LOWEST_RATE], rate);
      cells[at + COUNT_IN_CLASS] = 0;
    }
  }

  /**
   * √(0.5 + ln(highest / lowest)) of the smoothed rates at which the classes use an n-gram: the
   * range of its naive-Bayes weights. It ends the counting.
   */
  double contrast(int gram) {
    int at = gram * CELLS;
    endClass(at);
    double lowest = cells[at + CLASSES_ENDED] < classes ? 0 : cells[at + LOWEST_RATE];
    return Math.sqrt(
        LEAST_LOG_RATIO
            + StrictMath.log((cells[at + HIGHEST_RATE] + smoothing) / (lowest + smoothing)));
  }
}
