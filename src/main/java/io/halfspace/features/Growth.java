package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * Features that take up new words, categories and sparse indices. A new word of one column moves
 * the features of the next, so each feature also has a slot, which never changes: a new feature
 * gets the next free one. One thread uses it at a time.
 *
 * @hidden
 */
@SuppressWarnings("exports")
public final class Growth {
  /** Splines place their knots once, and need this many rows to do it well. */
  private static final int LEAST_ROWS_FOR_SPLINES = 200;

  private final Features first;
  private final int limit;
  private final List<Part> parts = new ArrayList<>();
  private final BitSet unscaled = new BitSet();
  private final boolean growsCells;
  private final Cells cells;
  private final FeatureRow own = new FeatureRow(0, true);
  private final FeatureRow whole = new FeatureRow(0, true);
  private int width;
  private boolean warned;

  /** The rows of a fit, which takes up only what enough of them have; null online. */
  private Evidence evidence;

  private static final class Evidence {
    final Copies copies;
    final int classes;
    int row;

    Evidence(Dataset<?> data) {
      copies = new Copies(data.rowWeights());
      classes = data.classes().size();
    }
  }

  private Growth(Features first, int[] slots, int limit) {
    Require.that(
        slots.length == first.width(), "%d features have %d slots", first.width(), slots.length);
    this.first = first;
    this.limit = limit;
    width = first.width();
    int start = 0;
    for (Encoder encoder : first.encoders()) {
      parts.add(new Part(encoder, Arrays.copyOfRange(slots, start, start + encoder.width())));
      start += encoder.width();
    }
    for (FeatureGroup group : first.groups()) {
      for (int j = group.from(); j < group.to() && !group.scaled(); j++) {
        unscaled.set(slots[j]);
      }
    }
    growsCells = parts.stream().anyMatch(part -> part.grower.isPresent());
    cells = growsCells ? new Cells(first.inputs()) : null;
  }

  /** Grows these features up to {@code limit} in all. */
  public static Growth of(Features first, int limit) {
    return of(first, Shuffle.range(0, first.width()), limit);
  }

  /** The same for features that have these {@link #slots}. */
  public static Growth of(Features first, int[] slots, int limit) {
    return new Growth(first, slots, limit);
  }

  /**
   * The features that a stream starts with, at most about {@code most}. However few its first rows
   * are, they leave out no column that later rows may need.
   */
  public static Features begin(
      Dataset<?> rows, FitContext context, int most, Transform... transforms) {
    for (Transform transform : transforms) {
      Require.that(
          !(transform instanceof NGrams grams && grams.waitsForRepeats()),
          "Online learning takes up an n-gram when it first occurs; leave out withMinCount");
      Require.that(
          !(transform instanceof Splines) || rows.size() >= LEAST_ROWS_FOR_SPLINES,
          "Splines are fitted on the first batch, which has %d rows and needs %d; give more, or give the trainer Features.fit(earlierRows, splines)",
          rows.size(),
          LEAST_ROWS_FOR_SPLINES);
    }
    return Features.fit(
        rows, context, taken -> ColumnDefaults.open(rows, taken, context, most), transforms);
  }

  /** The number of slots. */
  public int width() {
    return width;
  }

  /** The most slots that it will have. */
  public int limit() {
    return limit;
  }

  /** Whether the feature of a slot is in a {@linkplain FeatureGroup#scaled scaled} group. */
  public boolean isScaled(int slot) {
    return !parts.isEmpty() && !unscaled.get(slot);
  }

  /** The features of some rows, by slot. Whatever is new in them is taken up at once. */
  public Storage apply(Rows rows, FitContext context) {
    takeUpIndices(rows);
    if (!growsCells) {
      Storage storage =
          parts.isEmpty() && rows.storage().isOpenEnded()
              ? rows.storage().withWidth(width)
              : (width == first.width() ? first : features()).apply(rows, context).storage();
      storage.checkFinite();
      return storage;
    }
    Extraction.Source source = first.source(rows);
    int[][] indices = new int[rows.size()][];
    double[][] values = new double[rows.size()][];
    for (int i = 0; i < indices.length; i++) {
      write(source, i);
      indices[i] = whole.copyOfIndices();
      values[i] = Arrays.copyOf(whole.values(), whole.count());
    }
    return new SparseStorage(indices, values, width);
  }

  /** Takes up what a fit on these rows would have given a feature. */
  public void takeUp(Dataset<?> data) {
    takeUpIndices(data.rows());
    if (!growsCells) {
      return;
    }
    Extraction.Source source = first.source(data.rows());
    for (evidence = new Evidence(data); evidence.row < data.size(); evidence.row++) {
      write(source, evidence.row);
    }
    evidence = null;
  }

  /** An index is no text to pass over: the user chose it, so it is taken up or refused. */
  private void takeUpIndices(Rows rows) {
    int known = parts.isEmpty() ? width : first.input().width();
    int reach = rows.storage().width();
    if (rows.storage().isOpenEnded() && reach > known) {
      boolean widens = parts.isEmpty() && first.input().image().isEmpty();
      Require.that(
          widens && reach <= limit,
          "These rows reach index %d, but the model can have only the indices 0 to %d; %s",
          reach - 1,
          (widens ? limit : known) - 1,
          widens ? "raise maxFeatures" : "its features were fitted on no more");
      width = reach;
    }
  }

  private void write(Extraction.Source source, int i) {
    Team.stopIfInterrupted();
    source.load(cells, i);
    whole.clear();
    for (Part part : parts) {
      own.clear();
      part.writer.write(cells, own);
      for (int k = 0; k < own.count(); k++) {
        if (!Double.isFinite(own.values()[k])) {
          throw Storage.notFinite(i, part.slots[own.feature(k)], own.values()[k]);
        }
        whole.set(part.slots[own.feature(k)], own.values()[k]);
      }
    }
  }

  /** The features as they now are. */
  public Features features() {
    return features(width);
  }

  /** The slot of each of those features. */
  public int[] slots() {
    return slots(width);
  }

  /** It as it was at an earlier width. */
  public Growth upTo(int earlier) {
    return earlier == width ? this : new Growth(features(earlier), slots(earlier), limit);
  }

  private Features features(int count) {
    if (count == first.width()) {
      return first;
    }
    return parts.isEmpty()
        ? Features.identity(count)
        : first.with(parts.stream().map(part -> part.encoder(count)).toList());
  }

  private int[] slots(int count) {
    return parts.isEmpty()
        ? Shuffle.range(0, count)
        : parts.stream().flatMapToInt(part -> part.slots(count)).toArray();
  }

  /** One encoder, and the slots of its features. */
  private final class Part implements Grower.Room {
    final Encoder encoder;
    final Optional<Grower> grower;
    final Encoder.Writer writer;
    final Map<Object, Double> sightings = new HashMap<>();
    int[] slots;
    int count;

    Part(Encoder encoder, int[] slots) {
      this.encoder = encoder;
      this.slots = slots;
      count = slots.length;
      grower = encoder.newGrower(this);
      writer = grower.isPresent() ? grower.get() : encoder.newWriter();
    }

    @Override
    public boolean admit(Object value) {
      return admit(value, rows -> evidence.copies.suffice(rows));
    }

    @Override
    public boolean admit(Object value, int leastRows) {
      return admit(value, rows -> rows >= leastRows);
    }

    private boolean admit(Object value, DoublePredicate enough) {
      if (width == limit) {
        warnOfLimit();
        return false;
      } else if (evidence != null
          && !enough.test(sightings.merge(value, evidence.copies.of(evidence.row), Double::sum))) {
        return false;
      }
      slots = count < slots.length ? slots : Arrays.copyOf(slots, 2 * count + 16);
      slots[count++] = width++;
      return true;
    }

    @Override
    public int classesOfFit() {
      return evidence == null ? 0 : evidence.classes;
    }

    /** How many of its new features have a slot below this one. */
    private int added(int below) {
      int found = Arrays.binarySearch(slots, encoder.width(), count, below);
      return (found < 0 ? -found - 1 : found) - encoder.width();
    }

    Encoder encoder(int below) {
      return added(below) == 0 ? encoder : grower.orElseThrow().encoder(added(below));
    }

    IntStream slots(int below) {
      int size = encoder.width() + added(below);
      return Arrays.stream(grower.isPresent() ? grower.get().numbers(size) : Shuffle.range(0, size))
          .map(number -> slots[number]);
    }
  }

  private void warnOfLimit() {
    if (!warned) {
      warned = true;
      Text.warn(
          "The model has reached its limit of %d features, so new words and categories have no effect from now on. This is logged once.",
          limit);
    }
  }
}
