package io.halfspace.features;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.mapRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.SparseRow;
import io.halfspace.io.ModelFile;
import io.halfspace.loss.Loss;
import io.halfspace.state.State;
import io.halfspace.tuning.CrossValidation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class SplinesTest {
  private static final Splines PAIRS = Splines.defaults().withInteractions();
  private static final ToDoubleFunction<double[]> WAVE =
      x -> 3 * Math.sin(3 * x[0]) + 2 * x[1] * x[1] - 2;
  private static final ToDoubleFunction<double[]> SADDLE = x -> 4 * x[1] * x[3];

  /** Gaussian rows, whose labels are drawn with these log-odds. */
  private static Dataset<Integer> draw(
      int rows, int columns, ToDoubleFunction<double[]> logOdds, long seed) {
    Random random = new Random(seed);
    double[][] x = new double[rows][columns];
    int[] y = new int[rows];
    for (int i = 0; i < rows; i++) {
      Arrays.setAll(x[i], j -> random.nextGaussian());
      y[i] = random.nextDouble() < 1 / (1 + Math.exp(-logOdds.applyAsDouble(x[i]))) ? 1 : 0;
    }
    return Dataset.of(x, y);
  }

  /** How much more log loss than the truth itself a model has on new rows. */
  private static double regret(Classifier<Integer> model, ToDoubleFunction<double[]> logOdds) {
    Dataset<Integer> test = draw(3000, model.schema().width(), logOdds, -1);
    return model.evaluate(test).logLoss()
        - IntStream.range(0, test.size())
            .mapToDouble(i ->
                Math.log1p(
                    Math.exp(
                        (1 - 2 * test.labels().get(i))
                            * logOdds.applyAsDouble(test.rows().row(i)))))
            .average()
            .orElseThrow();
  }

  private static Classifier<Integer> fit(Splines splines, Dataset<Integer> data) {
    return Trainer.softmax().withFeatures(splines).fit(data);
  }

  private static List<Splines.Pair> pairs(Features features) {
    return ((Splines.Fitted) features.transforms().get(0)).pairs();
  }

  @Test
  void curvesComeNearATruthThatNoLineCan() {
    Dataset<Integer> train = draw(3000, 4, WAVE, 1);
    assertThat(regret(Trainer.softmax().fit(train), WAVE)).isGreaterThan(0.25);
    assertThat(regret(fit(Splines.defaults(), train), WAVE)).isLessThan(0.02);
  }

  @Test
  void aPairIsFoundThoughNeitherColumnMattersAlone() {
    Dataset<Integer> train = draw(2000, 10, SADDLE, 1);
    assertThat(regret(fit(Splines.defaults(), train), SADDLE)).isGreaterThan(0.25);
    assertThat(regret(fit(PAIRS, train), SADDLE)).isLessThan(0.04);
    Splines named = Splines.defaults().withPair(3, 1);
    assertThat(regret(fit(named, train), SADDLE)).isLessThan(0.04);
    assertThat(pairs(Features.fit(train, named.withPair(0, 2))))
        .containsExactly(
            new Splines.Pair("feature 0", "feature 2"), new Splines.Pair("feature 1", "feature 3"));
  }

  @Test
  void aThresholdStaysSharp() {
    Dataset<Integer> train = draw(2000, 2, x -> x[0] > 0.37 ? 50 : -50, 1);
    Classifier<Integer> model = fit(Splines.defaults(), train);
    assertThat(model.probability(new double[] {0.35, 0}, 1)).isLessThan(0.1);
    assertThat(model.probability(new double[] {0.39, 0}, 1)).isGreaterThan(0.9);
  }

  @Test
  void whereTheTruthIsLinearTheyCostNextToNothing() {
    for (int[] shape : new int[][] {{1000, 5}, {600, 30}, {80, 100}}) {
      ToDoubleFunction<double[]> linear = x -> 2 * Arrays.stream(x).sum() / Math.sqrt(x.length);
      Dataset<Integer> train = draw(shape[0], shape[1], linear, shape[1]);
      Classifier<Integer> model = fit(PAIRS, train);
      assertThat(pairs(model.features())).isEmpty();
      assertThat(regret(model, linear))
          .as(Arrays.toString(shape))
          .isLessThan(regret(Trainer.softmax().fit(train), linear) + 0.02);
    }
  }

  @Test
  void beyondTheTrainingRowsACurveStaysAsItEnds() {
    Dataset<Integer> train = draw(500, 2, WAVE, 1);
    Classifier<Integer> model = fit(PAIRS, train);
    double greatest =
        IntStream.range(0, 500).mapToDouble(i -> train.rows().row(i)[1]).max().orElseThrow();
    assertThat(model.scores(new double[] {0.5, Double.MAX_VALUE}))
        .containsExactly(model.scores(new double[] {0.5, greatest}));
    assertThat(model.predict(new double[] {0.5, -1e300})).isEqualTo(1);
  }

  @Test
  void unitsAndThreadsChangeNothingAndAWeightCountsAsCopies() {
    Dataset<Integer> data = draw(400, 4, x -> WAVE.applyAsDouble(x) + SADDLE.applyAsDouble(x), 1);
    double[] row = data.rows().row(7);
    double[] features = Features.fit(data, PAIRS).apply(row);
    assertThat(
            Features.fit(data, new FitContext(0, 1, (stage, done, total) -> {}), PAIRS).apply(row))
        .containsExactly(features);
    for (double unit : new double[] {0x1p-900, 0x1p1020}) {
      Dataset<Integer> scaled = mapRows(data, x -> Arrays.stream(x).map(v -> v * unit).toArray());
      assertThat(Features.fit(scaled, PAIRS).apply(scaled.rows().row(7))).containsExactly(features);
    }
    double[] shares = IntStream.range(0, 400).mapToDouble(i -> 1000.5).toArray();
    assertThat(Features.fit(data.withRowWeights(shares), PAIRS).apply(row))
        .containsExactly(features, within(1e-6));
    double[] weights = IntStream.range(0, 400).mapToDouble(i -> i % 3).toArray();
    int[] copies =
        IntStream.range(0, 400).flatMap(i -> IntStream.generate(() -> i).limit(i % 3)).toArray();
    assertThat(Features.fit(data.withRowWeights(weights), Splines.defaults()).apply(row))
        .containsExactly(
            Features.fit(data.subset(copies), Splines.defaults()).apply(row), within(0.01));
  }

  @Test
  void theyWorkWithAnyLossAndInCrossValidation() {
    Dataset<Integer> data = draw(500, 4, SADDLE, 1);
    for (Loss loss : List.of(Loss.hinge(), Loss.squaredHinge())) {
      assertThat(CrossValidation.of(2).score(Trainer.of(loss).withFeatures(PAIRS), data).mean())
          .isGreaterThan(0.72);
    }
    // The terms are chosen by the labels, so a leak would show on noise.
    assertThat(
            CrossValidation.of(2)
                .score(Trainer.softmax().withFeatures(PAIRS), draw(300, 15, x -> 0, 1))
                .mean())
        .isBetween(0.42, 0.58);
  }

  /** A dose works in the middle of its range for one drug, and at the ends for the other. */
  private static Dataset<String> table(int rows, long seed) {
    Random random = new Random(seed);
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < rows; i++) {
      double dose = 100 * random.nextDouble();
      String drug = random.nextBoolean() ? "a" : "b";
      boolean alarm = random.nextInt(5) == 0;
      boolean unweighed = random.nextInt(5) == 0;
      Map<String, Object> record = new HashMap<>();
      record.put("dose", dose);
      record.put("drug", drug);
      record.put("weight", unweighed ? null : 70 + 10 * random.nextGaussian());
      record.put("constant", 1);
      record.put("seen", LocalDate.of(2020, 1, 1).plusDays(random.nextInt(500)));
      record.put("note", "the patient was seen and " + (alarm ? "collapsed" : "smiled"));
      record.put(
          "outcome",
          alarm
              ? "ward"
              : unweighed
                  ? "unknown"
                  : Math.abs(dose - 50) < 25 == drug.equals("a") ? "cured" : "same");
      records.add(record);
    }
    return Dataset.ofRecords(records, "outcome", new Column("note", Column.Kind.TEXT));
  }

  @Test
  void aTableKeepsItsTextsDatesAndGapsAndGoesThroughAFile(@TempDir Path folder) throws IOException {
    Classifier<String> model = Trainer.softmax().withFeatures(PAIRS).fit(table(800, 1));
    Dataset<String> test = table(300, 2);
    assertThat(model.evaluate(test).accuracy()).isGreaterThan(0.95);
    assertThat(model.featureNames())
        .doesNotHaveDuplicates()
        .contains("dose", "drug=a", "weight is missing");
    assertThat(model.describeColumns())
        .anyMatch(line -> line.matches("dose: number, .*paired with .*drug.*"));
    assertThat(model.features().groups())
        .filteredOn(group -> group.name().equals("dose × drug"))
        .singleElement()
        .matches(FeatureGroup::scaled);

    Path file = folder.resolve("model.npz");
    ModelFile.save(model, file);
    Classifier<String> loaded = ModelFile.load(file, String.class);
    assertThat(loaded.scores(test.rows())).isDeepEqualTo(model.scores(test.rows()));
    assertThat(loaded.featureNames()).isEqualTo(model.featureNames());
    Map<String, Object> odd = new HashMap<>(test.rows().record(0));
    odd.put("drug", "never seen");
    odd.put("dose", null);
    assertThat(loaded.scores(odd)).containsExactly(model.scores(odd));
  }

  @Test
  void tablesWithNoNumbersOrNothingForSplinesWork(@TempDir Path folder) throws IOException {
    List<Map<String, String>> records =
        IntStream.range(0, 200)
            .mapToObj(
                i -> Map.of("a", "v" + i % 2, "b", "v" + i / 2 % 2, "xor", "" + (i + i / 2) % 2))
            .toList();
    for (Dataset<String> data :
        List.of(
            Dataset.ofRecords(records, "xor"),
            Dataset.ofTexts(
                List.of("good one", "bad one", "good two", "bad two"),
                List.of("+", "-", "+", "-")))) {
      ModelFile.save(Trainer.softmax().withFeatures(PAIRS).fit(data), folder.resolve("model.npz"));
      assertThat(
              ModelFile.load(folder.resolve("model.npz"), String.class).evaluate(data).accuracy())
          .isEqualTo(1);
    }
  }

  @Test
  void aDamagedStateIsRefusedOrStillGivesFiniteFeatures() {
    Dataset<Integer> data = draw(300, 4, SADDLE, 1);
    Features features = Features.fit(data, PAIRS);
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
      State state = features.state();
      double[] part =
          state.vector(
              "transforms.0.expansion." + List.of("axes", "knots", "terms").get(trial % 3));
      part[random.nextInt(part.length)] =
          List.of(-1.0, 0.0, 1.0, 3.0, 1e9, Double.NaN).get(random.nextInt(6));
      try {
        Features restored = Features.restore(state);
        assertThat(Arrays.stream(restored.apply(data.rows().row(trial))))
            .allMatch(Double::isFinite);
        assertThat(List.copyOf(restored.names())).hasSize(restored.width());
      } catch (IllegalArgumentException refusal) {
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 299);
  }

  @Test
  void refusesPairsThatAreNotThereAndTooManyColumns() {
    assertRefused(() -> Splines.defaults().withPair("dose", "dose"), "two columns", "dose");
    assertRefused(
        () -> Features.fit(table(50, 1), Splines.defaults().withPair("dose", "note")),
        "\"note\"",
        "drug");
    assertRefused(
        () -> Features.fit(draw(50, 2, WAVE, 1), Splines.defaults().withPair(0, 2)), "feature 2");
    SparseRow far = SparseRow.of(new int[] {70_000}, new double[] {1});
    assertRefused(
        () -> Features.fit(Dataset.of(Rows.ofSparse(List.of(far, far)), new int[] {0, 1}), PAIRS),
        "65536",
        "70001");
  }
}
