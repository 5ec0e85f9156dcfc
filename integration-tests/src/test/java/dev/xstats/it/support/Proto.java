package dev.xstats.it.support;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A message of a Perfetto trace, as protobuf-java decodes it. One with an unknown field fails. */
record Proto(Message message) {
  private static final Descriptor TRACE = schema().findMessageTypeByName("Trace");

  Proto {
    if (!message.getUnknownFields().asMap().isEmpty()) {
      assertWithMessage("unknown fields in %s", message).fail();
    }
  }

  static List<Proto> packetsOf(byte[] trace) throws InvalidProtocolBufferException {
    return new Proto(DynamicMessage.parseFrom(TRACE, trace)).children("packet");
  }

  private static FileDescriptor schema() {
    try (InputStream table = Proto.class.getResourceAsStream("/perfetto-fields.txt")) {
      Map<String, DescriptorProto.Builder> messages = new LinkedHashMap<>();
      new String(Objects.requireNonNull(table).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" ", -1))
          .forEach(
              words ->
                  messages
                      .computeIfAbsent(words[0], name -> DescriptorProto.newBuilder().setName(name))
                      .addField(fieldOf(words)));
      FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder().setName("trace.proto");
      messages.values().forEach(file::addMessageType);
      return FileDescriptor.buildFrom(file.build(), new FileDescriptor[0]);
    } catch (IOException | DescriptorValidationException e) {
      throw new AssertionError(e);
    }
  }

  private static FieldDescriptorProto.Builder fieldOf(String[] words) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder()
            .setLabel(
                FieldDescriptorProto.Label.valueOf("LABEL_" + words[1].toUpperCase(Locale.ROOT)))
            .setName(words[3])
            .setNumber(Integer.parseInt(words[4]));
    return Character.isUpperCase(words[2].charAt(0))
        ? field.setTypeName(words[2])
        : field.setType(
            FieldDescriptorProto.Type.valueOf("TYPE_" + words[2].toUpperCase(Locale.ROOT)));
  }

  private FieldDescriptor field(String name) {
    return Objects.requireNonNull(message.getDescriptorForType().findFieldByName(name), name);
  }

  boolean has(String name) {
    return message.hasField(field(name));
  }

  Object get(String name) {
    return message.getField(field(name));
  }

  long number(String name) {
    return ((Number) get(name)).longValue();
  }

  String text(String name) {
    return (String) get(name);
  }

  Proto child(String name) {
    return new Proto((Message) get(name));
  }

  List<Proto> children(String name) {
    return ((List<?>) get(name)).stream().map(child -> new Proto((Message) child)).toList();
  }

  List<Long> numbers(String name) {
    return ((List<?>) get(name)).stream().map(Long.class::cast).toList();
  }
}
