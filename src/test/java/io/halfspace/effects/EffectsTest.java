package io.halfspace.effects;

import static io.halfspace.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.features.Splines;
import io.halfspace.pictures.Pictures;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class EffectsTest {
  private static final Offset<Double> CLOSE = within(1e-9);

  /** The log-odds of "yes" are 2·x₀ − 3·x₁ + 1. */
  private static final Classifier<String> KNOWN =
      Classifier.of(List.of("no", "yes"), new double[][] {{-1, 1}, {1, -2}}, new double[] {0, 1});

  /** Means 1 and 2; deviations 1 and 2. */
  private static final Dataset<String> CORNERS =
      Dataset.of(new double[][] {{0, 0}, {0, 4}, {2, 0}, {2, 4}}, List.of("no", "no", "yes", "no"));

  private static final Dataset<String> TABLE = table();
  private static final Classifier<String> MODEL =
      Trainer.softmax()
          .withFeatures(Splines.defaults().withInteractions().withPair("noise", "u"))
          .fit(TABLE);
  private static final Effects<String> LEARNED = Effects.of(MODEL, TABLE);

  /** The log-odds of "yes" are 6u² − 2, and 1.5·v more on the left side but less on the right. */
  private static Dataset<String> table() {
    Random random = new Random(1);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      double u = 2 * random.nextDouble() - 1;
      double v = 2 * random.nextDouble() - 1;
      boolean left = random.nextBoolean();
      boolean yes =
          random.nextDouble() < 1 / (1 + Math.exp(2 - 6 * u * u - (left ? 1.5 : -1.5) * v));
      rows.add(
          Map.of(
              "u",
              u,
              "v",
              v,
              "side",
              left ? "left" : "right",
              "noise",
              random.nextDouble(),
              "y",
              yes ? "yes" : "no"));
    }
    return Dataset.ofRecords(rows, "y");
  }

  private static double logOdds(Classifier<String> model, Map<String, ?> row) {
    return Math.log(model.probability(row, "yes") / model.probability(row, "no"));
  }

  @Test
  void aKnownLinearModelGivesItsOwnNumbers() {
    Effects<String> effects = Effects.of(KNOWN, CORNERS);
    assertThat(effects.importance()).hasToString("[feature 1: 6.000, feature 0: 2.000]");
    assertThat(effects.explain(new double[] {4, 3}, "yes"))
        .hasToString("[feature 0: 6.000, feature 1: -3.000]");
    assertThat(effects.curve("feature 1", "no").numbers()).containsExactly(0, 4);
    assertThat(effects.curve("feature 1", "no").effects())
        .containsExactly(new double[] {-6, 6}, CLOSE);
    assertThat(effects.surface("feature 0", "feature 1", "yes").effects())
        .isDeepEqualTo(new double[][] {{4, -8}, {8, -4}});
    assertThat(effects.pairs()).isEmpty();
    assertThat(Effects.of(KNOWN, CORNERS.withRowWeights(new double[] {1, 0, 1, 0})).importance())
        .hasToString("[feature 0: 2.000, feature 1: 0.000]");
  }

  @Test
  void withThreeClassesAnEffectIsAgainstTheMeanOfTheOthers() {
    Classifier<Integer> model =
        Classifier.of(List.of(0, 1, 2), new double[][] {{5, 7}, {1, 7}, {3, 7}}, new double[3]);
    assertThat(Effects.of(model, CORNERS).explain(new double[] {2, 9}, 0))
        .hasToString("[feature 0: 3.000]");
  }

  @Test
  void aLearnedCurveIsTheTrueOne() {
    Curve curve = LEARNED.curve("u", "yes");
    double[] u = curve.numbers();
    assertThat(u).hasSize(101).isSorted();
    assertThat(
            IntStream.range(0, 101)
                .mapToDouble(k -> Math.abs(curve.effects()[k] - (6 * u[k] * u[k] - 2)))
                .average()
                .orElseThrow())
        .isLessThan(0.3);
    assertThat(LEARNED.curve("side", "yes").categories())
        .containsExactlyInAnyOrder("left", "right");
  }

  @Test
  void importanceCountsPairsButLendsAWeakColumnNothingOfItsPartner() {
    Map<String, Double> sizes = new HashMap<>();
    LEARNED.importance().forEach(column -> sizes.put(column.name(), column.size()));
    assertThat(sizes).containsOnlyKeys("u", "v", "side", "noise");
    // For uniform values the deviation of 6u² is 6·√(4/45), and that of ±1.5v is 1.5/√3.
    assertThat(sizes.get("u")).isCloseTo(1.79, within(0.2));
    assertThat(sizes.get("v")).isCloseTo(0.87, within(0.2));
    assertThat(sizes.get("side")).isCloseTo(0.87, within(0.2));
    assertThat(sizes.get("noise")).isLessThan(0.25);
    assertThat(LEARNED.pairs()).startsWith(new Splines.Pair("side", "v"));
  }

  @Test
  void thePartsOfARowAddUpToItsLogOdds() {
    Map<String, Object> one = TABLE.rows().record(0);
    Map<String, Object> other = TABLE.rows().record(1);
    assertThat(LEARNED.explain(one, "yes")).extracting(Effect::name).contains("u", "side × v");
    assertThat(
            LEARNED.explain(one, "yes").stream().mapToDouble(Effect::size).sum()
                - LEARNED.explain(other, "yes").stream().mapToDouble(Effect::size).sum())
        .isCloseTo(logOdds(MODEL, one) - logOdds(MODEL, other), within(1e-5));
  }

  @Test
  void aHeatMapIsRedForTheLabelAndBlueAgainstIt() {
    BufferedImage map =
        Pictures.heatMap(Effects.of(KNOWN, CORNERS), "feature 0", "feature 1", "yes");
    Color lowerRight = new Color(map.getRGB(400, 400));
    Color upperLeft = new Color(map.getRGB(150, 150));
    assertThat(lowerRight.getRed()).isGreaterThan(lowerRight.getBlue() + 100);
    assertThat(upperLeft.getBlue()).isGreaterThan(upperLeft.getRed() + 100);
  }

  @Test
  void aRisingCurveIsDrawnRising() {
    BufferedImage picture =
        Pictures.curves(List.of(Effects.of(KNOWN, CORNERS).curve("feature 0", "yes")), "Rising");
    List<Integer> heights = new ArrayList<>();
    for (int x = 100; x < 300; x += 20) {
      int across = x;
      heights.add(
          -IntStream.range(0, picture.getHeight())
              .filter(y ->
                  new Color(picture.getRGB(across, y)).getBlue()
                      > new Color(picture.getRGB(across, y)).getRed() + 80)
              .findFirst()
              .orElseThrow());
    }
    assertThat(heights).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void coefficientsAreTheWholeLogOddsAlsoAfterCalibration() {
    assertThat(Coefficients.of(KNOWN, "yes"))
        .hasToString(
            """
            Feature      Log-odds  Odds ratio
            (intercept)    +1.000
            feature 0      +2.000       7.389
            feature 1      -3.000     0.04979\
            """);
    assertThat(Coefficients.of(KNOWN, "no").oddsRatios().get("feature 1"))
        .isCloseTo(Math.exp(3), CLOSE);
    Classifier<String> calibrated = KNOWN.calibrate(CORNERS);
    Coefficients table = Coefficients.of(calibrated, "yes");
    double p = calibrated.probability(new double[] {2, 0}, "yes");
    assertThat(table.intercept() + 2 * table.logOdds().get("feature 0"))
        .isCloseTo(Math.log(p / (1 - p)), CLOSE);
  }

  @Test
  void namesWhatIsWrong() {
    assertRefused(() -> LEARNED.curve("w", "yes"), "\"w\"", "noise, side, u, v");
    assertRefused(() -> LEARNED.curve("u", "maybe"), "maybe", "[no, yes]");
    assertRefused(() -> LEARNED.surface("u", "u", "yes"), "two columns");
    assertRefused(() -> Pictures.curves(List.of(), "None"), "1 to 60 curves");
    assertRefused(
        () -> Coefficients.of(Classifier.of(List.of(0, 1, 2), new double[3][1], new double[3]), 0),
        "two classes");
    assertThatIllegalStateException()
        .isThrownBy(() -> Coefficients.of(Trainer.svm().fit(CORNERS), "yes"))
        .withMessageContaining("calibrate");
  }
}
