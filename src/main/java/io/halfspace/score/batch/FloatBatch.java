package io.halfspace.score.batch;

import io.halfspace.data.storage.Storage;
import io.halfspace.data.storage.Window;
import io.halfspace.features.scaling.Scaler;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;

/**
 * Dense products in float, cut into tiles. Wide rows are cut by columns: a core then keeps its part
 * of X in cache from the forward product to the backward one, and no two cores share a gradient
 * entry. The cuts depend on the shape and the machine, never on the number of threads.
 */
final class FloatBatch extends StoredBatch {
  private static final int WIDEST_PANEL = 1024;
  private static final int NARROWEST_PANEL = 96;
  private static final int SHORTEST_BLOCK = 64;
  private static final int FLOATS_PER_CACHE_LINE = 16;
  private static final int CENTRE_SAMPLE = 16;

  /** A column this many times further from its shift than it is wide would lose digits in float. */
  private static final int FAR = 16;

  private final Tile[] tiles;
  private final int panels;
  private final Offsets offsets;
  private final Kernel[] kernels;
  private int blocks;
  private int blockLength;

  FloatBatch(Storage storage, Scaler scaler, int classes, Team team) {
    super(storage, scaler, team, denseCapacity(storage.width(), classes));
    int width = storage.width();
    int lanes = Math.max(2, Runtime.getRuntime().availableProcessors());
    int wanted =
        Math.max(
            1, Math.min(width / NARROWEST_PANEL, roundUp(divideUp(width, WIDEST_PANEL), lanes)));
    int panelWidth = roundUp(divideUp(width, wanted), FLOATS_PER_CACHE_LINE);
    panels = divideUp(width, panelWidth);
    double[] centres = centres(storage, scaler);
    offsets = new Offsets(centres, scaler);
    tiles = new Tile[panels * divideUp(lanes, panels)];
    for (int t = 0; t < tiles.length; t++) {
      int from = t % panels * panelWidth;
      tiles[t] =
          new Tile(
              storage,
              new Window(from, Math.min(width, from + panelWidth), centres, scaler.scale()),
              rows);
    }
    kernels = new Kernel[team.size()];
    for (int worker = 0; worker < kernels.length; worker++) {
      kernels[worker] = KernelChoice.forWork((double) storage.size() * width * classes);
    }
  }

  /** The shifts, but for columns far from theirs, which are read about one of their own values. */
  private static double[] centres(Storage storage, Scaler scaler) {
    int[] sample = Shuffle.sample(storage.size(), CENTRE_SAMPLE);
    double[] first = storage.row(sample[0]);
    int[] near = new int[first.length];
    for (int row : sample) {
      double[] values = storage.row(row);
      for (int j = 0; j < first.length; j++) {
        near[j] +=
            FAR * Math.abs(values[j] - first[j]) < Math.abs(first[j] - scaler.shift()[j]) ? 1 : 0;
      }
    }
    for (int j = 0; j < first.length; j++) {
      first[j] = 4 * near[j] > 3 * sample.length ? first[j] : scaler.shift()[j];
    }
    return first;
  }

  @Override
  void selected() {
    blocks = Math.max(1, Math.min(tiles.length / panels, size / SHORTEST_BLOCK));
    blockLength = divideUp(size, blocks);
    for (int t = 0; t < blocks * panels; t++) {
      int from = Math.min(size, t / panels * blockLength);
      tiles[t].select(from, Math.min(size, from + blockLength));
    }
  }

  @Override
  public void multiply(double[][] weights, double[][] scores) {
    int classes = weights.length;
    forEachTile(classes, (t, worker) -> tiles[t].forward(weights, kernels[worker]));
    team.forRanges(
        size,
        Math.max(8, (1 << 14) / classes),
        (from, to, worker) -> {
          for (int t = 0; t < blocks * panels; t++) {
            tiles[t].collectScores(from, to, classes, scores, t % panels == 0);
          }
        });
    offsets.addToScores(weights, scores, size);
  }

  @Override
  public void addWeightGradient(double[][] dScores, double[][] gradient) {
    forEachTile(
        gradient.length,
        (t, worker) -> {
          tiles[t].backward(dScores, gradient.length, kernels[worker]);
          if (t < panels) {
            tiles[t].collectGradient(gradient, kernels[worker]);
          }
        });
    // Later blocks share their columns with the first, so they add in order.
    for (int t = panels; t < blocks * panels; t++) {
      tiles[t].collectGradient(gradient, kernels[0]);
    }
    offsets.addToGradient(dScores, size, gradient);
  }

  private void forEachTile(int classes, Team.Task task) {
    if ((double) size * (features() + 16) * (classes + 4) >= 2 * MIN_PARALLEL_WORK) {
      team.run(blocks * panels, task);
    } else {
      for (int t = 0; t < blocks * panels; t++) {
        task.run(t, 0);
      }
    }
  }

  private static int divideUp(int a, int b) {
    return (a + b - 1) / b;
  }

  private static int roundUp(int a, int multiple) {
    return divideUp(a, multiple) * multiple;
  }
}
