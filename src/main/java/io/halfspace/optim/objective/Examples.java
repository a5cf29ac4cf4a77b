package io.halfspace.optim.objective;

import io.halfspace.data.Dataset;
import io.halfspace.features.scaling.Profile;
import io.halfspace.features.scaling.Scaler;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.Storage;

/**
 * The rows that an objective sums over.
 *
 * @param features the rows before scaling
 * @param scaler applied as they are read
 * @param labels the place of each row's class
 * @param weights each row's weight
 * @param classes the number of classes
 * @param profile what is known about the features
 * @param team the threads to use
 */
public record Examples(
    Storage features,
    Scaler scaler,
    int[] labels,
    double[] weights,
    int classes,
    Profile profile,
    Team team) {
  /** A data set of features under a given scaling. */
  public static Examples of(Dataset<?> data, Scaler scaler, Team team) {
    Storage features = data.rows().storage();
    double[] weights = data.rowWeights();
    return new Examples(
        features,
        scaler,
        data.classIndices(),
        weights,
        data.classes().size(),
        new Profile(features, weights, team),
        team);
  }

  /** A data set of features as it is. */
  public static Examples unscaled(Dataset<?> data, Team team) {
    return of(data, Scaler.identity(data.rows().schema().width()), team);
  }

  /** The same rows under another scaling. */
  public Examples scaledBy(Scaler newScaler) {
    return new Examples(features, newScaler, labels, weights, classes, profile, team);
  }

  /** The number of rows. */
  public int size() {
    return labels.length;
  }

  /** The mean square of each feature after scaling. */
  public double[] meanSquares() {
    return scaler.meanSquares(profile.statistics());
  }
}
