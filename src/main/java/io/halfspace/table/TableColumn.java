package io.halfspace.table;

import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What reading made of one column.
 *
 * @param name the heading
 * @param kind what its cells were taken for
 * @param rules how they were read
 * @param settled whether its numbers or dates stand, whatever a model's rules say of marks and
 *     order
 * @param written each row's cell as the source had it
 * @param fault why it cannot be trained on, although a model may know how to read it
 * @param identifies whether it only counts or names the rows, and so must not be learned from
 */
public record TableColumn(
    String name,
    Kind kind,
    CellRules rules,
    boolean settled,
    IntFunction<String> written,
    Optional<String> fault,
    boolean identifies) {
  /** Whether a model with these rules would find the same numbers or dates in it, gaps aside. */
  public boolean standsUnder(CellRules model) {
    return settled || rules == model;
  }
}
