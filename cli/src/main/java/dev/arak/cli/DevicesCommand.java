package dev.arak.cli;

import dev.arak.Arak;
import dev.arak.DeviceException;
import dev.arak.OpenClDevice;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import dev.arak.cli.output.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "devices",
        description = "Lists the CPU's kernels and the OpenCL devices, and why one is not used.",
        footer = {"  arak devices", "  arak devices --json"})
final class DevicesCommand implements Subcommand {
    @Override
    public void run(Streams streams, Report report) {
        int cores = Runtime.getRuntime().availableProcessors();
        String kernels = Arak.usesVectors() ? "vector" : "plain";
        report.put("cpu", Report.object("cores", cores, "kernels", kernels));
        report.line("cpu", "%d cores, %s kernels", cores, kernels);
        List<Map<String, Object>> devices = new ArrayList<>();
        report.put("opencl", devices);
        try {
            for (OpenClDevice device : Arak.openClDevices()) {
                Map<String, Object> json = Report.object(
                        "index",
                        device.index(),
                        "name",
                        device.name(),
                        "driver",
                        device.driver(),
                        "memory_bytes",
                        device.memoryBytes());
                device.passedOver().ifPresent(reason -> json.put("passed_over", reason));
                devices.add(json);
                report.line(
                        "opencl:" + device.index(),
                        "%s, %s; %s",
                        device.name(),
                        Units.bytes((double) device.memoryBytes()),
                        device.driver());
                report.line(
                        "",
                        "%s",
                        device.passedOver()
                                .map(reason -> "passed over by --device auto: " + reason)
                                .orElse("used where the models predict a gain"));
            }
        } catch (DeviceException absent) {
            String cause = String.valueOf(absent.getMessage());
            report.put("opencl_absent", cause);
            report.line("opencl", "none: %s", cause);
        }
    }
}
