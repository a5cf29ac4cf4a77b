package lessons;

import static lessons.Classroom.say;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.Sgd;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gradient descent is a short loop. The batch size, the rate and the start decide how it goes. */
public final class Lesson07GradientDescent {
  private static final Regularizer PENALTY = Regularizer.l2(1e-3);
  private static final double RATE = 1;
  private static final int STEPS = 100;

  record Findings(
      double[] byHand,
      double[] fullBatch,
      double[] miniBatch,
      Map<String, Double> byRate,
      double[] badStart) {}

  private Lesson07GradientDescent() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    Dataset<String> train = Classroom.thumbnails(600, images.train());
    Trainer trainer = Trainer.softmax().withScaling(Scaling.none()).withRegularizer(PENALTY);
    Sgd allRows = Optimizer.sgd(RATE).withBatchSize(train.size()).withSteps(STEPS);
    double[] byHand =
        descend(Classroom.rowsOf(train), train.classIndices(), train.classes().size());
    double[] full = trainer.withOptimizer(allRows).fit(train).history().batchLosses();
    say(
        "The loss at step %d: %.6f from our own loop, %.6f from Trainer.",
        STEPS, byHand[STEPS - 1], full[STEPS - 1]);

    double[] mini =
        trainer.withOptimizer(allRows.withBatchSize(30)).fit(train).history().batchLosses();
    say(
        "%nBatches of 30 rows give a noisy loss, %.3f at the last step, for %.0f%% of the work.",
        mini[STEPS - 1], Math.min(100, 100.0 * 30 / train.size()));

    Map<String, Sgd> rates = new LinkedHashMap<>();
    rates.put("too low", Optimizer.sgd(0.02));
    rates.put("good", Optimizer.sgd(0.5));
    rates.put("too high", Optimizer.sgd(30));
    rates.put("decayed", Optimizer.sgd(30).withSchedule(Schedule.linear()));
    Map<String, Double> byRate = new LinkedHashMap<>();
    LineChart rateChart = new LineChart("The learning rate", "epoch", "loss").fromZero();
    say("%nThe loss after 30 epochs, at the rates 0.02, 0.5, 30, and 30 falling to 0:");
    rates.forEach(
        (name, sgd) -> {
          double[] losses =
              trainer
                  .withOptimizer(sgd.withBatchSize(30).withEpochs(30))
                  .fit(train)
                  .history()
                  .epochLosses();
          byRate.put(name, losses[losses.length - 1]);
          rateChart.line(name, losses);
          say("  %-9s %.3f", name, byRate.get(name));
        });

    double[] bad =
        trainer
            .withOptimizer(allRows)
            .withRandomInitialWeights(3)
            .fit(train)
            .history()
            .batchLosses();
    say(
        "%nLarge random weights start sure of themselves and wrong: at %.1f, not ln C = %.1f.",
        bad[0], full[0]);
    say(
        "At step %d they are still at %.2f. A linear model can simply start from 0.",
        STEPS, bad[STEPS - 1]);

    Classroom.save(
        "07-gradient-descent",
        new LineChart("The batch size", "step", "loss of the batch")
            .fromZero()
            .line("30 rows", mini)
            .line("all rows", full)
            .draw(),
        rateChart.draw(),
        new LineChart("The initial weights", "step", "loss")
            .fromZero()
            .line("zero", full)
            .line("large and random", bad)
            .draw());
    return new Findings(byHand, full, mini, byRate, bad);
  }

  /** Full-batch gradient descent from the public parts. Returns the loss before each step. */
  private static double[] descend(double[][] rows, int[] labels, int classes) {
    ScoreFunction linear = ScoreFunction.linear();
    Batch x = Batch.of(rows);
    Parameters p = Parameters.zeros(classes, x.features());
    double[] losses = new double[STEPS];
    for (int step = 0; step < STEPS; step++) {
      // Forward: from rows to scores, and from scores to the mean loss.
      double[][] scores = new double[rows.length][classes];
      double[][] dScores = new double[rows.length][classes];
      linear.forward(p, x, scores);
      for (int i = 0; i < rows.length; i++) {
        losses[step] += Loss.softmax().evaluate(scores[i], labels[i], dScores[i]) / rows.length;
        for (int c = 0; c < classes; c++) {
          dScores[i][c] /= rows.length;
        }
      }
      // Backward: the chain rule carries the derivative from the scores to W and b.
      Parameters gradient = p.zerosLike();
      linear.backward(p, x, dScores, gradient);
      for (int c = 0; c < classes; c++) {
        losses[step] += PENALTY.value(p.weights()[c]);
        PENALTY.addGradient(p.weights()[c], gradient.weights()[c]);
      }
      // Step downhill.
      p.add(-RATE, gradient);
    }
    return losses;
  }
}
