package io.halfspace.data;

import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Groups;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.table.Records;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Function;

/**
 * Rows with a label and a weight each. Immutable, but for the arrays of features that it borrows:
 * the library never changes those, and the caller must not while the data set is in use.
 *
 * @param <L> the type of the labels: any comparable value, such as a string, an integer or an enum
 */
public final class Dataset<L> {
  private final Rows rows;
  private final List<L> classes;
  private final boolean classesDeclared;
  private final int[] classOfRow;

  /** Null when every row weighs 1. */
  private final double[] weights;

  private Dataset(
      Rows rows, List<L> classes, boolean classesDeclared, int[] classOfRow, double[] weights) {
    this.rows = rows;
    this.classes = classes;
    this.classesDeclared = classesDeclared;
    this.classOfRow = classOfRow;
    this.weights = weights;
  }

  /** Borrows the rows, which must be equally long and finite. */
  public static Dataset<Integer> of(double[][] rows, int[] labels) {
    return of(Rows.of(rows), labels);
  }

  /** Borrows the rows, which must be equally long and finite. */
  public static Dataset<Integer> of(float[][] rows, int[] labels) {
    return of(Rows.of(rows), labels);
  }

  /** Borrows the rows, which must be equally long and finite. */
  public static Dataset<String> of(double[][] rows, String[] labels) {
    return of(Rows.of(rows), Arrays.asList(labels));
  }

  /** Borrows the rows, which must be equally long and finite. */
  public static <L> Dataset<L> of(double[][] rows, List<L> labels) {
    return of(Rows.of(rows), labels);
  }

  /** Borrows the rows, which must be equally long and finite. */
  public static <L> Dataset<L> of(float[][] rows, List<L> labels) {
    return of(Rows.of(rows), labels);
  }

  /** Labels rows of any kind, such as images, sparse rows or a table. */
  public static Dataset<Integer> of(Rows rows, int[] labels) {
    Integer[] boxed = new Integer[labels.length];
    for (int i = 0; i < labels.length; i++) {
      boxed[i] = labels[i];
    }
    return of(rows, Arrays.asList(boxed));
  }

  /** Labels rows of any kind, such as images, sparse rows or a table. */
  public static <L> Dataset<L> of(Rows rows, List<L> labels) {
    Require.that(
        rows.size() == labels.size(),
        "There are %d rows but %d labels; give one label per row",
        rows.size(),
        labels.size());
    Set<L> distinct = new HashSet<>(labels);
    if (distinct.contains(null)) {
      throw Require.failure(
          "The label of row %d is null; label it or leave the row out", labels.indexOf(null));
    }
    List<L> classes = ClassOrder.sorted(distinct);
    Map<L, Integer> places = ClassOrder.places(classes);
    int[] classOfRow = new int[labels.size()];
    int row = 0;
    for (L label : labels) {
      classOfRow[row++] = places.get(label);
    }
    return new Dataset<>(rows, classes, false, classOfRow, null);
  }

  /** Texts with a label each: a table as {@link Rows#ofTexts} makes it. */
  public static <L> Dataset<L> ofTexts(List<String> texts, List<L> labels) {
    return of(Rows.ofTexts(texts), labels);
  }

  /** A table as {@link Rows#ofRecords} makes it, in which one column holds the labels as text. */
  public static Dataset<String> ofRecords(
      List<? extends Map<String, ?>> records, String labelColumn, Column... declared) {
    return ofRecords(records, labelColumn, String.class, declared);
  }

  /** A table as {@link Rows#ofRecords} makes it, in which one column holds labels of this type. */
  public static <L> Dataset<L> ofRecords(
      List<? extends Map<String, ?>> records,
      String labelColumn,
      Class<L> labelType,
      Column... declared) {
    return ofTable(Records.ofMaps(records), labelColumn, labelType, declared);
  }

  /** A table of Java records, of which one component holds the labels as text. */
  public static Dataset<String> ofRecords(
      Collection<? extends Record> records, String labelColumn, Column... declared) {
    return ofRecords(records, labelColumn, String.class, declared);
  }

  /** A table of Java records, of which one component holds labels of this type. */
  public static <L> Dataset<L> ofRecords(
      Collection<? extends Record> records,
      String labelColumn,
      Class<L> labelType,
      Column... declared) {
    return ofTable(Records.ofRecords(records), labelColumn, labelType, declared);
  }

  /** The remaining rows of a query, in which one column holds the labels as text. */
  public static Dataset<String> ofResultSet(
      ResultSet results, String labelColumn, Column... declared) throws SQLException {
    return ofResultSet(results, labelColumn, String.class, declared);
  }

  /** The remaining rows of a query, in which one column holds labels of this type. */
  public static <L> Dataset<L> ofResultSet(
      ResultSet results, String labelColumn, Class<L> labelType, Column... declared)
      throws SQLException {
    return ofTable(Records.ofRemainingRows(results), labelColumn, labelType, declared);
  }

  private static <L> Dataset<L> ofTable(
      Records records, String labelColumn, Class<L> labelType, Column... declared) {
    List<L> labels = records.labels(labelColumn, labelType);
    return of(Rows.ofTable(records, Optional.of(labelColumn), declared), labels);
  }

  /** The number of rows. */
  public int size() {
    return classOfRow.length;
  }

  /** The rows without their labels. */
  public Rows rows() {
    return rows;
  }

  /** The distinct labels, sorted; numbers sort as numbers, also when they are text. */
  public List<L> classes() {
    return classes;
  }

  /** The label of each row. */
  public List<L> labels() {
    return new Labels();
  }

  /** For each row, the place of its label in {@link #classes}. */
  public int[] classIndices() {
    return classOfRow.clone();
  }

  /** The weight of each row; 1 unless given. */
  public double[] rowWeights() {
    return weights == null ? Vectors.filled(size(), 1) : weights.clone();
  }

  /** Weighs the rows: weight 3 counts as three copies of a row, and weight 0 as none. */
  public Dataset<L> withRowWeights(double[] rowWeights) {
    Require.that(
        rowWeights.length == size(),
        "There are %d rows but %d weights; give one weight per row",
        size(),
        rowWeights.length);
    double[] copy = rowWeights.clone();
    for (int i = 0; i < copy.length; i++) {
      if (!(copy[i] >= 0 && Double.isFinite(copy[i]))) {
        throw Require.failure(
            "The weight of row %d is %s; weights must be finite and at least 0", i, copy[i]);
      }
    }
    Require.positive("The sum of the row weights", Vectors.sum(copy));
    return new Dataset<>(rows, classes, classesDeclared, classOfRow, copy);
  }

  /** The same labels and weights on other rows, such as features computed from these. */
  public Dataset<L> withRows(Rows newRows) {
    Require.that(
        newRows.size() == size(),
        "There are %d rows but %d labels; give one row per label",
        newRows.size(),
        size());
    return new Dataset<>(newRows, classes, classesDeclared, classOfRow, weights);
  }

  /**
   * Declares the classes, which may include some that no row has. Subsets then keep this list, and
   * a classifier trained on one has a score for each class.
   */
  public Dataset<L> withClasses(Collection<L> allClasses) {
    List<L> declared = ClassOrder.sorted(allClasses);
    Map<L, Integer> places = ClassOrder.places(declared);
    if (declared.equals(classes)) {
      return declaring(true); // shares the labels, which for mapped data are most of the heap
    }
    int[] newPlaces = new int[classes.size()];
    for (int c = 0; c < newPlaces.length; c++) {
      newPlaces[c] = places.getOrDefault(classes.get(c), -1);
    }
    int[] renumbered = new int[size()];
    for (int i = 0; i < renumbered.length; i++) {
      renumbered[i] = newPlaces[classOfRow[i]];
      if (renumbered[i] < 0) {
        throw Require.failure(
            "Row %d has the label %s, which is not among the classes %s; declare every class at the start",
            i, classes.get(classOfRow[i]), Text.list(declared));
      }
    }
    return new Dataset<>(rows, declared, true, renumbered, weights);
  }

  /** Renames the classes, calling the function once for each; equal results merge. */
  public <M> Dataset<M> mapLabels(Function<? super L, ? extends M> function) {
    List<M> renamed = new ArrayList<>();
    for (L label : classes) {
      M result = function.apply(label);
      Require.that(
          result != null,
          "The function maps the label %s to null; return a label for every class",
          label);
      renamed.add(result);
    }
    return new Dataset<>(rows, renamed, false, classOfRow, weights)
        .withClasses(new HashSet<>(renamed))
        .declaring(classesDeclared);
  }

  /** A view of the given rows, in the given order. */
  public Dataset<L> subset(int[] indices) {
    Rows chosen = rows.subset(indices);
    int[] chosenClasses = new int[indices.length];
    double[] chosenWeights = weights == null ? null : new double[indices.length];
    boolean[] present = new boolean[classes.size()];
    for (int i = 0; i < indices.length; i++) {
      chosenClasses[i] = classOfRow[indices[i]];
      present[chosenClasses[i]] = true;
      if (weights != null) {
        chosenWeights[i] = weights[indices[i]];
      }
    }
    List<L> kept = new ArrayList<>();
    for (int c = 0; c < present.length; c++) {
      if (present[c] || classesDeclared) {
        kept.add(classes.get(c));
      }
    }
    return new Dataset<>(chosen, classes, false, chosenClasses, chosenWeights)
        .withClasses(kept)
        .declaring(classesDeclared);
  }

  /** A view of the rows from {@code from} up to but not including {@code to}. */
  public Dataset<L> range(int from, int to) {
    Require.that(
        0 <= from && from < to && to <= size(),
        "The range %d to %d is empty or outside the %d rows",
        from,
        to,
        size());
    return subset(Shuffle.range(from, to));
  }

  /**
   * Holds out a random share of each class as test rows. Every class keeps a training row, and both
   * parts keep the order of the rows.
   */
  public Split<L> holdOut(double fraction, long seed) {
    Require.fraction("The held-out fraction", fraction);
    return split(Strata.holdOut(classOfRow, classes.size(), fraction, seed));
  }

  /**
   * The same in whole groups, such as all the rows of one patient, so the share is as near as the
   * groups allow.
   *
   * @param groups one value for each row; rows with equal values are a group
   */
  public Split<L> holdOut(double fraction, long seed, List<?> groups) {
    Require.fraction("The held-out fraction", fraction);
    return split(new Groups(groups, classOfRow, seed).holdOut(fraction));
  }

  private Split<L> split(boolean[] held) {
    return new Split<>(subset(Strata.where(held, false)), subset(Strata.where(held, true)));
  }

  private Dataset<L> declaring(boolean declared) {
    return new Dataset<>(rows, classes, declared, classOfRow, weights);
  }

  @Override
  public String toString() {
    return size() + " rows, " + rows.schema().width() + " columns, classes " + Text.list(classes);
  }

  private final class Labels extends AbstractList<L> implements RandomAccess {
    @Override
    public L get(int row) {
      return classes.get(classOfRow[row]);
    }

    @Override
    public int size() {
      return classOfRow.length;
    }
  }
}
