package dev.xstats.cli.read;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.Pieces;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the timelines that the ranks of an XStats run wrote, one after another. */
final class PerfettoFiles implements TimelineSource {
  /** The packets that begin a file: the clock, the process and the start event. */
  private static final int HEADER_PACKETS = 3;

  private static final Pattern USUAL_NAME = Pattern.compile("(?is).*\\.pftrace(\\.gz)?");

  private final List<InputFile> files;
  private final boolean mayShareRanks;
  private final TimelineSets sorted;
  private final Map<InputFile, Long> pieceOfFirstPass = new HashMap<>();
  private final Map<InputFile, Long> packetsOfFirstPass = new HashMap<>();

  PerfettoFiles(List<InputFile> files) {
    this(files, false);
  }

  /**
   * Takes the files of a run.
   *
   * @param mayShareRanks whether files of one rank are known to be of one process
   */
  PerfettoFiles(List<InputFile> files, boolean mayShareRanks) {
    this.files = files;
    this.mayShareRanks = mayShareRanks;
    this.sorted = TimelineSets.of(files);
  }

  static boolean hasUsualName(InputFile file) {
    return USUAL_NAME.matcher(Inputs.name(file.path())).matches();
  }

  static boolean isTimeline(InputFile file) {
    try {
      return firstRank(file) != null;
    } catch (EOFException e) {
      return false;
    }
  }

  /**
   * The first rank of a file, or null if it is not a timeline.
   *
   * @throws EOFException if it ends before that can be told
   */
  static @Nullable TimelineRank firstRank(InputFile file) throws EOFException {
    TimelineContext context = TimelineContext.discarding();
    try (InputStream in = file.open(bytes -> {})) {
      return readHeader(new PacketStream(in), new PerfettoParser(context, rank -> {}));
    } catch (EOFException e) {
      throw e;
    } catch (FileSystemException e) {
      throw IoErrors.at(file, e);
    } catch (IOException | BadInputException e) {
      return null;
    }
  }

  @Override
  public List<InputFile> files() {
    return files;
  }

  @Override
  public List<InputFile> parts() {
    return files;
  }

  @Override
  public TimelineSource only(List<InputFile> parts) {
    return new PerfettoFiles(parts, mayShareRanks);
  }

  @Override
  public List<TimelineSource> older() {
    return sorted.older().stream()
        .<TimelineSource>map(file -> new PerfettoFiles(List.of(file)))
        .toList();
  }

  @Override
  public void read(
      TimelineListener listener, HeapBudget budget, Notices notices, LongConsumer progress) {
    TimelineContext context = new TimelineContext(listener, budget, notices);
    TimelineRankCheck rankCheck = new TimelineRankCheck(mayShareRanks);
    List<String> unreadable = new ArrayList<>();
    for (List<InputFile> set : sorted.sets()) {
      PerfettoParser parser = new PerfettoParser(context, rank -> rankCheck.add(rank, set.get(0)));
      Pieces pieces = new Pieces();
      boolean isCut = false;
      for (InputFile file : set) {
        try (InputStream in = file.open(progress)) {
          isCut = readFile(file, new PacketStream(in), parser, pieces, notices);
        } catch (EOFException e) {
          // One rank that died before its first write must not hide the others.
          unreadable.add(file + ": the file is empty, or cut inside its header");
          packetsOfFirstPass.putIfAbsent(file, 0L);
        } catch (IOException e) {
          throw IoErrors.at(file, e);
        }
      }
      parser.finish();
      if (!parser.ranks().isEmpty()) {
        pieces.report(notices);
        noteGaps(set.get(set.size() - 1), isCut || pieces.endsEarly(), parser.ranks(), notices);
      }
    }
    if (unreadable.size() == files.size()) {
      throw new BadInputException(unreadable.get(0));
    }
    unreadable.forEach(notices::add);
    rankCheck.report(notices);
    if (!sorted.older().isEmpty()) {
      notices.add(Notices.OF_OLDER_DUMPS);
    }
  }

  /** Returns whether the file is cut. */
  private boolean readFile(
      InputFile file, PacketStream packets, PerfettoParser parser, Pieces pieces, Notices notices)
      throws IOException {
    long limit = packetsOfFirstPass.getOrDefault(file, Long.MAX_VALUE);
    if (limit == 0) {
      return true;
    }
    long count = HEADER_PACKETS;
    try {
      if (readHeader(packets, parser) != null) {
        long piece = parser.ranks().get(0).piece;
        if (pieceOfFirstPass.computeIfAbsent(file, key -> piece) != piece) {
          throw new BadInputException(
              "the file was rotated while it was read; try again, or read a copy");
        }
        pieces.add(piece, file.toString());
        for (TracePacket packet = new TracePacket(); count < limit && next(packets, packet); ) {
          parser.accept(packet);
          count++;
        }
      }
    } catch (InvalidProtocolBufferException e) {
      throw new BadInputException(
          file + ": at byte " + packets.offset() + ": the file is damaged: not a valid packet", e);
    } catch (BadInputException e) {
      throw new BadInputException(
          file + ": at byte " + packets.offset() + ": " + e.getMessage(), e);
    }
    if (parser.ranks().isEmpty()) {
      throw new BadInputException(
          file
              + ": not a timeline of XStats, and other programs' Perfetto traces cannot be read; give a file that XSTATS_TIMELINEFILE named, or the .sts file of a Projections set");
    }
    packetsOfFirstPass.putIfAbsent(file, count);
    if (packets.isTruncated()) {
      notices.add(file + ": the file is cut; read the " + packets.offset() + " bytes before");
    }
    return packets.isTruncated();
  }

  private static @Nullable TimelineRank readHeader(PacketStream packets, PerfettoParser parser)
      throws IOException {
    TracePacket packet = new TracePacket();
    try {
      for (int i = 0; i < HEADER_PACKETS; i++) {
        if (!next(packets, packet)) {
          throw new EOFException();
        }
        // Another program's trace would be called damaged for not following our layout.
        if (i == 0 && packet.sequenceClockTime == null) {
          return null;
        }
        parser.accept(packet);
      }
    } catch (InvalidProtocolBufferException e) {
      return null;
    }
    return parser.ranks().isEmpty() ? null : parser.ranks().get(0).rank;
  }

  private static boolean next(PacketStream packets, TracePacket packet) throws IOException {
    CodedInputStream fields = packets.next();
    if (fields != null) {
      packet.read(new ProtoFields(fields));
    }
    return fields != null;
  }

  private static void noteGaps(
      InputFile file, boolean endsEarly, List<RankState> ranks, Notices notices) {
    for (RankState rank : ranks) {
      String place = file + (ranks.size() > 1 ? ": rank " + rank.rank.number() : "") + ": ";
      if (!rank.whole && !endsEarly) {
        notices.add(place + "no end mark: the file is cut, or its JVM halted or is still running");
      }
      if (rank.dropped > 0) {
        notices.add(place + rank.dropped + " events were dropped while recording");
      }
      if (rank.overwritten > 0) {
        notices.add(place + rank.overwritten + " older events were overwritten in the ring");
      }
      if (rank.endsWithoutBegin > 0) {
        notices.add(place + "passed over " + rank.endsWithoutBegin + " ends with no beginning");
      }
    }
  }
}
