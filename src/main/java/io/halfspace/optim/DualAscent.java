package io.halfspace.optim;

import io.halfspace.design.PackedWeights;
import io.halfspace.design.ScaledRow;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Stochastic steps on one sparse row at a time, each of exactly the right length, for a linear
 * score under L2. This is dual coordinate ascent in its Frank-Wolfe form (Lacoste-Julien and
 * others, 2013), which needs nothing of the loss but its value and gradient.
 *
 * <p>Each row keeps a plane that lies below its loss, and W = −Σ slope·x / (2λn) is the minimum for
 * those planes. A step mixes the row's plane with the tangent at its present scores. The loss's
 * mean height above the planes is the duality gap: a bound on the distance from the optimum.
 */
final class DualAscent implements Solver {
  /** Steps on one row disturb the others little if the variance is spread over so many features. */
  private static final int MANY_FEATURES = 300;

  private static final int MAX_EPOCHS = 100;

  /** A class whose score would move by less is left alone, which spares most of them. */
  private static final double SMALLEST_MOVE = 0.01;

  private final Objective f;
  private final Parameters p;
  private final Batches batches;
  private final ScaledRow row;
  private final PackedWeights weights;
  private final double tolerance;
  private final int length;

  /** 2λ. */
  private final double penalty;

  // Each row's plane is slope·scores + offset.
  private final float[][] slopes;
  private final double[] offsets;

  /** The bias acts as the weight of a constant feature, of which this is the square. */
  private final double biasFeature;

  /** The penalty on that weight is on its distance from here, and so vanishes as it settles. */
  private final double[] biasCentre;

  private final double[] products;
  private final double[] scores;
  private final double[] gradient;
  private double squaredWeights;
  private double epochGap;
  private double epochLoss;
  private int steps;
  private StopReason reason = StopReason.NONE;

  /** Runs for {@code length} steps of a batch of rows each, or if that is 0 to the tolerance. */
  DualAscent(Objective f, Parameters p, Run run, double tolerance, int length) {
    this.f = f;
    this.p = p;
    this.tolerance = length > 0 ? 0 : tolerance;
    this.length = length > 0 ? length : MAX_EPOCHS * Batches.perEpoch(f.rows(), Sgd.BATCH_SIZE);
    batches = new Batches(run, f.rows(), Sgd.BATCH_SIZE, true);
    row = new ScaledRow(f.data().x);
    weights = new PackedWeights(f.classes(), f.features());
    penalty = f.curvature(p).ofPenalty();
    slopes = new float[f.rows()][f.classes()];
    offsets = new double[f.rows()];
    double typicalRow = Vectors.sum(f.data().x.variances());
    biasFeature =
        f.scoreFunction().hasBias()
            ? Math.max(typicalRow / 10, 2 * penalty / f.curvature(p).ofLoss())
            : 0;
    Arrays.fill(p.bias(), 0);
    biasCentre = new double[f.classes()];
    products = new double[f.classes()];
    scores = new double[f.classes()];
    gradient = new double[f.classes()];
    run.describe("stochastic dual ascent", OptionalDouble.empty(), 1);
  }

  /** Whether it applies, and the rows are like texts: sparse, and nearly at right angles. */
  static boolean suits(Objective f, Parameters p) {
    if (!f.scoreFunction().isLinear()
        || !f.data().x.isSparse()
        || !f.curvature(p).penaltyIsQuadratic()) {
      return false;
    }
    double[] variances = f.data().x.variances();
    double total = Vectors.sum(variances);
    return total > 1e-20
        && total < 1e20
        && total * total >= MANY_FEATURES * Vectors.dot(variances, variances);
  }

  @Override
  public Optional<Step> step() {
    if (reason != StopReason.NONE) {
      return Optional.empty();
    }
    batches.next();
    double loss = 0;
    double penaltyBefore = penalty * squaredWeights / 2;
    for (int k = batches.from; k < batches.to; k++) {
      loss += visit(batches.order[k]);
    }
    epochLoss += loss;
    if (++steps == length) {
      reason = StopReason.BUDGET_SPENT;
    }
    if (batches.endsEpoch()) {
      endEpoch();
    }
    int rows = batches.to - batches.from;
    return Optional.of(new Step(loss / rows + penaltyBefore, rows));
  }

  /** Moves row i's plane towards the tangent, and returns its weighted loss before. */
  private double visit(int i) {
    double squaredLength = row.load(i);
    weights.multiply(row, products);
    float[] slope = slopes[i];
    double height = offsets[i];
    for (int c = 0; c < scores.length; c++) {
      scores[c] = products[c] + p.bias()[c];
      height += slope[c] * scores[c];
      gradient[c] = 0;
    }
    double loss = f.loss().evaluate(scores, f.label(i), gradient);
    double distance = 0;
    for (int c = 0; c < scores.length; c++) {
      gradient[c] -= slope[c];
      distance += gradient[c] * gradient[c];
    }
    double gap = Math.abs(loss - height);
    double perSlope = f.weight(i) / (penalty * f.rows());
    double response = perSlope * (squaredLength + biasFeature);
    double share = gap >= response * distance ? 1 : gap / (response * distance);
    height += share * (loss - height);
    double smallest = SMALLEST_MOVE * Math.min(1 / response, Math.sqrt(distance) * 10 * share);
    for (int c = 0; c < scores.length; c++) {
      double change = share * gradient[c];
      if (!(Math.abs(change) <= smallest)) {
        double step = -perSlope * change;
        slope[c] += (float) change;
        weights.add(c, step, row);
        p.bias()[c] += step * biasFeature;
        squaredWeights += step * (2 * products[c] + step * squaredLength);
      }
      height -= slope[c] * scores[c];
    }
    offsets[i] = height;
    epochGap += f.weight(i) * gap;
    f.data().tally.add(Vectors.isArgMax(scores, f.label(i)) ? f.weight(i) : 0, f.weight(i));
    return f.weight(i) * loss;
  }

  private void endEpoch() {
    if (epochGap < tolerance * (epochLoss + f.rows() * penalty * squaredWeights / 2)) {
      reason = StopReason.CONVERGED;
    }
    epochGap = 0;
    epochLoss = 0;
    for (int c = 0; reason == StopReason.NONE && c < biasCentre.length; c++) {
      double pull = p.bias()[c] - biasCentre[c];
      biasCentre[c] = p.bias()[c];
      p.bias()[c] += pull;
    }
  }

  @Override
  public StopReason reason() {
    return reason;
  }

  @Override
  public void publish() {
    weights.unpack(p.weights(), f.data().x.team());
  }
}
