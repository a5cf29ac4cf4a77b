package io.halfspace.table;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Knows the columns that only number the rows. In a sorted file they give the label away. */
public final class Identifiers {
  private static final Pattern COUNTER =
      Pattern.compile("(?i)id|index|idx|row|n[or]\\.?|#|level_0|unnamed: ?[\\d.]+");

  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i:(.*[-_. ])?(id|uuid|key|n[or]\\.?))|.*\\p{Ll}I[dD]");

  /** A shorter run of whole numbers may well be a measurement. */
  private static final int SHORTEST_RUN = 20;

  private Identifiers() {}

  /** Whether a heading is one that people give to identifiers. */
  public static boolean isName(String name) {
    return COUNTER.matcher(name).matches() || IDENTIFIER.matcher(name).matches();
  }

  /**
   * Whether a column of numbers identifies the rows. They must be whole. Under any heading they do
   * if they only rise or only fall, mostly by one. Under an identifier's heading it is enough that
   * they all differ, and an index may start again, as in tables that were joined end to end.
   */
  static boolean count(String name, List<double[]> rows, int place) {
    boolean named = isName(name);
    if (rows.size() < (named ? 2 : SHORTEST_RUN)) {
      return false;
    }
    double direction = Math.signum(rows.get(1)[place] - rows.get(0)[place]);
    int unitSteps = 0;
    for (int i = 0; i < rows.size(); i++) {
      double value = rows.get(i)[place];
      double step = i == 0 ? 1 : (value - rows.get(i - 1)[place]) * direction;
      if (value != Math.rint(value) || (!named && step <= 0)) {
        return false;
      }
      unitSteps += step == 1 ? 1 : 0;
    }
    boolean counts = 2 * unitSteps > rows.size();
    if (!named || (counts && COUNTER.matcher(name).matches())) {
      return counts;
    }
    double[] sorted = rows.stream().mapToDouble(row -> row[place]).sorted().toArray();
    return IntStream.range(1, sorted.length).allMatch(i -> sorted[i - 1] < sorted[i]);
  }
}
