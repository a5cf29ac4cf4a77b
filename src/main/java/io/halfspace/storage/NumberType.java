package io.halfspace.storage;

import java.nio.ByteBuffer;

/** How a number is laid out in a binary file. The byte order is the buffer's. */
public enum NumberType {
  /** One byte, 0 or 1. */
  BOOLEAN(1),
  /** A signed byte. */
  INT8(1),
  /** An unsigned byte. */
  UINT8(1),
  /** A short. */
  INT16(2),
  /** An unsigned short. */
  UINT16(2),
  /** An int. */
  INT32(4),
  /** An unsigned int. */
  UINT32(4),
  /** A long. */
  INT64(8),
  /** An unsigned long. */
  UINT64(8),
  /** IEEE half precision. */
  FLOAT16(2),
  /** A float. */
  FLOAT32(4),
  /** A double. */
  FLOAT64(8);

  private final int bytes;

  NumberType(int bytes) {
    this.bytes = bytes;
  }

  /** The size of one number. */
  public int bytes() {
    return bytes;
  }

  /** The number that starts at this byte. */
  public double get(ByteBuffer buffer, int at) {
    return switch (this) {
      case BOOLEAN -> buffer.get(at) == 0 ? 0 : 1;
      case INT8 -> buffer.get(at);
      case UINT8 -> buffer.get(at) & 0xFF;
      case INT16 -> buffer.getShort(at);
      case UINT16 -> buffer.getChar(at);
      case INT32 -> buffer.getInt(at);
      case UINT32 -> Integer.toUnsignedLong(buffer.getInt(at));
      case INT64 -> buffer.getLong(at);
      case UINT64 -> unsigned(buffer.getLong(at));
      case FLOAT16 -> Float.float16ToFloat(buffer.getShort(at));
      case FLOAT32 -> buffer.getFloat(at);
      case FLOAT64 -> buffer.getDouble(at);
    };
  }

  private static double unsigned(long bits) {
    return bits >= 0 ? bits : 2.0 * (bits >>> 1 | bits & 1);
  }
}
