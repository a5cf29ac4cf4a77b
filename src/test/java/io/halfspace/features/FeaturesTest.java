package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.optim.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class FeaturesTest {
  private static final ImageShape SHAPE = ImageShape.rgb(16, 16);
  private static final Dataset<Integer> DATA = TestImages.noise(SHAPE, 40, 1);

  @Test
  void laysFeaturesSideBySideAndAFunctionCannotSpoilTheRow() {
    Transform spoiler =
        Features.from(x -> {
          Arrays.fill(x, 7);
          return new double[] {x[0]};
        });
    double[] all =
        Features.fit(DATA, spoiler, Hog.defaults(), HueHistogram.of(4)).apply(DATA).rows().row(39);
    assertThat(all)
        .hasSize(41)
        .startsWith(7)
        .containsSequence(Features.fit(DATA, Hog.defaults()).apply(DATA).rows().row(39))
        .endsWith(Features.fit(DATA, HueHistogram.of(4)).apply(DATA).rows().row(39));
  }

  @Test
  void featuresComputedOnceTrainTheSameModel() {
    Dataset<Integer> data =
        Dataset.of(DATA.rows(), IntStream.range(0, 40).map(i -> i % 2).toArray());
    Features features = Features.fit(data, Hog.defaults(), ChannelHistogram.of(2));
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withEpochs(3));
    assertThat(trainer.fit(features.apply(data)).weights())
        .isDeepEqualTo(trainer.withFeatures(features).fit(data).weights());
  }

  @Test
  void imagesOfAnotherShapeAreResizedAsTheReadersDo() {
    Features features = Features.fit(DATA, Hog.defaults());
    byte[] pixels = new byte[23 * 40];
    new Random(1).nextBytes(pixels);
    Image image = Image.of(ImageShape.grey(23, 40), pixels);
    assertThat(features.apply(image)).isEqualTo(features.apply(image.resized(SHAPE)));
    Rows doubles = Rows.of(new double[][] {image.asRows().row(0)}).asImages(image.shape());
    assertThat(Features.fit(DATA, Features.from(x -> x)).apply(doubles).row(0))
        .containsExactly(image.resized(SHAPE).asRows().row(0), within(0.501));
  }

  @Test
  void fittedFeaturesRefuseToTrainOnAnotherShape() {
    Features features = Features.fit(DATA, Hog.defaults());
    Dataset<Integer> other = TestImages.noise(ImageShape.rgb(32, 8), 2, 1);
    for (Transform fitted : List.of(features, features.transforms().get(0))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Features.fit(other, fitted))
          .withMessageContainingAll("16 x 16", "32 x 8");
    }
  }

  @Test
  void everyFeatureHasANameOfItsOwn() {
    Features features =
        Features.fit(
            DATA,
            Hog.defaults(),
            HueHistogram.of(7),
            ChannelHistogram.of(3),
            DenseSift.defaults(),
            VisualWords.patches(3),
            Hog.defaults());
    assertThat(features.names())
        .hasSize(features.width())
        .doesNotHaveDuplicates()
        .noneMatch(name -> name.contains("feature"))
        .contains(
            "hog block (0, 0), cell (1, 0), 20 to 40°",
            "hue 51.4 to 103°",
            "green 85 to 170",
            "sift window at (0, 0), cell (3, 1), 315°",
            "patch word 2 in region (1, 0)",
            "hog block (0, 0), cell (1, 1), 160 to 180° of transform 5");
    assertThat(features.groups())
        .extracting(FeatureGroup::to)
        .containsExactly(36, 43, 52, 180, 192, 228);
    assertThat(Features.fit(DATA).names().get(256 + 16 * 2 + 5)).isEqualTo("green at (5, 2)");
  }

  @Test
  void aFunctionOnATableSeesItsDefaultFeatures() {
    Dataset<String> table =
        Dataset.ofRecords(
            List.of(
                Map.of("age", 20, "sex", "f", "y", "a"), Map.of("age", 30, "sex", "m", "y", "b")),
            "y");
    Features features = Features.fit(table, Features.from(x -> new double[] {x[0] * x[2]}));
    assertThat(features.apply(Map.of("age", 7, "sex", "m")).row(0)).containsExactly(7);
    assertThat(features.apply(table).rows().row(0)).containsExactly(0);
    assertThat(features.describeColumns()).isEqualTo(Features.fit(table).describeColumns());
    assertThat(Features.fit(table).groups())
        .containsExactly(new FeatureGroup("age", 0, 1, false), new FeatureGroup("sex", 1, 3, true));
  }

  @Test
  void onlyAUsersOwnRecipeIsTakenToUseLabels() {
    Transform own = (training, context) -> Hog.defaults().fit(training, context);
    assertThat(own.usesLabels()).isTrue();
    assertThat(
            List.of(
                Hog.defaults(),
                HueHistogram.of(2),
                ChannelHistogram.of(2),
                DenseSift.defaults(),
                VisualWords.sift(2),
                Features.from(x -> x),
                Features.fit(DATA, own)))
        .noneMatch(Transform::usesLabels);
  }

  @Test
  void reportsProgressToTheEnd() {
    List<String> heard = new ArrayList<>();
    FitContext context =
        new FitContext(0, 2, (stage, done, total) -> heard.add(stage + " " + done + "/" + total));
    Features.fit(DATA.range(0, 2), context, VisualWords.patches(2)).apply(DATA);
    assertThat(heard).contains("Learning visual words 1/10").endsWith("Extracting features 40/40");
  }

  @Test
  void namesWhatAFunctionGotWrong() {
    Map.of(
            Features.from(x -> new double[] {0, Double.NaN}),
                "Transform 1 (custom) gave NaN as feature 1",
            Features.from(x -> new double[] {1e300}), "gave 1.0E300",
            Features.from(x -> new double[1 + (int) x[0]]), "same number",
            Features.from(x -> null), "no values")
        .forEach((transform, message) ->
            assertThatIllegalArgumentException()
                .isThrownBy(() -> Features.fit(DATA, Hog.defaults(), transform).apply(DATA))
                .withMessageContaining(message));
  }

  @Test
  void featuresThatCannotFitTheHeapAreRefusedAtOnce() {
    Dataset<Integer> many = DATA.subset(new int[10_000]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(many, HueHistogram.of(2_000_000_000)).apply(many))
        .withMessageContaining("-Xmx");
  }
}
