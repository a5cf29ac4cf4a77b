package bench;

import io.halfspace.metrics.Evaluation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Sets test figures against a reference table: tab-separated, with a line for each problem and a
 * column for each of a peer's figures. A heading that ends in "log_loss" is over log losses, any
 * other over accuracies, and "-" is a figure that was not measured.
 */
final class Scoreboard {
  private record Pair(String problem, double ours, double theirs) {}

  private final Map<String, String[]> lines = new LinkedHashMap<>();
  private final List<String> headings;
  private final Map<String, List<Pair>> pairs = new LinkedHashMap<>();

  Scoreboard(List<String> text) {
    text.stream().map(line -> line.split("\t")).forEach(cells -> lines.put(cells[0], cells));
    headings = List.of(text.get(0).split("\t"));
    headings.stream().skip(1).forEach(heading -> pairs.put(heading, new ArrayList<>()));
  }

  /** The headings over the cells that {@link #add} returns. */
  String headings() {
    return String.join("", pairs.keySet().stream().map(heading -> "  " + heading).toList());
  }

  /** Notes a problem's figures, and returns the peers'. */
  String add(String problem, Evaluation<?> ours) {
    String[] cells = lines.getOrDefault(problem, new String[0]);
    StringBuilder shown = new StringBuilder();
    for (int j = 1; j < cells.length; j++) {
      String heading = headings.get(j);
      shown.append(format("  %" + heading.length() + "s", cells[j]));
      double figure = isLogLoss(heading) ? logLoss(ours) : ours.accuracy();
      if (!cells[j].equals("-") && !Double.isNaN(figure)) {
        pairs.get(heading).add(new Pair(problem, figure, Double.parseDouble(cells[j])));
      }
    }
    return shown.toString();
  }

  /** Prints the mean and the worst case against each column, over the problems that it has. */
  void printMeans() {
    pairs.forEach((heading, all) -> {
      if (!all.isEmpty()) {
        System.out.println(
            format("against %-18s %2d sets: ", heading, all.size())
                + (isLogLoss(heading) ? ratios(all) : differences(all)));
      }
    });
  }

  private static String ratios(List<Pair> all) {
    ToDoubleFunction<Pair> ratio = pair -> pair.ours / pair.theirs;
    Pair worst = Collections.max(all, Comparator.comparingDouble(ratio));
    return format(
        "ratio %.3f in the geometric mean, worst %.3f (%s)",
        geometricMean(all, ratio), ratio.applyAsDouble(worst), worst.problem);
  }

  private static String differences(List<Pair> all) {
    ToDoubleFunction<Pair> points = pair -> 100 * (pair.ours - pair.theirs);
    Pair worst = Collections.min(all, Comparator.comparingDouble(points));
    return format(
        "mean %.2f%% against %.2f%%, worst %+.2f points (%s)",
        100 * mean(all, Pair::ours),
        100 * mean(all, Pair::theirs),
        points.applyAsDouble(worst),
        worst.problem);
  }

  private static boolean isLogLoss(String heading) {
    return heading.endsWith("log_loss");
  }

  /** NaN for a model without probabilities. */
  static double logLoss(Evaluation<?> evaluation) {
    return evaluation.hasProbabilities() ? evaluation.logLoss() : Double.NaN;
  }

  static <T> double mean(List<T> all, ToDoubleFunction<T> figure) {
    return all.stream().mapToDouble(figure).average().orElse(Double.NaN);
  }

  static <T> double geometricMean(List<T> all, ToDoubleFunction<T> figure) {
    return Math.exp(mean(all, each -> Math.log(figure.applyAsDouble(each))));
  }

  static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }
}
