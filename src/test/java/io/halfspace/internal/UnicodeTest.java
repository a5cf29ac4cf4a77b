package io.halfspace.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class UnicodeTest {
  @ParameterizedTest
  @CsvSource({
    "İYİ,iyi",
    "ILIK,ılık",
    "i\u0307zmir,İzmir",
    "STRASSE,straße",
    "STRAẞE,strasse",
    "ΟΔΌΣ,οδός",
    "CAFE\u0301,café",
    "ＷＩＮ,win",
    "ﬁne,FINE",
    "co\u00ADop,coop",
    "J\u030C,ǰ"
  })
  void foldsAlike(String one, String other) {
    assertThat(Unicode.fold(one)).isEqualTo(Unicode.fold(other));
  }

  @Test
  void keepsAccentsApart() {
    assertThat(Unicode.fold("SCHÖN")).isEqualTo("schön");
  }

  /** The checksum comes from a JDK with Unicode 13. Saved models depend on it. */
  @Test
  void foldsEveryCharacterAsOnEveryOtherJdk() {
    CRC32 checksum = new CRC32();
    for (int c = 0; c < 0x20000; c++) {
      checksum.update(
          Unicode.fold(Character.toString(c) + "\u0301").getBytes(StandardCharsets.UTF_8));
    }
    assertThat(checksum.getValue()).isEqualTo(2827939917L);
  }
}
