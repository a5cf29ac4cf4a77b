package io.halfspace.io;

import io.halfspace.data.Column;
import io.halfspace.data.Rows;
import io.halfspace.data.table.DecimalMark;
import io.halfspace.data.table.Lookup;
import io.halfspace.data.table.RawColumn;
import io.halfspace.data.table.Source;
import io.halfspace.data.table.Spelling;
import io.halfspace.data.table.TableBuilder;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads one CSV file: checks each row against the header, and collects the columns. */
final class CsvTable implements Source {
  private static final int BYTES_PER_ROW = 48;
  private static final int BYTES_PER_COLUMN = 512;
  private static final int MOST_SUSPECTS = 1000;

  private final Limits limits;
  private final Optional<String> labelColumn;
  private final CsvOptions options;
  private final Map<Integer, Column.Kind> kinds = new HashMap<>();

  /** Lines whose quoted cell may have swallowed rows, with what would be those rows' labels. */
  private final Map<Long, List<String>> suspects = new LinkedHashMap<>();

  private CsvLayout layout;

  /** Null for the label column and for those left out. */
  private RawColumn[] columns;

  private int labelPlace = Lookup.ABSENT;
  private CsvLabels labels;
  private List<String> finishedLabels;

  /** The cells of a first column without a name, for as long as they look like row names. */
  private Set<String> rowNames;

  private long[] lineOfRow = new long[64];
  private int rows;
  private int cellsInFirstRow;

  CsvTable(Limits limits, Optional<String> labelColumn, CsvOptions options) {
    this.limits = limits;
    this.labelColumn = labelColumn;
    this.options = options;
  }

  Rows read(Path file) throws IOException {
    try (InputStream in = Streams.open(file)) {
      CsvText text = new CsvText(in, options, limits);
      layout = CsvLayout.find(text, labelColumn, options, limits);
      readHeader();
      text.forEach(layout.separator(), this::add);
      return build();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IllegalArgumentException e) {
      throw limits.error("%s", e.getMessage());
    }
  }

  /** The label of each row, once the file is read. */
  List<String> labels() {
    return finishedLabels;
  }

  private void readHeader() throws FileFormatException {
    List<String> names =
        new ArrayList<>(layout.header().cells().subList(0, layout.header().extent()));
    limits.claim((long) BYTES_PER_COLUMN * names.size());
    rowNames = !names.isEmpty() && names.get(0).isEmpty() ? new HashSet<>() : null;
    for (int j = 0; j < names.size(); j++) {
      names.set(j, names.get(j).isEmpty() ? "column " + (j + 1) : names.get(j));
    }
    Lookup lookup = Lookup.ofNames(names);
    if (labelColumn.isPresent()) {
      labelPlace = find(labelColumn.get(), lookup, names);
    }
    options.kinds().forEach((name, kind) -> kinds.put(find(name, lookup, names), kind));
    Set<String> leftOut = new HashSet<>();
    for (String name : options.leftOut()) {
      int place = find(name, lookup, names);
      leftOut.add(place == Lookup.ABSENT ? name : names.get(place));
    }
    columns = new RawColumn[names.size()];
    for (int j = 0; j < columns.length; j++) {
      String name = names.get(j);
      if (j == labelPlace) {
        labels = new CsvLabels(name, kinds.get(j) == Column.Kind.CATEGORY, this, limits);
      } else if (!leftOut.contains(name)) {
        if (lookup.find(name) != j) {
          throw limits.error(
              "columns %d and %d are both named %s; rename one, or leave both out with CsvOptions.without",
              lookup.find(name) + 1, j + 1, Text.quote(name));
        }
        columns[j] = new RawColumn(name, this);
      }
    }
  }

  /** The place of a column that the caller names. A file to predict need not have it. */
  private int find(String name, Lookup lookup, List<String> names) {
    int place = lookup.find(name);
    if (place == Lookup.ABSENT && labelColumn.isPresent()) {
      throw Require.failure(
          "no single column is named %s; the columns are %s", Text.quote(name), Text.list(names));
    }
    return place;
  }

  private void add(CsvLine line) throws FileFormatException {
    List<String> cells = line.cells();
    if (line.number() < layout.firstLine() || repeatsHeader(cells)) {
      return;
    }
    cellsInFirstRow = rows == 0 ? cells.size() : cellsInFirstRow;
    if (!CsvLayout.fits(line, columns.length)
        || cells.size() > Math.max(cellsInFirstRow, layout.header().cells().size())) {
      throw limits.error(
          "line %d has %d cells, but the table has %d columns: %s. Give each row a cell for each column, put quotes around cells that hold the separator, and remove notes and totals",
          line.number(), cells.size(), columns.length, line.shown());
    }
    Team.stopIfInterrupted();
    limits.claim(BYTES_PER_ROW);
    if (rows == lineOfRow.length) {
      lineOfRow = Arrays.copyOf(lineOfRow, 2 * rows);
    }
    lineOfRow[rows++] = line.number();
    boolean spansLines = false;
    for (int j = 0; j < columns.length; j++) {
      String cell = cells.get(j);
      spansLines |= cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
      if (columns[j] != null) {
        columns[j].add(cell);
      } else if (j == labelPlace) {
        labels.add(cell);
      }
    }
    if (rowNames != null) {
      String name = cells.get(0);
      limits.claim(100 + 2L * name.length());
      boolean fraction = DecimalMark.POINT.parse(name.replace(',', '.')) % 1 > 0;
      rowNames = !fraction && rowNames.add(name) ? rowNames : null;
    }
    if (spansLines) {
      noteIfRowsWereSwallowed(line);
    }
  }

  /** Files that were joined end to end have their header more than once. */
  private boolean repeatsHeader(List<String> cells) {
    for (int j = 0; j < columns.length; j++) {
      if (j == cells.size() || !cells.get(j).equalsIgnoreCase(layout.header().cells().get(j))) {
        return false;
      }
    }
    // A row may well equal a header of one name, or of names such as 0, 1, 2 or x, y.
    boolean telling =
        columns.length > 1
            && cells.stream()
                .anyMatch(name -> name.length() > 1 && Double.isNaN(Decimals.parse(name)));
    return telling || (rows == 0 && !options.names().isEmpty());
  }

  /** Two stray quotes make one cell of the rows between them, and that is well-formed CSV. */
  private void noteIfRowsWereSwallowed(CsvLine line) {
    String separator = String.valueOf(layout.separator());
    List<String> wouldBeLabels = new ArrayList<>();
    for (String text : String.join(separator, line.cells()).split("[\r\n]+")) {
      String[] cells = text.split(Pattern.quote(separator), -1);
      if (cells.length != line.cells().size()) {
        return;
      } else if (labels != null) {
        wouldBeLabels.add(Spelling.clean(cells[labelPlace]));
      }
    }
    if ((labels != null || layout.separator() == '\t') && suspects.size() < MOST_SUSPECTS) {
      suspects.put(line.number(), wouldBeLabels);
    }
  }

  private Rows build() throws FileFormatException {
    for (Map.Entry<Long, List<String>> suspect : suspects.entrySet()) {
      if (suspect.getValue().stream().allMatch(label -> labels.contains(label))) {
        throw limits.error(
            "line %d opens a quote that swallows the rows after it; %s",
            suspect.getKey(), CsvText.QUOTE_REMEDY);
      }
    }
    if (rowNames != null && !kinds.containsKey(0)) {
      columns[0] = null;
    }
    int width = (int) Arrays.stream(columns).filter(Objects::nonNull).count();
    if (rows == 0) {
      throw limits.error("it has a header but no rows");
    } else if (width == 0) {
      throw limits.error("it has no column of features");
    }
    TableBuilder table = new TableBuilder(rows, width, this);
    for (int j = 0; j < columns.length; j++) {
      if (columns[j] != null) {
        table.add(columns[j], Optional.ofNullable(kinds.get(j)));
      }
    }
    Rows built = table.build();
    finishedLabels = labels == null ? List.of() : labels.finish();
    return built;
  }

  @Override
  public String place(int row) {
    return "line " + lineOfRow[row];
  }

  @Override
  public String howToDeclareCategories(String column) {
    return "use CsvOptions.withCategories(" + Text.quote(column) + ")";
  }

  @Override
  public String howToDeclareGap(String cell) {
    return "use CsvOptions.withGaps(" + Text.quote(cell) + ") if it is a gap, or else ";
  }

  @Override
  public boolean suggestsDecimalComma() {
    return layout.separator() == ';';
  }

  @Override
  public Set<String> gaps() {
    return options.gaps();
  }

  @Override
  public Optional<DecimalMark> decimalMark() {
    return options.decimalMark();
  }

  @Override
  public void claim(long bytes) {
    try {
      limits.claim(bytes);
    } catch (FileFormatException e) {
      throw new UncheckedIOException(e);
    }
  }
}
