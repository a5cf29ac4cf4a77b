package io.halfspace.table;

/** Which of the first two numbers of a date such as 03/04/2024 is the day. */
public enum DateOrder {
  /** The third of April. */
  DAY_FIRST,
  /** The fourth of March. */
  MONTH_FIRST
}
