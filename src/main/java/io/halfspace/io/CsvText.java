package io.halfspace.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import io.halfspace.data.table.Spelling;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The characters of a CSV file, and the records that FastCSV finds in them. */
final class CsvText {
  // Unicode keeps these four for a program's own use, so that text does not hold them.
  static final char NO_SEPARATOR = '\uFDD0';
  private static final char NO_QUOTE = '\uFDD1';
  private static final char UNDECODABLE = '\uFDD2';

  /**
   * Follows the file as a last line. FastCSV lets a quote stay open, and then this is inside it.
   */
  private static final String END = "\uFDD3";

  static final String QUOTE_REMEDY =
      "correct the quotes, or if they are ordinary characters use CsvOptions.withLiteralQuotes()";

  private static final int HEAD_LINES = 200;
  private static final int HEAD_LENGTH = 1 << 18;

  /** Takes the records of a file. */
  @FunctionalInterface
  interface Receiver {
    void accept(CsvLine line) throws FileFormatException;
  }

  private final Limits limits;
  private final CsvOptions options;
  private final Reader rest;
  private final String head;

  CsvText(InputStream in, CsvOptions options, Limits limits) throws IOException {
    this.limits = limits;
    this.options = options;
    rest =
        new BufferedReader(
            new InputStreamReader(
                in,
                options
                    .charset()
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .replaceWith(String.valueOf(UNDECODABLE))));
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
      if (c == UNDECODABLE || (c == 0 && lines == 0)) {
        throw undecodable(lines + 1);
      } else if (text.length() > limits.rowLength()) {
        throw tooLong(lines + 1);
      } else if (lineBreak && (c == '\r' || previous != '\r')) {
        filledLines +=
            ++lines > options.linesSkipped() && previous != '\r' && previous != '\n' ? 1 : 0;
        if (filledLines >= (text.length() > HEAD_LENGTH ? 3 : HEAD_LINES)) {
          break;
        }
      }
    }
    return text.toString();
  }

  /** The first records that are not blank, as far as they can be read with this separator. */
  List<CsvLine> sample(char separator) throws FileFormatException {
    List<CsvLine> lines = new ArrayList<>();
    try {
      for (CsvRecord record : parser(separator, new StringReader(head))) {
        CsvLine line = cleaned(record);
        if (line.extent() > 0) {
          lines.add(line);
        }
      }
    } catch (CsvParseException e) {
      // Misplaced quotes mean the wrong separator, or a fault that reading the file will report.
      if (!isAboutQuotes(e)) {
        throw explained(e, 1);
      }
    }
    return lines;
  }

  /** Hands over every record that is not blank. */
  void forEach(char separator, Receiver receiver) throws IOException {
    Iterator<CsvRecord> records = parser(separator, new WholeText()).iterator();
    long nextLine = 1;
    try {
      while (records.hasNext()) {
        CsvLine line = cleaned(records.next());
        nextLine = line.number() + 1;
        for (String cell : line.cells()) {
          if (cell.indexOf(UNDECODABLE) >= 0) {
            throw undecodable(line.number());
          }
        }
        String last = line.cells().get(line.cells().size() - 1);
        if (last.endsWith(END)) {
          if (line.cells().equals(List.of(END)) && !records.hasNext()) {
            return;
          }
          throw limits.error(
              "line %d opens a quote that never closes; %s", line.number(), QUOTE_REMEDY);
        } else if (line.extent() > 0) {
          receiver.accept(line);
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw explained(e, nextLine);
    }
  }

  private FileFormatException explained(CsvParseException failure, long nextLine) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    Matcher number = Pattern.compile("line (\\d+)").matcher(failure.getMessage());
    long line = number.find() ? Long.parseLong(number.group(1)) : nextLine;
    if (isAboutQuotes(failure)) {
      return limits.error("line %d has text after a closing quote; %s", line, QUOTE_REMEDY);
    } else if (String.valueOf(failure.getCause()).contains("maximum limit of")) {
      return limits.error(
          "line %d has more than the limit of %d columns%s",
          line,
          limits.columns(),
          limits.columns() < Limits.COLUMNS ? " for this heap; raise -Xmx" : "");
    }
    return tooLong(line);
  }

  private static boolean isAboutQuotes(CsvParseException failure) {
    return String.valueOf(failure.getCause()).contains("closing quote");
  }

  private FileFormatException tooLong(long line) {
    return limits.error(
        "line %d is longer than the limit of %d characters%s; check its quotes and line ends",
        line, limits.rowLength(), limits.rowLength() < Limits.LINE_LENGTH ? " for this heap" : "");
  }

  private FileFormatException undecodable(long line) {
    return limits.error(
        "line %d is not %s text; save the file as CSV in UTF-8, or name its charset with CsvOptions.withCharset",
        line, options.charset());
  }

  private CsvReader<CsvRecord> parser(char separator, Reader text) {
    CsvRecordHandler handler =
        CsvRecordHandler.builder()
            .maxFields(limits.columns())
            .maxFieldSize(limits.rowLength())
            .maxRecordSize(limits.rowLength())
            .build();
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(options.literalQuotes() ? NO_QUOTE : '"')
        .trimWhitespacesAroundQuotes(true)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(limits.rowLength())
        .build(handler, text);
  }

  private static CsvLine cleaned(CsvRecord record) {
    String[] cells = new String[record.getFieldCount()];
    for (int j = 0; j < cells.length; j++) {
      cells[j] = Spelling.clean(record.getField(j));
    }
    return new CsvLine(record.getStartingLineNumber(), Arrays.asList(cells));
  }

  /** The head, the rest of the file, then the end mark. */
  private final class WholeText extends Reader {
    private final Reader[] parts = {new StringReader(head), rest, new StringReader("\n" + END)};
    private int part;

    @Override
    public int read(char[] buffer, int from, int length) throws IOException {
      int count = parts[part].read(buffer, from, length);
      while (count < 0 && part + 1 < parts.length) {
        count = parts[++part].read(buffer, from, length);
      }
      return count;
    }

    @Override
    public void close() {
      // The file belongs to whoever opened it.
    }
  }
}
