package dev.arak.cli.options;

import dev.arak.cli.html.HtmlReport;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --report}: the command's summary and pictures as a web page. */
public final class PageOption {
    @Nullable
    public Path file;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a self-contained HTML page with pictures.")
    void file(Path page) {
        if (page.equals(Streams.STANDARD)) {
            throw new IllegalArgumentException("a report is written to a file, not to standard output");
        }
        file = page;
    }

    /** Draws nothing unless a page was asked for. */
    public void write(String title, Report report, Consumer<HtmlReport> figures) throws IOException {
        if (file != null) {
            HtmlReport page = new HtmlReport(title);
            figures.accept(page);
            page.write(file, report.summary());
            report.line("report", "%s", file);
        }
    }
}
