package dev.arak.scheduler;

import dev.arak.models.Device;
import java.util.ArrayList;
import java.util.List;

/** Memory nodes, each with the workers that compute in it. The host is first, and workers are numbered node by node. */
public record Machine(List<Node> nodes) {
    public static final int HOST = 0;

    /** The way between a node's memory and the host's. */
    public record Bus(double latencySeconds, double bytesPerSecond) {
        private static final Bus NONE = new Bus(0, Double.POSITIVE_INFINITY);

        public double seconds(double bytes) {
            return bytes == 0 ? 0 : latencySeconds + bytes / bytesPerSecond;
        }
    }

    /**
     * One memory, and the equal workers that share it.
     *
     * @param capacityBytes for copies of data whose home is elsewhere
     * @param slowness how many times a task's price it takes
     * @param computes if not, its workers take only the tasks that are bound to it
     */
    public record Node(Device kind, int workers, Bus bus, double capacityBytes, double slowness, boolean computes) {
        public Node(Device kind, int workers, Bus bus, double capacityBytes, double slowness) {
            this(kind, workers, bus, capacityBytes, slowness, true);
        }

        public Node(Device kind, int workers, Bus bus) {
            this(kind, workers, bus, Double.POSITIVE_INFINITY, 1);
        }

        public Node {
            if (workers < 0) {
                throw new IllegalArgumentException("a node cannot have " + workers + " workers");
            }
        }

        public static Node device(Bus bus) {
            return new Node(Device.GPU, 1, bus);
        }

        public static Node remote(int cores, Bus network) {
            return new Node(Device.CPU, cores, network);
        }

        /** A disk, or a way in from the network: its one worker moves data while the cores compute. */
        public static Node link(Bus bus) {
            return new Node(Device.CPU, 1, bus, Double.POSITIVE_INFINITY, 1, false);
        }

        boolean has(Device workerKind) {
            return computes && kind == workerKind && workers > 0;
        }
    }

    public Machine {
        nodes = List.copyOf(nodes);
        if (nodes.isEmpty()
                || nodes.get(HOST).kind != Device.CPU
                || nodes.get(HOST).bus.seconds(1) != 0) {
            throw new IllegalArgumentException("the first node must be the host");
        }
    }

    /** A host with its devices. */
    public Machine(int cores, List<Node> devices) {
        this(hostAndDevices(cores, devices));
    }

    private static List<Node> hostAndDevices(int cores, List<Node> devices) {
        List<Node> nodes = new ArrayList<>();
        nodes.add(new Node(Device.CPU, cores, Bus.NONE));
        nodes.addAll(devices);
        return nodes;
    }

    public static Machine of(int cores) {
        return new Machine(cores, List.of());
    }

    /** This machine with one more node, which comes last. */
    public Machine with(Node node) {
        List<Node> more = new ArrayList<>(nodes);
        more.add(node);
        return new Machine(more);
    }

    /** The host's cores. */
    public int cores() {
        return nodes.get(HOST).workers;
    }

    /** The nodes that are devices. */
    public List<Node> devices() {
        List<Node> devices = new ArrayList<>();
        for (Node node : nodes) {
            if (node.has(Device.GPU)) {
                devices.add(node);
            }
        }
        return devices;
    }

    public int workers() {
        return firstWorker(nodes.size());
    }

    /** The workers of one kind, on all nodes. */
    public int workers(Device kind) {
        int count = 0;
        for (Node node : nodes) {
            count += node.has(kind) ? node.workers : 0;
        }
        return count;
    }

    /** The number of workers on the nodes before this one. */
    public int firstWorker(int node) {
        int count = 0;
        for (int earlier = 0; earlier < node; earlier++) {
            count += nodes.get(earlier).workers;
        }
        return count;
    }

    public int nodeOf(int worker) {
        int node = HOST;
        for (int end = cores(); worker >= end; end += nodes.get(node).workers) {
            node++;
        }
        return node;
    }

    public Device kind(int worker) {
        return nodes.get(nodeOf(worker)).kind;
    }

    /**
     * The time of one transfer. Two nodes with cores talk directly, at the pace of the slower bus. All other data passes
     * through the host, over one bus after the other.
     */
    public double transferSeconds(int fromNode, int toNode, double bytes) {
        if (fromNode == toNode) {
            return 0;
        }
        Node from = nodes.get(fromNode);
        Node to = nodes.get(toNode);
        double out = from.bus.seconds(bytes);
        double in = to.bus.seconds(bytes);
        return from.has(Device.CPU) && to.has(Device.CPU) ? Math.max(out, in) : out + in;
    }
}
