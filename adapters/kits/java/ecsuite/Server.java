package ecsuite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * The server's side of ecsuite's pipe protocol.
 *
 * <p>A world is an object with a public method for each operation: "list-ids" calls
 * listIds(Request), and "return" calls giveBack. The method returns the result, or throws a Status.
 * Any other exception is a crash. iterate(Request, LongConsumer) gives each match to the consumer,
 * from inside the library's own loop. observe(Request, Observer) subscribes to the library, and
 * returns a Runnable that ends the subscription. The kit answers "events", "unobserve" and "ledger"
 * by itself.
 */
public final class Server {
    // generated: objects
    private static final Set<String> MAKERS = Set.of(
            "world-new",
            "query-new",
            "reference-new",
            "begin",
            "open",
            "accessor",
            "worker",
            "observe",
            "track");
    private static final Set<String> FREERS = Set.of(
            "world-free",
            "query-free",
            "reference-free",
            "release",
            "unobserve",
            "untrack");
    // end of generated

    /** By operation, without its hyphens. */
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            Map<String, Method> methods = new HashMap<>();
            for (Method method : type.getMethods()) {
                if (method.getParameterCount() > 0
                        && method.getParameterTypes()[0] == Request.class) {
                    String name = method.getName().toLowerCase(Locale.ROOT);
                    methods.put(name.equals("giveback") ? "return" : name, method);
                }
            }
            return methods;
        }
    };

    private final Claims claims;
    private final Function<Request, Object> newWorld;

    /** Worlds and what is made in them, by their name on the pipe. */
    private final Map<String, Object> objects = new HashMap<>();
    private long made;

    private record Subscription(Observer observer, Runnable stop) { }

    private Server(Claims claims, Function<Request, Object> newWorld) {
        this.claims = claims;
        this.newWorld = newWorld;
    }

    /** Answers requests until the input ends. */
    public static void serve(Claims claims, Function<Request, Object> newWorld) throws IOException {
        // Standard output belongs to the protocol.
        System.setOut(System.err);
        Server server = new Server(claims, newWorld);
        try (OutputStream output = new FileOutputStream(FileDescriptor.out);
                BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                JsonObject answer = server.answer(JsonParser.parseString(line).getAsJsonObject());
                output.write((answer + "\n").getBytes(UTF_8));
            }
        }
    }

    private JsonObject answer(JsonObject request) {
        String op = request.get("op").getAsString();
        JsonObject answer = new JsonObject();
        try {
            Object result = perform(op, request);
            if (FREERS.contains(op)) {
                objects.remove(request.get(request.has("object") ? "object" : "world").getAsString());
            }
            answer.addProperty("status", "ok");
            answer.add("result", toJson(MAKERS.contains(op) ? keep(result) : result));
        } catch (Status status) {
            answer.addProperty("status", status.getMessage());
        } catch (Games.Unsupported refusal) {
            answer.addProperty("status", "unsupported");
            answer.addProperty("reason", refusal.getMessage());
        }
        return answer;
    }

    private Object perform(String op, JsonObject json) {
        if (op.equals("hello")) {
            return claims.hello();
        }
        if (op.startsWith("game-")) {
            if (claims.games() == null) {
                throw new Status("unsupported");
            }
            return claims.games().perform(op, json);
        }
        Request request = new Request(json, named(json, "object"));
        if (op.equals("world-new")) {
            return newWorld.apply(request);
        }
        if (op.equals("ledger")) {
            return Ledger.drain();
        }
        if (request.object() instanceof Subscription subscription) {
            if (op.equals("events")) {
                return subscription.observer().drain();
            }
            subscription.stop().run();
            return null;
        }
        Object world = named(json, "world");
        Method method = METHODS.get(world.getClass()).get(op.replace("-", ""));
        if (method == null && (op.equals("define") || FREERS.contains(op))) {
            return null;
        }
        if (method == null) {
            throw new Status("unsupported");
        }
        return switch (op) {
            case "iterate" -> iterate(method, world, request);
            case "observe" -> observe(method, world, request);
            default -> call(method, world, request);
        };
    }

    private Subscription observe(Method method, Object world, Request request) {
        Observer observer = new Observer(request.json().get("id"), entity -> {
            if (request.json().has("do")) {
                runInner(request, entity);
            }
        });
        return new Subscription(observer, (Runnable) call(method, world, request, observer));
    }

    private JsonObject iterate(Method method, Object world, Request request) {
        JsonObject result = new JsonObject();
        result.add("visited", new JsonArray());
        result.addProperty("status", "ok");
        call(method, world, request, (LongConsumer) match -> {
            result.getAsJsonArray("visited").add(match);
            JsonElement status = runInner(request, match);
            if (result.get("status").getAsString().equals("ok")) {
                result.add("status", status);
            }
        });
        return result;
    }

    /** Runs the request's "do", in which entity 0 stands for the match, and gives its status. */
    private JsonElement runInner(Request request, long match) {
        JsonObject inner = request.json().getAsJsonObject("do").deepCopy();
        if (!inner.has("world")) {
            inner.add("world", request.json().get("world"));
        }
        JsonObject aimed = inner.has("do") ? inner.getAsJsonObject("do") : inner;
        if (aimed.has("entity") && Request.number(aimed.get("entity")) == 0) {
            aimed.addProperty("entity", match);
        }
        return answer(inner).get("status");
    }

    private Object named(JsonObject request, String key) {
        return request.has(key) ? objects.get(request.get(key).getAsString()) : null;
    }

    private long keep(Object object) {
        if (object == null) {
            return 0;
        }
        made++;
        objects.put(Long.toString(made), object);
        return made;
    }

    private static Object call(Method method, Object world, Object... arguments) {
        try {
            return method.invoke(world, arguments);
        } catch (InvocationTargetException error) {
            throw error.getCause() instanceof RuntimeException thrown
                    ? thrown : new IllegalStateException(error.getCause());
        } catch (IllegalAccessException error) {
            throw new IllegalStateException("a world's class must be public", error);
        }
    }

    private static JsonElement toJson(Object result) {
        if (result instanceof Iterable<?> items) {
            JsonArray list = new JsonArray();
            items.forEach(item -> list.add(toJson(item)));
            return list;
        }
        if (result instanceof Map<?, ?> entries) {
            JsonObject object = new JsonObject();
            entries.forEach((key, item) -> object.add(key.toString(), toJson(item)));
            return object;
        }
        if (result instanceof JsonElement json) {
            return json;
        }
        if (result instanceof Boolean flag) {
            return new JsonPrimitive(flag);
        }
        // The suite takes a number as a string too.
        return result == null ? JsonNull.INSTANCE : new JsonPrimitive(result.toString());
    }
}
