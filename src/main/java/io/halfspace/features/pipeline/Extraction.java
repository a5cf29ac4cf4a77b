package io.halfspace.features.pipeline;

import io.halfspace.data.Schema;
import io.halfspace.data.storage.DoubleStorage;
import io.halfspace.data.storage.FloatStorage;
import io.halfspace.data.storage.Storage;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.List;

/** Computes the features of many rows, in parallel, side by side in one row each. */
public final class Extraction {
  private static final int ROWS_PER_TASK = 16;
  private static final int ROWS_PER_REPORT = 1024;

  private Extraction() {}

  /** The features of every row: floats for images, whose features are many, otherwise doubles. */
  public static Storage apply(List<FittedTransform> transforms, Storage rows, FitContext context) {
    Team team = new Team(rows.size() > ROWS_PER_TASK ? context.threads() : 1);
    Worker[] workers = new Worker[team.size()];
    Schema schema = Schema.numbers(width(transforms));
    boolean narrow = rows.schema().image().isPresent();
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
              workers[w] = new Worker(transforms, rows);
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
    return narrow ? new FloatStorage(floats, schema) : new DoubleStorage(doubles, schema);
  }

  /** The number of features of all the transforms together. */
  public static int width(List<FittedTransform> transforms) {
    int width = 0;
    for (FittedTransform transform : transforms) {
      width = Math.addExact(width, transform.width());
    }
    return width;
  }

  private static final class Worker {
    private final Kernel kernel = KernelChoice.forWork(0);
    private final Storage rows;
    private final FittedTransform.Extractor[] extractors;
    private final double[][] parts;
    private final double[] row;
    private final double[] features;

    Worker(List<FittedTransform> transforms, Storage rows) {
      this.rows = rows;
      extractors = new FittedTransform.Extractor[transforms.size()];
      parts = new double[transforms.size()][];
      for (int t = 0; t < parts.length; t++) {
        extractors[t] = transforms.get(t).newExtractor();
        parts[t] = new double[transforms.get(t).width()];
      }
      row = new double[rows.width()];
      features = new double[width(transforms)];
    }

    double[] extract(int index) {
      rows.read(index, 0, row.length, row, kernel);
      int filled = 0;
      for (int t = 0; t < parts.length; t++) {
        extractors[t].extract(row, parts[t]);
        int bad = Vectors.firstNonFinite(parts[t]);
        if (bad >= 0) {
          throw Require.failure(
              "Transform %d gave %s as feature %d of row %d; it must give finite numbers",
              t, parts[t][bad], bad, index);
        }
        System.arraycopy(parts[t], 0, features, filled, parts[t].length);
        filled += parts[t].length;
      }
      return features;
    }
  }
}
