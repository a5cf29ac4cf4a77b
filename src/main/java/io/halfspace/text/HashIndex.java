package io.halfspace.text;

import java.util.Arrays;

/** Numbers well-mixed 64-bit hashes from 0, in the order in which they are added. */
final class HashIndex {
  static final int ABSENT = -1;

  private static final int LEAST_SLOTS = 16;

  // Open addressing. Only the first mask + 1 slots are in use, and at most half of those are full.
  private long[] hashes = new long[0];

  /** One more than the number of the hash in each slot, so that 0 is an empty slot. */
  private int[] numbers = new int[0];

  private int mask;
  private int size;

  HashIndex(int expected) {
    clear(expected);
  }

  /** Empties the index, in time proportional to the number of hashes that are expected next. */
  void clear(int expected) {
    int slots = Math.max(LEAST_SLOTS, 4 * Integer.highestOneBit(expected));
    if (slots > numbers.length) {
      hashes = new long[slots];
      numbers = new int[slots];
    } else {
      Arrays.fill(numbers, 0, slots, 0);
    }
    mask = slots - 1;
    size = 0;
  }

  int size() {
    return size;
  }

  /** The number of a hash, or {@link #ABSENT}. */
  int find(long hash) {
    return numbers[slot(hash)] - 1;
  }

  /** The number of a hash, which is the next free one if the hash is new. */
  int add(long hash) {
    int slot = slot(hash);
    if (numbers[slot] != 0) {
      return numbers[slot] - 1;
    }
    hashes[slot] = hash;
    numbers[slot] = ++size;
    if (2 * size > mask) {
      grow();
    }
    return size - 1;
  }

  private int slot(long hash) {
    int slot = (int) hash & mask;
    while (numbers[slot] != 0 && hashes[slot] != hash) {
      slot = slot + 1 & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldHashes = hashes;
    int[] oldNumbers = numbers;
    int oldSlots = mask + 1;
    hashes = new long[2 * oldSlots];
    numbers = new int[hashes.length];
    mask = hashes.length - 1;
    for (int old = 0; old < oldSlots; old++) {
      if (oldNumbers[old] != 0) {
        int slot = slot(oldHashes[old]);
        hashes[slot] = oldHashes[old];
        numbers[slot] = oldNumbers[old];
      }
    }
  }
}
