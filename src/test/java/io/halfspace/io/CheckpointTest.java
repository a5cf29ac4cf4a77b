package io.halfspace.io;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.OnlineLearner;
import io.halfspace.SavedModel;
import io.halfspace.Streams;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.features.NGrams;
import io.halfspace.features.Scaling;
import io.halfspace.io.model.ModelArchive;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.state.State;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("once")
class CheckpointTest {
  private static final Dataset<String> TABLE = Streams.table(90, 1);
  private static final Trainer TRAINER = Trainer.softmax();

  private static byte[] bytes(OnlineLearner<?> learner) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ModelFile.save(learner, out);
    return out.toByteArray();
  }

  private static OnlineLearner<String> resume(byte[] file, Trainer trainer) throws IOException {
    return ModelFile.resume(new ByteArrayInputStream(file), trainer, String.class);
  }

  static Stream<Arguments> streams() {
    Trainer adam =
        TRAINER.withOptimizer(
            Optimizer.sgd(0.1)
                .withBatchSize(4)
                .withUpdateRule(UpdateRule.adam())
                .withSchedule(Schedule.step(5, 0.9)));
    Trainer penalised =
        Trainer.svm()
            .withRegularizer(Regularizer.l1(1e-3).plus(Regularizer.l2(1e-3)))
            .withClassWeights(Map.of("c1", 2))
            .withScaling(Scaling.standardize());
    return Stream.of(
            TABLE,
            Streams.messages(90, 3, 1),
            Fixtures.documents(90, 200, 2, 1).mapLabels(c -> "c" + c),
            Fixtures.clouds(90, 3, 3, 1, 1).mapLabels(c -> "c" + c))
        .flatMap(data -> {
          Classifier<String> start = TRAINER.withCalibration(0.3).fit(data.range(0, 30));
          return Stream.of(
                  TRAINER, adam, penalised, TRAINER.withWarmStart(start), adam.withWarmStart(start))
              .map(trainer -> Arguments.of(trainer, data));
        });
  }

  @ParameterizedTest
  @MethodSource("streams")
  void stoppingAfterEveryBatchGivesTheSameBitsAsOneRun(Trainer trainer, Dataset<String> data)
      throws IOException {
    OnlineLearner<String> stopping = trainer.online(data.classes());
    for (Dataset<String> batch : Streams.batches(data, 2, 11)) {
      stopping.learn(batch);
      stopping = resume(bytes(stopping), trainer);
    }

    OnlineLearner<String> once = Streams.learn(trainer, data, 2, 11);
    assertThat(flat(stopping.snapshot())).isEqualTo(flat(once.snapshot()));
    assertThat(stopping.progress()).isEqualTo(once.progress());
    assertThat(bytes(stopping)).isEqualTo(bytes(once));
  }

  @ParameterizedTest
  @MethodSource("streams")
  void aBatchThatFailsLeavesNoTrace(Trainer trainer, Dataset<String> data) {
    AtomicBoolean failing = new AtomicBoolean();
    Listener listener =
        epoch -> {
          if (failing.getAndSet(false)) {
            throw new ArithmeticException();
          }
          return Listener.Decision.CONTINUE;
        };
    OnlineLearner<String> learner = trainer.withListener(listener).online(data.classes());

    for (Dataset<String> batch : Streams.batches(data.range(0, 60), 2, 29)) {
      failing.set(true);
      assertThatExceptionOfType(ArithmeticException.class)
          .isThrownBy(() -> learner.learn(data.range(60, 90)));
      learner.learn(batch);
    }

    OnlineLearner<String> untroubled = Streams.learn(trainer, data.range(0, 60), 2, 29);
    assertThat(flat(learner.snapshot())).isEqualTo(flat(untroubled.snapshot()));
    assertThat(learner.progress()).isEqualTo(untroubled.progress());
  }

  @Test
  void itLoadsAsItsSnapshot(@TempDir Path folder) throws IOException {
    OnlineLearner<String> learner = Streams.learn(TRAINER, TABLE, 2, 10);
    learner.addClass("b");
    Path file = folder.resolve("learner.npz");

    ModelFile.save(learner, file);

    double[][] scores = learner.snapshot().scores(TABLE.rows());
    assertThat(ModelFile.load(file, String.class).scores(TABLE.rows())).isDeepEqualTo(scores);
    assertThat(ModelFile.resume(file, TRAINER, String.class).snapshot().scores(TABLE.rows()))
        .isDeepEqualTo(scores);
  }

  private enum Before {
    ONE,
    TWO
  }

  private enum After {
    TWO,
    ONE
  }

  @Test
  void theConstantsOfAnEnumMayChangePlaces() throws IOException {
    Dataset<Before> data = TABLE.mapLabels(c -> c.equals("c0") ? Before.ONE : Before.TWO);
    OnlineLearner<Before> learner = Streams.learn(TRAINER, data, 2, 10);
    OnlineLearner<After> resumed =
        ModelFile.resume(new ByteArrayInputStream(bytes(learner)), TRAINER, After.class);

    learner.learn(data);
    resumed.learn(data.mapLabels(c -> After.valueOf(c.name())));

    assertThat(resumed.snapshot().weights()[0])
        .containsExactly(learner.snapshot().weights()[1], within(1e-9));
  }

  @Test
  void refusesAnotherTrainerAndAPlainModel() throws IOException {
    OnlineLearner<String> learner = Streams.learn(TRAINER, TABLE, 2, 50);
    byte[] file = bytes(learner);
    Map.of(
            Trainer.svm(), "loss softmax, not hinge",
            TRAINER.withSeed(1), "seed 0, not 1",
            TRAINER.withOptimizer(Optimizer.sgd(0.1)), "optimizer",
            TRAINER.withRegularizer(Regularizer.l2(1)), "regularizer",
            TRAINER.withScaling(Scaling.none()), "scaling",
            TRAINER.withClassWeights(Map.of("c0", 2)), "classWeights",
            TRAINER.withFeatures(NGrams.defaults().withoutWords()), "withFeatures")
        .forEach((trainer, reason) -> assertRefused(() -> resume(file, trainer), reason));

    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ModelFile.save(learner.snapshot(), plain);
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> resume(plain.toByteArray(), TRAINER))
        .withMessageContaining("withWarmStart");
  }

  @Test
  void anArrayOfAnotherLengthIsDamage() throws IOException {
    Trainer warm = TRAINER.withWarmStart(TRAINER.fit(TABLE.range(0, 30)));
    State sound = SavedModel.checkpoint(Streams.learn(warm, TABLE, 2, 50)).state();
    Map<String, Object> leaves = sound.leaves();
    List<String> arrays =
        leaves.keySet().stream()
            .filter(key -> key.startsWith("learner.") && leaves.get(key).getClass().isArray())
            .toList();
    assertThat(arrays).hasSize(10);

    for (String key : arrays) {
      Object array = leaves.get(key);
      Object shorter =
          Array.newInstance(array.getClass().componentType(), Array.getLength(array) - 1);
      System.arraycopy(array, 0, shorter, 0, Array.getLength(shorter));
      State damaged = new State();
      leaves.forEach(damaged::put);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      ModelArchive.content(damaged.put(key, shorter), TABLE.classes()).writeTo(out);

      assertThatExceptionOfType(FileFormatException.class)
          .as(key)
          .isThrownBy(() -> resume(out.toByteArray(), TRAINER))
          .withMessageContaining("damaged");
    }
  }

  /** A failure here means that users' checkpoints would break. */
  @Test
  void aKeptFileGoesOnAsItsLearnerDid() throws IOException {
    OnlineLearner<String> learner;
    try (InputStream in = getClass().getResourceAsStream("version2/checkpoint.npz")) {
      learner = ModelFile.resume(in, TRAINER, String.class);
    }

    assertThat(VersionTwoFiles.leadsAfterMore(learner))
        .containsExactly(VersionTwoTest.numbers("checkpoint-resumed.txt"), within(1e-9));
  }
}
