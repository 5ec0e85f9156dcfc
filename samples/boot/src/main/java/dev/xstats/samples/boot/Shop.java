package dev.xstats.samples.boot;

import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A service with one page, {@code /price/N}. It prints its port. */
@SpringBootApplication
@RestController
public class Shop {
  /** With the argument {@code once}, it ends as soon as it has started. */
  public static void main(String[] args) {
    ConfigurableApplicationContext context = SpringApplication.run(Shop.class, args);
    System.out.println("port " + context.getEnvironment().getProperty("local.server.port"));
    if (List.of(args).contains("once")) {
      context.close();
    }
  }

  /** The price of so many items, each of which is a cent cheaper than the last. */
  @GetMapping("/price/{items}")
  public long price(@PathVariable("items") int items) {
    long cents = 0;
    for (int item = 0; item < items; item++) {
      cents += Math.max(100 - item, 1);
    }
    return cents;
  }
}
