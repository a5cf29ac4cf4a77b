package io.halfspace.io.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.matrix.kernel.Team;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The characters of a CSV file, and the records that FastCSV finds in them. */
final class CsvText {
  // Unicode keeps these for a program's own use, so that text does not hold them.
  static final char NO_SEPARATOR = '\uFDD0';
  private static final char NO_QUOTE = '\uFDD1';

  static final String QUOTE_REMEDY =
      "correct the quotes, or if they are ordinary characters use CsvOptions.withLiteralQuotes()";

  private static final int HEAD_LINES = 200;
  private static final int HEAD_LENGTH = 1 << 18;

  /** Looks at the records of a file. */
  @FunctionalInterface
  interface Checker {
    /** Whether this record is a row of the table. */
    boolean admits(CsvLine line, boolean spansLines) throws IOException;

    /**
     * Whether a line with no text is a row of gaps. It has cells if it has a separator or quotes.
     */
    default boolean admitsGaps(long line, boolean hasCells) throws IOException {
      return false;
    }
  }

  private final Limits limits;
  private final CsvSettings options;
  private final Reader rest;
  private final String head;
  private long lastRow;

  /** The empty lines before the latest record. Those that end the file are never rows. */
  private int emptyLines;

  CsvText(InputStream in, CsvSettings options, Limits limits) throws IOException {
    this.limits = limits;
    this.options = options;
    rest = Streams.reader(in, options.charset());
    head = readHead();
  }

  /** The first lines, without a byte-order mark, and with the skipped ones emptied. */
  private String readHead() throws IOException {
    StringBuilder text = new StringBuilder();
    int lines = 0;
    int filledLines = 0;
    int previous = '\n';
    for (int c = rest.read(); c >= 0; previous = c, c = rest.read()) {
      boolean lineBreak = c == '\r' || c == '\n';
      if (lineBreak || (lines >= options.linesSkipped() && (c != '\uFEFF' || text.length() > 0))) {
        text.append((char) c);
      }
      if (c == Streams.UNDECODABLE || (c == 0 && lines == 0)) {
        throw undecodable(lines + 1);
      } else if (text.length() - lines > limits.rowLength()) {
        throw limits.rowTooLong(lines + 1);
      } else if (lineBreak && (c == '\r' || previous != '\r')) {
        filledLines +=
            ++lines > options.linesSkipped() && previous != '\r' && previous != '\n' ? 1 : 0;
        limits.checkBlankLines(options.linesSkipped(), lines);
        if (filledLines >= (text.length() > HEAD_LENGTH ? 3 : HEAD_LINES)) {
          break;
        }
      }
    }
    return text.toString();
  }

  /** The first records that are not blank, as far as they can be read with this separator. */
  List<CsvLine> sample(char separator) throws IOException {
    List<CsvLine> lines = new ArrayList<>();
    CsvRecords records = new CsvRecords(limits);
    try {
      for (CsvLine line : parser(separator).build(records, head)) {
        if (line.extent() > 0) {
          lines.add(new CsvLine(line.number(), List.copyOf(line.cells())));
        }
      }
    } catch (CsvParseException e) {
      // Misplaced quotes mean the wrong separator, or a fault that reading the file will report.
      if (!hasTextAfterQuote(e)) {
        throw explained(e, records.line());
      }
    }
    return lines;
  }

  /** Whether the file starts as R writes a header, with a name in quotes. */
  boolean startsWithQuote() {
    return head.startsWith("\"");
  }

  /** Whether the first line is names in quotes with spaces between, as R writes by default. */
  boolean startsWithSpacedQuotes() {
    return head.lines().findFirst().orElse("").matches("\"[^\"]*\" \".*");
  }

  /** Whether the first lines hold this character at all. */
  boolean shows(char separator) {
    return head.indexOf(separator) >= 0;
  }

  /** Shows the checker every record, and hands on its rows in blocks. */
  void forEach(char separator, Checker checker, Consumer<CsvBlock> drain) throws IOException {
    CsvRecords records = new CsvRecords(limits);
    Iterator<CsvLine> lines =
        parser(separator).allowUnclosedQuote(false).build(records, new WholeText()).iterator();
    try {
      fillBlock(lines, records, checker);
      CsvBlock drained = new CsvBlock();
      // One thread splits the next block into cells while another turns the last into numbers.
      Team team = new Team(2);
      while (records.blockIsFull()) {
        CsvBlock filled = records.swap(drained);
        team.run(
            2,
            (task, _) -> {
              if (task == 0) {
                fillBlock(lines, records, checker);
              } else {
                drain.accept(filled);
              }
            });
        drained = filled;
      }
      drain.accept(records.swap(drained));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw explained(e, records.line());
    }
  }

  private void fillBlock(Iterator<CsvLine> lines, CsvRecords records, Checker checker) {
    try {
      while (!records.blockIsFull() && lines.hasNext()) {
        CsvLine line = lines.next();
        limits.checkBlankLines(lastRow, line.number());
        if (records.undecodable()) {
          throw undecodable(line.number());
        }
        offer(line, records, checker);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void offer(CsvLine line, CsvRecords records, Checker checker) throws IOException {
    boolean blank = line.extent() == 0;
    if (blank && line.cells().size() <= 1 && !records.quoted()) {
      emptyLines++;
      return;
    }
    for (; emptyLines > 0; emptyLines--) {
      if (checker.admitsGaps(line.number() - emptyLines, false)) {
        records.markRow(true);
      }
    }
    if (blank
        ? checker.admitsGaps(line.number(), true)
        : checker.admits(line, records.spansLines())) {
      records.markRow(blank);
      lastRow = line.number();
    }
  }

  private IOException explained(CsvParseException failure, long line) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    } else if (failure.getCause() instanceof UncheckedIOException refusal) {
      return refusal.getCause();
    } else if (failure.getMessage().startsWith("Unclosed quote")) {
      return limits.error("line %d opens a quote that never closes; %s", line, QUOTE_REMEDY);
    }
    return hasTextAfterQuote(failure)
        ? limits.error("line %d has text after a closing quote; %s", line, QUOTE_REMEDY)
        : limits.rowTooLong(line);
  }

  /** FastCSV tells its failures apart only by their words. */
  private static boolean hasTextAfterQuote(CsvParseException failure) {
    return failure.getMessage().contains("closing quote");
  }

  private IOException undecodable(long line) {
    return limits.error(
        "line %d is not %s text; save the file as CSV in UTF-8, or name its charset with CsvOptions.withCharset",
        line, options.charset());
  }

  private CsvReader.CsvReaderBuilder parser(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(options.literalQuotes() ? NO_QUOTE : '"')
        .trimWhitespacesAroundQuotes(!options.literalQuotes() && separator != ' ')
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(limits.rowLength());
  }

  /** The head, then the rest of the file. */
  private final class WholeText extends Reader {
    private final Reader first = Reader.of(head);

    @Override
    public int read(char[] buffer, int from, int length) throws IOException {
      int count = first.read(buffer, from, length);
      return count >= 0 ? count : rest.read(buffer, from, length);
    }

    @Override
    public void close() {
      // The file belongs to whoever opened it.
    }
  }
}
