package lessons.playground;

import io.halfspace.data.Dataset;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Objective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The mathematics of the playground, without a window: some points, W and b, and a step. */
final class Experiment {
  static final int CLASSES = 3;

  /** The curve shows this many of the latest steps. */
  static final int REMEMBERED_STEPS = 1000;

  /** A loss this large has exploded, and further steps would overflow. */
  private static final double EXPLODED = 1e9;

  record Point(double x, double y, int label) {}

  /** What the controls choose. With {@code curved}, x² + y² is a third feature. */
  record Setup(Loss loss, Regularizer regularizer, double rate, boolean curved) {}

  private final List<Point> points = new ArrayList<>(clusters());
  private final Deque<Double> earlierLosses = new ArrayDeque<>();
  private Setup setup;
  private Parameters parameters;
  private int steps;

  Experiment(Setup setup) {
    this.setup = setup;
    reset();
  }

  /** Three groups that lines can separate. */
  static List<Point> clusters() {
    return List.of(
        new Point(1.0, 0.8, 0),
        new Point(1.6, 0.5, 0),
        new Point(0.6, 1.5, 0),
        new Point(-0.8, 0.6, 1),
        new Point(-0.6, 1.4, 1),
        new Point(-1.4, 0.3, 1),
        new Point(1.3, -0.8, 2),
        new Point(0.6, -1.3, 2),
        new Point(-0.8, -1.1, 2));
  }

  /** A disc inside a ring inside a ring, which no lines can separate. */
  static List<Point> rings() {
    double[] radii = {0.45, 1.2, 1.75};
    int each = 8;
    List<Point> rings = new ArrayList<>();
    for (int label = 0; label < CLASSES; label++) {
      for (int k = 0; k < each; k++) {
        double angle = 2 * Math.PI * (k + label / 2.0) / each;
        rings.add(new Point(radii[label] * Math.cos(angle), radii[label] * Math.sin(angle), label));
      }
    }
    return rings;
  }

  /** One step of gradient descent on all the points. */
  void step() {
    Parameters gradient = parameters.zerosLike();
    earlierLosses.addLast(objective().gradient(parameters, gradient));
    parameters.add(-setup.rate(), gradient);
    steps++;
    if (earlierLosses.size() > REMEMBERED_STEPS) {
      earlierLosses.removeFirst();
    }
  }

  /** Goes back to weights that point the wrong ways. W = 0 would have no lines to show. */
  void reset() {
    parameters = Parameters.zeros(CLASSES, features(0, 0).length);
    for (int c = 0; c < CLASSES; c++) {
      double angle = Math.toRadians(150 + 120 * c);
      parameters.weights()[c][0] = Math.cos(angle);
      parameters.weights()[c][1] = Math.sin(angle);
    }
    earlierLosses.clear();
    steps = 0;
  }

  /** Keeps the weights, unless the number of features changes. */
  void choose(Setup chosen) {
    boolean otherFeatures = chosen.curved() != setup.curved();
    setup = chosen;
    if (otherFeatures) {
      reset();
    }
  }

  Setup setup() {
    return setup;
  }

  /** The list itself, to edit. It must keep at least one point. */
  List<Point> points() {
    return points;
  }

  /** W and b themselves, to edit. */
  Parameters parameters() {
    return parameters;
  }

  Parameters gradient() {
    Parameters gradient = parameters.zerosLike();
    objective().gradient(parameters, gradient);
    return gradient;
  }

  /** The mean loss of the points plus the penalty. */
  Objective objective() {
    Dataset<Integer> data =
        Dataset.of(rows(), points.stream().mapToInt(Point::label).toArray())
            .withClasses(List.of(0, 1, 2));
    return Objective.of(data, ScoreFunction.linear(), setup.loss(), setup.regularizer());
  }

  /** The objective before each of the latest steps, and then as it is now. */
  double[] losses() {
    List<Double> losses = new ArrayList<>(earlierLosses);
    losses.add(objective().value(parameters));
    return losses.stream().mapToDouble(Double::doubleValue).toArray();
  }

  int steps() {
    return steps;
  }

  boolean hasExploded() {
    return !(objective().value(parameters) < EXPLODED);
  }

  double[] features(double x, double y) {
    return setup.curved() ? new double[] {x, y, x * x + y * y} : new double[] {x, y};
  }

  /** W·x + b for each row of features. */
  double[][] scores(double[]... rows) {
    double[][] scores = new double[rows.length][CLASSES];
    ScoreFunction.linear().forward(parameters, Batch.of(rows), scores);
    return scores;
  }

  double[] scores(Point point) {
    return scores(features(point.x(), point.y()))[0];
  }

  double loss(Point point) {
    return setup.loss().evaluate(scores(point), point.label(), new double[CLASSES]);
  }

  long pointsRight() {
    return points.stream().filter(point -> winner(scores(point)) == point.label()).count();
  }

  static int winner(double[] scores) {
    int best = 0;
    for (int c = 1; c < scores.length; c++) {
      best = scores[c] > scores[best] ? c : best;
    }
    return best;
  }

  private double[][] rows() {
    return points.stream().map(point -> features(point.x(), point.y())).toArray(double[][]::new);
  }
}
