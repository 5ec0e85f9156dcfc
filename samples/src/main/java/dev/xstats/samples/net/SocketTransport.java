package dev.xstats.samples.net;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Joins nodes that are processes of one machine, through Unix sockets in a folder. */
public final class SocketTransport implements Transport {
  private static final int CONNECT_ATTEMPTS = 3000;
  private static final long CONNECT_PAUSE_NANOS = 10_000_000;

  private final int node;
  private final int nodes;
  private final Map<Integer, DataOutputStream> peers = new HashMap<>();
  private final Queue<Message> inbox = new ConcurrentLinkedQueue<>();

  /** Connects to every other node, waiting for those that have yet to start. */
  public SocketTransport(Path folder, int node, int nodes) throws IOException {
    this.node = node;
    this.nodes = nodes;
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(address(folder, node), nodes);
      for (int peer = 0; peer < nodes; peer++) {
        if (peer != node) {
          OutputStream out = Channels.newOutputStream(connect(address(folder, peer)));
          peers.put(peer, new DataOutputStream(new BufferedOutputStream(out)));
        }
      }
      for (int accepted = 1; accepted < nodes; accepted++) {
        InputStream in = Channels.newInputStream(server.accept());
        Thread reader = new Thread(() -> readAll(new DataInputStream(new BufferedInputStream(in))));
        reader.setDaemon(true);
        reader.start();
      }
    } finally {
      Files.deleteIfExists(address(folder, node).getPath());
    }
  }

  private static UnixDomainSocketAddress address(Path folder, int node) {
    return UnixDomainSocketAddress.of(folder.resolve(Integer.toString(node)));
  }

  private static SocketChannel connect(UnixDomainSocketAddress address) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return SocketChannel.open(address);
      } catch (SocketException notListeningYet) {
        if (attempt == CONNECT_ATTEMPTS) {
          throw notListeningYet;
        }
        LockSupport.parkNanos(CONNECT_PAUSE_NANOS);
      }
    }
  }

  private void readAll(DataInputStream in) {
    try {
      while (true) {
        inbox.add(Wire.read(in));
      }
    } catch (EOFException peerHasFinished) {
      // Its last message is in the inbox.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int node() {
    return node;
  }

  @Override
  public int nodes() {
    return nodes;
  }

  @Override
  public void send(int peer, Message message) {
    try {
      DataOutputStream out = Objects.requireNonNull(peers.get(peer));
      Wire.write(message, out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable Message receive() {
    return inbox.poll();
  }
}
