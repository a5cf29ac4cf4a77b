package io.halfspace.design;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * X: weighted rows of features, scaled as they are read. It alone knows how they are stored, and in
 * what precision they are multiplied. One thread uses it at a time.
 */
public final class DesignMatrix {
  /** Below this share of non-zeros, values count as sparse. */
  private static final double SPARSE_BELOW = 0.1;

  /** A multiply-add through an index costs about as much as this many dense ones. */
  private static final int SPARSE_COST = 10;

  /** The kernels work on up to five rows of W at a time. */
  private static final int LEAST_ROWS_PER_TASK = 5;

  private static final int WEIGHTS_PER_TASK = 4000;
  private static final int SMALL = 1 << 22;

  private final Storage rows;
  private final double[] weights;
  private final Scaler scaler;
  private final Team team;
  private final Profile profile;
  private Narrowing narrowing;
  private FloatWeights held;
  private Offsets offsets;

  /** What is known of the unscaled values. Subsets share it, as they share the scaling. */
  private static final class Profile {
    final Storage rows;
    final double[] weights;
    ColumnStatistics statistics;
    private Density density;

    Profile(Storage rows, double[] weights) {
      this.rows = rows;
      this.weights = weights;
    }

    /** Found on first use, since it takes longer than predicting a thousand dense rows. */
    synchronized Density density() {
      density = density == null ? Density.of(rows) : density;
      return density;
    }
  }

  private DesignMatrix(Storage rows, double[] weights, Scaler scaler, Team team, Profile profile) {
    this.rows = rows;
    this.weights = weights;
    this.scaler = scaler;
    this.team = team;
    this.profile = profile;
  }

  /** The rows as they are, on these threads. */
  public static DesignMatrix of(Storage rows, double[] weights, Team team) {
    return new DesignMatrix(
        rows, weights, Scaler.identity(rows.width()), team, new Profile(rows, weights));
  }

  /** The same rows under another scaling. */
  public DesignMatrix scaledBy(Scaler newScaler) {
    return new DesignMatrix(rows, weights, newScaler, team, profile);
  }

  /** Other rows of the same kind, such as some of these, under the same scaling. */
  public DesignMatrix withRows(Storage newRows, double[] newWeights) {
    return new DesignMatrix(newRows, newWeights, scaler, team, profile);
  }

  /** The same rows about their means. */
  public DesignMatrix centered() {
    double[] mean = statistics().mean();
    double[] scale = scaler.scale().clone();
    for (int j = 0; j < scale.length; j++) {
      scale[j] = statistics().isConstant(j) ? 0 : scale[j];
    }
    return Arrays.equals(mean, scaler.shift()) ? this : scaledBy(new Scaler(mean, scale));
  }

  /** The rows before scaling. */
  public Storage storage() {
    return rows;
  }

  /** The weight of each row, not to be changed. */
  public double[] weights() {
    return weights;
  }

  /** What is applied to a row as it is read. */
  public Scaler scaler() {
    return scaler;
  }

  /** The threads to use. */
  public Team team() {
    return team;
  }

  /** The number of rows. */
  public int size() {
    return rows.size();
  }

  /** The number of features. */
  public int width() {
    return rows.width();
  }

  /** Of the values before scaling; the pass that finds them is made only if it is needed. */
  public ColumnStatistics statistics() {
    if (profile.statistics == null) {
      profile.statistics = ColumnStatistics.of(profile.rows, profile.weights, team);
    }
    return profile.statistics;
  }

  /** The mean of each feature after scaling. */
  public double[] means() {
    double[] means = statistics().mean().clone();
    scaler.apply(means);
    return means;
  }

  /** The variance of each feature after scaling. */
  public double[] variances() {
    double[] variances = statistics().variance().clone();
    for (int j = 0; j < variances.length; j++) {
      variances[j] *= scaler.scale()[j] * scaler.scale()[j];
    }
    return variances;
  }

  /** The least and the greatest value of each column, before scaling. */
  public double[][] extent() {
    double[][] extent = {rows.row(0), rows.row(0)};
    int[] nonZero = new int[width()];
    rows.forEachNonZero(
        Shuffle.range(0, size()),
        (row, j, value) -> {
          extent[0][j] = Math.min(extent[0][j], value);
          extent[1][j] = Math.max(extent[1][j], value);
          nonZero[j]++;
        });
    for (int j = 0; j < nonZero.length; j++) {
      if (nonZero[j] < size()) {
        extent[0][j] = Math.min(extent[0][j], 0);
        extent[1][j] = Math.max(extent[1][j], 0);
      }
    }
    return extent;
  }

  /** A number for each of some rows, which only equal rows share: a random projection. */
  public double[] fingerprints(int[] chosen) {
    SplittableRandom random = new SplittableRandom(0);
    double[][] direction = new double[1][width()];
    for (int j = 0; j < width(); j++) {
      direction[0][j] = random.nextDouble();
    }
    StoredBatch batch =
        withRows(rows.subset(chosen), new double[0]).newBatch(1, true, Team.alone());
    int[] order = Shuffle.range(0, chosen.length);
    double[][] products = new double[batch.capacity()][1];
    double[] fingerprints = new double[chosen.length];
    for (int first = 0; first < chosen.length; first += batch.size()) {
      batch.select(order, first, Math.min(chosen.length, first + batch.capacity()));
      batch.multiply(direction, products);
      for (int i = 0; i < batch.size(); i++) {
        fingerprints[first + i] = products[i][0];
      }
    }
    return fingerprints;
  }

  /** From 0 for dense values to nearly 1 for words, however they are stored. */
  public double sparseness() {
    Density density = profile.density();
    return Math.max(
        0, 1 - (density.nonZerosPerRow() + 1) / (SPARSE_BELOW * (density.columns() + 1)));
  }

  /** Whether the columns in use are nearly all zeros, however the rows are stored. */
  public boolean isSparse() {
    return sparseness() > 0;
  }

  /** The dense multiply-adds that one row costs for each class. */
  public double costPerRow() {
    Density density = profile.density();
    return Math.min(density.columns() + 1, SPARSE_COST * (density.nonZerosPerRow() + 1));
  }

  /** The number of features that are not constant. */
  public int varyingColumns() {
    int count = 0;
    for (double variance : statistics().variance()) {
      count += variance > 0 ? 1 : 0;
    }
    return count;
  }

  /** Dense products must first fill in the zeros, which counts the more the fewer the classes. */
  private boolean skipsZeros(int classes) {
    return rows instanceof SparseStorage
        && SPARSE_COST * profile.density().nonZerosPerRow() * (classes + 1)
            < width() * (classes + 12.0);
  }

  /** Whether batches of all the rows are small enough to keep from one pass to the next. */
  public boolean isSmall() {
    return size() * (rows instanceof SparseStorage ? costPerRow() : width()) <= SMALL;
  }

  /** How many rows of W are worth handing to another thread. */
  public static int weightRowsPerTask(double[][] weights) {
    int width = weights.length == 0 ? 0 : weights[0].length;
    return LEAST_ROWS_PER_TASK * (1 + WEIGHTS_PER_TASK / LEAST_ROWS_PER_TASK / (width + 16));
  }

  /** A new kernel for products with so many classes. Subsets get the kind that the whole gets. */
  public Kernel newKernel(int classes) {
    double cost = skipsZeros(classes) ? costPerRow() : width();
    return KernelChoice.forWork(Math.max(size(), profile.rows.size()) * cost * classes);
  }

  /** A new batch for one thread, or for a team; unless exact, its products may run in float. */
  public StoredBatch newBatch(int classes, boolean exact, Team threads) {
    if (skipsZeros(classes)) {
      return new SparseBatch((SparseStorage) rows, scaler, offsets(), classes, threads);
    }
    return exact || !narrowing().fitsFloat
        ? new DoubleBatch(rows, scaler, classes, threads)
        : new FloatBatch(rows, scaler, narrowing, held, classes, newKernel(classes));
  }

  /**
   * Promises that W stays as it is until {@link #releaseWeights}, so that all the batches that run
   * in float can share one copy.
   */
  public void holdWeights(double[][] w) {
    if (!skipsZeros(w.length) && narrowing().fitsFloat) {
      held.copy(w, team);
    }
  }

  /** Ends that promise. */
  public void releaseWeights() {
    if (held != null) {
      held.forget();
    }
  }

  // Lanes ask for their batches side by side.
  private synchronized Offsets offsets() {
    offsets = offsets == null ? new Offsets(new double[width()], scaler) : offsets;
    return offsets;
  }

  private synchronized Narrowing narrowing() {
    if (narrowing == null) {
      narrowing = new Narrowing(rows, scaler);
      held = new FloatWeights(narrowing);
    }
    return narrowing;
  }
}
