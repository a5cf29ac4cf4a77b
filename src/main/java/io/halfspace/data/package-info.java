/** Rows, their schema, labelled data sets, splits and bundled samples. */
package io.halfspace.data;
