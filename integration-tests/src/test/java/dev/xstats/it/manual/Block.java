package dev.xstats.it.manual;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A fenced block of a page. Its place is the file and the line of its opening fence. */
record Block(String place, String language, List<String> lines) {
  static List<Block> in(String file, String markdown) {
    List<Block> blocks = new ArrayList<>();
    Parser.builder()
        .includeSourceSpans(IncludeSourceSpans.BLOCKS)
        .build()
        .parse(markdown)
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock fenced) {
                int line = fenced.getSourceSpans().get(0).getLineIndex() + 1;
                blocks.add(
                    new Block(
                        file + ":" + line, fenced.getInfo(), fenced.getLiteral().lines().toList()));
              }
            });
    return blocks;
  }
}
