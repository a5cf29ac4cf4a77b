package io.halfspace.spline;

/**
 * The hats of one column, or the products of the hats of two. Each is a cell, and a row is in at
 * most four cells.
 *
 * @param second null for one column
 */
record Term(Basis first, Basis second) {
  static final int MOST_CELLS_OF_A_ROW = 4;

  static Term of(Basis basis) {
    return new Term(basis, null);
  }

  boolean isPair() {
    return second != null;
  }

  int firstAxis() {
    return first.axis().index;
  }

  /** For one column, the first again. */
  int secondAxis() {
    return isPair() ? second.axis().index : firstAxis();
  }

  /** The cells for each hat of the first column. */
  int stride() {
    return isPair() ? second.size() : 1;
  }

  long size() {
    return (long) first.size() * stride();
  }

  /**
   * Overwrites the start of the arrays with the cells at two positions, and returns their number.
   */
  int locate(double firstPosition, double secondPosition, int[] cells, double[] shares) {
    if (isPair()
        && (firstPosition == first.axis().common || secondPosition == second.axis().common)) {
      return 0;
    }
    double a = first.locate(firstPosition);
    double b = isPair() ? second.locate(secondPosition) : 0;
    if (a < 0 || b < 0) {
      return 0;
    }
    double aboveA = a - (int) a;
    double aboveB = b - (int) b;
    int count = 0;
    cells[count] = (int) a * stride() + (int) b;
    shares[count++] = (1 - aboveA) * (1 - aboveB);
    if (aboveB > 0) {
      cells[count] = cells[0] + 1;
      shares[count++] = (1 - aboveA) * aboveB;
    }
    if (aboveA > 0) {
      cells[count] = cells[0] + stride();
      shares[count++] = aboveA * (1 - aboveB);
      if (aboveB > 0) {
        cells[count] = cells[0] + stride() + 1;
        shares[count++] = aboveA * aboveB;
      }
    }
    return count;
  }
}
