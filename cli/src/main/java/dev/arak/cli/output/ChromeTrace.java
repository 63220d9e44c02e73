package dev.arak.cli.output;

import com.google.gson.Gson;
import dev.arak.TracedTask;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A factorization in Chrome's trace event format, which Perfetto opens. Its times are microseconds. */
public final class ChromeTrace {
    private ChromeTrace() {}

    public static void write(OutputStream out, List<TracedTask> tasks) throws IOException {
        Stream<Map<String, Object>> workers = tasks.stream()
                .map(task -> Report.object(
                        "name",
                        "thread_name",
                        "ph",
                        "M",
                        "pid",
                        1,
                        "tid",
                        task.worker(),
                        "args",
                        Map.of("name", task.device() + " worker " + task.worker())))
                .distinct();
        List<Map<String, Object>> events =
                Stream.concat(workers, tasks.stream().map(ChromeTrace::event)).toList();
        String json =
                new Gson().toJson(Report.object("traceEvents", events, "otherData", Map.of("arak_trace_format", 1)));
        out.write(json.getBytes(StandardCharsets.UTF_8));
    }

    private static Map<String, Object> event(TracedTask task) {
        Map<String, Object> details = Report.object(
                "m",
                task.m(),
                "n",
                task.n(),
                "k",
                task.k(),
                "operations",
                task.operations(),
                "predicted_us",
                task.predictedSeconds() * 1e6);
        return Report.object(
                "name",
                task.kernel(),
                "cat",
                Labels.of(task.device()),
                "ph",
                "X",
                "pid",
                1,
                "tid",
                task.worker(),
                "ts",
                task.start() * 1e6,
                "dur",
                (task.end() - task.start()) * 1e6,
                "args",
                details);
    }
}
