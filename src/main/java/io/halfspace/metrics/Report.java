package io.halfspace.metrics;

import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Evaluations and confusion matrices as text that fits a screen, however many classes there are.
 */
final class Report {
  private static final int MOST_CLASSES_IN_FULL = 30;
  private static final int WORST_CLASSES = 10;
  private static final int COMMONEST_MISTAKES = 3;
  private static final int TOP_K = 5;

  private Report() {}

  static <L> String of(Evaluation<L> evaluation) {
    ConfusionMatrix<L> confusion = evaluation.confusionMatrix();
    StringJoiner report = new StringJoiner("\n\n");
    report.add(overall(evaluation));
    report.add(perClass(evaluation));
    if (confusion.right() < confusion.total()) {
      report.add(mistakes(confusion, COMMONEST_MISTAKES, " "));
    }
    List<L> unknown = evaluation.unknownLabels();
    if (!unknown.isEmpty()) {
      double rows =
          unknown.stream().mapToDouble(label -> evaluation.metrics(label).support()).sum();
      report.add(
          Text.format(
              "Labels unknown to the model: %s. Their rows (%s) count as wrong.",
              Text.list(unknown.stream().map(TextTable::oneLine).toList()), TextTable.count(rows)));
    }
    return report.toString();
  }

  static <L> String of(ConfusionMatrix<L> confusion) {
    List<L> labels = confusion.labels();
    if (labels.size() > MOST_CLASSES_IN_FULL) {
      return Text.format(
          "Confusion matrix of %d labels, with %s of %s rows on its diagonal\n%s",
          labels.size(),
          TextTable.count(confusion.right()),
          TextTable.count(confusion.total()),
          mistakes(confusion, WORST_CLASSES, "\n  "));
    }
    TextTable table =
        new TextTable()
            .add(Stream.concat(Stream.of("true \\ predicted"), labels.stream()).toArray());
    double[][] cells = confusion.toArray();
    for (int c = 0; c < cells.length; c++) {
      table.add(
          Stream.concat(
                  Stream.of(labels.get(c)), Arrays.stream(cells[c]).mapToObj(TextTable::count))
              .toArray());
    }
    return table.toString();
  }

  private static <L> String overall(Evaluation<L> evaluation) {
    ConfusionMatrix<L> confusion = evaluation.confusionMatrix();
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        figure("Accuracy", percent(evaluation.accuracy()))
            + Text.format(
                "  (%s of %s %s)",
                TextTable.count(confusion.right()),
                TextTable.count(confusion.total()),
                confusion.total() == evaluation.size()
                    ? "rows"
                    : "by weight, in " + evaluation.size() + " rows"));
    lines.add(
        figure("Majority baseline", percent(evaluation.baselineAccuracy()))
            + "  (always predicting "
            + TextTable.oneLine(evaluation.majorityLabel())
            + ")");
    lines.add(figure("Balanced accuracy", percent(evaluation.balancedAccuracy())));
    if (confusion.labels().size() > MOST_CLASSES_IN_FULL) {
      lines.add(figure("Top-" + TOP_K + " accuracy", percent(evaluation.topKAccuracy(TOP_K))));
    }
    if (evaluation.hasProbabilities() && evaluation.unknownLabels().isEmpty()) {
      lines.add(figure("Log loss", Text.format("%.4f", evaluation.logLoss())));
    }
    return lines.toString();
  }

  private static <L> String perClass(Evaluation<L> evaluation) {
    ConfusionMatrix<L> confusion = evaluation.confusionMatrix();
    List<L> labels =
        IntStream.range(0, confusion.labels().size())
            .filter(confusion::occurs)
            .mapToObj(confusion.labels()::get)
            .toList();
    String heading = "Class";
    if (labels.size() > MOST_CLASSES_IN_FULL) {
      heading = Text.format("Worst %d of %d classes", WORST_CLASSES, labels.size());
      labels =
          labels.stream()
              .sorted(
                  Comparator.comparingDouble(evaluation::f1)
                      .thenComparingDouble(label -> -evaluation.metrics(label).support()))
              .limit(WORST_CLASSES)
              .toList();
    }
    TextTable table = new TextTable().add(heading, "Precision", "Recall", "F1", "Rows");
    labels.forEach(label -> addLine(table, label, evaluation.metrics(label)));
    addLine(table, "Macro average", evaluation.macroAverage());
    addLine(table, "Weighted average", evaluation.weightedAverage());
    return table.toString();
  }

  private static void addLine(TextTable table, Object name, ClassMetrics metrics) {
    table.add(
        name,
        percent(metrics.precision()),
        percent(metrics.recall()),
        percent(metrics.f1()),
        TextTable.count(metrics.support()));
  }

  private static String mistakes(ConfusionMatrix<?> confusion, int limit, String space) {
    StringJoiner text =
        new StringJoiner("," + space, "Commonest mistakes:" + space, "")
            .setEmptyValue("No mistakes");
    for (Confusion<?> mistake : confusion.mostConfused(limit)) {
      text.add(
          Text.format(
              "%s taken for %s (%s)",
              TextTable.oneLine(mistake.actual()),
              TextTable.oneLine(mistake.predicted()),
              TextTable.count(mistake.count())));
    }
    return text.toString();
  }

  private static String figure(String name, String value) {
    return Text.format("%-18s %7s", name, value);
  }

  private static String percent(double share) {
    return Text.format("%.2f%%", 100 * share);
  }
}
