package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.halfspace.data.Dataset;
import io.halfspace.data.SparseRow;
import io.halfspace.features.NGrams;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Online learning and warm starts take up new words, categories, indices and classes. */
@Tag("once")
class GrowthTest {
  private static final Trainer TRAINER = Trainer.softmax();
  private static final Trainer GIVEN_PENALTY = TRAINER.withRegularizer(Regularizer.l2(1e-3));

  /** It takes no step, so a warm start shows as it is. */
  private static final Trainer STILL =
      TRAINER.withOptimizer(Optimizer.sgd(1).withSteps(1).withSchedule((step, steps) -> 0));

  private static Dataset<Integer> sparseRow(int index, int label) {
    return Dataset.of(
        SparseRow.of(new int[] {index}, new double[] {1}).asRows(), new int[] {label});
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 10})
  void aTinyFirstBatchEndsCloseToAFit(int first) {
    for (Dataset<String> data : List.of(Streams.messages(2000, 3, 1), Streams.table(2000, 1))) {
      Dataset<String> train = data.range(0, 1000);
      Dataset<String> test = data.range(1000, 2000);

      assertThat(Streams.learn(TRAINER, train, first, 10).snapshot().evaluate(test).accuracy())
          .isGreaterThan(GIVEN_PENALTY.fit(train).evaluate(test).accuracy() - 0.02);
    }
  }

  @Test
  void aColumnThatIsEmptyAtFirstIsLearnedLater() {
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Map<String, Object> record = new HashMap<>(Map.of("label", String.valueOf(i % 2)));
      record.put("size", i < 4 ? null : 10.0 + i % 2);
      record.put("kind", i < 4 ? null : "k" + i % 2);
      records.add(record);
    }

    Classifier<String> model =
        Streams.learn(TRAINER, Dataset.ofRecords(records, "label"), 4, 10).snapshot();

    assertThat(model.weightsByFeature("1").get("size")).isPositive();
    assertThat(model.weightsByFeature("1").get("kind=k1")).isPositive();
  }

  @Test
  void shortFirstMessagesThatPassForCategoriesStillGiveWords() {
    OnlineLearner<String> learner = TRAINER.online(List.of("ham", "spam"));
    for (String text : List.of("ok then", "win cash", "ok mum", "win a prize")) {
      String label = text.startsWith("win") ? "spam" : "ham";
      learner.learn(Dataset.ofRecords(List.of(Map.of("sms", text, "label", label)), "label"));
    }

    assertThat(learner.snapshot().featureNames()).contains("sms:win", "sms:prize");
    assertThat(learner.snapshot().predict("win big")).isEqualTo("spam");
    assertThat(learner.snapshot().predict("ok dad")).isEqualTo("ham");
  }

  @Test
  void aWarmStartLearnsANewWordFromFiftyRows() {
    Classifier<String> first = GIVEN_PENALTY.fit(Streams.messages(200, 2, 1));
    List<String> labels = IntStream.range(0, 100).mapToObj(i -> "c" + i % 2).toList();
    Dataset<String> news =
        Dataset.ofTexts(
            labels.stream().map(c -> c.equals("c1") ? "zebra" : "quagga").toList(), labels);
    Trainer warm = TRAINER.withWarmStart(first);

    assertThat(first.probability("zebra", "c1")).isBetween(0.3, 0.7);
    assertThat(warm.fit(news).probability("zebra", "c1")).isGreaterThan(0.9);
    assertThat(Streams.learn(warm, news, 10, 10).snapshot().probability("zebra", "c1"))
        .isGreaterThan(0.9);
  }

  @Test
  void growingMovesEachWeightWithItsFeature() {
    Dataset<String> table = Streams.table(300, 1);
    Classifier<String> first = GIVEN_PENALTY.fit(table.range(0, 20));

    Classifier<String> grown = STILL.withWarmStart(first).fit(table);

    assertThat(first.featureNames()).doesNotContain("city=city 21", "age is missing");
    assertThat(grown.featureNames()).contains("city=city 21", "age is missing");
    Map<String, Double> before = first.weightsByFeature("c1");
    assertThat(grown.featureNames()).containsAll(before.keySet());
    grown
        .weightsByFeature("c1")
        .forEach(
            (name, w) -> assertThat(w).isCloseTo(before.getOrDefault(name, 0.0), within(1e-6)));
  }

  @Test
  void aWarmStartTakesUpWhatAFitWouldHave() {
    Dataset<String> table = Streams.table(120, 1);
    Classifier<String> whole = GIVEN_PENALTY.fit(table);
    Classifier<String> part = GIVEN_PENALTY.fit(table.range(0, 40));

    assertThat(STILL.withWarmStart(whole).fit(table).featureNames())
        .isEqualTo(whole.featureNames());
    assertThat(STILL.withWarmStart(part).fit(table).featureNames())
        .containsExactlyInAnyOrderElementsOf(whole.featureNames());
  }

  @Test
  void aHigherSparseIndexIsTakenUp() {
    for (Trainer trainer : List.of(TRAINER, TRAINER.withOptimizer(Optimizer.sgd(0.5)))) {
      OnlineLearner<Integer> learner = trainer.online(List.of(0, 1));
      learner.learn(sparseRow(2, 0));
      Classifier<Integer> narrow = learner.snapshot();

      learner.learn(sparseRow(900, 1));

      assertThat(learner.snapshot().weights()[1][900]).isPositive();
      Dataset<Integer> wide = Fixtures.documents(60, 100, 2, 1);
      assertThat(trainer.withWarmStart(narrow).fit(wide).predict(wide)).isEqualTo(wide.labels());
    }
  }

  @Test
  void growthEndsAtTheLimit() {
    Dataset<String> messages = Streams.messages(300, 2, 1);
    OnlineLearner<String> bounded = TRAINER.online(messages.classes(), 150);
    Streams.batches(messages, 2, 10).forEach(bounded::learn);
    Trainer few = TRAINER.withFeatures(NGrams.defaults().withMaxFeatures(120));
    OnlineLearner<Integer> sparse = TRAINER.online(List.of(0, 1), 10);
    sparse.learn(sparseRow(3, 0));

    assertThat(bounded.snapshot().featureNames()).hasSize(150);
    assertThat(Streams.learn(few, messages, 2, 10).snapshot().featureNames()).hasSize(120);
    assertRefused(() -> sparse.learn(sparseRow(10, 1)), "index 10", "0 to 9", "maxFeatures");
    assertRefused(
        () -> TRAINER.withWarmStart(bounded.snapshot()).online(messages.classes(), 100),
        "150 features",
        "limit of 100");
  }

  @Test
  void aClassIsAddedOnlyByACall() {
    Dataset<String> all = Streams.messages(1500, 3, 1);
    Dataset<String> two =
        all.subset(
            IntStream.range(0, 500).filter(i -> !all.labels().get(i).equals("c1")).toArray());
    Dataset<String> three = all.range(500, 1000);
    Dataset<String> test = all.range(1000, 1500);
    OnlineLearner<String> learner = Streams.learn(TRAINER, two, 2, 10);
    Classifier<String> before = learner.snapshot();

    assertRefused(() -> learner.learn(three), "label c1", "addClass");
    assertRefused(() -> TRAINER.withWarmStart(before).fit(three), "label c1", "newClasses");
    assertRefused(() -> learner.addClass("c0"), "c0", "already");
    learner.addClass("c1");
    OnlineLearner<String> declared = TRAINER.withWarmStart(before).online(all.classes());

    assertThat(learner.snapshot().predict(test)).isEqualTo(before.predict(test));
    assertThat(flat(declared.snapshot())).containsExactly(flat(learner.snapshot()), within(1e-9));
    learner.learn(three);
    declared.learn(three);
    double fit = GIVEN_PENALTY.fit(three).evaluate(test).accuracy();
    assertThat(
            List.of(
                learner.snapshot(),
                declared.snapshot(),
                GIVEN_PENALTY.withWarmStart(before, List.of("c1")).fit(three)))
        .allSatisfy(model -> assertThat(model.evaluate(test).accuracy()).isGreaterThan(fit - 0.05));
  }

  /** Allocation stands in for time: a pass over the model would need an array as wide as it. */
  @Test
  void oneRowCostsNoMoreInALargeModel() {
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    OnlineLearner<Integer> sparse = TRAINER.online(List.of(0, 1));
    sparse.learn(sparseRow(1_000_000, 0));
    Dataset<String> messages = Streams.messages(4000, 2, 1);
    OnlineLearner<String> text = Streams.learn(TRAINER, messages, 2, 1000);
    List<Long> bytes = new ArrayList<>();

    for (int i = 0; i < 21; i++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      sparse.learn(sparseRow(1000 * i, i % 2));
      text.learn(Dataset.ofTexts(List.of("new" + i), List.of("c0")));
      bytes.add(thread.getCurrentThreadAllocatedBytes() - before);
    }

    Collections.sort(bytes);
    assertThat(bytes.get(10)).isLessThan(Integer.BYTES * text.snapshot().featureNames().size());
  }
}
