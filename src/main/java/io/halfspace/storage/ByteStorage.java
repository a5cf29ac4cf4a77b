package io.halfspace.storage;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/** Rows of unsigned bytes, which is how images are kept. */
public final class ByteStorage extends Storage {
  private final byte[][] rows;

  private ByteStorage(byte[][] rows) {
    super(rows.length, rows[0].length);
    this.rows = rows;
  }

  /** Borrows rows after checking that they are equally long. */
  public static Storage checked(byte[][] rows) {
    checkRectangular(rows, row -> row.length);
    return new ByteStorage(rows.clone());
  }

  /** The row itself, which must not be changed. */
  public byte[] bytes(int row) {
    return rows[row];
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    Conversions.convert(rows[row], from, out, count);
  }

  @Override
  public boolean readFloats(int row, float[] out, Kernel kernel) {
    kernel.convert(rows[row], 0, out, width());
    return true;
  }

  @Override
  public int touch(int[] chosen, int first, int count) {
    byte[] r0 = rows[chosen[first]];
    byte[] r1 = rows[chosen[first + 1]];
    byte[] r2 = rows[chosen[first + 2]];
    byte[] r3 = rows[chosen[first + 3]];
    byte[] r4 = rows[chosen[first + 4]];
    byte[] r5 = rows[chosen[first + 5]];
    byte[] r6 = rows[chosen[first + 6]];
    byte[] r7 = rows[chosen[first + 7]];
    int sum = 0;
    for (int j = 0; j < count; j += 64) {
      sum += r0[j] + r1[j] + r2[j] + r3[j] + r4[j] + r5[j] + r6[j] + r7[j];
    }
    return sum;
  }

  /** Bytes are small enough to copy, and are then read far quicker. */
  @Override
  public Storage withRearrangedCopies(int[] source) {
    byte[][] both = Arrays.copyOf(rows, 2 * rows.length);
    for (int i = 0; i < rows.length; i++) {
      byte[] copy = new byte[source.length];
      for (int j = 0; j < copy.length; j++) {
        copy[j] = rows[i][source[j]];
      }
      both[rows.length + i] = copy;
    }
    return new ByteStorage(both);
  }

  @Override
  protected Storage select(int[] indices) {
    return new ByteStorage(pick(rows, indices));
  }
}
