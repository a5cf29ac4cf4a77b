package io.halfspace.optim;

import io.halfspace.design.ScaledRow;
import io.halfspace.design.ScaledRows;
import io.halfspace.matrix.kernel.PackedWeights;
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
  /** With more weights than this, L-BFGS spends its time on W and not on the rows. */
  private static final int MANY_WEIGHTS = 1 << 17;

  // A row gets up to so many tangents, until this share of its gap is left.
  private static final int TANGENTS = 5;
  private static final double SETTLED = 0.1;

  /** It takes as many epochs as this much work buys, within limits. */
  private static final double WORK_BUDGET = 4e9;

  private static final int LEAST_EPOCHS = 10;
  private static final int MOST_EPOCHS = 1000;

  /** A class whose slope changes by less than this share of the most is left alone, as most are. */
  private static final double SMALLEST_CHANGE = 0.02;

  /** A row whose gap is below this share of the last batch's mean takes no step. Most soon are. */
  private static final double SMALLEST_GAP = 0.1;

  private final Objective f;
  private final Parameters p;
  private final Batches batches;
  private final HeavyColumns heavy;
  private final ScaledRows scaledRows;
  private final PackedWeights weights;
  private final double tolerance;
  private final int length;
  private final double negligible;
  private final double lossCurvature;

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
  private final double[] wanted;
  private final double[] steps;
  private double squaredWeights;
  private double epochGap;
  private double epochLoss;
  private double smallGap;
  private int taken;
  private StopReason reason = StopReason.NONE;

  /** Runs for {@code length} steps of a batch of rows each, or if that is 0 to the tolerance. */
  static StopReason minimize(Objective f, Parameters p, Run run, double tolerance, int length) {
    Optional<Parameters> start = p.isZero() ? Optional.empty() : Optional.of(p.copy());
    StopReason reason = run.drive(new DualAscent(f, p, run, tolerance, length));
    // It has no way to start but from zero, so a run that is cut short may not have caught up.
    if (start.isPresent() && reason != StopReason.CONVERGED && f.value(start.get()) < f.value(p)) {
      p.set(start.get());
      run.setWeightsInFloat(false);
    }
    return reason;
  }

  private DualAscent(Objective f, Parameters p, Run run, double tolerance, int length) {
    this.f = f;
    this.p = p;
    this.tolerance = length > 0 ? 0 : tolerance;
    int epochs = (int) Math.clamp(WORK_BUDGET / f.data().workPerPass(), LEAST_EPOCHS, MOST_EPOCHS);
    this.length = length > 0 ? length : epochs * Batches.perEpoch(f.rows(), Sgd.BATCH_SIZE);
    negligible = run.negligibleLoss();
    batches = new Batches(run, f.rows(), Sgd.BATCH_SIZE, true);

    weights = f.data().x.newKernel(f.classes()).packedWeights(f.classes(), f.features());
    penalty = f.curvature(p).ofPenalty();
    slopes = new float[f.rows()][f.classes()];
    offsets = new double[f.rows()];
    lossCurvature = f.curvature(p).ofLoss();
    heavy = new HeavyColumns(f.data().x, f.classes(), penalty * f.rows() / lossCurvature);
    scaledRows = new ScaledRows(heavy.x);
    double typicalRow = Vectors.sum(heavy.x.variances());
    biasFeature =
        f.scoreFunction().hasBias() ? Math.max(typicalRow / 10, 2 * penalty / lossCurvature) : 0;
    Arrays.fill(p.bias(), 0);
    biasCentre = new double[f.classes()];
    products = new double[f.classes()];
    scores = new double[f.classes()];
    gradient = new double[f.classes()];
    wanted = new double[f.classes()];
    steps = new double[f.classes()];
    run.describe("stochastic dual ascent", OptionalDouble.empty(), 1);
    run.setWeightsInFloat(true);
  }

  /**
   * Whether it applies, and the rows are like texts: sparse, and wide or nearly at right angles.
   */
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
        && (total * total >= HeavyColumns.EVEN_SPREAD * Vectors.dot(variances, variances)
            || (double) f.data().x.varyingColumns() * f.classes() > MANY_WEIGHTS);
  }

  @Override
  public Optional<Step> step() {
    if (reason != StopReason.NONE) {
      return Optional.empty();
    }
    batches.next();
    double lossBefore = epochLoss;
    double penaltyBefore = penaltyValue();
    double gapBefore = epochGap;
    scaledRows.forEach(batches.order, batches.from, batches.to, row -> epochLoss += visit(row));
    double loss = epochLoss - lossBefore;
    smallGap =
        batches.endsEpoch()
            ? 0
            : SMALLEST_GAP * (epochGap - gapBefore) / (batches.to - batches.from);
    if (++taken == length) {
      reason = StopReason.BUDGET_SPENT;
    }
    if (batches.endsEpoch()) {
      endEpoch();
    }
    int rows = batches.to - batches.from;
    return Optional.of(new Step(loss / rows + penaltyBefore, rows));
  }

  /** Moves a row's plane up to its loss, and W with it. Returns the row's weighted loss before. */
  private double visit(ScaledRow row) {
    int i = row.number();
    row.multiply(weights, products);
    float[] slope = slopes[i];
    for (int c = 0; c < scores.length; c++) {
      scores[c] = products[c] + p.bias()[c];
      wanted[c] = slope[c];
    }
    f.data().tally.add(Vectors.isArgMax(scores, f.label(i)) ? f.weight(i) : 0, f.weight(i));
    double loss = tangent(i);
    double height = offsets[i] + Vectors.dot(wanted, scores);
    double gap = f.weight(i) * Math.abs(loss - height);
    epochGap += gap;
    if (gap <= smallGap) {
      return f.weight(i) * loss;
    }
    double squaredLength = row.squaredLength();
    double perSlope = f.weight(i) / (penalty * f.rows());
    height = raisePlane(i, loss, height, perSlope * (squaredLength + biasFeature));
    double largest = 0;
    for (int c = 0; c < scores.length; c++) {
      largest = Math.max(largest, Math.abs(wanted[c] - slope[c]));
    }
    for (int c = 0; c < scores.length; c++) {
      double change = wanted[c] - slope[c];
      double step = Math.abs(change) <= SMALLEST_CHANGE * largest ? 0 : -perSlope * change;
      slope[c] = step == 0 ? slope[c] : (float) wanted[c];
      p.bias()[c] += step * biasFeature;
      squaredWeights += step * (2 * products[c] + step * squaredLength);
      height -= slope[c] * scores[c];
      steps[c] = step;
    }
    row.addTo(weights, steps);
    offsets[i] = height;
    return f.weight(i) * loss;
  }

  /**
   * Mixes tangents into the wanted slope, by the share that raises the dual objective most. The
   * scores follow as they will once W has moved, so further tangents cost no further products.
   *
   * @param response by how much the scores fall for each unit of slope
   * @return the plane's height at the new scores
   */
  private double raisePlane(int i, double firstLoss, double firstHeight, double response) {
    double loss = firstLoss;
    double height = firstHeight;
    double enough = SETTLED * Math.abs(loss - height);
    for (int k = 0; k < TANGENTS && !(Math.abs(loss - height) <= enough); k++) {
      Vectors.addScaled(-1, wanted, gradient);
      double gap = Math.abs(loss - height);
      double bend = response * Vectors.dot(gradient, gradient);
      double share = gap >= bend ? 1 : gap / bend;
      Vectors.addScaled(share, gradient, wanted);
      Vectors.addScaled(-response * share, gradient, scores);
      height += share * (loss - height - response * Vectors.dot(wanted, gradient));
      loss = k + 1 < TANGENTS ? tangent(i) : loss;
    }
    return height;
  }

  private double tangent(int i) {
    Arrays.fill(gradient, 0);
    return f.loss().evaluate(scores, f.label(i), gradient);
  }

  private double penaltyValue() {
    return penalty * (squaredWeights - heavy.extraSquares(weights)) / 2;
  }

  private void endEpoch() {
    double[] pull = p.bias().clone();
    Vectors.addScaled(-1, biasCentre, pull);
    // What the extra penalties hold back is a slope of the true objective.
    double unrest =
        heavy.unrest(weights)
            + (biasFeature > 0 ? Vectors.dot(pull, pull) / (biasFeature * biasFeature) : 0);
    double gap = epochGap / f.rows() + penalty * penalty * unrest * f.classes() / lossCurvature;
    double objective = epochLoss / f.rows() + penaltyValue();
    if (gap < tolerance * Math.max(objective, negligible)) {
      reason = StopReason.CONVERGED;
    }
    epochGap = 0;
    epochLoss = 0;
    if (reason == StopReason.NONE) {
      squaredWeights += heavy.follow(weights);
      Vectors.addScaled(HeavyColumns.CENTRE_SPEED, pull, biasCentre);
      Vectors.addScaled(HeavyColumns.CENTRE_SPEED, pull, p.bias());
    }
  }

  @Override
  public StopReason reason() {
    return reason;
  }

  @Override
  public void publish() {
    weights.unpack(p.weights(), f.data().x.team());
    heavy.restore(p.weights());
  }

  @Override
  public void exchange(Exchange with) {
    taken = with.count("step", taken, length);
    reason = with.reason("reason", reason);
    squaredWeights = with.number("squaredWeights", squaredWeights);
    with.rows("slopes", slopes);
    with.rows("offsets", offsets);
    with.rows("biasCentre", biasCentre);
    heavy.exchange(with);
    Parameters unpacked = Parameters.of(new double[f.classes()][f.features()], p.bias());
    weights.unpack(unpacked.weights(), f.data().x.team());
    with.parameters("parameters", unpacked);
    for (int j = 0; with.loads() && j < f.features(); j++) {
      for (int c = 0; c < f.classes(); c++) {
        weights.set(c, j, unpacked.weights()[c][j]);
      }
    }
  }
}
