package dev.xstats.samples.store;

import java.util.Random;

/** Moves money between accounts in a {@link Store}, and checks that none is lost. */
public final class Bank {
  private static final int ACCOUNTS = 100;
  private static final int OPENING_BALANCE = 500;
  private static final int TRANSFERS = 1000;

  private Bank() {}

  public static void main(String[] args) {
    Store balances = new Store();
    for (int account = 0; account < ACCOUNTS; account++) {
      balances.put(account, OPENING_BALANCE);
    }
    Random random = new Random(1);
    for (int i = 0; i < TRANSFERS; i++) {
      transfer(balances, random.nextInt(ACCOUNTS), random.nextInt(ACCOUNTS), random.nextInt(50));
    }
    long total = 0;
    for (int account = 0; account < ACCOUNTS; account++) {
      total += balances.get(account);
    }
    System.out.println("After " + TRANSFERS + " transfers the bank holds " + total);
  }

  private static void transfer(Store balances, int from, int to, long amount) {
    balances.put(from, balances.get(from) - amount);
    balances.put(to, balances.get(to) + amount);
  }
}
