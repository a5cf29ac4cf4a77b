package io.halfspace.features;

/**
 * A transform that is fitted on a table's own columns, and gives an {@link Encoder} or {@link
 * Features}. Any other transform sees a table as the numbers of its default encoding.
 */
interface ColumnTransform extends Transform {}
