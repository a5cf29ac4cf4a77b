package io.halfspace.vision;

import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/** The share of an image's pixels in each of some equally wide bins. Each overwrites the shares. */
public final class ColourHistograms {
  private ColourHistograms() {}

  /** Bins of the values, for one channel after another. Values outside count in the nearest bin. */
  public static void ofChannels(double[] image, ValueRange range, int bins, double[] shares) {
    int channels = shares.length / bins;
    int area = image.length / channels;
    double low = range.low();
    double span = range.span();
    Arrays.fill(shares, 0);
    for (int c = 0; c < channels; c++) {
      for (int i = c * area; i < (c + 1) * area; i++) {
        int bin = (int) ((image[i] - low) * bins / span);
        shares[c * bins + Math.max(0, Math.min(bins - 1, bin))]++;
      }
    }
    Vectors.scale(1.0 / area, shares);
  }

  /** Bins of the hue of an RGB image. */
  public static void ofHue(double[] image, double[] shares) {
    int area = image.length / 3;
    Arrays.fill(shares, 0);
    for (int i = 0; i < area; i++) {
      shares[hueBin(image[i], image[area + i], image[2 * area + i], shares.length)]++;
    }
    Vectors.scale(1.0 / area, shares);
  }

  /** Divides last, so that whole pixel values on the edge of a bin land in the upper one. */
  private static int hueBin(double red, double green, double blue, int bins) {
    double max = Math.max(red, Math.max(green, blue));
    double chroma = max - Math.min(red, Math.min(green, blue));
    double sixths; // of the circle, times the chroma
    if (chroma == 0) {
      return 0;
    } else if (max == red) {
      sixths = green - blue + (green < blue ? 6 * chroma : 0);
    } else if (max == green) {
      sixths = blue - red + 2 * chroma;
    } else {
      sixths = red - green + 4 * chroma;
    }
    return Math.min(bins - 1, (int) (sixths * bins / (6 * chroma)));
  }
}
