package dev.xstats.output;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProtoBufferTest {
  private static byte[] bytesOf(ProtoBuffer buffer) {
    return Arrays.copyOf(buffer.array(), buffer.length());
  }

  @Test
  void theQuickMessageIsThePlainOneForEveryLengthOfNumberAndTail() {
    Random random = new Random(1);
    ProtoBuffer quick = new ProtoBuffer();
    ProtoBuffer plain = new ProtoBuffer();
    for (int least = 1; least < ProtoBuffer.GREATEST_SHORT; least *= 2) {
      for (int number :
          new int[] {least - 1, least, least + random.nextInt(least), 2 * least - 1}) {
        int count = random.nextInt(ProtoBuffer.LONGEST_TAIL + 1);
        long[] tail = random.longs(3).toArray();

        quick.numberAndTail(1, 8, number, tail[0], tail[1], tail[2], count);

        int message = plain.open(1);
        plain.number(8, number);
        for (int i = 0; i < count; i++) {
          plain.packed(tail[i / 8] >>> (8 * (i % 8)), 1);
        }
        plain.close(message);
        assertWithMessage("%s and %s bytes", number, count)
            .that(bytesOf(quick))
            .isEqualTo(bytesOf(plain));
      }
    }
  }
}
