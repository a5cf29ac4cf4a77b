package io.halfspace.data;

import java.util.Objects;

/**
 * A named column of a table.
 *
 * @param name the heading
 * @param kind what its cells hold
 */
public record Column(String name, Kind kind) {
  /** What a column's cells hold. */
  public enum Kind {
    /** Numbers. */
    NUMBER,
    /** One of a set of values, such as a country. */
    CATEGORY,
    /** Free text. */
    TEXT,
    /** Dates, times of day, or both. */
    DATE
  }

  /** Refuses nulls. */
  public Column {
    Objects.requireNonNull(name, "name");
    Objects.requireNonNull(kind, "kind");
  }
}
