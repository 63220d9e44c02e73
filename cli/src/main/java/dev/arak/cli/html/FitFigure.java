package dev.arak.cli.html;

import dev.arak.Calibration.Fit;
import dev.arak.Calibration.Processor;
import dev.arak.cli.html.Plot.Point;
import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import dev.arak.models.internal.Notation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/** A panel for each kernel and arithmetic, with each processor's fitted curve over its samples. */
final class FitFigure {
    private static final int PANEL_WIDTH = 310;
    private static final int PANEL_HEIGHT = 210;
    private static final int MOST_DOTS_IN_A_PANEL = 1500;

    private static final List<Arithmetic> COMMONEST_FIRST =
            List.of(Arithmetic.DOUBLE, Arithmetic.FLOAT, Arithmetic.COMPLEX_DOUBLE, Arithmetic.COMPLEX_FLOAT);

    private record Series(int processor, Fit fit, List<Point> samples, List<Point> curve) {
        Colour colour() {
            return Colour.ofProcessor(processor);
        }
    }

    private FitFigure() {}

    /** The CPU is the first processor. */
    static Figure of(List<Processor> processors) {
        String caption = "Dots are timed calls, and a curve is the model at the shapes of the core's calls."
                + (processors.size() > 1 ? " A device's speed is that within a batch, without transfers." : "");
        Figure figure = new Figure("fits", "Kernel models", caption).wide();
        for (Arithmetic arithmetic : COMMONEST_FIRST) {
            Element group = new Element("details").attr("open", arithmetic == COMMONEST_FIRST.get(0));
            group.appendElement("summary")
                    .text(arithmetic.name().toLowerCase(Locale.ROOT).replace('_', ' '));
            Element panels = group.appendElement("div").addClass("panels");
            for (Kernel kernel : dearestFirst()) {
                List<Series> series = series(new KernelSpeeds(arithmetic, kernel), processors);
                if (!series.isEmpty()) {
                    panels.appendChild(panel(kernel, series));
                }
            }
            figure.add(group);
        }
        for (int index = 0; index < processors.size(); index++) {
            figure.key(
                    Colour.ofProcessor(index),
                    (index == 0 ? "" : shortName(index) + ": ")
                            + processors.get(index).name());
        }
        return figure;
    }

    static String shortName(int processor) {
        return processor == 0 ? "core" : "device " + (processor - 1);
    }

    private static List<Kernel> dearestFirst() {
        List<Kernel> kernels = new ArrayList<>(List.of(Kernel.values()));
        Collections.reverse(kernels);
        return kernels;
    }

    /** The core's series and then the devices', or none if the core has no samples to compare them with. */
    private static List<Series> series(KernelSpeeds speeds, List<Processor> processors) {
        Processor core = processors.get(0);
        List<Series> series = new ArrayList<>();
        for (int index = 0; index < processors.size(); index++) {
            Optional<Fit> fit = speeds.fit(processors.get(index));
            if (fit.isPresent()) {
                series.add(new Series(
                        index,
                        fit.get(),
                        speeds.measured(processors.get(index)),
                        speeds.curve(processors.get(index), core)));
            }
        }
        return speeds.measured(core).isEmpty() ? List.of() : series;
    }

    private static Element panel(Kernel kernel, List<Series> series) {
        List<Point> all = series.stream()
                .flatMap(one -> Stream.concat(one.samples.stream(), one.curve.stream()))
                .toList();
        Axis size = Axis.logarithmic("flop in a call", all.stream().mapToDouble(Point::x), Numbers::plain);
        Axis speed = Axis.logarithmic("flop/s", all.stream().mapToDouble(Point::y), Numbers::plain);
        Plot plot = new Plot("speed of " + Notation.label(kernel), PANEL_WIDTH, PANEL_HEIGHT, size, speed);
        Element panel = new Element("div");
        panel.appendElement("h3").text(Notation.label(kernel));
        panel.appendChild(plot.element());
        series.forEach(one -> plot.dots(one.samples, MOST_DOTS_IN_A_PANEL / series.size(), 3, one.colour()));
        for (Series one : series) {
            plot.curve(one.curve, one.colour());
            String note = shortName(one.processor) + ": " + Numbers.percent(one.fit.heldOutError()) + " median error";
            if (one.processor > 0) {
                OptionalDouble wins = KernelSpeeds.overtakes(one.curve, series.get(0).curve);
                wins.ifPresent(
                        from -> plot.guide(new Point(from, speed.from()), new Point(from, speed.to()), one.colour()));
                note += wins.isPresent() ? ", wins from " + Numbers.si(wins.getAsDouble(), "flop") : ", no lasting win";
            }
            panel.appendElement("p")
                    .addClass("note")
                    .addClass(one.colour().style())
                    .text(note);
        }
        return panel;
    }
}
