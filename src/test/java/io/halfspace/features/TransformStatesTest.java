package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.features.pipeline.TransformStates;
import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class TransformStatesTest {
  private static final Dataset<Integer> DATA = TestImages.noise(ImageShape.rgb(8, 9), 4, 1);
  private static final Schema INPUT = DATA.rows().schema();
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

  private static void assertRefused(TransformState state, Schema input, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TransformStates.restore(state, input))
        .withMessageContaining(message);
  }

  @Test
  void everyTransformComesBackWithTheSameBits() {
    List<FittedTransform> transforms = new ArrayList<>(ALL.transforms());
    transforms.add(Features.fit(DATA, ALL, ALL));
    for (FittedTransform transform : transforms) {
      FittedTransform restored = TransformStates.restore(transform.state().orElseThrow(), INPUT);
      assertThat(features(restored)).isEqualTo(features(transform));
      assertThat(restored).hasToString(transform.toString());
    }
  }

  @Test
  void aFunctionHasNoState() {
    assertThat(Features.fit(DATA, ALL, Features.from(x -> x)).state()).isEmpty();
  }

  @Test
  void everyPartIsNeededAndChecked() {
    TransformState sound = ALL.state().orElseThrow();
    for (String name : sound.settings().keySet()) {
      for (String nonsense :
          Arrays.asList(
              null, "", "NaN", "1e999", "concatenation", name.endsWith("low") ? "300" : "-1")) {
        Map<String, String> settings = new HashMap<>(sound.settings());
        settings.compute(name, (key, value) -> nonsense);
        assertRefused(new TransformState(sound.kind(), settings, sound.arrays()), INPUT, "");
      }
    }
    for (String name : sound.arrays().keySet()) {
      double[][] array = sound.arrays().get(name);
      double[][] huge = Vectors.copy(array);
      huge[0][0] = 1e300;
      for (double[][] nonsense :
          Arrays.asList(
              null,
              new double[0][],
              new double[][] {{}},
              Arrays.copyOf(array, array.length + 1),
              huge)) {
        Map<String, double[][]> arrays = new HashMap<>(sound.arrays());
        arrays.compute(name, (key, value) -> nonsense);
        assertRefused(
            new TransformState(sound.kind(), sound.settings(), arrays), INPUT, name.substring(2));
      }
    }
  }

  @Test
  void aHugeSettingIsRefusedOrCostsNothingToRestore() {
    Set<String> accepted = new TreeSet<>();
    for (FittedTransform transform : ALL.transforms()) {
      TransformState sound = transform.state().orElseThrow();
      for (String name : sound.settings().keySet()) {
        Map<String, String> settings = new HashMap<>(sound.settings());
        settings.put(name, "2147483644");
        try {
          features(
              TransformStates.restore(
                  new TransformState(sound.kind(), settings, sound.arrays()), INPUT));
          accepted.add(sound.kind() + " " + name);
        } catch (IllegalArgumentException refused) {
          assertThat(refused).hasMessageMatching(".*\\d.*");
        }
      }
    }
    assertThat(accepted)
        .containsExactly("channel-histogram high", "dense-sift stride", "visual-words high");
  }

  @Test
  void refusesOtherKindsInputsAndSettings() {
    TransformState hog = ALL.transforms().get(0).state().orElseThrow();
    assertRefused(
        new TransformState("java.lang.Runtime", Map.of(), Map.of()),
        INPUT,
        "no transform of the kind");
    assertRefused(hog, Schema.numbers(216), "needs images");
    assertRefused(hog, Schema.of(ImageShape.grey(40_000, 40_000)), "40000 x 40000");
    assertRefused(
        new TransformState(hog.kind(), hog.settings(), Map.of("extra", new double[1][1])),
        INPUT,
        "extra");
  }
}
