package io.halfspace.data;

/** One row to predict that is neither an array nor a map: a sparse row or an image. */
public interface Row {
  /** This row as a batch of one. */
  Rows asRows();
}
