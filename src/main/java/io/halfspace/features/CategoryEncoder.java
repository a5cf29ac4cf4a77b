package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.data.table.Lookup;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.storage.TableStorage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** A column of categories, one-hot: a feature for each value, which is 1 where a cell has it. */
final class CategoryEncoder extends ColumnEncoder {
  static final String KIND = "category";

  /** Up to this many values may all differ, as in a small table, and still be categories. */
  private static final int FEW = 8;

  /** Beyond this many values, those of a single row get no feature. */
  private static final int MANY = 32;

  private static final int MOST = 10_000;

  private final List<String> values;
  private final int fill;
  private final int rare;
  private final Lookup lookup;

  /** The sorted hashes of the rare values, so that training does not warn of its own rows. */
  private final int[] rareHashes;

  private final AtomicBoolean warned = new AtomicBoolean();

  /**
   * An encoder from its parts.
   *
   * @param fill the place of the value that a gap becomes; −1 for none
   * @param rare how many values of the training rows got no feature
   */
  private CategoryEncoder(
      Schema input, int column, List<String> values, int fill, int rare, int[] rareHashes) {
    super(input, column);
    Require.that(
        -1 <= fill && fill < values.size(),
        "The column %s has no value number %d",
        Text.quote(name()),
        fill);
    this.values = List.copyOf(values);
    this.fill = fill;
    this.rare = rare;
    this.rareHashes = rareHashes;
    lookup = Lookup.ofValues(values);
  }

  /** How often one value occurs. */
  private static final class Tally {
    int rows;
    double weight;
  }

  static Encoder fit(Schema input, TableStorage table, int j, double[] weights) {
    Map<String, Tally> tallies = new HashMap<>();
    int filled = 0;
    for (int i = 0; i < table.size(); i++) {
      String text = table.text(i, j);
      if (text != null) {
        Tally tally = tallies.computeIfAbsent(text, unused -> new Tally());
        tally.rows++;
        tally.weight += weights[i];
        filled++;
      }
    }
    long alone = tallies.values().stream().filter(tally -> tally.rows == 1).count();
    if (tallies.isEmpty()) {
      return new LeftOut(input, j, LeftOut.NO_VALUES);
    } else if (alone > FEW && alone > 0.75 * filled) {
      return new LeftOut(input, j, "nearly every row has a value of its own");
    }
    Comparator<String> commonestFirst =
        Comparator.<String>comparingDouble(value -> -tallies.get(value).weight)
            .thenComparing(Comparator.naturalOrder());
    List<String> kept =
        tallies.keySet().stream()
            .filter(value -> tallies.size() <= MANY || tallies.get(value).rows > 1)
            .sorted(commonestFirst)
            .limit(MOST)
            .toList();
    List<String> values = ClassOrder.sorted(kept);
    // One value and gaps, as in a column of ticks: filling would erase all that the column says.
    boolean ticks = tallies.size() == 1 && filled < table.size();
    int fill = ticks ? -1 : values.indexOf(kept.get(0));
    values.forEach(tallies::remove);
    int[] rare = tallies.keySet().stream().mapToInt(String::hashCode).sorted().toArray();
    return new CategoryEncoder(input, j, values, fill, rare.length, rare);
  }

  static Encoder restore(State saved, Schema input) {
    return new CategoryEncoder(
        input,
        column(saved, input, Column.Kind.CATEGORY),
        saved.texts("values"),
        saved.integer("fill"),
        saved.integer("rare"),
        new int[0]);
  }

  @Override
  State state() {
    return state(KIND).put("values", values).put("fill", fill).put("rare", rare);
  }

  @Override
  public int width() {
    return values.size();
  }

  @Override
  String featureName(int feature) {
    return name() + "=" + values.get(feature);
  }

  @Override
  String describe(int unused) {
    return "categories "
        + Text.list(values)
        + (fill < 0 ? "" : ", gaps become " + values.get(fill))
        + (rare == 0 ? "" : ", " + rare + " rare values left out");
  }

  /** Whether training had exactly this value. */
  private boolean has(String text) {
    int place = lookup.find(text);
    return place != Lookup.ABSENT && values.get(place).equals(text);
  }

  @Override
  void write(Cells cells, FeatureRow row) {
    String text = cells.spelling(column);
    if (text != null && (cells.text(column) != null || has(text))) {
      write(text, row);
    } else if (fill >= 0) {
      row.set(fill, 1);
    }
  }

  private void write(String text, FeatureRow row) {
    int place = lookup.find(text);
    if (place != Lookup.ABSENT) {
      row.set(place, 1);
    } else if (Arrays.binarySearch(rareHashes, text.hashCode()) < 0
        && !warned.get()
        && !warned.getAndSet(true)) {
      Text.warn(
          "The column %s has the value %s, which is not among those that training kept, %s. Such values have no effect; this is logged once.",
          Text.quote(name()), Text.quote(text), Text.list(values));
    }
  }
}
