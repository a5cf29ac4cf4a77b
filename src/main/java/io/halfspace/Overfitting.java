package io.halfspace;

import io.halfspace.features.FeatureGroup;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds groups of features, such as a column of postcodes, that held-out rows do better without.
 */
final class Overfitting {
  /** A smaller share of the loss is not worth another search for λ. */
  private static final double WORTH_MENDING = 0.01;

  private Overfitting() {}

  /** The names of the groups whose part in the trials' best fits raises the loss beyond chance. */
  static List<String> groups(List<Trial> trials, Calibration calibration) {
    HeldOutScores all = HeldOutScores.of(trials, Trial::best);
    double[] losses = all.logLosses(calibration);
    double worthMending = WORTH_MENDING * all.mean(losses);
    Problem first = trials.getFirst().train;
    List<String> names = new ArrayList<>();
    for (FeatureGroup group : first.groups()) {
      // Each weight that fits noise adds about 1/(2n) to the loss.
      double weights = (double) (group.to() - group.from()) * (first.objective().classes() - 1);
      if (group.to() - group.from() > 1 && weights / (2 * first.labels().length) > worthMending) {
        double[] gains = losses.clone();
        Vectors.addScaled(-1, without(group.name(), trials, all).logLosses(calibration), gains);
        double gain = all.mean(gains);
        Arrays.setAll(gains, i -> (gains[i] - gain) * (gains[i] - gain));
        if (gain > Math.max(worthMending, 2 * Math.sqrt(all.mean(gains) / gains.length))) {
          names.add(group.name());
        }
      }
    }
    return names;
  }

  /** The scores with a group's part replaced by its mean. */
  private static HeldOutScores without(String group, List<Trial> trials, HeldOutScores all) {
    double[][] scores = HeldOutScores.of(trials, trial -> only(group, trial)).scores();
    double[] mean = new double[scores[0].length];
    for (double[] part : scores) {
      Vectors.addScaled(1.0 / scores.length, part, mean);
    }
    for (int i = 0; i < scores.length; i++) {
      for (int c = 0; c < mean.length; c++) {
        scores[i][c] = all.scores()[i][c] - scores[i][c] + mean[c];
      }
    }
    return new HeldOutScores(scores, all.labels(), all.weights());
  }

  private static Parameters only(String name, Trial trial) {
    Parameters part = trial.best().zerosLike();
    for (FeatureGroup group : trial.train.groups()) {
      for (int c = 0; group.name().equals(name) && c < part.weights().length; c++) {
        int from = group.from();
        System.arraycopy(
            trial.best().weights()[c], from, part.weights()[c], from, group.to() - from);
      }
    }
    return part;
  }
}
