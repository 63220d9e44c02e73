package dev.arak.cli.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A page as headless Chromium parsed and painted it. */
record Rendering(Document dom, BufferedImage screen) {
    /** Notes in each picture where it lies on the screen, and removes itself. */
    private static final String PROBE = """
            <script>
              for (const picture of document.querySelectorAll('svg')) {
                const box = picture.getBoundingClientRect();
                picture.dataset.box = [box.x, box.y, box.width, box.height].map(Math.floor).join(' ');
              }
              document.currentScript.remove();
            </script>""";

    /** Skips the test where there is no Chromium, unless {@code arak.chromium.required} is set. */
    static Rendering of(Path page) throws IOException, InterruptedException {
        Optional<Path> chromium = findChromium();
        assumeTrue(chromium.isPresent() || Boolean.getBoolean("arak.chromium.required"), "Chromium is not installed");
        assertThat(chromium).as("Chromium on the PATH").isPresent();
        Path probed = Files.writeString(page.resolveSibling("probed.html"), Files.readString(page) + PROBE);
        Path dom = page.resolveSibling("dom.html");
        Path screen = page.resolveSibling("screen.png");
        Path log = page.resolveSibling("chromium.log");
        Process browser = new ProcessBuilder(
                        chromium.get().toString(),
                        "--headless",
                        // The sandbox refuses to start for root, as in a container.
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--user-data-dir=" + page.resolveSibling("profile"),
                        "--hide-scrollbars",
                        "--disable-lcd-text",
                        "--window-size=1100,3200",
                        "--screenshot=" + screen,
                        "--dump-dom",
                        probed.toUri().toString())
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(browser.waitFor(60, TimeUnit.SECONDS))
                    .as("Chromium has ended")
                    .isTrue();
            assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly();
        }
        return new Rendering(Jsoup.parse(dom), ImageIO.read(screen.toFile()));
    }

    private static Optional<Path> findChromium() {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser").map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Counts the coloured pixels in a figure's first picture. Axes and text are grey, so these are its data. */
    long ink(String figure) {
        int[] box = Arrays.stream(
                        dom.expectFirst("#" + figure + " svg").attr("data-box").split(" "))
                .mapToInt(Integer::parseInt)
                .toArray();
        return Arrays.stream(screen.getRGB(box[0], box[1], box[2], box[3], null, 0, box[2]))
                .mapToObj(Color::new)
                .filter(pixel -> Math.abs(pixel.getRed() - pixel.getBlue()) > 50
                        || Math.abs(pixel.getRed() - pixel.getGreen()) > 50)
                .count();
    }
}
