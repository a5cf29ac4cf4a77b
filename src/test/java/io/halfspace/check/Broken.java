package io.halfspace.check;

import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;

/** Plug-ins put together from parts, to plant faults in. */
final class Broken {
  private Broken() {}

  interface Forward {
    void run(Parameters p, Batch x, double[][] scores);
  }

  interface Backward {
    void run(Parameters p, Batch x, double[][] dScores, Parameters gradient);
  }

  static Loss scaledGradient(Loss loss, double factor) {
    return (scores, label, gradient) -> {
      double value = loss.evaluate(scores, label, gradient);
      Vectors.scale(factor, gradient);
      return value;
    };
  }

  static Regularizer regularizer(
      ToDoubleFunction<double[]> value, BiConsumer<double[], double[]> addGradient) {
    return new Regularizer() {
      @Override
      public double value(double[] w) {
        return value.applyAsDouble(w);
      }

      @Override
      public void addGradient(double[] w, double[] gradient) {
        addGradient.accept(w, gradient);
      }
    };
  }

  static ScoreFunction score(Forward forward, Backward backward) {
    return new Score(forward, backward, false, true);
  }

  record Score(Forward ahead, Backward back, boolean isLinear, boolean hasBias)
      implements ScoreFunction {
    @Override
    public void forward(Parameters p, Batch x, double[][] scores) {
      ahead.run(p, x, scores);
    }

    @Override
    public void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient) {
      back.run(p, x, dScores, gradient);
    }
  }
}
