package ecsuite;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;

/**
 * A class for each catalogue type, for a library that tells components apart by class. Each is a
 * copy of one template, made when it is first asked for.
 *
 * @param <T> the template's superclass, which the copies share
 */
public final class ComponentClasses<T> {
    private final MethodHandles.Lookup lookup;
    private final Class<T> base;
    private final Class<? extends T> template;
    private final Map<String, Class<? extends T>> classes = new HashMap<>();
    private final Map<Class<?>, String> names = new HashMap<>();

    /** The lookup is MethodHandles.lookup() in the template's package. */
    public ComponentClasses(MethodHandles.Lookup lookup, Class<T> base,
            Class<? extends T> template) {
        this.lookup = lookup;
        this.base = base;
        this.template = template;
    }

    public Class<? extends T> classOf(String name) {
        return classes.computeIfAbsent(name, this::copyTemplate);
    }

    public String nameOf(Class<?> type) {
        return names.get(type);
    }

    public T make(String name) {
        try {
            return classOf(name).getConstructor().newInstance();
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    private Class<? extends T> copyTemplate(String name) {
        String file = "/" + template.getName().replace('.', '/') + ".class";
        try (InputStream code = template.getResourceAsStream(file)) {
            Class<?> copy = lookup.defineHiddenClass(code.readAllBytes(), true).lookupClass();
            names.put(copy, name);
            return copy.asSubclass(base);
        } catch (IOException | IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }
}
