/** Readers for data files, and the model file. */
package io.halfspace.io;
