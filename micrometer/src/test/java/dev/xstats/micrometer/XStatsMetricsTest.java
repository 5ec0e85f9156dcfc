package dev.xstats.micrometer;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Registration;
import dev.xstats.XStats;
import dev.xstats.micrometer.Tables.Op;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class XStatsMetricsTest {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT).throwExceptionOnRegistrationFailure();
  private final XStatsMetrics binder = new XStatsMetrics();
  private String page = "";

  /** Freezes the clock, since a stall of this machine would otherwise split a scrape in two. */
  @BeforeEach
  void stopTheClock() {
    RegistryBinding.of(registry, () -> 0);
  }

  @AfterEach
  void unbind() {
    binder.close();
    XStats.setStatsMask("none");
  }

  private void scrape() {
    page = registry.scrape();
  }

  /** The values on the last page of the series with this name and these labels. */
  private List<Double> values(String name, String... labels) {
    return page.lines()
        .filter(line -> line.startsWith("xstats_" + name + "{"))
        .filter(line -> List.of(labels).stream().allMatch(line::contains))
        .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' '))))
        .toList();
  }

  private double sum(String name) {
    return values(name).stream().mapToDouble(value -> value).sum();
  }

  private static String instance(String name) {
    return "instance_name=\"" + name + "\"";
  }

  private List<Meter.Id> ids(String name) {
    return registry.find(name).meters().stream().map(Meter::getId).toList();
  }

  @Test
  void aBindingLivesAsLongAsItsRegistryAndNoLonger() {
    MeterRegistry own = new SimpleMeterRegistry();
    new XStatsMetrics().bindTo(own);
    System.gc();
    PlainStats.setLevel(7);
    PlainStats.countHit(3);
    assertThat(own.get("xstats.plain.level.current.bytes").gauge().value()).isEqualTo(7);
    assertThat(own.get("xstats.plain.hit.count").functionCounter().count()).isEqualTo(3);
    PlainStats.countHit(2);
    PlainStats.setLevel(1);
    assertThat(own.get("xstats.plain.hit.count").functionCounter().count()).isEqualTo(5);
    assertThat(own.get("xstats.plain.level.peak.bytes").gauge().value()).isEqualTo(7);
    assertThat(own.get("xstats.plain.level.peak.bytes").gauge().getId().getBaseUnit())
        .isEqualTo("bytes");

    WeakReference<MeterRegistry> dropped = new WeakReference<>(own);
    own = null;
    while (!dropped.refersTo(null)) {
      System.gc();
    }
  }

  @Test
  void aSignedSumIsAGauge() {
    new JvmMemoryMetrics().bindTo(registry);
    binder.bindTo(registry);
    PlainStats.recordSigned(-7);
    PlainStats.recordSigned(-3);
    scrape();
    assertThat(page).contains("jvm_memory_used_bytes{");
    assertThat(page).contains("# TYPE xstats_plain_signed_summed gauge\n");
    assertThat(values("plain_signed_summed")).containsExactly(-10.0);
    assertThat(values("plain_signed_max")).containsExactly(-3.0);
    assertThat(values("plain_signed_count_total")).containsExactly(2.0);
  }

  @Test
  void aResetDoesNotShow() {
    binder.bindTo(registry);
    PlainStats.recordReset(900);
    XStats.reset();
    PlainStats.recordReset(5);
    scrape();
    assertThat(values("plain_reset_count_total")).containsExactly(2.0);
    assertThat(values("plain_reset_summed")).containsExactly(905.0);
    assertThat(values("plain_reset_max")).containsExactly(900.0);
    assertThat(values("plain_reset_buckets_total", "\"+Inf\"")).containsExactly(2.0);
    assertThat(PlainStats.RESET.read().max()).isEqualTo(5);
  }

  @Test
  void aLabelledTimerHasSecondsAndBucketsForEachLabel() {
    registry.config().commonTags("application", "shop");
    binder.bindTo(registry);
    PlainStats.recordServeNanos(Op.GET, 1023);
    PlainStats.recordServeNanos(Op.GET, 1024);
    PlainStats.recordServeNanos(null, 2_000_000_000);
    scrape();
    scrape();
    assertThat(values("plain_serve_count_total", "shop")).containsExactly(2.0, 0.0, 1.0);
    assertThat(values("plain_serve_time_seconds_total", "op=\"GET\"")).containsExactly(2.047e-6);
    assertThat(values("plain_serve_max_seconds", "op=\"(other)\"")).containsExactly(2.0);
    assertThat(values("plain_serve_buckets_total", "\"0.000001023\""))
        .containsExactly(1.0, 0.0, 0.0);
  }

  @Test
  void negativeValuesBringTheirBuckets() {
    binder.bindTo(registry);
    PlainStats.recordBelow(-900);
    scrape();
    scrape();
    assertThat(values("plain_below_buckets_total", "\"-1025\"")).containsExactly(0.0);
    assertThat(values("plain_below_buckets_total", "\"-865\"")).containsExactly(1.0);
  }

  @Test
  void aCounterGoesOnPastTheLimitOfALong() {
    binder.bindTo(registry);
    for (int i = 0; i < 4; i++) {
      PlainStats.countGreat(1L << 62);
    }
    scrape();
    assertThat(values("plain_great_count_total")).containsExactly(0x1p64);
  }

  @Test
  void theEstimatedTimeOfASampledTimerNeverFalls() throws InterruptedException {
    binder.bindTo(registry);
    while (PlainStats.SAMPLED.read().sum() == 0 || !PlainStats.SAMPLED.read().estimated()) {
      long start = PlainStats.startSampled();
      Thread.sleep(1);
      PlainStats.stopSampled(start);
    }
    FunctionCounter time = registry.get("xstats.plain.sampled.time.seconds").functionCounter();
    long estimate = PlainStats.SAMPLED.read().sum();
    List<Double> times = new ArrayList<>(List.of(time.count()));
    assertThat(times.get(0)).isWithin(1e-12).of(estimate / 1e9);

    // Chance picks the calls that are timed, and a quick one among them lowers the estimate.
    long previous;
    do {
      previous = estimate;
      PlainStats.stopSampled(PlainStats.startSampled());
      estimate = PlainStats.SAMPLED.read().sum();
      times.add(time.count());
    } while (estimate >= previous);
    assertThat(times).isInOrder();
  }

  @Test
  void aGaugesCallbackIsAskedAtEachScrape() {
    binder.bindTo(registry);
    AtomicLong level = new AtomicLong(4);
    try (Registration unused = PlainStats.observeAsked(level::get)) {
      scrape();
      level.set(9);
      scrape();
    }
    assertThat(values("plain_asked_current")).containsExactly(9.0);
  }

  @Test
  void theProgramsMaskStaysAndARowAppearsWhenItComesOn() {
    XStats.setStatsMask("A");
    binder.bindTo(registry);
    LateStats.countFirst();
    LateStats.countSecond();
    scrape();
    assertThat(values("late_first_count_total")).containsExactly(1.0);
    assertThat(page).doesNotContain("late_second");
    XStats.setStatsMask("BA");
    LateStats.countSecond();
    scrape();
    assertThat(values("late_second_count_total")).containsExactly(1.0);
    binder.close();
    assertThat(XStats.getStatsMask()).isEqualTo("BA");
  }

  @Test
  void closingTheLastBinderUndoesEverything() {
    OneTwinStats.HIT.read();
    XStatsMetrics second = new XStatsMetrics();
    binder.bindTo(registry);
    binder.bindTo(registry);
    second.bindTo(new SimpleMeterRegistry());
    assertThat(registry.getMeters()).isNotEmpty();
    binder.close();
    assertThat(registry.getMeters()).isEmpty();
    assertThat(XStats.getStatsMask()).isEqualTo("all");
    second.close();
    assertThat(XStats.getStatsMask()).isEqualTo("none");
  }

  @Test
  void twoBindersOfOneRegistryShareItsMeters() {
    SharedStats.HIT.read();
    binder.bindTo(registry);
    try (XStatsMetrics second = new XStatsMetrics()) {
      second.bindTo(registry);
    }
    SharedStats.countHit();
    scrape();
    assertThat(values("shared_hit_count_total")).containsExactly(1.0);
    binder.close();
    assertThat(registry.getMeters()).isEmpty();
    binder.bindTo(registry);
    scrape();
    assertThat(values("shared_hit_count_total")).containsExactly(1.0);
  }

  @Test
  void seriesThatAFilterMakesOneAreMerged() {
    registry.config().meterFilter(MeterFilter.ignoreTags("instance_name"));
    binder.bindTo(registry);
    FilteredStats.recordSize(1);
    try (FilteredStats.Instance a = FilteredStats.instance("a")) {
      a.recordSize(20);
      scrape();
      assertThat(values("filtered_size_count_total")).containsExactly(2.0);
      assertThat(values("filtered_size_summed")).containsExactly(21.0);
      assertThat(values("filtered_size_max")).containsExactly(20.0);
    }
    scrape();
    scrape();
    assertThat(values("filtered_size_count_total")).containsExactly(2.0);
    assertThat(values("filtered_size_summed")).containsExactly(21.0);
    binder.close();
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void tablesWithOneSimpleNameAreToldApart() {
    binder.bindTo(registry);
    OneTwinStats.countHit(1);
    OtherTwinStats.countHit(2);
    scrape();
    assertThat(values("twin_hit_count_total", "Tables.Twin")).containsExactly(1.0);
    assertThat(values("twin_hit_count_total", "Elsewhere.Twin")).containsExactly(2.0);
  }

  @Test
  void aRegistryThatThrowsDoesNotHarmTheProgram() {
    registry
        .config()
        .meterFilter(
            MeterFilter.deny(
                id -> {
                  if (id.getName().startsWith("xstats.guarded")) {
                    throw new AssertionError("refused");
                  }
                  return false;
                }));
    binder.bindTo(registry);
    GuardedStats.countHit();
    assertThat(GuardedStats.HIT.read().count()).isEqualTo(1);
    assertThat(registry.scrape()).doesNotContain("guarded");
  }

  @Test
  void instancesShareOneSetOfKeysAndAddUpToTheTotal() {
    binder.bindTo(registry);
    LinkStats.countSent(2);
    LinkStats.addQueued(1);
    scrape();
    try (LinkStats.Instance a = LinkStats.instance("a");
        LinkStats.Instance b = LinkStats.instance("b", Map.of("zone", "west"))) {
      a.countSent(3);
      b.countSent(5);
      b.addQueued(4);
      a.recordSize(8);
      b.recordSize(9);
      scrape();
    }
    assertThat(values("link_sent_count_total", instance("a"))).containsExactly(3.0);
    assertThat(values("link_sent_count_total", "zone=\"west\"")).containsExactly(5.0);
    assertThat(sum("link_sent_count_total")).isEqualTo(10);
    assertThat(values("link_queued_current")).containsExactly(1.0, 0.0, 4.0);
    assertThat(values("link_size_max")).containsExactly(0.0, 8.0, 9.0);
    assertThat(values("link_size_buckets_total", "\"+Inf\"")).containsExactly(2.0);
    assertThat(
            ids("xstats.link.sent.count").stream()
                .map(id -> id.getTags().stream().map(tag -> tag.getKey()).toList())
                .collect(Collectors.toSet()))
        .containsExactly(List.of("instance_name", "row", "table", "zone"));
  }

  @Test
  void whatAClosedInstanceHadShownIsKeptApartFromNewEvents() {
    binder.bindTo(registry);
    try (PeerStats.Instance peer = PeerStats.instance("a")) {
      peer.countSent(100);
      peer.addQueued(6);
      scrape();
      peer.countSent(1);
    }
    scrape();
    assertThat(sum("peer_sent_count_total")).isEqualTo(101);
    scrape();
    assertThat(page).doesNotContain("peer_sent_count_total{" + instance("a"));
    assertThat(values("peer_sent_count_total", instance("(closed)"))).containsExactly(100.0);
    assertThat(values("peer_sent_count_total", instance(""))).containsExactly(1.0);
    assertThat(values("peer_queued_current")).containsExactly(6.0);
  }

  @Test
  void instancesNeverPileUpAndNoCountIsLost() {
    binder.bindTo(registry);
    for (int i = 0; i < 200; i++) {
      try (CrowdStats.Instance brief = CrowdStats.instance("brief" + i)) {
        brief.countSent();
      }
    }
    assertThat(ids("xstats.crowd.sent.count").size()).isLessThan(25);
    List<CrowdStats.Instance> open = new ArrayList<>();
    for (int i = 0; i < 700; i++) {
      open.add(CrowdStats.instance("open" + i));
      open.get(i).countSent();
    }
    scrape();
    assertThat(sum("crowd_sent_count_total")).isEqualTo(900);
    assertThat(page.lines().filter(line -> line.startsWith("xstats_crowd")).count())
        .isLessThan(20_100);
    assertThat(values("crowd_sent_count_total", instance("open699"))).isEmpty();
    open.forEach(CrowdStats.Instance::close);
    // Those that have closed leave it their room, though no scrape has dropped them yet.
    try (CrowdStats.Instance next = CrowdStats.instance("next")) {
      next.countSent();
      scrape();
      scrape();
    }
    assertThat(values("crowd_sent_count_total", instance("next"))).containsExactly(1.0);
    assertThat(sum("crowd_sent_count_total")).isEqualTo(901);
  }

  @Test
  void instancesWhoseLabelsComeOutTheSameAreAddedUp() {
    binder.bindTo(registry);
    Map<String, String> many = new HashMap<>();
    for (int key = 10; key < 40; key++) {
      many.put("k" + key, "v");
    }
    try (TaggedStats.Instance dotted = TaggedStats.instance("x", Map.of("a.b", "1"));
        TaggedStats.Instance dashed = TaggedStats.instance("x", Map.of("a-b", "1"));
        TaggedStats.Instance wide = TaggedStats.instance("", many)) {
      dotted.countSent(1);
      dashed.countSent(2);
      wide.countSent(4);
      scrape();
    }
    assertThat(values("tagged_sent_count_total", "a_b=\"1\"")).containsExactly(3.0);
    assertThat(sum("tagged_sent_count_total")).isEqualTo(7);
    assertThat(ids("xstats.tagged.sent.count").get(0).getTags()).hasSize(3 + 16);
  }
}
