package io.halfspace.io;

import io.halfspace.io.file.Limits;
import java.io.IOException;

/** A file is damaged, too large or not of the kind expected. The message says where and why. */
public final class FileFormatException extends IOException {
  private static final long serialVersionUID = 1;

  private FileFormatException(String message) {
    super(message);
  }

  /** The limits for reading the named source, whose faults are then of this class. */
  static Limits limits(Object source) {
    return new Limits(source, FileFormatException::new);
  }
}
