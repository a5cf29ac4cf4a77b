package io.halfspace.optim;

import io.halfspace.data.Dataset;
import io.halfspace.design.DesignMatrix;
import io.halfspace.internal.Require;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;

/**
 * f(W, b) = Σ v<sub>i</sub>·loss(scores(x<sub>i</sub>), y<sub>i</sub>) / Σ v<sub>i</sub> + R(W),
 * where v are the row weights. It is all that an optimizer sees. An objective keeps buffers, so one
 * thread uses it at a time.
 */
public final class Objective {
  private final DataTerm data;
  private final Regularizer regularizer;
  private final Regularizer.Parts parts;

  Objective(DataTerm data, Regularizer regularizer) {
    this.data = data;
    this.regularizer = regularizer;
    parts = regularizer.parts();
  }

  /** The objective on the rows as they are, with no scaling, in double precision. */
  public static Objective of(
      Dataset<?> data, ScoreFunction score, Loss loss, Regularizer regularizer) {
    DesignMatrix x = DesignMatrix.of(data.rows().storage(), data.rowWeights(), Team.ofAllCores());
    return of(x, data.classIndices(), data.classes().size(), score, loss)
        .withRegularizer(regularizer)
        .inDouble();
  }

  /**
   * The mean loss on a design matrix, with no penalty; for the library's own packages.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Objective of(
      DesignMatrix x, int[] labels, int classes, ScoreFunction score, Loss loss) {
    return new Objective(new DataTerm(x, labels, classes, score, loss), Regularizer.none());
  }

  /**
   * The same mean loss on other rows of the same kind; for the library's own packages.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public Objective on(DesignMatrix x, int[] labels) {
    return new Objective(data.on(x, labels), regularizer);
  }

  /** The number of rows. */
  public int rows() {
    return data.x.size();
  }

  /** The number of features in a row. */
  public int features() {
    return data.x.width();
  }

  /** The number of classes. */
  public int classes() {
    return data.classes;
  }

  /** The place of a row's class. */
  public int label(int row) {
    return data.labels[row];
  }

  /** A row's weight, in units of the mean weight. */
  public double weight(int row) {
    return data.weight(row);
  }

  /** The score function. */
  public ScoreFunction scoreFunction() {
    return data.score;
  }

  /** The loss. */
  public Loss loss() {
    return data.loss;
  }

  /** The penalty; its {@link Regularizer#parts} tell the L1 part from the rest. */
  public Regularizer regularizer() {
    return regularizer;
  }

  /** The same rows under another penalty. */
  public Objective withRegularizer(Regularizer other) {
    return new Objective(data, other);
  }

  /** The same with its products in double, where they would otherwise run in float. */
  public Objective inDouble() {
    return new Objective(data.inDouble(), regularizer);
  }

  /** f over all rows. */
  public double value(Parameters p) {
    return data.mean(checked(p), null) + penalty(p);
  }

  /** Returns f over all rows, and overwrites {@code gradient} with its derivative. */
  public double gradient(Parameters p, Parameters gradient) {
    checked(gradient).clear();
    return data.mean(checked(p), gradient) + addPenalty(p, gradient);
  }

  /** The same for the estimate of f from a mini-batch of row numbers. */
  public double gradient(Parameters p, int[] batch, Parameters gradient) {
    checked(gradient).clear();
    return dataLoss(p, batch, gradient) + addPenalty(p, gradient);
  }

  /** Returns the mean loss of a mini-batch, without the penalty, and adds its derivative. */
  public double dataLoss(Parameters p, int[] batch, Parameters gradient) {
    return data.mean(checked(p), checked(batch), 0, batch.length, checked(gradient));
  }

  /** R(W). */
  public double penalty(Parameters p) {
    double sum = 0;
    for (double[] w : p.weights()) {
      sum += regularizer.value(w);
    }
    return sum;
  }

  /** The scores of the given rows, in new arrays. */
  public double[][] scores(Parameters p, int[] rows) {
    return data.scores(checked(p), checked(rows));
  }

  /** How sharply f bends near {@code p}, which is what a step size needs to know. */
  public Curvature curvature(Parameters p) {
    return new Curvature(this, checked(p));
  }

  /** The rows and their loss. */
  DataTerm data() {
    return data;
  }

  /** The strength of the penalty's L1 part. */
  double l1() {
    return parts.l1();
  }

  /** Returns the whole penalty on a row of W, and adds the derivative of all but its L1 part. */
  double addSmoothPenalty(double[] w, double[] gradient) {
    parts.rest().addGradient(w, gradient);
    return regularizer.value(w);
  }

  private double addPenalty(Parameters p, Parameters gradient) {
    Regularizer l1 = Regularizer.l1(l1());
    double sum = 0;
    for (int c = 0; c < p.weights().length; c++) {
      sum += addSmoothPenalty(p.weights()[c], gradient.weights()[c]);
      l1.addGradient(p.weights()[c], gradient.weights()[c]);
    }
    return sum;
  }

  private int[] checked(int[] batch) {
    Require.that(batch.length > 0, "A batch needs at least one row, but has 0 rows");
    for (int row : batch) {
      if (row < 0 || row >= rows()) {
        throw Require.failure("There is no row %d: the rows are numbered 0 to %d", row, rows() - 1);
      }
    }
    return batch;
  }

  /** A linear score would quietly ignore missing classes. */
  private Parameters checked(Parameters p) {
    boolean fits = p.weights().length == classes() && p.bias().length == classes();
    for (double[] row : p.weights()) {
      fits &= row.length == features();
    }
    if (!fits && scoreFunction().isLinear()) {
      throw Require.failure(
          "The parameters have %s, but the data has %d classes and %d features; use Parameters.zeros(%d, %d)",
          p.shape(), classes(), features(), classes(), features());
    }
    return p;
  }
}
