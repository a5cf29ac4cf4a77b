package io.halfspace.features.pipeline;

import io.halfspace.data.Rows;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.DoubleStorage;
import io.halfspace.storage.FloatStorage;
import io.halfspace.storage.Storage;
import java.util.List;

/** Computes the features of many rows, in parallel, side by side in one row each. */
public final class Extraction {
  private static final int ROWS_PER_TASK = 16;
  private static final int ROWS_PER_REPORT = 1024;

  private Extraction() {}

  /** The features of every row: floats for images, whose features are many, otherwise doubles. */
  public static Storage apply(List<FittedTransform> transforms, Rows given, FitContext context) {
    Storage rows = given.storage();
    Team team = new Team(rows.size() > ROWS_PER_TASK ? context.threads() : 1);
    Worker[] workers = new Worker[team.size()];
    Concatenation all = new Concatenation(transforms);

    boolean narrow = given.schema().image().isPresent();
    requireRoom(rows.size(), all.width(), narrow ? Float.BYTES : Double.BYTES);
    float[][] floats = new float[narrow ? rows.size() : 0][];
    double[][] doubles = new double[narrow ? 0 : rows.size()][];
    for (int done = 0; done < rows.size(); ) {
      int first = done;
      int count = Math.min(ROWS_PER_REPORT, rows.size() - done);
      team.forRanges(
          count,
          ROWS_PER_TASK,
          (from, to, w) -> {
            if (workers[w] == null) {
              workers[w] = new Worker(all, rows, narrow ? Float.MAX_VALUE : Double.MAX_VALUE);
            }
            for (int i = first + from; i < first + to; i++) {
              double[] features = workers[w].extract(i);
              if (narrow) {
                floats[i] = new float[features.length];
                workers[w].kernel.convert(features, 0, floats[i], features.length);
              } else {
                doubles[i] = features.clone();
              }
            }
          });
      done += count;
      context.progress().report("Extracting features", done, rows.size());
    }
    return narrow ? new FloatStorage(floats) : new DoubleStorage(doubles);
  }

  /** The number of features of all the transforms together. */
  public static int width(List<FittedTransform> transforms) {
    return new Concatenation(transforms).width();
  }

  /** Fails now, and not after minutes of work. */
  private static void requireRoom(int rows, int width, int valueBytes) {
    double needed = (double) rows * width * valueBytes;
    long heap = Runtime.getRuntime().maxMemory();
    if (needed > heap) {
      throw Require.failure(
          "%d rows of %d features need %.0f MiB, but the heap has %d MiB; raise -Xmx, or use fewer rows or features",
          rows, width, needed / (1 << 20), heap >> 20);
    }
  }

  private static final class Worker {
    private final Kernel kernel;
    private final Concatenation all;
    private final Storage rows;
    private final double largest;
    private final FittedTransform.Extractor extractor;
    private final double[] row;
    private final double[] features;

    Worker(Concatenation all, Storage rows, double largest) {
      this.all = all;
      this.rows = rows;
      this.largest = largest;
      kernel = KernelChoice.forWork((double) rows.size() * rows.width());
      extractor = all.newExtractor();
      row = new double[rows.width()];
      features = new double[all.width()];
    }

    double[] extract(int index) {
      rows.read(index, 0, row.length, row, kernel);
      extractor.extract(row, features);
      for (int j = 0; j < features.length; j++) {
        if (!(Math.abs(features[j]) <= largest)) {
          throw outOfRange(index, j);
        }
      }
      return features;
    }

    private IllegalArgumentException outOfRange(int index, int feature) {
      int part = 0;
      int own = feature;
      while (own >= all.parts().get(part).width()) {
        own -= all.parts().get(part++).width();
      }
      return Require.failure(
          "Transform %d (%s) gave %s as feature %d of row %d; it must give finite numbers of at most %.1e",
          part, Text.describe(all.parts().get(part)), features[feature], own, index, largest);
    }
  }
}
