package dev.arak.models.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ModelFileMutationTest {
    private static final String SOUND = """
            # comment
            name
            1;potrf;4e-07;-1e-07;2e-08;2e-11
            0;trsmbloklr;3e-06;4e-08;0;0;0;3e-10
            3;gemmcblk2d2d;1e-06;0;-3e-10;1e-07;3e-10;1e-09;0;2e-10
            """;

    @Property(seed = "1", tries = 500)
    void aDamagedFileStillGivesWholeFamiliesOfFiniteCosts(@ForAll long seed) throws IOException {
        var random = new Random(seed);
        var text = new StringBuilder(SOUND);
        String[] splices = {"", ";", "#", "\n", "-", "9", "e99", "e999", "NaN", "é", " "};
        for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(3), splices[random.nextInt(splices.length)]);
        }
        ModelFile file = ModelFile.read(new ByteArrayInputStream(text.toString().getBytes(UTF_8)));
        var model = new PolynomialModel(file.name(), "", file.table(), file.notes());
        for (Arithmetic arithmetic : Arithmetic.values()) {
            for (Kernel kernel : Kernel.values()) {
                double seconds = model.cost(arithmetic, kernel).seconds(Integer.MAX_VALUE, Integer.MAX_VALUE, 1 << 30);
                assertThat(seconds).isNotNegative();
                assertThat(Double.isFinite(seconds))
                        .isEqualTo(!file.table().omittedFamilies().contains(Family.of(kernel)));
            }
        }
    }
}
