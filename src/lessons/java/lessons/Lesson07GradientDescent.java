package lessons;

import static lessons.Classroom.say;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.Sgd;
import io.halfspace.pictures.Chart;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.stream.IntStream;

/** Gradient descent is a short loop. How far each step goes decides whether it works. */
public final class Lesson07GradientDescent {
  private static final double LAMBDA = 0.01;
  private static final int STEPS = 100;

  /** A rate that suits thumbnails; {@link #rates} tries others. */
  private static final double RATE = 0.1;

  private static final Trainer TRAINER =
      Trainer.softmax().withScaling(Scaling.none()).withRegularizer(Regularizer.l2(LAMBDA));

  private Lesson07GradientDescent() {}

  public static void main(String[] args) throws IOException {
    Dataset<String> images = Classroom.atMost(600, Classroom.images(args).train());
    Dataset<String> train = Classroom.thumbnails(images);
    double[] ours = descend(train, RATE);
    double[] trainers = losses(TRAINER.withOptimizer(steps(RATE, train.size())), train);
    say(
        "The loss at step %d: %.5f from our own loop, %.5f from Trainer.",
        STEPS, ours[STEPS - 1], trainers[STEPS - 1]);

    Classroom.save("07-rates", rates(train), explosion(train));
    Classroom.save("07-batches-and-starts", miniBatches(train), starts(train));
    centring(images);
  }

  /** Gradient descent on all the rows, from the public parts. Returns the loss before each step. */
  private static double[] descend(Dataset<String> data, double rate) {
    ScoreFunction linear = ScoreFunction.linear();
    Regularizer penalty = Regularizer.l2(LAMBDA);
    Batch x = Batch.of(Classroom.rowsOf(data));
    int[] labels = data.classIndices();
    int classes = data.classes().size();
    Parameters p = Parameters.zeros(classes, x.features());
    double[] losses = new double[STEPS];
    for (int step = 0; step < STEPS; step++) {
      // Forward: from rows to scores, and from scores to the mean loss.
      double[][] scores = new double[x.size()][classes];
      double[][] dScores = new double[x.size()][classes];
      linear.forward(p, x, scores);
      for (int i = 0; i < x.size(); i++) {
        losses[step] += Loss.softmax().evaluate(scores[i], labels[i], dScores[i]) / x.size();
        for (int c = 0; c < classes; c++) {
          dScores[i][c] /= x.size();
        }
      }
      // Backward: the chain rule carries the derivative from the scores to W and b.
      Parameters gradient = p.zerosLike();
      linear.backward(p, x, dScores, gradient);
      for (int c = 0; c < classes; c++) {
        losses[step] += penalty.value(p.weights()[c]);
        penalty.addGradient(p.weights()[c], gradient.weights()[c]);
      }
      // Step downhill.
      p.add(-rate, gradient);
    }
    return losses;
  }

  private static BufferedImage rates(Dataset<String> train) {
    Chart chart = Chart.of("The learning rate", "step", "loss").withYFromZero();
    say("%nA low rate crawls. A high one jumps across the valley, and the loss rises.");
    double high = 8;
    for (double rate : new double[] {0.01, RATE, high}) {
      chart = report(chart, "rate " + rate, descend(train, rate));
    }
    Sgd decaying = steps(high, train.size()).withSchedule(Schedule.linear());
    return report(chart, high + ", falling to 0", losses(TRAINER.withOptimizer(decaying), train))
        .draw();
  }

  private static Chart report(Chart chart, String name, double[] losses) {
    say(
        "  %-18s loss %.3f at the end; it rose in %d steps",
        name, losses[STEPS - 1], rises(losses));
    return chart.withLine(name, losses);
  }

  /** The penalty's own step multiplies W by 1 − 2·rate·λ. Below −1, W swings ever wider. */
  private static BufferedImage explosion(Dataset<String> train) {
    double rate = 1.1 / LAMBDA;
    double[] losses = descend(train, rate);
    say("%nAt the rate %.0f each step lands farther up the other side of the valley.", rate);
    say("The loss explodes from %.1f to %.0e.", losses[0], losses[STEPS - 1]);
    try {
      TRAINER.withOptimizer(steps(rate, train.size())).fit(train);
    } catch (DivergenceException e) {
      say("Trainer stops such a run: %s", e.getMessage());
    }
    return Chart.of("At a rate of " + Math.round(rate) + " it explodes", "step", "loss")
        .withLogY()
        .withLine("loss", losses)
        .draw();
  }

  private static BufferedImage miniBatches(Dataset<String> train) {
    int rows = Math.min(30, train.size());
    double[] noisy = losses(TRAINER.withOptimizer(steps(RATE, rows)), train);
    say(
        "%nA batch of %d rows estimates the gradient for %.0f%% of the work.",
        rows, 100.0 * rows / train.size());
    say("Its loss rose in %d of the steps, and ended at %.3f.", rises(noisy), noisy[STEPS - 1]);
    return Chart.of("The batch size", "step", "loss of the batch")
        .withYFromZero()
        .withLine(rows + " rows", noisy)
        .withLine("all rows", descend(train, RATE))
        .draw();
  }

  private static BufferedImage starts(Dataset<String> train) {
    Trainer trainer = TRAINER.withOptimizer(steps(RATE, train.size()));
    double[] zero = losses(trainer, train);
    double[] random = losses(trainer.withRandomInitialWeights(1), train);
    say("%nFrom W = 0 the loss goes from %.1f to %.2f.", zero[0], zero[STEPS - 1]);
    say("From large random weights it goes from %.1f to %.2f.", random[0], random[STEPS - 1]);
    return Chart.of("The first weights", "step", "loss")
        .withYFromZero()
        .withLine("zero", zero)
        .withLine("large and random", random)
        .draw();
  }

  /** Raw images all point much the same way, and that one steep direction limits the rate. */
  private static void centring(Dataset<String> images) {
    Dataset<String> raw = images.withRows(images.rows().resized(ImageShape.grey(8, 8)));
    say("%nOn pixels from 0 to 255, the highest rate at which the loss never rises:");
    say("  as they are          %.1e", highestSteadyRate(Scaling.none(), raw));
    say("  less the mean image  %.1e", highestSteadyRate(Scaling.center(), raw));
  }

  /** Doubles a tiny rate for as long as that is safe. */
  private static double highestSteadyRate(Scaling scaling, Dataset<String> data) {
    Trainer trainer = TRAINER.withScaling(scaling);
    double rate = 1e-7;
    while (rises(losses(trainer.withOptimizer(steps(2 * rate, data.size())), data)) == 0) {
      rate *= 2;
    }
    return rate;
  }

  private static Sgd steps(double rate, int batchSize) {
    return Optimizer.sgd(rate).withBatchSize(batchSize).withSteps(STEPS);
  }

  private static double[] losses(Trainer trainer, Dataset<String> train) {
    return trainer.fit(train).history().batchLosses();
  }

  private static long rises(double[] losses) {
    return IntStream.range(1, losses.length).filter(k -> losses[k] > losses[k - 1]).count();
  }
}
