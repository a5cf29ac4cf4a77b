package io.halfspace.io;

import io.halfspace.Classifier;
import io.halfspace.OnlineLearner;
import io.halfspace.Trainer;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.DenseSift;
import io.halfspace.features.Hog;
import io.halfspace.features.HueHistogram;
import io.halfspace.features.NGrams;
import io.halfspace.features.Splines;
import io.halfspace.features.VisualWords;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Makes the files that {@link VersionTwoTest} reads, each with the scores that its model gave
 * before it was saved. Run it from the project's root to add a kind; once version 2 is released,
 * never to replace a file.
 */
final class VersionTwoFiles {
  static final List<String> KINDS =
      List.of(
          "calibrated",
          "table",
          "text",
          "text-options",
          "splines",
          "images",
          "hashed-words",
          "checkpoint",
          "fit-checkpoint");

  static final Trainer LONG_FIT =
      Trainer.softmax()
          .withOptimizer(Optimizer.sgd(0.1).withUpdateRule(UpdateRule.adam()).withEpochs(6));

  private static final Path FOLDER = Path.of("src/test/resources/io/halfspace/io/version2");
  private static final ImageShape SHAPE = ImageShape.rgb(8, 8);
  private static final List<String> PHRASES =
      List.of("WIN £5 now!", "See you in İzmir", "免费 😀 c++", "ภาษาไทย straße", "win a trip");

  private VersionTwoFiles() {}

  /** Writes the kinds that are named, or else all. */
  public static void main(String[] args) throws IOException {
    Files.createDirectories(FOLDER);
    for (String kind : args.length > 0 ? List.of(args) : KINDS) {
      Path file = FOLDER.resolve(kind + ".npz");
      if (kind.equals("checkpoint")) {
        Dataset<String> first = labelled(kind, 0, 20);
        OnlineLearner<String> learner =
            Trainer.softmax().withWarmStart(Trainer.softmax().fit(first)).online(first.classes());
        learner.learn(labelled(kind, 20, 60));
        ModelFile.save(learner, file);
        write(kind, leads(learner.snapshot(), kind));
        write(kind + "-resumed", leadsAfterMore(learner));
      } else if (kind.equals("fit-checkpoint")) {
        Classifier<String> whole =
            LONG_FIT
                .withListener((epoch, now) -> {
                  if (epoch.number() == 3) {
                    ModelFile.save(now, file);
                    write(kind, leads(now.classifier(String.class), kind));
                  }
                  return Listener.Decision.CONTINUE;
                })
                .fit(labelled(kind, 0, 200));
        write(kind + "-resumed", leads(whole, kind));
      } else {
        Classifier<String> model = model(kind);
        ModelFile.save(model, file);
        write(kind, leads(model, kind));
      }
    }
  }

  private static void write(String name, double[] leads) throws IOException {
    Files.write(
        FOLDER.resolve(name + ".txt"), Arrays.stream(leads).mapToObj(String::valueOf).toList());
  }

  /** The leads once the checkpoint's learner has had some more rows. */
  static double[] leadsAfterMore(OnlineLearner<String> learner) {
    learner.learn(labelled("checkpoint", 60, 100));
    return leads(learner.snapshot(), "checkpoint");
  }

  /** By how much the second class leads, in rows that the model was not trained on. */
  static double[] leads(Classifier<String> model, String kind) {
    return Arrays.stream(model.scores(rows(kind, 200, 205)))
        .mapToDouble(s -> s[1] - s[0])
        .toArray();
  }

  private static Classifier<String> model(String kind) throws IOException {
    if (kind.equals("hashed-words")) {
      return ModelFile.load(FOLDER.resolveSibling("version1/table.npz"), String.class);
    }
    Trainer trainer = Trainer.softmax().withRegularizer(Regularizer.l2(1e-2));
    trainer =
        switch (kind) {
          case "calibrated" -> trainer.withLoss(Loss.hinge()).withCalibration(0.3);
          case "text-options" ->
              trainer.withFeatures(
                  NGrams.defaults()
                      .withCharacters(2, 3)
                      .withoutWords()
                      .withWeighting(NGrams.Weighting.PRESENCE));
          case "splines" -> trainer.withFeatures(Splines.defaults().withInteractions());
          case "images" ->
              trainer.withFeatures(
                  Hog.defaults().withCellSize(4),
                  HueHistogram.of(3),
                  ChannelHistogram.of(2),
                  new DenseSift(8, 8),
                  VisualWords.patches(2).withWindowSize(2));
          default -> trainer;
        };
    return trainer.fit(labelled(kind, 0, 200));
  }

  static Dataset<String> labelled(String kind, int from, int to) {
    List<String> labels =
        IntStream.range(from, to)
            .mapToObj(i -> (Math.sin(i) > 0) == (i % 3 == 0) || i % 5 == 0 ? "yes" : "no")
            .toList();
    return Dataset.of(rows(kind, from, to), labels);
  }

  private static Rows rows(String kind, int from, int to) {
    IntStream numbers = IntStream.range(from, to);
    return switch (kind) {
      case "calibrated", "fit-checkpoint" ->
          Rows.of(
              numbers.mapToObj(i -> new double[] {Math.sin(i), i % 5}).toArray(double[][]::new));
      case "images" ->
          Rows.ofImages(numbers.mapToObj(VersionTwoFiles::image).toArray(byte[][]::new), SHAPE);
      case "text", "text-options" ->
          Rows.ofTexts(
              numbers.mapToObj(i -> PHRASES.get(i % 5) + " " + i % 7 + " " + i / 200).toList());
      default ->
          Rows.ofRecords(
              numbers.mapToObj(VersionTwoFiles::record).toList(),
              new Column("note", Column.Kind.TEXT));
    };
  }

  private static byte[] image(int i) {
    byte[] pixels = new byte[SHAPE.size()];
    new Random(i).nextBytes(pixels);
    return pixels;
  }

  private static Map<String, Object> record(int i) {
    Map<String, Object> record = new LinkedHashMap<>();
    record.put("name", "P" + 7919 * i % 1000);
    record.put("size = cm", i % 4 == 1 ? null : Math.sin(i));
    record.put("land", i % 7 == 0 ? null : List.of("New Zealand", "Österreich", "日本").get(i % 3));
    record.put(
        "when",
        i % 6 == 0 ? null : LocalDateTime.of(2024, 1, 1, 0, 0).plusHours(37L * (i * 7 % 190)));
    record.put("note", PHRASES.get(i % 5));
    return record;
  }
}
