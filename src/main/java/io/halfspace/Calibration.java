package io.halfspace;

import io.halfspace.design.DesignMatrix;
import io.halfspace.loss.Link;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.storage.DoubleStorage;

/**
 * p = softmax(scale·(s + offsets)): how a model's own scores s become probabilities.
 *
 * @param scale the inverse of a temperature; 0 for a model that has no probabilities
 * @param offsets one for each class, which correct class weights and base rates
 */
record Calibration(double scale, double[] offsets) {
  /** The expected square of the offsets' length, in log-odds. It keeps rare classes finite. */
  private static final double PRIOR_SQUARE = 18;

  /** What training under a loss with this link gives. */
  static Calibration of(Link link, int classes) {
    return new Calibration(link == Link.SOFTMAX ? 1 : 0, new double[classes]);
  }

  /** Whether it was fitted to rows, and not given by the loss. */
  boolean wasFitted() {
    return scale != 0 && scale != 1;
  }

  /** The calibration that makes the held-out labels most likely. */
  static Calibration fit(HeldOutScores heldOut, Optimizer optimizer, Team team) {
    int classes = heldOut.scores()[0].length;
    double[] squares = new double[heldOut.labels().length];
    for (int i = 0; i < squares.length; i++) {
      double[] s = heldOut.scores()[i];
      squares[i] = Math.max(0, Vectors.dot(s, s) - Math.pow(Vectors.sum(s), 2) / classes);
    }
    double unit = heldOut.mean(squares) > 0 ? Math.sqrt(heldOut.mean(squares)) : 1;
    double count = heldOut.count();
    DesignMatrix x = DesignMatrix.of(new DoubleStorage(heldOut.scores()), heldOut.weights(), team);
    Objective f =
        Objective.of(x, heldOut.labels(), classes, new Affine(unit), doubting(1 / (count + 2)))
            .withRegularizer(Regularizer.l2((classes - 1) / (2 * PRIOR_SQUARE * count)))
            .inDouble();
    Parameters p = Parameters.of(new double[1][classes], new double[1]);
    optimizer.minimize(f, p, Run.silent(f, p));
    double scale = Math.exp(p.bias()[0]) / unit;
    Vectors.scale(1 / scale, p.weights()[0]);
    return new Calibration(scale, p.weights()[0]);
  }

  /**
   * As in Platt scaling, each label is doubted a little, or separable rows would give certainty.
   */
  private static Loss doubting(double doubt) {
    return (scores, label, gradient) -> {
      double loss = Loss.softmax().evaluate(scores, label, gradient);
      double each = doubt / (scores.length - 1);
      for (int c = 0; c < scores.length; c++) {
        loss += each * (scores[label] - scores[c]);
        gradient[c] -= each;
      }
      gradient[label] += each * scores.length;
      return loss;
    };
  }

  /**
   * exp(b)·x / unit + w, where a row x holds a model's scores. Only the offsets w are penalised.
   */
  private record Affine(double unit) implements ScoreFunction {
    @Override
    public void forward(Parameters p, Batch x, double[][] scores) {
      double scale = Math.exp(p.bias()[0]) / unit;
      for (int i = 0; i < x.size(); i++) {
        x.row(i, scores[i]);
        Vectors.scale(scale, scores[i]);
        Vectors.addScaled(1, p.weights()[0], scores[i]);
      }
    }

    @Override
    public void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient) {
      double scale = Math.exp(p.bias()[0]) / unit;
      double[] row = new double[x.features()];
      for (int i = 0; i < x.size(); i++) {
        x.row(i, row);
        gradient.bias()[0] += scale * Vectors.dot(row, dScores[i]);
        Vectors.addScaled(1, dScores[i], gradient.weights()[0]);
      }
    }
  }
}
