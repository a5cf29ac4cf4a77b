package io.halfspace.engine;

import io.halfspace.features.Scaling;
import io.halfspace.features.scaling.Profile;
import io.halfspace.features.scaling.Scaler;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.score.batch.Interleaved;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Translates parameters between the user's features and those that the optimizer sees: the used
 * columns, scaled, and perhaps centred.
 *
 * @param scaling the scaling, given or chosen
 * @param stated its shifts and scales
 * @param scaler the same, or centred, which only renames the bias
 */
record Coordinates(Plan plan, Scaling scaling, Scaler stated, Scaler scaler, UsedColumns columns) {
  private static final int WEIGHTS_PER_TASK = 1 << 16;

  /** Fits the given scaling, or chooses one if that is null. */
  static Coordinates fit(Plan plan, Scaling given, Profile profile, UsedColumns columns) {
    if (plan.warmStart() != null && plan.warmStart().scorer() instanceof PlugInScorer earlier) {
      // Raw parameters mean something only under the scaling that they were learned with.
      return new Coordinates(
          plan, plan.warmStart().settings().scaling(), earlier.scaler(), earlier.scaler(), columns);
    }

    Scaling scaling = given != null ? given : choose(plan.score, profile);
    Scaler stated = Scaler.fit(scaling, profile);
    boolean centre =
        plan.score.isLinear() && plan.score.hasBias() && plan.optimizer.allowsCentering();
    return new Coordinates(
        plan, scaling, stated, centre ? stated.centred(profile) : stated, columns);
  }

  private static Scaling choose(ScoreFunction score, Profile profile) {
    if (profile.isSparse()) {
      return Scaling.sparse();
    }
    // A shift would give a model without a bias one after all.
    return score.hasBias() ? Scaling.standardize() : Scaling.rootMeanSquare();
  }

  /** The parameters to start from. */
  Parameters start(int classes, RandomGenerator random) {
    if (plan.warmStart() != null) {
      Scorer earlier = plan.warmStart().scorer();
      Require.that(
          plan.score.isLinear() == earlier instanceof LinearScorer,
          "The warm start's score function is %s, but this trainer's is %s; use the same one",
          plan.warmStart().settings().scoreFunction(),
          Text.describe(plan.score));
      return plan.score.isLinear() ? unfolded(earlier.parameters()) : earlier.parameters().copy();
    }
    Parameters p = plan.score.initialParameters(classes, scaler.scale().length, random);
    if (plan.start instanceof Start.Given given) {
      Require.that(
          shape(given.parameters()).equals(shape(p)),
          "The initial weights have %s, but the model needs %s",
          shape(given.parameters()),
          shape(p));
      p.set(given.parameters());
    } else if (plan.start instanceof Start.Gaussian gaussian) {
      for (double[] row : p.weights()) {
        Arrays.setAll(row, j -> gaussian.deviation() * random.nextGaussian());
      }
    }
    for (int c = 0; plan.start != null && scaler != stated && c < classes; c++) {
      for (int j = 0; j < scaler.scale().length; j++) {
        p.bias()[c] +=
            p.weights()[c][j] * scaler.scale()[j] * (scaler.shift()[j] - stated.shift()[j]);
      }
    }
    return p;
  }

  private static String shape(Parameters p) {
    List<Integer> lengths = Arrays.stream(p.weights()).map(row -> row.length).distinct().toList();
    return p.weights().length
        + " rows of length "
        + lengths
        + " and "
        + p.bias().length
        + " biases";
  }

  private Parameters unfolded(Parameters folded) {
    Parameters p =
        Parameters.of(new double[folded.weights().length][], new double[folded.bias().length]);
    for (int c = 0; c < p.bias().length; c++) {
      double[] w = columns.select(folded.weights()[c]);
      p.bias()[c] = plan.score.hasBias() ? folded.bias()[c] + Vectors.dot(w, scaler.shift()) : 0;
      for (int j = 0; j < w.length; j++) {
        w[j] = scaler.scale()[j] == 0 ? 0 : w[j] / scaler.scale()[j];
      }
      p.weights()[c] = w;
    }
    return p;
  }

  /** Takes over the parameters. For a linear score, W·((x − shift)·scale) + b becomes W′·x + b′. */
  Scorer scorer(Parameters p, int classes, Team team) {
    if (!plan.score.isLinear()) {
      return new PlugInScorer(plan.score, p, scaler, classes);
    }
    double[] scale = scaler.scale();
    double[][] weights = new double[classes][];
    double[][] scratch = new double[team.size()][scale.length];
    team.forRanges(
        classes,
        1 + WEIGHTS_PER_TASK / scale.length,
        (from, to, worker) -> {
          double[] w = scratch[worker];
          for (int c = from; c < to; c++) {
            Interleaved.copyClass(p.weights(), c, w);
            for (int j = 0; j < w.length; j++) {
              w[j] = w[j] * scale[j] + 0.0; // adding 0.0 turns −0.0 into 0.0
            }
            if (plan.warmStart() != null) {
              keepWhatTheseRowsCannotTeach(
                  w, columns.select(plan.warmStart().scorer().parameters().weights()[c]));
            }
            p.bias()[c] -= Vectors.dot(w, scaler.shift());
            weights[c] = columns.expand(w);
          }
        });
    return new LinearScorer(Parameters.of(weights, p.bias()), columns.expand(scaler.shift()));
  }

  private void keepWhatTheseRowsCannotTeach(double[] w, double[] earlier) {
    for (int j = 0; j < w.length; j++) {
      w[j] = scaler.scale()[j] == 0 ? earlier[j] : w[j];
    }
  }
}
