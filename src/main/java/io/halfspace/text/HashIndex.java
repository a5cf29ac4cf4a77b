package io.halfspace.text;

import java.util.Arrays;

/** Numbers well-mixed 64-bit hashes from 0, in the order in which they are added. */
final class HashIndex {
  static final int ABSENT = -1;

  private static final int LEAST_SLOTS = 16;

  /** By number. The first are the commonest, so they share a few cache lines. */
  private long[] hashes = new long[LEAST_SLOTS];

  /**
   * One more than the number of the hash in each slot, so that 0 is an empty slot. Only the first
   * mask + 1 slots are in use, and at most half of those are full.
   */
  private int[] slots = new int[0];

  private int mask;
  private int size;

  HashIndex(int expected) {
    clear(expected);
  }

  /** Empties the index, in time proportional to the number of hashes that are expected next. */
  void clear(int expected) {
    clearSlots(Math.max(LEAST_SLOTS, 4 * Integer.highestOneBit(expected)));
    size = 0;
  }

  private void clearSlots(int count) {
    if (count > slots.length) {
      slots = new int[count];
      hashes = Arrays.copyOf(hashes, count / 2);
    } else {
      Arrays.fill(slots, 0, count, 0);
    }
    mask = count - 1;
  }

  int size() {
    return size;
  }

  /** The hash with this number. */
  long hash(int number) {
    return hashes[number];
  }

  /** The number of a hash, or {@link #ABSENT}. */
  int find(long hash) {
    return slots[slot(hash)] - 1;
  }

  /** Overwrites {@code found[k]} with the number here of each hash k of another index. */
  void findAll(HashIndex other, int[] found) {
    // A loop with no branch, in which the first slots of all the hashes are fetched side by side.
    for (int k = 0; k < other.size; k++) {
      found[k] = slots[(int) other.hashes[k] & mask] - 1;
    }
    for (int k = 0; k < other.size; k++) {
      if (found[k] != ABSENT && hashes[found[k]] != other.hashes[k]) {
        found[k] = find(other.hashes[k]);
      }
    }
  }

  /** The number of a hash, which is the next free one if the hash is new. */
  int add(long hash) {
    int slot = slot(hash);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    hashes[size] = hash;
    slots[slot] = ++size;
    if (2 * size > mask) {
      grow();
    }
    return size - 1;
  }

  private int slot(long hash) {
    int slot = (int) hash & mask;
    while (slots[slot] != 0 && hashes[slots[slot] - 1] != hash) {
      slot = slot + 1 & mask;
    }
    return slot;
  }

  private void grow() {
    clearSlots(2 * (mask + 1));
    for (int number = 0; number < size; number++) {
      slots[slot(hashes[number])] = number + 1;
    }
  }
}
