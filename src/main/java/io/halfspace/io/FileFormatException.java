package io.halfspace.io;

import java.io.IOException;

/** A file is damaged, too large or not of the kind expected. The message says where and why. */
public final class FileFormatException extends IOException {
  private static final long serialVersionUID = 1;

  FileFormatException(String message) {
    super(message);
  }

  FileFormatException(String message, Throwable cause) {
    super(message, cause);
  }
}
