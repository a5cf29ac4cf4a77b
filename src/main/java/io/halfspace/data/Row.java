package io.halfspace.data;

import io.halfspace.table.Records;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** One row to predict that is neither an array nor a map: a sparse row, an image or a record. */
public interface Row {
  /** A Java record, whose components are matched with a model's columns by name. */
  static Row of(Record record) {
    Rows rows = Rows.ofRecords(List.of(record));
    return () -> rows;
  }

  /** A copy of the row at which a query's cursor stands. */
  static Row of(ResultSet results) throws SQLException {
    Rows rows = Rows.ofTable(Records.ofCurrentRow(results), Optional.empty());
    return () -> rows;
  }

  /** This row as a batch of one. */
  Rows asRows();
}
