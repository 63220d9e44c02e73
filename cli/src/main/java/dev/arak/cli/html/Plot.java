package dev.arak.cli.html;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;

/** An SVG picture with two axes, on which marks are placed by their values. */
final class Plot {
    static final int TOP_MARGIN = 8;
    static final int BOTTOM_MARGIN = 38;

    private static final int RIGHT_MARGIN = 14;
    private static final int CHARACTER_WIDTH = 6;

    record Point(double x, double y) {}

    /** A rectangle between two values of each axis. */
    record Box(double left, double right, double top, double bottom) {}

    private final Element svg = new Element("svg");
    private final Axis across;
    private final Axis up;
    private final int left;
    private final int right;
    private final int bottom;

    Plot(String description, int width, int height, Axis across, Axis up) {
        this.across = across;
        this.up = up;
        left = leftMargin(up);
        right = width - RIGHT_MARGIN;
        bottom = height - BOTTOM_MARGIN;
        svg.attr("viewBox", "0 0 " + width + " " + height).attr("role", "img").attr("aria-label", description);
        drawAxes();
    }

    /** A plot as high inside its frame as it is wide. */
    static Plot square(String description, int width, Axis across, Axis up) {
        int side = width - leftMargin(up) - RIGHT_MARGIN;
        return new Plot(description, width, TOP_MARGIN + side + BOTTOM_MARGIN, across, up);
    }

    private static int leftMargin(Axis up) {
        int longest = up.ticks().stream()
                .mapToInt(tick -> tick.label().length())
                .max()
                .orElse(0);
        return CHARACTER_WIDTH * Math.max(4, longest) + (up.title().isEmpty() ? 14 : 30);
    }

    private void drawAxes() {
        StringBuilder grid = new StringBuilder();
        for (Axis.Tick tick : across.ticks()) {
            grid.append("M" + brief(x(tick.value())) + " " + TOP_MARGIN + "V" + bottom);
            text(x(tick.value()), bottom + 15, "middle", tick.label());
        }
        for (Axis.Tick tick : up.ticks()) {
            grid.append("M" + left + " " + brief(y(tick.value())) + "H" + right);
            text(left - 6, y(tick.value()) + 4, "end", tick.label());
        }
        path("grid", grid.toString());
        path("frame", "M" + left + " " + TOP_MARGIN + "H" + right + "V" + bottom + "H" + left + "z");
        text((left + right) / 2.0, bottom + 33, "middle", across.title()).addClass("title");
        text(-(TOP_MARGIN + bottom) / 2.0, 10, "middle", up.title())
                .addClass("title")
                .attr("transform", "rotate(-90)");
    }

    /** Draws at most so many of the points, picked evenly. Each is a line of no length with round caps. */
    void dots(List<Point> points, int most, double diameter, Colour colour) {
        int shown = Math.min(most, points.size());
        String moves = IntStream.range(0, shown)
                .mapToObj(i -> "M" + position(points.get((int) ((long) i * points.size() / shown))) + "h0")
                .distinct()
                .collect(Collectors.joining());
        path("dots " + colour.style(), moves).attr("stroke-width", brief(diameter));
    }

    void curve(List<Point> points, Colour colour) {
        path("curve " + colour.style(), points.stream().map(this::position).collect(Collectors.joining("L", "M", "")));
    }

    /** A dashed line to compare with. */
    void guide(Point from, Point to, Colour colour) {
        path("guide " + colour.style(), "M" + position(from) + "L" + position(to));
    }

    /** Draws the boxes as one element. */
    Element bars(List<Box> boxes, Colour colour) {
        return path("bar " + colour.style(), boxes.stream().map(this::outline).collect(Collectors.joining()));
    }

    /** Draws a box that tells more when the pointer rests on it. */
    void bar(Box box, Colour colour, String tip) {
        bars(List.of(box), colour).appendElement("title").text(tip);
    }

    /** Writes in the middle of a box, if there is room. */
    void labelInside(Box box, String label) {
        if (x(box.right) - x(box.left) > CHARACTER_WIDTH * (label.length() + 2)) {
            text((x(box.left) + x(box.right)) / 2, (y(box.top) + y(box.bottom)) / 2 + 4, "middle", label)
                    .addClass("inside");
        }
    }

    /** Stretches an image over the frame. */
    void image(String uri) {
        svg.appendElement("image")
                .attr("x", brief(left))
                .attr("y", brief(TOP_MARGIN))
                .attr("width", brief(right - left))
                .attr("height", brief(bottom - TOP_MARGIN))
                .attr("preserveAspectRatio", "none")
                .attr("href", uri);
    }

    Element element() {
        return svg;
    }

    private double x(double value) {
        return left + across.share(value) * (right - left);
    }

    private double y(double value) {
        return bottom - up.share(value) * (bottom - TOP_MARGIN);
    }

    private String position(Point point) {
        return brief(x(point.x)) + " " + brief(y(point.y));
    }

    private String outline(Box box) {
        return "M" + position(new Point(box.left, box.top)) + "H" + brief(x(box.right)) + "V" + brief(y(box.bottom))
                + "H" + brief(x(box.left)) + "z";
    }

    private Element path(String style, String data) {
        return svg.appendElement("path").attr("class", style).attr("d", data);
    }

    private Element text(double x, double y, String anchor, String text) {
        return svg.appendElement("text")
                .attr("x", brief(x))
                .attr("y", brief(y))
                .attr("text-anchor", anchor)
                .text(text);
    }

    /** Nobody sees less than a tenth of a pixel. */
    private static String brief(double pixels) {
        long tenths = Math.round(10 * pixels);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }
}
