package io.halfspace.io.csv;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import io.halfspace.internal.Unicode;
import io.halfspace.io.file.Limits;
import io.halfspace.table.Source;
import io.halfspace.table.Spelling;
import io.halfspace.table.TableStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The label column of a CSV file. A slip in typing a label must not become a class of its own. */
final class CsvLabels {
  /** Whole numbers whose spelling matters: the code 007, and 1,000, which may be a thousand. */
  private static final Pattern KEPT = Pattern.compile("^[-+]?0\\d|,\\d{3}");

  private static final Pattern MESSAGE = Pattern.compile("(\\S+\\s+){4}");

  /** Two characters or more, in capitals, or with no capital right after a letter. */
  private static final Pattern USUAL_CASE =
      Pattern.compile("(?s)(?=..)(\\P{Ll}*|(?!.*\\p{L}\\p{Lu}).*)");

  private static final int ROWS_THAT_OUTVOTE_A_WORD = 10;
  private static final int FEW_CLASSES = 20;

  /** A distinct cell. */
  private static final class Label {
    final String text;
    final int place;
    final int firstRow;
    final double value;
    int rows;

    Label(String text, int place, int firstRow) {
      this.text = text;
      this.place = place;
      this.firstRow = firstRow;
      value = Decimals.parse(text.replace(',', '.'));
    }
  }

  private final String column;
  private final boolean asWritten;
  private final Source source;
  private final Limits limits;
  private final Map<String, Label> labels = new LinkedHashMap<>();
  private int[] placeOfRow = new int[64];
  private int rows;

  CsvLabels(String column, boolean asWritten, Source source, Limits limits) {
    this.column = column;
    this.asWritten = asWritten;
    this.source = source;
    this.limits = limits;
  }

  void add(String cell) throws IOException {
    Label label = labels.get(cell);
    label = label == null ? meet(cell) : label;
    label.rows++;
    if (rows == placeOfRow.length) {
      placeOfRow = Arrays.copyOf(placeOfRow, 2 * rows);
    }
    placeOfRow[rows++] = label.place;
  }

  private Label meet(String cell) throws IOException {
    if (cell.isEmpty() || (!asWritten && source.rules().isGap(cell))) {
      throw source.error(
          rows,
          column,
          "the label is missing (%s); label the row or remove it%s",
          Text.quote(cell),
          cell.isEmpty()
              ? ""
              : ", or if that is a class, " + source.howToDeclareCategories(column));
    }
    limits.checkClasses(labels.size() + 1);
    limits.claim(256 + 2L * cell.length());
    Label label = new Label(cell, labels.size(), rows);
    labels.put(cell, label);
    return label;
  }

  boolean contains(String label) {
    return labels.containsKey(label);
  }

  /** The rows with their labels. If all are numbers, +1, 1 and 1.0 are the one class "1". */
  Dataset<String> finish(TableStorage table) {
    List<Label> all = List.copyOf(labels.values());
    List<String> classes = all.stream().map(label -> label.text).toList();
    if (!asWritten) {
      checkNamesOfClasses(all);
      checkLoners(all, table);
      classes = classes(all);
    }
    return Dataset.of(Rows.of(table), Arrays.copyOf(placeOfRow, rows)).mapLabels(classes::get);
  }

  /** The wrong column or option would train without a fault, and give a useless model. */
  private void checkNamesOfClasses(List<Label> all) {
    if (all.stream().allMatch(label -> label.text.startsWith("\"") && label.text.endsWith("\""))) {
      throw source.error(
          0,
          column,
          "every label is in quotes, so they are not ordinary characters; leave out CsvOptions.withLiteralQuotes()");
    } else if (all.size() > Math.max(FEW_CLASSES, rows / 2)) {
      List<Label> odd =
          all.stream()
              .filter(
                  label -> Math.abs(label.value % 1) > 0 || MESSAGE.matcher(label.text).lookingAt())
              .toList();
      if (odd.size() > all.size() / 2) {
        throw slip(
            odd.get(0),
            "looks like a measurement or a message, and "
                + rows
                + " rows have "
                + all.size()
                + " different labels");
      }
    }
  }

  /** A label that only one row has may be a typo, or belong to a line that is no row. */
  private void checkLoners(List<Label> all, TableStorage table) {
    Label last = all.get(placeOfRow[rows - 1]);
    if (last.rows == 1 && all.size() > 2 && StrayRows.endsInTotals(table, last.text)) {
      throw slip(last, "is the label of what looks like a row of totals");
    } else if (rows <= ROWS_THAT_OUTVOTE_A_WORD || all.size() <= 2) {
      return;
    }
    List<Label> words = all.stream().filter(label -> Double.isNaN(label.value)).toList();
    List<Label> loners = all.stream().filter(label -> label.rows == 1).toList();
    if (loners.equals(all.subList(0, 1)) && StrayRows.startsWithHeadings(table)) {
      throw slip(all.get(0), "is the label of what looks like a title or a header");
    } else if (words.size() == 1 && words.get(0).rows == 1) {
      throw slip(words.get(0), "is the only label that is not a number");
    }
  }

  private List<String> classes(List<Label> all) {
    boolean numbers = all.stream().noneMatch(label -> Double.isNaN(label.value));
    List<String> classes = new ArrayList<>();
    Map<String, Label> labelOfKey = new HashMap<>();
    for (Label label : all) {
      String number = Decimals.canonical(label.text.replace(',', '.'));
      boolean whole = label.value % 1 == 0 && !KEPT.matcher(label.text).find();
      classes.add(numbers && whole ? number : label.text);
      String key = Double.isNaN(label.value) ? Spelling.wordKey(label.text, Unicode::fold) : number;
      Label alike = labelOfKey.putIfAbsent(key, label);
      if (alike != null
          && !classes.get(alike.place).equals(classes.get(label.place))
          && !areTwoClasses(alike, label)) {
        throw slip(
            label,
            "is nearly the label "
                + Text.quote(alike.text)
                + " of "
                + source.place(alike.firstRow));
      }
    }
    return classes;
  }

  /**
   * Whether letter case is meant to tell two labels apart, as with a and A or hod and hOd. Both
   * must be common, and not one word in two of the usual styles, as yes, Yes and YES are.
   */
  private static boolean areTwoClasses(Label one, Label other) {
    return one.text.equalsIgnoreCase(other.text)
        && Math.min(one.rows, other.rows) >= ROWS_THAT_OUTVOTE_A_WORD
        && !(USUAL_CASE.matcher(one.text).matches() && USUAL_CASE.matcher(other.text).matches());
  }

  private IllegalArgumentException slip(Label label, String fault) {
    return source.error(
        label.firstRow,
        column,
        "%s %s; correct or remove it, or if it is a class of its own, %s",
        Text.quote(label.text),
        fault,
        source.howToDeclareCategories(column));
  }
}
