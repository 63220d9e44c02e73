package dev.arak.cli.html;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.function.IntToDoubleFunction;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A grid of values as a PNG in a data URI, at no more than a byte to a cell. */
final class Heatmap {
    /** Teal, blue, violet and rose: none so light or so dark that it fades into either kind of page. */
    private static final int[][] STOPS = {{94, 206, 196}, {52, 140, 230}, {122, 84, 214}, {214, 58, 122}};

    private static final int SHADES = 63;

    private Heatmap() {}

    /** @param level from 0 to 1 for each cell, counted down the columns; NaN leaves it transparent */
    static String uri(int rows, int columns, IntToDoubleFunction level) {
        BufferedImage image = new BufferedImage(columns, rows, BufferedImage.TYPE_BYTE_INDEXED, palette());
        for (int cell = 0; cell < rows * columns; cell++) {
            double value = level.applyAsDouble(cell);
            int shade = Double.isNaN(value) ? SHADES : (int) Math.round(value * (SHADES - 1));
            image.getRaster().setSample(cell / rows, cell % rows, 0, shade);
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        // Given a plain stream, ImageIO would buffer in a temporary file.
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return "data:image/png;base64," + Base64.getEncoder().encodeToString(png.toByteArray());
    }

    /** All the shades from left to right. */
    static String scaleUri() {
        return uri(1, SHADES, shade -> shade / (SHADES - 1.0));
    }

    private static IndexColorModel palette() {
        byte[][] channels = new byte[3][SHADES + 1];
        for (int shade = 0; shade < SHADES; shade++) {
            double along = (STOPS.length - 1.0) * shade / SHADES;
            int stop = (int) along;
            for (int channel = 0; channel < 3; channel++) {
                int from = STOPS[stop][channel];
                channels[channel][shade] = (byte) (from + (along - stop) * (STOPS[stop + 1][channel] - from));
            }
        }
        return new IndexColorModel(8, SHADES + 1, channels[0], channels[1], channels[2], SHADES);
    }
}
