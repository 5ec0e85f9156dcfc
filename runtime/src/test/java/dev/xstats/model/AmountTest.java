package dev.xstats.model;

import static com.google.common.truth.Truth.assertThat;

import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class AmountTest {
  @Test
  void sumsAndDifferencesAreExactAtAnySize() {
    SplittableRandom random = new SplittableRandom(1);
    long[] edges = {Long.MAX_VALUE, Long.MIN_VALUE, -1, 0, 1};
    Amount total = Amount.ZERO;
    BigInteger exact = BigInteger.ZERO;
    for (int i = 0; i < 10_000; i++) {
      long value = random.nextBoolean() ? edges[random.nextInt(edges.length)] : random.nextLong();
      Amount event = new Amount(1, value, 0);
      Amount next = total.plus(event);
      exact = exact.add(BigInteger.valueOf(value));
      assertThat(next.exactSum()).isEqualTo(exact);
      assertThat(next.carry() == 0).isEqualTo(exact.bitLength() < Long.SIZE);
      assertThat(next.minus(total)).isEqualTo(event);
      assertThat(next.minus(event)).isEqualTo(total);
      total = next;
    }
  }
}
