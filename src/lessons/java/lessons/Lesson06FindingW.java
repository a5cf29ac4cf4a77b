package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.check.GradientCheck;
import io.halfspace.data.Dataset;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.optim.StopReason;
import io.halfspace.pictures.Chart;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;

/** Three ways to find W: guess, measure the slope, or work the slope out. */
public final class Lesson06FindingW {
  private static final int GUESSES = 1000;
  private static final int STEPS = 100;

  /** Lesson 7 shows how to choose it. */
  private static final double RATE = 0.1;

  /** The size of a random weight: small, since large ones are sure of themselves and wrong. */
  private static final double DEVIATION = 0.025;

  private Lesson06FindingW() {}

  public static void main(String[] args) throws IOException {
    Dataset<String> train =
        Classroom.thumbnails(Classroom.atMost(100, Classroom.images(args).train()));
    Trainer trainer =
        Trainer.softmax().withScaling(Scaling.none()).withRegularizer(Regularizer.none());
    Classifier<String> guessed = trainer.withOptimizer(Lesson06FindingW::randomSearch).fit(train);
    Classifier<String> descended =
        trainer.withOptimizer(Optimizer.sgd(RATE).withSteps(STEPS)).fit(train);
    print("The best of " + GUESSES + " random guesses", guessed.evaluate(train));
    print(STEPS + " steps down the gradient", descended.evaluate(train));

    Objective f = Objective.of(train, ScoreFunction.linear(), Loss.softmax(), Regularizer.none());
    int passes = 2 * f.classes() * f.features();
    say(
        "%nThe numerical gradient nudges each weight up and down: %d passes over the data.",
        passes);
    say(
        "The analytic gradient takes one pass, and the two differ by at most %.0e.",
        largestDifference(f));
    catchABug();

    // The two gradients agree, so they would take the same steps, at different costs.
    double[] losses = descended.history().batchLosses();
    double[] costs = IntStream.rangeClosed(1, losses.length).mapToDouble(k -> k * passes).toArray();
    Classroom.save(
        "06-finding-w",
        Chart.of("What each way of finding W costs", "passes over the data", "loss")
            .withLogX()
            .withYFromZero()
            .withLine("random search", guessed.history().batchLosses())
            .withLine("numerical gradient", costs, losses)
            .withLine("analytic gradient", losses)
            .draw());
  }

  private static void print(String method, Evaluation<String> result) {
    say(
        "%s: loss %.3f, %.0f%% of the training images right.",
        method, result.logLoss(), 100 * result.accuracy());
  }

  /** An {@link Optimizer} of our own: it tries random weights and keeps the best. */
  private static StopReason randomSearch(Objective f, Parameters p, Run run) {
    double least = f.value(p);
    for (int k = 0; k < GUESSES && run.stopRequest().isEmpty(); k++) {
      Parameters guess = Parameters.random(f.classes(), f.features(), DEVIATION, run.random());
      double loss = f.value(guess);
      if (loss < least) {
        least = loss;
        p.set(guess);
      }
      run.recordStep(least);
    }
    return run.stopRequest().orElse(StopReason.STEP_LIMIT);
  }

  /** Between the two gradients, at random weights. */
  private static double largestDifference(Objective f) {
    Parameters p =
        Parameters.random(f.classes(), f.features(), DEVIATION, new Random(Classroom.SEED));
    Parameters analytic = p.zerosLike();
    f.gradient(p, analytic);
    double largest = 0;
    for (int c = 0; c < f.classes(); c++) {
      for (int j = 0; j < f.features(); j++) {
        largest = Math.max(largest, Math.abs(slope(f, p, c, j) - analytic.weights()[c][j]));
      }
    }
    return largest;
  }

  /** (f(w + h) − f(w − h)) / 2h for one weight. */
  private static double slope(Objective f, Parameters p, int c, int j) {
    double h = 1e-5; // A larger h feels the curve's bend, and a smaller one drowns in rounding.
    double w = p.weights()[c][j];
    p.weights()[c][j] = w + h;
    double above = f.value(p);
    p.weights()[c][j] = w - h;
    double below = f.value(p);
    p.weights()[c][j] = w;
    return (above - below) / (2 * h);
  }

  private static void catchABug() {
    // A classic slip: the derivative by the true class's score is p - 1, not p.
    Loss buggy =
        (scores, label, gradient) -> {
          double loss = Loss.softmax().evaluate(scores, label, gradient);
          gradient[label] += 1;
          return loss;
        };
    double[] scores = {1, -2, 0};
    say("%nSo train with the analytic gradient, and check it against the numerical one.");
    say("%s", GradientCheck.of(Loss.softmax(), scores, 0).run());
    say("%nThe same loss with a planted bug:%n%s", GradientCheck.of(buggy, scores, 0).run());
  }
}
