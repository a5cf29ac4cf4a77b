package io.halfspace;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

/** Seeded rows that keep bringing something new, and the cutting of them into batches. */
public final class Streams {
  private Streams() {}

  /** Messages of six words out of many, of which about two tell the class. */
  public static Dataset<String> messages(int rows, int classes, long seed) {
    Random random = new Random(seed);
    List<String> texts = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int i = 0; i < rows; i++) {
      int label = i < classes ? i : random.nextInt(classes);
      texts.add(message(random, label, classes));
      labels.add("c" + label);
    }
    return Dataset.ofTexts(texts, labels);
  }

  private static String message(Random random, int label, int classes) {
    StringJoiner text = new StringJoiner(" ");
    for (int word = 0; word < 6; word++) {
      boolean tells = random.nextDouble() < 0.4;
      text.add("w" + (tells ? classes * random.nextInt(20) + label : random.nextInt(500)));
    }
    return text.toString();
  }

  /** Two classes, and a column of each kind. The cities and the gaps in the ages come late. */
  public static Dataset<String> table(int rows, long seed) {
    Random random = new Random(seed);
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < rows; i++) {
      int label = random.nextInt(2);
      Map<String, Object> record = new LinkedHashMap<>();
      int city =
          2 * random.nextInt(1 + Math.min(i / 10, 15))
              + (random.nextInt(8) == 0 ? 1 - label : label);
      record.put("city", random.nextInt(10) == 0 ? null : "city " + city);
      record.put("note", message(random, label, 2).substring(0, 8));
      record.put(
          "age",
          i > 20 && random.nextInt(8) <= label ? null : 40 + 5 * (label + random.nextGaussian()));
      record.put("day", LocalDate.of(2024, 1, 1).plusDays(7L * i + label * random.nextInt(3)));
      record.put("label", "c" + label);
      records.add(record);
    }
    return Dataset.ofRecords(records, "label", new Column("note", Column.Kind.TEXT));
  }

  /** The first batch, and then batches of one size. */
  public static <L> List<Dataset<L>> batches(Dataset<L> data, int first, int size) {
    List<Dataset<L>> batches = new ArrayList<>();
    for (int from = 0, to = first; from < data.size(); from = to, to += size) {
      batches.add(data.range(from, Math.min(to, data.size())));
    }
    return batches;
  }

  /** A new learner after those batches. */
  public static <L> OnlineLearner<L> learn(Trainer trainer, Dataset<L> data, int first, int size) {
    OnlineLearner<L> learner = trainer.online(data.classes());
    batches(data, first, size).forEach(learner::learn);
    return learner;
  }
}
