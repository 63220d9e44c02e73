package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.opencl.OpenClException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class DeviceRanksTest extends OnDevice {
    @ParameterizedTest
    @CsvSource({"LAP27, false", "STOKES, false", "CONVDIFF, true"})
    void eachRankUsesItsDeviceAndAllBeginAgainIfOneLosesIt(ModelProblem kind, boolean fails) {
        SparseMatrix a = kind.generate(10);
        AtomicInteger calls = new AtomicInteger();
        Runnable onSecondRank = () -> {
            if (calls.incrementAndGet() == 20 && fails) {
                throw new OpenClException("injected");
            }
        };
        List<TracedTask> rootsTasks = new ShuffledRanks(2, 1)
                .call(
                        rank -> rank == 0 ? offloading() : offloading().beforeDeviceCall(onSecondRank),
                        onRanks -> solve(a, onRanks.toBuilder()));
        assertThat(deviceShare(rootsTasks)).isPositive();
        assertThat(calls).hasValueGreaterThanOrEqualTo(20);
    }
}
