package dev.arak.cli.html;

import dev.arak.Analysis;
import dev.arak.Calibration;
import dev.arak.Calibration.Processor;
import dev.arak.TracedTask;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.io.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;

/** One self-contained page: a summary, then figures in the order of the calls. What is empty gets no figure. */
public final class HtmlReport {
    private final String title;
    private final List<Figure> figures = new ArrayList<>();

    public HtmlReport(String title) {
        this.title = title;
    }

    /** Adds the pattern of A. */
    public void matrix(SparseMatrix a) {
        if (a.rows() > 0 && a.columns() > 0) {
            figures.add(PatternFigure.ofMatrix(a));
        }
    }

    /** Adds the pattern of L. */
    public void factor(Analysis analysis) {
        if (analysis.order() > 0) {
            figures.add(PatternFigure.ofFactor(analysis));
        }
    }

    /** Adds a run's Gantt chart, and its tasks' times against their predictions. */
    public void schedule(List<TracedTask> tasks) {
        if (!tasks.isEmpty()) {
            figures.add(GanttFigure.of("Schedule", tasks));
            PredictionFigure.of(tasks).ifPresent(figures::add);
        }
    }

    /** Adds a simulation's Gantt chart. */
    public void predictedSchedule(List<TracedTask> tasks) {
        if (!tasks.isEmpty()) {
            figures.add(GanttFigure.of("Simulated schedule", tasks));
        }
    }

    /** Adds the backward error after the first solve and after each correction. */
    public void convergence(double[] backwardErrors, double tolerance) {
        if (backwardErrors.length > 0) {
            figures.add(ConvergenceFigure.of(backwardErrors, tolerance));
        }
    }

    /** Adds the fitted curves over their samples, and the execution plans. */
    public void calibration(Calibration calibration) {
        calibration(calibration.processors());
    }

    void calibration(List<Processor> processors) {
        figures.add(FitFigure.of(processors));
        figures.add(PlanFigure.of(processors));
    }

    /** Writes the page whole or not at all. The summary is a list of labels with their texts. */
    public void write(Path file, List<Map.Entry<String, String>> summary) throws IOException {
        Document page = emptyPage();
        page.body().appendElement("h1").text(title);
        Element main = page.body().appendElement("main");
        if (!summary.isEmpty()) {
            Element table = main.appendElement("section").addClass("wide").appendElement("table");
            for (Map.Entry<String, String> line : summary) {
                Element row = table.appendElement("tr");
                row.appendElement("th").attr("scope", "row").text(line.getKey());
                row.appendElement("td").text(line.getValue());
            }
        }
        figures.forEach(figure -> main.appendChild(figure.element()));
        OutputFile.write(file, out -> out.write(page.outerHtml().getBytes(StandardCharsets.UTF_8)));
    }

    private Document emptyPage() throws IOException {
        Document page = Document.createShell("");
        page.outputSettings().prettyPrint(false);
        page.prependChild(new DocumentType("html", "", ""));
        page.expectFirst("html").attr("lang", "en");
        Element head = page.head();
        head.appendElement("meta").attr("charset", "utf-8");
        head.appendElement("meta").attr("name", "viewport").attr("content", "width=device-width, initial-scale=1");
        page.title(title);
        try (InputStream style = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            head.appendElement("style")
                    .appendChild(new DataNode(new String(style.readAllBytes(), StandardCharsets.UTF_8)));
        }
        return page;
    }
}
