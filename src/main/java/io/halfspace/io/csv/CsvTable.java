package io.halfspace.io.csv;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.table.CellRules;
import io.halfspace.table.Kind;
import io.halfspace.table.Lookup;
import io.halfspace.table.Source;
import io.halfspace.table.Spelling;
import io.halfspace.table.TableBuilder;
import io.halfspace.table.TableStorage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
public final class CsvTable implements Source, CsvText.Checker {
  private static final int BYTES_PER_ROW = 32;
  private static final int BYTES_PER_COLUMN = 512;
  private static final int MOST_SUSPECTS = 1000;
  private static final Pattern REMARK = Pattern.compile("#( .*)?|```");

  private final Limits limits;
  private final Optional<String> labelColumn;
  private final CsvSettings options;
  private final Map<Integer, Kind> kinds = new HashMap<>();

  /** Lines whose quoted cell may have swallowed rows, with what would be those rows' labels. */
  private final Map<Long, List<String>> suspects = new LinkedHashMap<>();

  private CsvLayout layout;

  private final TableBuilder table = new TableBuilder(this);

  /** For each column of the table, the place of its cell in a line. */
  private int[] features;

  private int width;

  private int labelPlace = Lookup.ABSENT;
  private CsvLabels labels;

  /** Whether a row may have cells under the empty headings at the end of the header. */
  private boolean mayOverflow;

  private int overflowing;

  private long[] lineOfRow = new long[64];
  private int rows;
  private int cellsInFirstRow;

  private CsvTable(Limits limits, Optional<String> labelColumn, CsvSettings options) {
    this.limits = limits;
    this.labelColumn = labelColumn;
    this.options = options;
  }

  /** Reads the content of a file that has no labels. */
  public static Rows readRows(InputStream content, CsvSettings options, Limits limits)
      throws IOException {
    return new CsvTable(limits, Optional.empty(), options).read(content, Rows::of);
  }

  /** Reads the content of a file in which the named column holds the labels. */
  public static Dataset<String> read(
      InputStream content, String labelColumn, CsvSettings options, Limits limits)
      throws IOException {
    CsvTable file = new CsvTable(limits, Optional.of(labelColumn), options);
    return file.read(content, built -> file.labels.finish(built));
  }

  private <T> T read(InputStream content, Function<TableStorage, T> finish) throws IOException {
    Streams.checkNotForeign(content, limits);
    try {
      CsvText text = new CsvText(content, options, limits);
      layout = CsvLayout.find(text, labelColumn, options, limits);
      readHeader();
      text.forEach(layout.separator(), this, block -> block.drainTo(table, features));
      return finish.apply(build());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IllegalArgumentException e) {
      throw limits.error("%s", e.getMessage());
    }
  }

  private void readHeader() throws IOException {
    List<String> names = new ArrayList<>(layout.header().cells());
    limits.claim((long) BYTES_PER_COLUMN * names.size());

    for (int j = 0; j < names.size(); j++) {
      names.set(j, names.get(j).isEmpty() ? unnamed(j) : names.get(j));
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
    int headed = layout.header().extent();
    width = kinds.keySet().stream().mapToInt(j -> j + 1).reduce(headed, Math::max);
    // A separator in a cell without quotes moves the later cells along, and so would change a last
    // label.
    mayOverflow =
        labelPlace != width - 1
            || names.subList(width, names.size()).stream().anyMatch(leftOut::contains);
    IntStream.Builder places = IntStream.builder();
    for (int j = 0; j < width; j++) {
      String name = names.get(j);
      if (j == labelPlace) {
        labels = new CsvLabels(name, kinds.get(j) == Kind.CATEGORY, this, limits);
      } else if (!leftOut.contains(name) && (j < headed || kinds.containsKey(j))) {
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
  }

  private static String unnamed(int place) {
    return "column " + (place + 1);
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

  @Override
  public boolean admits(CsvLine line, boolean spansLines) throws IOException {
    List<String> cells = line.cells();
    if (line.number() < layout.firstLine() || repeatsHeader(cells) || isRemark(line)) {
      return false;
    }
    cellsInFirstRow = rows == 0 ? cells.size() : cellsInFirstRow;
    int headings = layout.header().cells().size();
    if (cells.size() < width
        || line.extent() > headings
        || cells.size() > Math.max(cellsInFirstRow, headings)) {
      throw limits.error(
          "line %d has %d cells, but the table has %d columns: %s. Give each row a cell for each column, put quotes around cells that hold the separator, and remove notes and totals",
          line.number(), cells.size(), width, line.shown());
    } else if (line.extent() > width) {
      if (!mayOverflow) {
        throw limits.error(
            "line %d has a cell after its label, under no heading: %s. If a cell holds the separator, put quotes around it; if this is a note, use CsvOptions.without(%s)",
            line.number(), line.shown(), Text.quote(unnamed(line.extent() - 1)));
      }
      overflowing++;
    }
    addRow(line.number());

    if (labels != null) {
      labels.add(cells.get(labelPlace));
    }

    if (spansLines) {
      noteIfRowsWereSwallowed(line);
    }
    return true;
  }

  /** Rows to predict are never dropped, or the answers would not line up with them. */
  @Override
  public boolean admitsGaps(long line, boolean hasCells) throws IOException {
    boolean isRow = labels == null && line >= layout.firstLine() && (hasCells || width == 1);
    if (isRow) {
      addRow(line);
    }
    return isRow;
  }

  private void addRow(long line) throws IOException {
    if (rows == lineOfRow.length) {
      limits.claim((long) BYTES_PER_ROW * rows);
      lineOfRow = Arrays.copyOf(lineOfRow, 2 * rows);
    }
    lineOfRow[rows++] = line;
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
            && cells.stream().anyMatch(name -> name.length() > 1 && !Decimals.isNumeral(name));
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

  private TableStorage build() throws IOException {
    for (Map.Entry<Long, List<String>> suspect : suspects.entrySet()) {
      if (suspect.getValue().stream().allMatch(label -> labels.contains(label))) {
        throw limits.error(
            "line %d opens a quote that swallows the rows after it; %s",
            suspect.getKey(), CsvText.QUOTE_REMEDY);
      }
    }
    if (rows == 0) {
      throw limits.error("it has a header but no rows");
    }
    boolean unnamed =
        layout.header().cells().get(0).matches("|Unnamed: 0"); // as R and pandas write it
    if (unnamed && features.length > 0 && features[0] == 0 && !kinds.containsKey(0)) {
      table.dropRowNames();
    }
    if (table.width() == 0) {
      throw limits.error("it has no column of features");
    } else if (overflowing > 0 && !options.leftOut().contains(unnamed(width))) {
      Text.warn(
          "Cells under no heading, in %d of the rows, are passed over; to read them, name their kind, as with CsvOptions.withText(%s)",
          overflowing, Text.quote(unnamed(width)));
    }
    return table.build(labels != null);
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
  public boolean assumesDecimalPoint(String cell) {
    return layout.separator() != ';' && !cell.contains(",");
  }

  @Override
  public CellRules rules() {
    return options.rules();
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
