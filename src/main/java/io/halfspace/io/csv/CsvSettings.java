package io.halfspace.io.csv;

import io.halfspace.table.CellRules;
import io.halfspace.table.Kind;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the caller has said about a CSV file.
 *
 * @param names the names of the columns if the file has no header; otherwise empty
 * @param leftOut the columns not to read
 * @param kinds the columns whose kind is declared
 * @param rules the gaps, the decimal mark and the order of day and month
 * @param separator what stands between cells, if it is not to be found
 * @param charset how the text is encoded
 * @param literalQuotes whether quotation marks are ordinary characters
 * @param linesSkipped how many lines at the top to ignore
 */
public record CsvSettings(
    List<String> names,
    Set<String> leftOut,
    Map<String, Kind> kinds,
    CellRules rules,
    Optional<Character> separator,
    Charset charset,
    boolean literalQuotes,
    int linesSkipped) {}
