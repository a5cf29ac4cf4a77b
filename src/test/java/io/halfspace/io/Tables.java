package io.halfspace.io;

import io.halfspace.data.Rows;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows in forms that are easy to compare. */
final class Tables {
  private Tables() {}

  static double[][] numbers(Rows rows) {
    return IntStream.range(0, rows.size()).mapToObj(rows::row).toArray(double[][]::new);
  }

  static List<Map<String, Object>> records(Rows rows) {
    return IntStream.range(0, rows.size()).mapToObj(rows::record).toList();
  }

  static List<Object> column(Rows rows, String name) {
    return records(rows).stream().map(record -> record.get(name)).toList();
  }
}
