package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.table.Lookup;
import io.halfspace.table.Spelling;
import io.halfspace.table.TableColumn;
import io.halfspace.table.TableStorage;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A column of categories, one-hot: a feature for each value, which is 1 where a cell has it. If the
 * training rows had gaps, a last feature stands for a gap. If not, a gap is the commonest value.
 */
final class CategoryEncoder extends ColumnEncoder {
  static final String KIND = "category";

  /** Up to this many values may all differ, as in a small table, and still be categories. */
  private static final int FEW = 8;

  private static final int GAP = -2;

  private final List<String> values;

  /** The feature that a gap sets: a value's, the one after them, or −1 for none. */
  private final int fill;

  /** How many values of the training rows got no feature. */
  private final int rare;

  /** False for models of format version 1, which only lower the case. */
  private final boolean foldsCase;

  private final Lookup lookup;

  /** Other rows of the training table, as in cross-validation, are no cause for a warning. */
  private final WeakReference<TableColumn> source;

  private final AtomicBoolean warned = new AtomicBoolean();

  private CategoryEncoder(
      Schema input,
      int column,
      List<String> values,
      int fill,
      int rare,
      boolean foldsCase,
      TableColumn source) {
    super(input, column);
    Require.that(
        -1 <= fill && fill <= values.size(),
        "The column %s has no value number %d",
        Text.quote(name()),
        fill);
    this.values = List.copyOf(values);
    this.fill = fill;
    this.rare = rare;
    this.foldsCase = foldsCase;
    this.source = new WeakReference<>(source);
    lookup = newLookup();
  }

  private Lookup newLookup() {
    return foldsCase ? Lookup.ofValues(values) : Lookup.ofValues(values, HashedWords::fold);
  }

  /** How often one value occurs, in any of the spellings that look alike. */
  private static final class Tally {
    final String value;
    double rows;
    double weight;

    Tally(String value) {
      this.value = value;
    }
  }

  static Encoder fit(Schema input, TableStorage table, int j, Copies copies, boolean marksGaps) {
    List<Tally> tallies = tally(table, j, copies);
    long alone = tallies.stream().filter(tally -> tally.rows < 2).count();
    List<String> kept =
        tallies.stream()
            .filter(tally -> copies.suffice(tally.rows))
            .sorted(
                Comparator.<Tally>comparingDouble(tally -> -tally.weight)
                    .thenComparing(tally -> tally.value))
            .map(tally -> tally.value)
            .toList();
    boolean unique =
        alone > FEW && alone > 0.75 * tallies.stream().mapToDouble(tally -> tally.rows).sum();
    if (tallies.isEmpty()) {
      return new LeftOut(input, j, LeftOut.NO_VALUES);
    } else if ((unique || kept.isEmpty()) && !marksGaps) {
      return new LeftOut(input, j, "nearly every row has a value of its own");
    }
    List<String> values = ClassOrder.sorted(kept);
    int fill = marksGaps ? values.size() : values.indexOf(kept.get(0));
    return new CategoryEncoder(
        input, j, values, fill, tallies.size() - kept.size(), true, table.columns().get(j));
  }

  private static List<Tally> tally(TableStorage table, int j, Copies copies) {
    Map<String, Tally> bySpelling = new HashMap<>();
    Map<String, Tally> byLook = new HashMap<>();
    Function<String, Tally> meet =
        text -> byLook.computeIfAbsent(Spelling.look(text), look -> new Tally(text));
    for (int i = 0; i < table.size(); i++) {
      String text = table.text(i, j);
      if (text != null && copies.of(i) > 0) {
        Tally tally = bySpelling.computeIfAbsent(text, meet);
        tally.rows += copies.of(i);
        tally.weight += copies.weight(i);
      }
    }
    return List.copyOf(byLook.values());
  }

  /** For a stream, which brings the values as it goes. */
  static Encoder open(Schema input, int j) {
    return new CategoryEncoder(input, j, List.of(), 0, 0, true, null);
  }

  static Encoder restore(State saved, Schema input) {
    return new CategoryEncoder(
        input,
        column(saved, input, Column.Kind.CATEGORY),
        saved.texts("values"),
        saved.integer("fill"),
        saved.integer("rare"),
        flag(saved, "foldsCase"),
        null);
  }

  @Override
  State state() {
    return state(KIND)
        .put("values", values)
        .put("fill", fill)
        .put("rare", rare)
        .put("foldsCase", foldsCase);
  }

  @Override
  public int width() {
    return Math.max(values.size(), fill + 1);
  }

  @Override
  String featureName(int feature) {
    return name() + (feature == values.size() ? MISSING : "=" + values.get(feature));
  }

  @Override
  String describe(int unused) {
    return "categories "
        + Text.list(values)
        + (fill < 0
            ? ""
            : fill == values.size() ? ", gaps are marked" : ", gaps become " + values.get(fill))
        + (rare == 0 ? "" : ", " + rare + " rare values left out");
  }

  @Override
  void write(Cells cells, FeatureRow row) {
    int place = find(lookup, cells);
    boolean gap = place == GAP;
    place = gap ? fill : place;
    if (place >= 0) {
      row.set(place, 1);
    } else if (!gap
        && !warned.get()
        && !cells.isFrom(column, source.get())
        && !warned.getAndSet(true)) {
      warnOfUnseen(cells);
    }
  }

  /** The place of a row's value, {@link Lookup#ABSENT} or {@link #GAP}. */
  private int find(Lookup among, Cells cells) {
    String text = cells.spelling(column);
    int place = among.findExactly(text);
    return place != Lookup.ABSENT ? place : cells.mayBeGap(column, text) ? GAP : among.find(text);
  }

  @Override
  Optional<Grower> newGrower(Grower.Room room) {
    return Optional.of(new NewValues(room));
  }

  /** Takes up new values, and the mark of a gap. */
  private final class NewValues implements Grower {
    private final Room room;
    private final Lookup all = newLookup();

    /** The value of each feature; null for the gap. */
    private final List<String> features = new ArrayList<>(values);

    /** The feature that marks a gap, or −1. */
    private int gap = -1;

    NewValues(Room room) {
      this.room = room;
      if (fill == values.size()) {
        addGap();
      }
    }

    private void addGap() {
      gap = features.size();
      features.add(null);
    }

    @Override
    public void write(Cells cells, FeatureRow row) {
      int place = find(all, cells);
      String text = cells.spelling(column);
      if (place == GAP) {
        if (gap < 0 && room.admit(GAP)) {
          addGap();
        }
        place = gap < 0 ? fill : gap;
      } else if (place == Lookup.ABSENT && room.admit(Spelling.look(text))) {

        place = features.size();
        features.add(text);
        all.add(text, place);
      }
      if (place >= 0) {
        row.set(place, 1);
      }
    }

    @Override
    public Encoder encoder(int added) {
      int width = width() + added;
      List<String> kept = features.stream().limit(width).filter(Objects::nonNull).toList();
      return new CategoryEncoder(
          input(), column, kept, kept.size() < width ? kept.size() : fill, rare, foldsCase, null);
    }

    /** An encoder has the gap last. */
    @Override
    public int[] numbers(int width) {
      return IntStream.concat(IntStream.range(0, width).filter(j -> j != gap), IntStream.of(gap))
          .limit(width)
          .toArray();
    }
  }

  /** The values themselves stay out of the log, since they may be personal. */
  private void warnOfUnseen(Cells cells) {
    Text.warn(
        "In %d of the rows, the column %s has a value that is not among the %d that training kept. Such values have no effect; this is logged once.",
        cells
            .spellings(column)
            .filter(text -> !cells.mayBeGap(column, text) && lookup.find(text) == Lookup.ABSENT)
            .count(),
        Text.quote(name()),
        values.size());
  }
}
