package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class SavedFeaturesTest {
  private static final Dataset<Integer> DATA = TestImages.noise(ImageShape.rgb(8, 9), 4, 1);
  private static final Features ALL =
      Features.fit(
          DATA,
          new Hog(5, 3, 2, Hog.Norm.L1_SQRT),
          HueHistogram.of(5),
          ChannelHistogram.of(3),
          new DenseSift(4, 3),
          VisualWords.patches(19).withGrid(3),
          VisualWords.sift(4).withStride(2).withEncoding(VisualWords.Encoding.HARD));

  private static double[] features(FittedTransform transform) {
    double[] features = new double[transform.width()];
    transform.newExtractor().extract(DATA.rows().row(1), features);
    return features;
  }

  /** The state of all the transforms with one leaf replaced, or removed if the value is null. */
  private static State changed(String key, Object value) {
    Map<String, Object> leaves = new HashMap<>(ALL.state().leaves());
    leaves.compute(key, (unused, old) -> value);
    State state = new State();
    leaves.forEach(state::put);
    return state;
  }

  private static void assertRefused(State state, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.restore(state))
        .withMessageContaining(message);
  }

  @Test
  void everyTransformComesBackWithTheSameBits() {
    List<FittedTransform> transforms = new ArrayList<>(ALL.transforms());
    transforms.add(Features.fit(DATA, ALL, ALL));
    for (FittedTransform transform : transforms) {
      Features features = Features.fit(DATA, transform);
      Features restored = Features.restore(features.state());
      assertThat(features(restored)).isEqualTo(features(transform));
      assertThat(restored).hasToString(transform.toString());
      assertThat(restored.names()).isEqualTo(features.names());
    }
  }

  @Test
  void aFunctionHasNoState() {
    assertThatIllegalArgumentException()
        .isThrownBy(Features.fit(DATA, ALL, Features.from(x -> x))::state)
        .withMessageContaining("Transform 6, custom, cannot be saved");
  }

  @Test
  void everyPartIsNeededAndChecked() {
    ALL.state()
        .leaves()
        .forEach((key, leaf) -> {
          if (leaf instanceof double[][] array) {
            double[][] huge = Vectors.copy(array);
            huge[0][0] = 1e300;
            double[][] longer = Arrays.copyOf(array, 200);
            Arrays.fill(longer, array[0]);
            for (Object nonsense :
                Arrays.asList(null, "1", new double[0][], new double[][] {{}}, longer, huge)) {
              assertRefused(changed(key, nonsense), key.substring(key.lastIndexOf('.') + 1));
            }
          } else {
            for (String nonsense :
                Arrays.asList(
                    null, "", "NaN", "1e999", "word", key.endsWith("low") ? "300" : "-1")) {
              assertRefused(changed(key, nonsense), "");
            }
          }
        });
  }

  @Test
  void aHugeSettingIsRefusedOrCostsNothingToRestore() {
    Set<String> accepted = new TreeSet<>();
    for (String key : ALL.state().leaves().keySet()) {
      try {
        features(Features.restore(changed(key, "2147483644")));
        accepted.add(key);
      } catch (IllegalArgumentException refused) {
        assertThat(refused).hasMessageMatching(".*\\d.*");
      }
    }
    assertThat(accepted)
        .containsExactly(
            "transforms.2.high", "transforms.3.stride", "transforms.4.high", "transforms.5.high");
  }

  @Test
  void refusesOtherKindsInputsAndSettings() {
    assertRefused(changed("transforms.0.kind", "java.lang.Runtime"), "no transform of the kind");
    assertRefused(changed("input.image.width", null), "needs images");
    assertRefused(changed("transforms.0.extra", new double[1][1]), "extra");
    State huge = ALL.state().put("input.width", 1_600_000_000);
    huge.part("input.image").put("width", 40_000).put("height", 40_000).put("channels", 1);
    assertRefused(huge, "40000 x 40000");
  }
}
