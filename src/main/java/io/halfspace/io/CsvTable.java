package io.halfspace.io;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.table.DecimalMark;
import io.halfspace.data.table.Lookup;
import io.halfspace.data.table.Source;
import io.halfspace.data.table.Spelling;
import io.halfspace.data.table.TableBuilder;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one CSV file: checks each row against the header, and collects the columns. */
final class CsvTable implements Source {
  private static final int BYTES_PER_ROW = 32;
  private static final int BYTES_PER_COLUMN = 512;
  private static final int MOST_SUSPECTS = 1000;
  private static final Pattern REMARK = Pattern.compile("#( .*)?|```");

  private final Limits limits;
  private final Optional<String> labelColumn;
  private final CsvOptions options;
  private final Map<Integer, Column.Kind> kinds = new HashMap<>();

  /** Lines whose quoted cell may have swallowed rows, with what would be those rows' labels. */
  private final Map<Long, List<String>> suspects = new LinkedHashMap<>();

  private CsvLayout layout;

  private final TableBuilder table = new TableBuilder(this);

  /** For each column of the table, the place of its cell in a line. */
  private int[] features;

  private int width;

  private int labelPlace = Lookup.ABSENT;
  private CsvLabels labels;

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

  Rows readRows(Path file) throws IOException {
    return read(file, built -> built);
  }

  Dataset<String> readLabelled(Path file) throws IOException {
    return read(file, built -> labels.finish(built));
  }

  private <T> T read(Path file, Function<Rows, T> finish) throws IOException {
    try (InputStream in = Streams.open(file, limits)) {
      CsvText text = new CsvText(in, options, limits);
      layout = CsvLayout.find(text, labelColumn, options, limits);
      readHeader();
      text.forEach(layout.separator(), this::admits, block -> block.drainTo(table, features));
      return finish.apply(build());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IllegalArgumentException e) {
      throw limits.error("%s", e.getMessage());
    }
  }

  private void readHeader() throws IOException {
    List<String> names =
        new ArrayList<>(layout.header().cells().subList(0, layout.header().extent()));
    limits.claim((long) BYTES_PER_COLUMN * names.size());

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
    width = names.size();
    IntStream.Builder places = IntStream.builder();
    for (int j = 0; j < width; j++) {
      String name = names.get(j);
      if (j == labelPlace) {
        labels = new CsvLabels(name, kinds.get(j) == Column.Kind.CATEGORY, this, limits);
      } else if (!leftOut.contains(name)) {
        if (lookup.find(name) != j) {
          throw limits.error(
              "columns %d and %d are both named %s; rename one, or leave both out with CsvOptions.without",
              lookup.find(name) + 1, j + 1, Text.quote(name));
        }
        table.addColumn(name, Optional.ofNullable(kinds.get(j)));
        places.add(j);
      }
    }
    features = places.build().toArray();
    boolean unnamed =
        layout.header().cells().get(0).matches("|Unnamed: 0"); // as R and pandas write it
    rowNames =
        unnamed && features.length > 0 && features[0] == 0 && !kinds.containsKey(0)
            ? new HashSet<>()
            : null;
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

  private boolean admits(CsvLine line, boolean spansLines) throws IOException {
    List<String> cells = line.cells();
    if (line.number() < layout.firstLine() || repeatsHeader(cells) || isRemark(line)) {
      return false;
    }
    cellsInFirstRow = rows == 0 ? cells.size() : cellsInFirstRow;
    if (!CsvLayout.fits(line, width)
        || cells.size() > Math.max(cellsInFirstRow, layout.header().cells().size())) {
      throw limits.error(
          "line %d has %d cells, but the table has %d columns: %s. Give each row a cell for each column, put quotes around cells that hold the separator, and remove notes and totals",
          line.number(), cells.size(), width, line.shown());
    }

    if (rows == lineOfRow.length) {
      limits.claim((long) BYTES_PER_ROW * rows);
      lineOfRow = Arrays.copyOf(lineOfRow, 2 * rows);
    }
    lineOfRow[rows++] = line.number();

    if (labels != null) {
      labels.add(cells.get(labelPlace));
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
    return true;
  }

  /** Whether a line that cannot be a row is a comment, or the fence of text copied from a chat. */
  private boolean isRemark(CsvLine line) {
    return width > 1 && line.cells().size() == 1 && REMARK.matcher(line.cells().get(0)).matches();
  }

  /** Files that were joined end to end have their header more than once. */
  private boolean repeatsHeader(List<String> cells) {
    for (int j = 0; j < width; j++) {
      if (j == cells.size() || !cells.get(j).equalsIgnoreCase(layout.header().cells().get(j))) {
        return false;
      }
    }
    // A row may well equal a header of one name, or of names such as 0, 1, 2 or x, y.
    boolean telling =
        width > 1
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

  private Rows build() throws IOException {
    for (Map.Entry<Long, List<String>> suspect : suspects.entrySet()) {
      if (suspect.getValue().stream().allMatch(label -> labels.contains(label))) {
        throw limits.error(
            "line %d opens a quote that swallows the rows after it; %s",
            suspect.getKey(), CsvText.QUOTE_REMEDY);
      }
    }
    int skipped = rowNames == null ? 0 : 1;
    if (rows == 0) {
      throw limits.error("it has a header but no rows");
    } else if (features.length == skipped) {
      throw limits.error("it has no column of features");
    }
    return table.build(skipped);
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
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
