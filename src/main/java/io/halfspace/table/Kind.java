package io.halfspace.table;

/** What a column's cells hold: the constants of the public {@code Column.Kind}. */
public enum Kind {
  /** Numbers. */
  NUMBER,
  /** One of a set of values. */
  CATEGORY,
  /** Free text. */
  TEXT,
  /** Dates and times, held as the seconds since 1970 on the clock that they name. */
  DATE
}
