package io.halfspace.features;

import io.halfspace.data.Schema;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;

/** The name of each feature, made on demand, since sparse data may have millions of columns. */
final class FeatureNames extends AbstractList<String> implements RandomAccess {
  private final Schema input;
  private final List<Encoder> encoders;
  private final int[] starts;

  /** For each encoder, whether an earlier one could give the same names. */
  private final boolean[] repeats;

  FeatureNames(Schema input, List<Encoder> encoders) {
    this.input = input;
    this.encoders = encoders;
    starts = RowWriter.starts(encoders);
    repeats = new boolean[encoders.size()];
    Set<String> seen = new HashSet<>();
    for (int e = 0; e < repeats.length; e++) {
      Encoder encoder = encoders.get(e);
      // Names of a transform of whole rows begin with a word for its kind.
      repeats[e] =
          encoder.width() > 0
              && !seen.add(
                  input.columns().isEmpty()
                      ? encoder.featureName(0).split(" ")[0]
                      : encoder.getClass() + Arrays.toString(encoder.columns().toArray()));
    }
  }

  @Override
  public String get(int feature) {
    Objects.checkIndex(feature, size());
    if (encoders.isEmpty()) {
      return input
          .image()
          .map(shape -> ImageEncoder.pixelName(shape, feature))
          .orElse(ofColumn(feature));
    }
    int e = RowWriter.owner(starts, feature);
    return encoders.get(e).featureName(feature - starts[e])
        + (repeats[e] ? " of transform " + e : "");
  }

  @Override
  public int size() {
    return encoders.isEmpty() ? input.width() : starts[encoders.size()];
  }

  /** What a column of plain rows is called. */
  static String ofColumn(int column) {
    return "feature " + column;
  }
}
