package ecsuite;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Writes the classes that a game's author would, for a library that tells components apart by class:
 *
 * <pre>
 * public final class NAME extends BASE implements Supplier {
 *     public int word0, word1, ...;
 *     public Object get() { return new NAME(); }
 * }</pre>
 *
 * <p>ComponentClasses will not do for timing: its classes have one size, and are hidden, which makes
 * reflection on them slow.
 */
public final class GameClasses {
    private static final int JAVA_8 = 52;
    private static final int PUBLIC = 0x01;
    private static final int PUBLIC_FINAL_CLASS = 0x31;

    // Tags of the constant pool.
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;

    // Instructions.
    private static final int ALOAD_0 = 0x2a;
    private static final int DUP = 0x59;
    private static final int ARETURN = 0xb0;
    private static final int RETURN = 0xb1;
    private static final int INVOKESPECIAL = 0xb7;
    private static final int NEW = 0xbb;

    private final MethodHandles.Lookup lookup;
    private final Map<String, Made<?>> classes = new HashMap<>();

    /** A class, and what calls its constructor. */
    public record Made<T>(Class<? extends T> type, Supplier<T> constructor) { }

    /** The lookup is MethodHandles.lookup() in the package of the bases. */
    public GameClasses(MethodHandles.Lookup lookup) {
        this.lookup = lookup;
    }

    /** The subclass of this number, with this many further words. Every play gets the same class. */
    @SuppressWarnings("unchecked") // A name stands for one base.
    public <T> Made<T> subclass(Class<T> base, int number, int words) {
        String name = base.getName() + number + "With" + words;
        return (Made<T>) classes.computeIfAbsent(name, absent -> define(name, base, words));
    }

    @SuppressWarnings("unchecked") // Each instance supplies others of its class.
    private <T> Made<T> define(String name, Class<T> base, int words) {
        try {
            Class<?> type = lookup.defineClass(new ClassFile().write(name, base.getName(), words));
            return new Made<>(type.asSubclass(base), (Supplier<T>) type.getConstructor().newInstance());
        } catch (IOException | ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /** As in chapter 4 of the JVM's specification. */
    private static final class ClassFile {
        private final ByteArrayOutputStream poolBytes = new ByteArrayOutputStream();
        private final ByteArrayOutputStream bodyBytes = new ByteArrayOutputStream();
        private final DataOutputStream pool = new DataOutputStream(poolBytes);
        private final DataOutputStream body = new DataOutputStream(bodyBytes);
        private int constants;

        byte[] write(String name, String baseName, int words) throws IOException {
            int self = classNamed(name);
            int base = classNamed(baseName);
            shorts(body, PUBLIC_FINAL_CLASS, self, base);
            shorts(body, 1, classNamed(Supplier.class.getName()));

            shorts(body, words);
            int integer = text("I");
            for (int word = 0; word < words; word++) {
                shorts(body, PUBLIC, text("word" + word), integer, 0);
            }

            shorts(body, 2);
            int constructor = constant(NAME_AND_TYPE, text("<init>"), text("()V"));
            int ofBase = constant(METHOD, base, constructor);
            int ofSelf = constant(METHOD, self, constructor);
            method("<init>", "()V", List.of(ALOAD_0, INVOKESPECIAL, ofBase >> 8, ofBase, RETURN));
            method("get", "()Ljava/lang/Object;",
                    List.of(NEW, self >> 8, self, DUP, INVOKESPECIAL, ofSelf >> 8, ofSelf, ARETURN));
            shorts(body, 0);

            ByteArrayOutputStream file = new ByteArrayOutputStream();
            shorts(new DataOutputStream(file), 0xcafe, 0xbabe, 0, JAVA_8, constants + 1);
            poolBytes.writeTo(file);
            bodyBytes.writeTo(file);
            return file.toByteArray();
        }

        private void method(String name, String descriptor, List<Integer> code) throws IOException {
            final int stack = 2;
            final int locals = 1;
            final int bytesAroundCode = 12;
            shorts(body, PUBLIC, text(name), text(descriptor), 1, text("Code"));
            body.writeInt(code.size() + bytesAroundCode);
            shorts(body, stack, locals);
            body.writeInt(code.size());
            for (int octet : code) {
                body.writeByte(octet);
            }
            shorts(body, 0, 0);
        }

        private int classNamed(String name) throws IOException {
            return constant(CLASS, text(name.replace('.', '/')));
        }

        private int text(String text) throws IOException {
            pool.writeByte(TEXT);
            pool.writeUTF(text);
            return ++constants;
        }

        private int constant(int tag, int... references) throws IOException {
            pool.writeByte(tag);
            shorts(pool, references);
            return ++constants;
        }

        private static void shorts(DataOutputStream output, int... values) throws IOException {
            for (int value : values) {
                output.writeShort(value);
            }
        }
    }
}
