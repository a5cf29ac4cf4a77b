package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.check.GradientCheck;
import io.halfspace.check.GradientReport;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.optim.StopReason;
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

  record Findings(
      double guessed,
      double descended,
      double largestDifference,
      int evaluations,
      GradientReport right,
      GradientReport buggy) {}

  private Lesson06FindingW() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    Dataset<String> train = Classroom.thumbnails(100, images.train());
    int classes = train.classes().size();
    Trainer trainer =
        Trainer.softmax().withScaling(Scaling.none()).withRegularizer(Regularizer.none());
    Classifier<String> guessed = trainer.withOptimizer(Lesson06FindingW::randomSearch).fit(train);
    Classifier<String> descended =
        trainer.withOptimizer(Optimizer.sgd(2).withSteps(STEPS)).fit(train);
    Evaluation<String> luck = guessed.evaluate(train);
    Evaluation<String> descent = descended.evaluate(train);
    say(
        "The best of %d random guesses: loss %.3f, %.0f%% of the training images right.",
        GUESSES, luck.logLoss(), 100 * luck.accuracy());
    say(
        "%d steps down the gradient:     loss %.3f, %.0f%%.",
        STEPS, descent.logLoss(), 100 * descent.accuracy());

    Objective f = Objective.of(train, ScoreFunction.linear(), Loss.softmax(), Regularizer.none());
    Parameters p = Parameters.random(classes, 64, 0.1, new Random(1));
    Parameters analytic = p.zerosLike();
    f.gradient(p, analytic);
    double largest = 0;
    int evaluations = 0;
    for (int c = 0; c < classes; c++) {
      for (int j = 0; j < 64; j++) {
        largest = Math.max(largest, Math.abs(slope(f, p, c, j) - analytic.weights()[c][j]));
        evaluations += 2;
      }
    }
    say(
        "%nThe numerical gradient nudges each weight up and down: %d passes over the data.",
        evaluations);
    say("The analytic gradient takes one pass, and the two differ by at most %.0e.", largest);

    // A classic slip: the derivative by the true class's score is p - 1, not p.
    Loss planted =
        (scores, label, gradient) -> {
          double loss = Loss.softmax().evaluate(scores, label, gradient);
          gradient[label] += 1;
          return loss;
        };
    GradientReport right = GradientCheck.of(Loss.softmax(), new double[] {1, -2, 0}, 0).run();
    GradientReport buggy = GradientCheck.of(planted, new double[] {1, -2, 0}, 0).run();
    say(
        "%nSo train with the analytic gradient, and check it against the numerical one.%n%s",
        right);
    say("%nThe same loss with a planted bug:%n%s", buggy);

    double[] losses = descended.history().batchLosses();
    double passesPerStep = evaluations; // the numerical gradient would take the same steps
    Classroom.save(
        "06-finding-w",
        new LineChart("What each way of finding W costs", "passes over the data", "loss")
            .logX()
            .fromZero()
            .line("random search", guessed.history().batchLosses())
            .line(
                "numerical gradient",
                IntStream.rangeClosed(1, STEPS).mapToDouble(step -> step * passesPerStep).toArray(),
                losses)
            .line("analytic gradient", losses)
            .draw());
    return new Findings(luck.logLoss(), descent.logLoss(), largest, evaluations, right, buggy);
  }

  /** An {@link Optimizer} of our own: it tries random weights and keeps the best. */
  private static StopReason randomSearch(Objective f, Parameters p, Run run) {
    double least = f.value(p);
    for (int k = 0; k < GUESSES && run.stopRequest().isEmpty(); k++) {
      Parameters guess =
          Parameters.random(p.weights().length, p.weights()[0].length, 0.1, run.random());
      double loss = f.value(guess);
      if (loss < least) {
        least = loss;
        p.set(guess);
      }
      run.recordStep(least);
    }
    return run.stopRequest().orElse(StopReason.STEP_LIMIT);
  }

  /** (f(w + h) − f(w − h)) / 2h for one weight. */
  private static double slope(Objective f, Parameters p, int c, int j) {
    double h = 1e-5;
    double w = p.weights()[c][j];
    p.weights()[c][j] = w + h;
    double above = f.value(p);
    p.weights()[c][j] = w - h;
    double below = f.value(p);
    p.weights()[c][j] = w;
    return (above - below) / (2 * h);
  }
}
