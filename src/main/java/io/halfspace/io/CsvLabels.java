package io.halfspace.io;

import io.halfspace.data.table.Source;
import io.halfspace.data.table.Spelling;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The label column of a CSV file. A slip in typing a label must not become a class of its own. */
final class CsvLabels {
  private static final Pattern WHOLE = Pattern.compile("[-+]?(0|[1-9]\\d{0,14})(,00?|[.eE].*)?");
  private static final int ROWS_THAT_OUTVOTE_A_WORD = 10;

  private final String column;
  private final boolean asWritten;
  private final Source source;
  private final Limits limits;

  /** Each distinct label, with the first row that has it. */
  private final Map<String, Integer> firstRows = new LinkedHashMap<>();

  private final List<String> labels = new ArrayList<>();

  CsvLabels(String column, boolean asWritten, Source source, Limits limits) {
    this.column = column;
    this.asWritten = asWritten;
    this.source = source;
    this.limits = limits;
  }

  void add(String cell) throws FileFormatException {
    Integer first = firstRows.get(cell);
    if (first != null) {
      labels.add(labels.get(first));
      return;
    } else if (cell.isEmpty() || (!asWritten && source.gaps().contains(cell))) {
      throw source.error(
          labels.size(),
          column,
          "the label is missing (%s); label the row or remove it%s",
          Text.quote(cell),
          cell.isEmpty()
              ? ""
              : ", or if that is a class, " + source.howToDeclareCategories(column));
    }
    firstRows.put(cell, labels.size());
    labels.add(cell);
    limits.checkClasses(firstRows.size());
    limits.claim(256 + 2L * cell.length());
  }

  boolean contains(String label) {
    return firstRows.containsKey(label);
  }

  /** The label of each row. If all are numbers, +1, 1 and 1.0 are the one class "1". */
  List<String> finish() {
    if (asWritten) {
      return labels;
    }
    List<String> words =
        firstRows.keySet().stream().filter(label -> Double.isNaN(value(label))).toList();
    if (words.size() == 1
        && firstRows.size() > 2
        && labels.size() > ROWS_THAT_OUTVOTE_A_WORD
        && Collections.frequency(labels, words.get(0)) == 1) {
      throw slip(words.get(0), "is the only label that is not a number");
    }
    Map<String, String> classOfLabel = new HashMap<>();
    Map<String, String> labelOfKey = new HashMap<>();
    for (String label : firstRows.keySet()) {
      double value = value(label);
      boolean whole = value == Math.rint(value) && WHOLE.matcher(label).matches();
      classOfLabel.put(label, words.isEmpty() && whole ? Decimals.format(value) : label);
      String key =
          Double.isNaN(value)
              ? Spelling.fold(label).replaceFirst("\\.$", "")
              : Decimals.format(value);
      String alike = labelOfKey.putIfAbsent(Math.abs(value) >= 1e15 ? label : key, label);
      if (alike != null && !classOfLabel.get(alike).equals(classOfLabel.get(label))) {
        throw slip(
            label,
            "is nearly the label "
                + Text.quote(alike)
                + " of "
                + source.place(firstRows.get(alike)));
      }
    }
    labels.replaceAll(classOfLabel::get);
    return labels;
  }

  private static double value(String label) {
    return Decimals.parse(label.replace(',', '.'));
  }

  private IllegalArgumentException slip(String label, String fault) {
    return source.error(
        firstRows.get(label),
        column,
        "%s %s; correct it, or if it is a class of its own, %s",
        Text.quote(label),
        fault,
        source.howToDeclareCategories(column));
  }
}
