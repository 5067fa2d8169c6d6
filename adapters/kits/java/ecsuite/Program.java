package ecsuite;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The steps of a game, with its clock and digests. The suite's docs/game-steps.md has the format. */
final class Program {
    /** In the order of their numbers. */
    private enum Step {
        CLOCK, SPAWN, DESTROY, ADD, REMOVE, MOVE, RUN_SYSTEM, LOOK_UP, READ, REPARENT, PROPAGATE,
        RETARGET, FOLLOW, END_FRAME, RESERVE;

        int itemWords() {
            return switch (this) {
                case SPAWN -> Batch.Births.WORDS;
                case ADD, REPARENT, RETARGET -> Batch.Changes.WORDS;
                default -> 1;
            };
        }
    }

    private static final Step[] STEPS = Step.values();
    private static final int HEAD_WORDS = 3;

    private final int[] words;
    private final Batch.Entities entities;
    private final Batch.Changes changes;
    private final Batch.Births births;
    private final long[] clock;
    private final long[] digests;
    private int digest;

    Program(Path path) throws IOException {
        words = readWords(path);
        entities = new Batch.Entities(words);
        changes = new Batch.Changes(words);
        births = new Batch.Births(words);
        int readings = 0;
        for (int head = 0; head < words.length; head = after(head)) {
            if (words[head] >= STEPS.length) {
                throw new Games.Unsupported("its kit is too old for step " + words[head]);
            }
            readings += STEPS[words[head]] == Step.CLOCK ? 1 : 0;
        }
        clock = new long[readings];
        digests = new long[readings];
    }

    /** In blocks, since a mapping or a second copy would leave the process's memory during a play. */
    private static int[] readWords(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            int[] read = new int[Math.toIntExact(file.size() / Integer.BYTES)];
            ByteBuffer block = ByteBuffer.allocate(1 << 16).order(ByteOrder.nativeOrder());
            int filled = 0;
            while (file.read(block.clear(), (long) filled * Integer.BYTES) >= Integer.BYTES) {
                int count = block.position() / Integer.BYTES;
                block.flip().asIntBuffer().get(read, filled, count);
                filled += count;
            }
            return read;
        }
    }

    private int after(int head) {
        return head + HEAD_WORDS + words[head + 2] * STEPS[words[head]].itemWords();
    }

    Map<String, List<Long>> run(Steps steps, long began) {
        digest = 0;
        int readings = 0;
        for (int head = 0; head < words.length; head = after(head)) {
            if (STEPS[words[head]] == Step.CLOCK) {
                clock[readings] = System.nanoTime() - began;
                digests[readings] = Integer.toUnsignedLong(digest);
                readings++;
            } else {
                take(steps, head);
            }
        }
        return Map.of("clock", Arrays.stream(clock).boxed().toList(),
                "digests", Arrays.stream(digests).boxed().toList());
    }

    private void take(Steps steps, int head) {
        int argument = words[head + 1];
        switch (STEPS[words[head]]) {
            case SPAWN -> steps.spawn(argument, at(births, head));
            case DESTROY -> steps.destroy(argument == 1, at(entities, head));
            case ADD -> steps.add(argument, at(changes, head));
            case REMOVE -> steps.remove(argument, at(entities, head));
            case MOVE -> fold(steps.move());
            case RUN_SYSTEM -> fold(steps.runSystem(argument));
            case LOOK_UP -> fold(steps.lookUp(at(entities, head)));
            case READ -> fold(steps.read(argument, at(entities, head)));
            case REPARENT -> steps.reparent(at(changes, head));
            case PROPAGATE -> fold(steps.propagate());
            case RETARGET -> steps.retarget(argument, at(changes, head));
            case FOLLOW -> fold(steps.follow(argument, at(entities, head)));
            case END_FRAME -> steps.endFrame();
            case RESERVE -> {
                if (argument > 0) {
                    steps.reserve(argument);
                }
            }
            default -> throw new IllegalStateException("the clock is no step of an adapter");
        }
    }

    private <T extends Batch> T at(T batch, int head) {
        batch.moveTo(head + HEAD_WORDS, words[head + 2]);
        return batch;
    }

    private void fold(long tally) {
        digest = digest * 31 + (int) tally;
    }
}
