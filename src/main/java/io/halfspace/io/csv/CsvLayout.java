package io.halfspace.io.csv;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.table.Identifiers;
import io.halfspace.table.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a file's table is laid out, as its first lines show.
 *
 * @param separator what stands between cells
 * @param header the names of the columns; on line 0 if the caller gave them
 * @param firstLine no line before this one is a row
 * @param agreeing how many of the sampled lines are as wide as the header
 */
record CsvLayout(char separator, CsvLine header, long firstLine, int agreeing) {
  private static final String SEPARATORS = "\t;,|";
  private static final Pattern ANY_SEPARATOR = Pattern.compile("[" + SEPARATORS + "]");

  /** The layout that most of the first lines agree with. */
  static CsvLayout find(CsvText text, Optional<String> label, CsvSettings options, Limits limits)
      throws IOException {
    CsvLayout best = null;
    List<CsvLine> bestSample = List.of();
    String usual = text.startsWithSpacedQuotes() ? " " : SEPARATORS;
    for (char separator : options.separator().map(String::valueOf).orElse(usual).toCharArray()) {
      if (!text.shows(separator)) {
        continue;
      }
      List<CsvLine> sample = text.sample(separator);
      CsvLayout layout =
          options.names().isEmpty()
              ? withHeader(separator, sample, label, text.startsWithQuote())
              : withNames(separator, sample, options.names());
      if (layout != null && (best == null || layout.agreeing > best.agreeing)) {
        best = layout;
        bestSample = sample;
      }
    }
    boolean mayBeOneColumn = label.isEmpty() && options.names().size() <= 1;
    List<CsvLine> whole = mayBeOneColumn ? text.sample(CsvText.NO_SEPARATOR) : List.of();
    if (!whole.isEmpty() && (best == null || best.startsLate(bestSample))) {
      CsvLine first = whole.get(0);
      best =
          options.names().isEmpty()
              ? new CsvLayout(CsvText.NO_SEPARATOR, first, first.number() + 1, 0)
              : new CsvLayout(CsvText.NO_SEPARATOR, new CsvLine(0, options.names()), 1, 0);
      bestSample = whole;
    }
    if (best == null || (options.names().isEmpty() && label.isEmpty() && isNumbers(best.header))) {
      throw notFound(text, label, options, limits);
    }
    best.checkNoRowAbove(bestSample, limits);
    return best;
  }

  /** Whether this fits so few lines that its separator is just punctuation in a single column. */
  private boolean startsLate(List<CsvLine> sample) {
    return sample.get(0).cells().size() == 1 && agreeing * 2 <= sample.size();
  }

  /** The header is the first line that has the label's name and fills most of the table's width. */
  private static CsvLayout withHeader(
      char separator, List<CsvLine> sample, Optional<String> label, boolean quoted) {
    int[] extents = sample.stream().mapToInt(CsvLine::extent).sorted().toArray();
    Optional<String> key = label.map(Spelling::nameKey);
    CsvLine header = null;
    for (CsvLine line : sample) {
      boolean candidate =
          key.isPresent()
              ? line.cells().stream().anyMatch(cell -> Spelling.nameKey(cell).equals(key.get()))
              : !isNumbers(line);
      if (candidate && line.extent() > 1) {
        // The first column may hold row names, and then has no name itself.
        int named = line.filled() + (line.cells().get(0).isEmpty() ? 1 : 0);
        if (2 * named > extents[extents.length / 2]) {
          header = line;
          break;
        }
        header = header == null ? line : header;
      }
    }
    if (header != null && lacksHeadingOfRowNames(header, sample, quoted)) {
      header =
          new CsvLine(
              header.number(), Stream.concat(Stream.of(""), header.cells().stream()).toList());
    }
    return header == null ? null : of(separator, header, header.number() + 1, sample);
  }

  /**
   * R's write.table starts each row with a name, and gives those no heading. A stray separator in
   * every row would look the same, so the header must be in R's quotes, or the names must be R's 1,
   * 2, 3.
   */
  private static boolean lacksHeadingOfRowNames(
      CsvLine header, List<CsvLine> sample, boolean quoted) {
    List<CsvLine> rows = sample.stream().filter(line -> line.number() > header.number()).toList();
    List<String> names = rows.stream().map(line -> line.cells().get(0)).toList();
    int width = header.cells().size() + 1;
    return rows.stream().allMatch(line -> line.cells().size() == width)
        && rows.stream().anyMatch(line -> line.extent() == width)
        && Set.copyOf(names).size() == names.size()
        && (quoted || countsFrom(1, names))
        && !header.cells().get(0).isEmpty()
        && !Identifiers.isName(header.cells().get(0));
  }

  private static boolean countsFrom(int first, List<String> cells) {
    return IntStream.range(0, cells.size())
        .allMatch(j -> cells.get(j).equals(String.valueOf(first + j)));
  }

  /** Without a header, only lines that have no separator can be a title. */
  private static CsvLayout withNames(char separator, List<CsvLine> sample, List<String> names) {
    return sample.stream()
        .filter(line -> line.cells().size() > 1 && names.size() > 1)
        .findFirst()
        .map(first -> of(separator, new CsvLine(0, names), first.number(), sample))
        .orElse(null);
  }

  private static CsvLayout of(
      char separator, CsvLine header, long firstLine, List<CsvLine> sample) {
    long agreeing =
        sample.stream()
            .filter(line -> line.number() >= header.number() && fits(line, header.extent()))
            .count();
    return new CsvLayout(separator, header, firstLine, (int) agreeing);
  }

  /** Whether a line has a cell for each of so many columns, and nothing beyond them. */
  private static boolean fits(CsvLine line, int columns) {
    return line.cells().size() >= columns && line.extent() <= columns;
  }

  /** Whether a line is too like a row to be a header. Pandas calls unnamed columns 0, 1, 2. */
  private static boolean isNumbers(CsvLine line) {
    List<String> cells = line.cells().subList(line.cells().get(0).isEmpty() ? 1 : 0, line.extent());
    return !(line.number() == 1 && countsFrom(0, cells))
        && cells.stream()
            .flatMap(ANY_SEPARATOR::splitAsStream)
            .map(String::strip)
            .allMatch(cell -> cell.isEmpty() || Decimals.isNumeral(cell));
  }

  /** Refuses to skip as a title what may be data, as when the file has no header at all. */
  private void checkNoRowAbove(List<CsvLine> sample, Limits limits) throws IOException {
    for (CsvLine line : sample) {
      if (line.number() == header.number() - 1
          && fits(line, header.extent())
          && line.filled() == header.extent()) {
        throw limits.error(
            "line %d looks like the header, but line %d above it looks like a row; if the file has no header use CsvOptions.withColumnNames, and if that is a title use withLinesSkipped(%d)",
            header.number(), line.number(), line.number());
      }
    }
  }

  private static IOException notFound(
      CsvText text, Optional<String> label, CsvSettings options, Limits limits) throws IOException {
    CsvLine widest = null;
    for (char separator : SEPARATORS.toCharArray()) {
      for (CsvLine line : text.sample(separator).stream().limit(10).toList()) {
        widest = widest == null || line.filled() > 2 * widest.filled() - 1 ? line : widest;
      }
    }
    if (widest == null) {
      text.forEach(
          ',', (line, spansLines) -> false, CsvBlock::clear); // reports a broken first line
      return limits.error("it is empty");
    } else if (widest.cells().size() == 1 && label.isPresent()) {
      return limits.error(
          "line %d is the single cell %s, but a table needs labels and features; if it has another separator than a comma, semicolon, tab or bar, use CsvOptions.withSeparator",
          widest.number(), widest.shown());
    }
    return limits.error(
        "it has no header%s; line %d holds %s. If the file has no header, name its columns with CsvOptions.withColumnNames%s",
        label.map(name -> " with the label column " + Text.quote(name)).orElse(""),
        widest.number(),
        widest.shown(),
        label.isPresent() ? "; if it has no labels, use Csv.readRows" : "");
  }
}
