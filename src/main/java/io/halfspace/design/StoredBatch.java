package io.halfspace.design;

import io.halfspace.score.Batch;
import io.halfspace.storage.Storage;
import java.util.Arrays;
import java.util.Objects;

/** A reusable batch that stands for chosen rows of a storage, after scaling. */
public abstract class StoredBatch implements Batch {
  /** Fewer multiply-adds than this take less time than handing them to another thread. */
  static final int MIN_PARALLEL_WORK = 1 << 15;

  final Storage storage;
  final Scaler scaler;

  final int[] rows;
  int size;

  /** Whether it will be asked for the same rows again and again. */
  boolean kept;

  StoredBatch(Storage storage, Scaler scaler, int capacity) {
    this.storage = storage;
    this.scaler = scaler;

    rows = new int[Math.min(capacity, storage.size())];
  }

  /** As many rows as keep a dense batch and its scores in cache, within reason. */
  static int denseCapacity(int width, int classes) {
    int fitting = (int) Math.min(2048, (1 << 17) / (width + 4L * classes));
    return Math.max(fitting, Math.clamp((1 << 23) / width, 1, 256));
  }

  /** Items per task, so that each task is worth a hand-over. */
  static int grain(double workPerItem) {
    return (int) Math.ceil(MIN_PARALLEL_WORK / Math.max(1, workPerItem));
  }

  /** Says that it will be asked for the same rows in every pass, and returns it. */
  public final StoredBatch keep() {
    kept = true;
    return this;
  }

  /** The most rows that {@link #select} takes at once. */
  public final int capacity() {
    return rows.length;
  }

  /** Becomes the rows {@code order[from]} up to but not including {@code order[to]}. */
  public final void select(int[] order, int from, int to) {
    if (!Arrays.equals(rows, 0, size, order, from, to)) {
      size = to - from;
      System.arraycopy(order, from, rows, 0, size);
      selected();
    }
  }

  /** Called when other rows have been selected. */
  abstract void selected();

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final int features() {
    return storage.width();
  }

  @Override
  public final void row(int i, double[] out) {
    storage.read(rows[Objects.checkIndex(i, size)], 0, features(), out);
    scaler.apply(out);
  }
}
