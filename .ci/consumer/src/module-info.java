/** An application that uses the library. */
module consumer {
  requires io.halfspace;
}
