package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.SparseRow;
import io.halfspace.features.Scaling;
import io.halfspace.io.FileFormatException;
import io.halfspace.io.ModelFile;
import io.halfspace.io.model.ModelArchive;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener.Decision;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("once")
class FitCheckpointTest {
  private static final Dataset<Integer> BLOBS = Samples.blobs(90, 20, 3, 1);
  private static final Dataset<Integer> SPIRALS = Samples.spirals(90, 3, 2);
  private static final Trainer SOFTMAX = Trainer.softmax();
  private static final Trainer TEXTBOOK = SOFTMAX.withOptimizer(Optimizer.sgd(0.1));

  @TempDir Path folder;

  /** Like texts beside one number, which dual ascent treats as a heavy column. */
  private static Dataset<Integer> sparse(int classes) {
    SplittableRandom random = new SplittableRandom(3);
    List<SparseRow> rows = new ArrayList<>();
    int[] labels = IntStream.range(0, 300).map(i -> i % classes).toArray();
    for (int label : labels) {
      IntStream words = random.ints(1, 1000 + 100 * label).distinct().limit(20).sorted();
      int[] columns = IntStream.concat(IntStream.of(0), words).toArray();
      double[] values = new double[columns.length];
      Arrays.setAll(values, k -> k == 0 ? 0.3 * (label + random.nextGaussian()) / classes : 0.2);
      rows.add(SparseRow.of(columns, values));
    }
    return Dataset.of(Rows.ofSparse(rows), labels);
  }

  static Stream<Arguments> fits() {
    Trainer sgd = SOFTMAX.withOptimizer(Optimizer.sgd());
    Trainer l1 = SOFTMAX.withRegularizer(Regularizer.l1(0.01));
    Trainer l2 = SOFTMAX.withRegularizer(Regularizer.l2(1e-3)).withScaling(Scaling.none());
    UpdateRule rmsProp =
        (gradient, gain, memory, step) -> {
          for (int j = 0; j < gradient.length; j++) {
            memory[0][j] = 0.9 * memory[0][j] + 0.1 * gradient[j] * gradient[j];
            gain[j] = 1 / (Math.sqrt(memory[0][j]) + 1e-8);
          }
        };
    Dataset<Integer> digits = Samples.digits().range(0, 900);
    Dataset<Integer> others = Samples.digits().range(900, 1000);
    Stream<Arguments> rules =
        Stream.of(
                UpdateRule.plain(),
                UpdateRule.nesterov(0.9),
                UpdateRule.adaGrad(),
                UpdateRule.adam(),
                rmsProp)
            .map(rule -> Optimizer.sgd(0.05).withUpdateRule(rule).withBatchSize(32).withSteps(14))
            .map(o ->
                Arguments.of("sgd, ", l1.withOptimizer(o.withSchedule(Schedule.cosine())), BLOBS));
    return Stream.concat(
        rules,
        Stream.of(
            Arguments.of("preconditioned lbfgs", SOFTMAX, BLOBS),
            Arguments.of("preconditioned lbfgs", SOFTMAX.withValidation(others), digits),
            Arguments.of("self-tuning sgd", Trainer.svm().withCalibration(0.2), SPIRALS),
            Arguments.of("stochastic dual ascent", l2, sparse(2)),
            Arguments.of("stochastic dual ascent", SOFTMAX.withEarlyStopping(0.2), sparse(5)),
            Arguments.of(
                "stochastic dual ascent",
                l2.withOptimizer(Optimizer.sgd().withSteps(7)),
                sparse(3)),
            Arguments.of(
                "self-tuning sgd",
                sgd.withOptimizer(Optimizer.sgd().withTolerance(0.1)).withBalancedClassWeights(),
                BLOBS),
            Arguments.of("self-tuning sgd", sgd.withEarlyStopping(0.3).withPatience(6), SPIRALS),
            Arguments.of(
                "self-tuning sgd",
                sgd.withOptimizer(Optimizer.sgd().withEpochs(20)).withEarlyStopping(others),
                digits),
            Arguments.of("sgd, ", TEXTBOOK, BLOBS),
            Arguments.of("lbfgs", l1.withOptimizer(Optimizer.lbfgs()), BLOBS),
            Arguments.of("lbfgs", Trainer.logisticRegression(1), Samples.iris()),
            Arguments.of(
                "lbfgs",
                SOFTMAX
                    .withOptimizer(Optimizer.lbfgs().withMaxIterations(5))
                    .withWarmStart(TEXTBOOK.fit(BLOBS)),
                BLOBS)));
  }

  /** A model file holds the weights, the calibration, the settings and the history. */
  private static byte[] bytes(Classifier<?> model) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ModelFile.save(model, out);
    return out.toByteArray();
  }

  @ParameterizedTest
  @MethodSource("fits")
  void resumingGivesTheBitsOfOneRun(String method, Trainer trainer, Dataset<?> data)
      throws IOException {
    Classifier<?> whole = trainer.fit(data);
    assertThat(whole.settings().optimizer()).startsWith(method);
    int last = whole.history().epochs().size();
    assertThat(last).isGreaterThan(2);
    // Self-tuning SGD's first round on so few rows ends with epoch 100.
    List<Integer> stops =
        IntStream.of(1, 2, 100, last / 2, last - 1, last)
            .filter(n -> n <= last)
            .distinct()
            .boxed()
            .toList();
    CheckpointListener saver =
        (epoch, now) -> {
          if (stops.contains(epoch.number())) {
            ModelFile.save(now, folder.resolve(epoch.number() + ".npz"));
          }
          return Decision.CONTINUE;
        };
    assertThat(bytes(trainer.withListener(saver).fit(data))).isEqualTo(bytes(whole));

    for (int stop : stops) {
      Path file = folder.resolve(stop + ".npz");
      byte[] lastCheckpoint = Files.readAllBytes(folder.resolve(last + ".npz"));
      List<Integer> heard = new ArrayList<>();
      CheckpointListener counter =
          (epoch, now) -> {
            heard.add(epoch.number());
            return epoch.number() == last ? saver.afterEpoch(epoch, now) : Decision.CONTINUE;
          };
      Classifier<?> resumed =
          ModelFile.resume(file, trainer.withThreads(1).withListener(counter), data);
      assertThat(bytes(resumed)).as("from epoch %d of %d", stop, last).isEqualTo(bytes(whole));
      assertThat(heard).isEqualTo(IntStream.rangeClosed(stop + 1, last).boxed().toList());
      assertThat(folder.resolve(last + ".npz")).hasBinaryContent(lastCheckpoint);
    }
  }

  @Test
  void alsoWhereSelfTuningExplodesAndStartsAgain() throws IOException {
    Schedule steep = (step, steps) -> 1e4 * (1 - (double) step / steps);
    Optimizer sgd = Optimizer.sgd().withBatchSize(20).withEpochs(40).withSchedule(steep);
    Trainer trainer = SOFTMAX.withRegularizer(Regularizer.l2(0.1)).withOptimizer(sgd);
    List<History.Epoch> epochs = trainer.fit(BLOBS).history().epochs();
    assertThat(epochs.get(0).steps()).as("the steps before the first explosion").isLessThan(5);
    resumingGivesTheBitsOfOneRun("self-tuning sgd", trainer, BLOBS);
  }

  @Test
  void theListenerSeesWhatStoppingThereWouldGive() throws IOException {
    Path file = folder.resolve("fit.npz");
    Dataset<Integer> data = sparse(3);
    for (Optimizer optimizer :
        List.of(
            Optimizer.sgd(),
            Optimizer.sgd(1),
            Optimizer.lbfgs(),
            Optimizer.sgd().withBatchSize(50))) {
      Trainer trainer = SOFTMAX.withRegularizer(Regularizer.l2(1e-3)).withOptimizer(optimizer);
      List<Classifier<Integer>> seen = new ArrayList<>();
      CheckpointListener keeper =
          (epoch, now) -> {
            seen.add(now.classifier(Integer.class));
            ModelFile.save(now, file);
            return epoch.number() == 3 ? Decision.STOP : Decision.CONTINUE;
          };
      trainer.withListener(keeper).fit(data);
      Classifier<Integer> stopped =
          trainer.withListener(e -> e.number() == 2 ? Decision.STOP : Decision.CONTINUE).fit(data);
      assertThat(seen.get(1).weights()).isDeepEqualTo(stopped.weights());
      assertThat(seen.get(1).bias()).isEqualTo(stopped.bias());
      assertThat(seen.get(1).history().epochs()).isEqualTo(stopped.history().epochs());
      assertThat(bytes(ModelFile.load(file, Integer.class))).isEqualTo(bytes(seen.get(2)));
    }
  }

  private Path saved(Trainer trainer) {
    Path file = folder.resolve("fit.npz");
    CheckpointListener saver =
        (epoch, now) -> {
          ModelFile.save(now, file);
          return Decision.STOP;
        };
    trainer.withListener(saver).fit(BLOBS);
    return file;
  }

  @Test
  void otherSettingsAreRefusedByName() {
    Path file = saved(TEXTBOOK);
    Map.of(
            "seed 0, not 1", TEXTBOOK.withSeed(1),
            "11 epochs", TEXTBOOK.withOptimizer(Optimizer.sgd(0.1).withEpochs(11)),
            "regularizer default, not", TEXTBOOK.withRegularizer(Regularizer.none()),
            "scaling", TEXTBOOK.withScaling(Scaling.none()),
            "classWeights none, not balanced", TEXTBOOK.withBalancedClassWeights(),
            "start at zero, not", TEXTBOOK.withRandomInitialWeights(0.1),
            "validation none, not 90 x 20", TEXTBOOK.withValidation(BLOBS),
            "earlyStopping false, not true", TEXTBOOK.withEarlyStopping(0.2))
        .forEach((words, other) ->
            assertThatThrownBy(() -> ModelFile.resume(file, other, BLOBS))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(words));
  }

  @Test
  void otherRowsAreRefused() {
    Path file = saved(TEXTBOOK);
    double[][] rows = IntStream.range(0, 90).mapToObj(BLOBS.rows()::row).toArray(double[][]::new);
    rows[40][7] = Math.nextUp(rows[40][7]);
    int[] labels = BLOBS.classIndices();
    labels[5] = (labels[5] + 1) % 3;
    double[] weights = BLOBS.rowWeights();
    weights[89] = 2;
    for (Dataset<Integer> other :
        List.of(
            BLOBS.range(0, 89),
            BLOBS.subset(IntStream.range(0, 90).map(i -> 89 - i).toArray()),
            BLOBS.withRows(Rows.of(rows)),
            BLOBS.withRowWeights(weights),
            Dataset.of(BLOBS.rows(), labels))) {
      assertThatThrownBy(() -> ModelFile.resume(file, TEXTBOOK, other))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("made with rows 90 x 20 (checksum");
    }
    assertThatThrownBy(() -> ModelFile.resume(file, TEXTBOOK, BLOBS.mapLabels(c -> c + 1)))
        .hasMessageContaining("classes [0, 1, 2], not [1, 2, 3]");
  }

  @Test
  void aUsersOptimizerShowsItsWeightsButIsNotSaved() {
    Optimizer own =
        (f, p, run) -> {
          Parameters elsewhere = p.copy();
          elsewhere.bias()[1] = 0.5;
          run.recordStep(f.value(p));
          run.recordEpoch(elsewhere, f.value(elsewhere));
          p.set(elsewhere);
          return StopReason.STEP_LIMIT;
        };
    Trainer trainer = SOFTMAX.withOptimizer(own);
    List<double[]> seen = new ArrayList<>();
    trainer
        .withListener((epoch, now) -> {
          seen.add(now.classifier().bias());
          return Decision.CONTINUE;
        })
        .fit(BLOBS);
    assertThat(seen).containsExactly(new double[] {0, 0.5, 0});
    assertThatThrownBy(() -> saved(trainer)).hasMessageContaining("is your own");
    assertThat(folder).isEmptyDirectory();
    assertThatThrownBy(() -> ModelFile.resume(saved(TEXTBOOK), trainer, BLOBS))
        .hasMessageContaining("is your own");
  }

  @Test
  void aCheckpointServesOnlyTheListenerOfAFit() {
    List<Checkpoint> kept = new ArrayList<>();
    Trainer trainer =
        TEXTBOOK.withListener((epoch, now) -> {
          assertThatThrownBy(() -> now.classifier(String.class))
              .hasMessageContaining("Integer.class");
          kept.add(now);
          throw new IOException("disk full");
        });
    assertThatThrownBy(() -> trainer.fit(BLOBS))
        .isInstanceOf(UncheckedIOException.class)
        .hasRootCauseMessage("disk full");
    assertThatThrownBy(kept.get(0)::classifier).isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> trainer.online(BLOBS.classes())).hasMessageContaining("Only fit");
  }

  /** A checkpoint with one entry changed. */
  private Path altered(String key, Object value) {
    Path file = folder.resolve("altered.npz");
    CheckpointListener saver =
        (epoch, now) -> {
          SavedModel.Contents contents = SavedModel.checkpoint(now);
          try (OutputStream out = Files.newOutputStream(file)) {
            ModelArchive.content(contents.state().put(key, value), contents.labels()).writeTo(out);
          }
          return Decision.STOP;
        };
    TEXTBOOK.withListener(saver).fit(BLOBS);
    return file;
  }

  @Test
  void aFileThatCannotGoOnIsRefused() throws IOException {
    Map.of(
            "fit.run.solver.step",
            11,
            "fit.run.solver.parameters.bias",
            new double[1][2],
            "fit.run.unknown",
            1)
        .forEach((key, value) ->
            assertThatThrownBy(() -> ModelFile.resume(altered(key, value), TEXTBOOK, BLOBS))
                .isInstanceOf(FileFormatException.class)
                .hasMessageContaining("damaged"));
    assertThatThrownBy(
            () -> ModelFile.resume(altered("settings.regularizer", "l2(7.0)"), TEXTBOOK, BLOBS))
        .hasMessageContaining("made with l2(7.0)");
    Path plain = folder.resolve("plain.npz");
    ModelFile.save(TEXTBOOK.fit(BLOBS), plain);
    assertThatThrownBy(() -> ModelFile.resume(plain, TEXTBOOK, BLOBS))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining("no checkpoint of a fit");
  }
}
