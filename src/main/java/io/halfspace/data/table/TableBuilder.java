package io.halfspace.data.table;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.data.storage.TableStorage;
import io.halfspace.matrix.kernel.Team;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Gives columns of text their kinds, and makes one table of them. */
public final class TableBuilder {
  private final Source source;
  private final double[][] cells;
  private final String[][] texts;
  private final List<Column> columns = new ArrayList<>();
  private final Set<DecimalMark> marksSeen = new HashSet<>();

  /** Columns of numbers that do not show their decimal mark, by place. */
  private final Map<Integer, Survey> undecided = new TreeMap<>();

  /** A builder that expects this many columns of this many rows. */
  public TableBuilder(int rows, int width, Source source) {
    this.source = source;
    source.claim(rows * (24 + 8L * width));
    cells = new double[rows][width];
    texts = new String[width][];
  }

  /** Adds a column of finite numbers, with NaN for gaps. */
  void add(String name, double[] numbers) {
    for (int i = 0; i < cells.length; i++) {
      cells[i][columns.size()] = numbers[i];
    }
    columns.add(new Column(name, Column.Kind.NUMBER));
  }

  /**
   * Adds a column, of the declared kind or else of the kind that its cells show, and empties it.
   */
  public void add(RawColumn raw, Optional<Column.Kind> declared) {
    Team.stopIfInterrupted();
    int j = columns.size();
    Column.Kind kind = declared.orElse(Column.Kind.NUMBER);
    boolean markFits =
        source.decimalMark().isEmpty()
            || raw.mark().isEmpty()
            || raw.mark().equals(source.decimalMark());
    if (kind == Column.Kind.NUMBER && markFits && raw.parsePlain(cells, j)) {
      raw.mark().ifPresent(marksSeen::add);
    } else {
      Survey survey = raw.survey(cells, j);
      kind = declared.orElseGet(survey::kind);
      if (kind != Column.Kind.NUMBER) {
        texts[j] = survey.texts();
      } else {
        Optional<DecimalMark> mark = source.decimalMark().or(survey::mark);
        mark.ifPresent(marksSeen::add);
        mark.ifPresentOrElse(known -> parse(j, survey, known), () -> undecided.put(j, survey));
      }
    }
    columns.add(new Column(raw.name(), kind));
    raw.clear();
  }

  /** The table. A column of cells such as 1,234 takes the decimal mark of the other columns. */
  public TableStorage build() {
    undecided.forEach(
        (j, survey) -> {
          if (marksSeen.size() != 1) {
            survey.checkNoMarkInDoubt();
          }
          parse(j, survey, marksSeen.size() == 1 ? marksSeen.iterator().next() : DecimalMark.POINT);
        });
    return new TableStorage(cells, texts, Schema.of(columns));
  }

  private void parse(int j, Survey survey, DecimalMark mark) {
    double[] numbers = survey.numbers(mark);
    for (double[] row : cells) {
      row[j] = Double.isNaN(row[j]) ? Double.NaN : numbers[(int) row[j]];
    }
  }
}
