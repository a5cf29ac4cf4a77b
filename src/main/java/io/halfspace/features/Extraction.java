package io.halfspace.features;

import io.halfspace.data.Rows;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.DoubleStorage;
import io.halfspace.storage.FloatStorage;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import io.halfspace.table.TableStorage;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Computes features and stores them: sparse or dense, whichever is smaller. Thread-safe. */
final class Extraction {
  /** An image takes from microseconds to milliseconds, and a row of a table less. */
  private static final int IMAGES_PER_TASK = 16;

  private static final int ROWS_PER_TASK = 128;
  private static final int TASKS_PER_REPORT = 64;

  /** What the second array of a sparse row costs. */
  private static final int BYTES_PER_ARRAY = 24;

  private final Inputs inputs;
  private final List<Encoder> encoders;
  private final int width;
  private final boolean floats;
  private final boolean sparse;
  private final double bytesPerRow;

  /** Scratch space that a single row may borrow, so that a prediction allocates little. */
  private final AtomicReference<Worker> spare = new AtomicReference<>();

  /** Turns cells to one of some rows. */
  @FunctionalInterface
  interface Source {
    Cells load(Cells cells, int row);
  }

  private record Worker(Cells cells, RowWriter writer) {}

  Extraction(Inputs inputs, List<Encoder> encoders, int width) {
    this.inputs = inputs;
    this.encoders = encoders;
    this.width = width;
    floats = RowWriter.fitFloats(encoders);
    int valueBytes = floats ? Float.BYTES : Double.BYTES;
    double nonZeros = 0;
    for (Encoder encoder : encoders) {
      nonZeros += encoder.nonZeros();
    }
    double sparseBytes = BYTES_PER_ARRAY + nonZeros * (Integer.BYTES + valueBytes);
    bytesPerRow = Math.min(sparseBytes, (double) width * valueBytes);
    sparse = bytesPerRow == sparseBytes;
    Require.that(
        !sparse || width <= SparseStorage.MAX_COLUMNS,
        "The columns make %d features, above the limit of %d; leave some out",
        width,
        SparseStorage.MAX_COLUMNS);
  }

  /** Rows of any kind that fits the input, as cells. */
  Source source(Rows rows) {
    if (inputs.isTable() && rows.storage() instanceof TableStorage table) {
      int[] places = inputs.places(rows.schema());
      return (cells, row) -> cells.load(table, row, places);
    }
    Storage numbers = inputs.numbers(rows);
    return (cells, row) -> cells.load(numbers, row);
  }

  /** The features of the first row. */
  Storage one(Source source) {
    Worker worker = spare.getAndSet(null);
    worker = worker == null ? newWorker() : worker;
    Output output = new Output(1);
    output.add(source, 0, worker);
    spare.lazySet(worker);
    return output.storage();
  }

  /** The features of all the rows, computed in parallel. */
  Storage all(Source source, int rows, int threads, FitContext.Progress progress) {
    requireRoom(rows);
    int grain = inputs.schema().image().isPresent() ? IMAGES_PER_TASK : ROWS_PER_TASK;
    Team team = new Team(threads);
    Worker[] workers = new Worker[team.size()];
    Output output = new Output(rows);
    for (int done = 0; done < rows; ) {
      int first = done;
      int count = Math.min(grain * TASKS_PER_REPORT, rows - done);
      team.forRanges(
          count,
          grain,
          (from, to, w) -> {
            if (workers[w] == null) {
              workers[w] = newWorker();
            }
            for (int i = first + from; i < first + to; i++) {
              output.add(source, i, workers[w]);
            }
          });
      done += count;
      progress.report("Extracting features", done, rows);
    }
    return output.storage();
  }

  private Worker newWorker() {
    return new Worker(new Cells(inputs), new RowWriter(encoders, sparse));
  }

  /** Fails now, and not after minutes of work. */
  private void requireRoom(int rows) {
    long heap = Runtime.getRuntime().maxMemory();
    if (rows * bytesPerRow > heap) {
      throw Require.failure(
          "%d rows of %d features need %.0f MiB, but the heap has %d MiB; raise -Xmx, or use fewer rows or features",
          rows, width, rows * bytesPerRow / (1 << 20), heap >> 20);
    }
  }

  private final class Output {
    private final int[][] indices;
    private final float[][] narrow;
    private final double[][] wide;

    Output(int rows) {
      indices = new int[rows][];
      narrow = floats ? new float[rows][] : null;
      wide = narrow == null ? new double[rows][] : null;
    }

    void add(Source source, int i, Worker worker) {
      FeatureRow row = worker.writer.write(source.load(worker.cells, i), i);
      indices[i] = row.copyOfIndices();
      if (narrow != null) {
        narrow[i] = new float[row.count()];
        Conversions.convert(row.values(), 0, narrow[i], row.count());
      } else {
        wide[i] = Arrays.copyOf(row.values(), row.count());
      }
    }

    Storage storage() {
      if (sparse) {
        return floats
            ? new SparseStorage(indices, narrow, width)
            : new SparseStorage(indices, wide, width);
      }
      return floats ? new FloatStorage(narrow) : new DoubleStorage(wide);
    }
  }
}
