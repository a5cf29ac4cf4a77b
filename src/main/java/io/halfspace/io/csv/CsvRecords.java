package io.halfspace.io.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.table.Spelling;
import java.io.UncheckedIOException;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/** Takes the fields that FastCSV finds, cleans them into a block, and shows the latest record. */
final class CsvRecords extends CsvCallbackHandler<CsvLine> {
  private final Limits limits;
  private final int mostCells;
  private final int mostCharacters;
  private final List<String> cells = new Cells();
  private CsvBlock block = new CsvBlock();
  private long line;
  private int firstCell;
  private int characters;
  private boolean spansLines;
  private boolean undecodable;
  private boolean quoted;

  CsvRecords(Limits limits) {
    this.limits = limits;
    mostCells = limits.columns();
    mostCharacters = limits.rowLength();
  }

  /** The line on which the latest record starts. */
  long line() {
    return line;
  }

  /** Whether one of its cells holds a line break. */
  boolean spansLines() {
    return spansLines;
  }

  /** Whether one holds {@link CsvText#UNDECODABLE}. */
  boolean undecodable() {
    return undecodable;
  }

  /** Whether one stands in quotes. */
  boolean quoted() {
    return quoted;
  }

  /** Adds a row to the table: this record, or else one of gaps. */
  void markRow(boolean gaps) {
    block.markRow(gaps ? CsvBlock.GAPS : firstCell);
  }

  boolean blockIsFull() {
    return block.isFull();
  }

  /** Gives up the block, and goes on in an empty one. */
  CsvBlock swap(CsvBlock empty) {
    CsvBlock filled = block;
    block = empty;
    return filled;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    firstCell = block.size();
    characters = 0;
    spansLines = false;
    undecodable = false;
    quoted = false;
  }

  @Override
  protected void addField(char[] text, int offset, int length, boolean inQuotes) {
    quoted |= inQuotes;
    characters += length;
    if (getFieldCount() == mostCells) {
      throw new UncheckedIOException(limits.tooManyColumns(line));
    } else if (characters > mostCharacters) {
      throw new UncheckedIOException(limits.rowTooLong(line));
    }
    int from = offset;
    int to = offset + length;
    while (from < to && text[from] == ' ') {
      from++;
    }
    while (from < to && text[to - 1] == ' ') {
      to--;
    }
    if (!block.addIfPlain(text, from, to)) {
      addUnusual(Spelling.clean(new String(text, from, to - from)));
    }
  }

  private void addUnusual(String cell) {
    spansLines |= cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
    undecodable |= cell.indexOf(Streams.UNDECODABLE) >= 0;
    block.add(cell);
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected void setComment(char[] text, int offset, int length) {}

  @Override
  protected RecordType getRecordType() {
    return getFieldCount() == 0 ? RecordType.EMPTY : RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return block.size() - firstCell;
  }

  /** A view, which lasts until the next record. */
  @Override
  protected CsvLine buildRecord() {
    return new CsvLine(line, cells);
  }

  private final class Cells extends AbstractList<String> {
    @Override
    public String get(int cell) {
      return block.get(firstCell + Objects.checkIndex(cell, size()));
    }

    @Override
    public int size() {
      return getFieldCount();
    }
  }
}
