package dev.xstats.cli.read;

import dev.xstats.cli.model.Notices;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the XML on a profile's second line. No figure depends on it, so a fault is a notice. */
final class ProfileMetadata {
  static final String START = "<metadata>";

  private static final String PROBE_COST = "XStats probe cost";
  private static final int FIELD_DEPTH = 3;

  private final XMLInputFactory factory = XMLInputFactory.newDefaultFactory();

  /** Parses text that begins with {@link #START}, which leaves no room for a DTD. */
  Map<String, String> attributes(String xml, Notices notices) {
    Map<String, String> attributes = new LinkedHashMap<>();
    try {
      read(factory.createXMLStreamReader(new StringReader(xml)), attributes);
    } catch (XMLStreamException e) {
      notices.add("the metadata is not well-formed XML; read " + attributes.size() + " attributes");
    }
    return attributes;
  }

  /** The cost of one profiled call in the file's unit, or 0. */
  static double probeCost(Map<String, String> attributes, Notices notices) {
    String text = attributes.getOrDefault(PROBE_COST, "0").strip();
    double cost = ProfileLines.isDecimal(text) ? Double.parseDouble(text) : Double.NaN;
    if (cost >= 0 && Double.isFinite(cost)) {
      return cost;
    }
    notices.add("ignored '" + PROBE_COST + "', which is not a number from 0 up");
    return 0;
  }

  private static void read(XMLStreamReader xml, Map<String, String> attributes)
      throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    String name = "";
    int depth = 0;
    do {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT && ++depth == FIELD_DEPTH) {
        text.setLength(0);
      } else if (event == XMLStreamConstants.CHARACTERS) {
        text.append(xml.getText());
      } else if (event == XMLStreamConstants.END_ELEMENT && depth-- == FIELD_DEPTH) {
        if (xml.getLocalName().equals("name")) {
          name = text.toString();
        } else {
          attributes.put(name, text.toString());
        }
      }
    } while (depth > 0);
  }
}
