package ecsuite;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * One request, or a value or term within one. The suite's docs/pipe.md lists the keys.
 *
 * @param json all of it, for the keys that have no method here
 * @param object the query, reference or tracker that it names, as the adapter made it
 */
public record Request(JsonObject json, Object object) {
    /** Any whole number, such as a handle, whichever way it is written. */
    public static long number(JsonElement element) {
        String digits = element.getAsString();
        return digits.startsWith("-") ? Long.parseLong(digits) : Long.parseUnsignedLong(digits);
    }

    public long entity() {
        return number(json.get("entity"));
    }

    /** The name of a type, or of a pair's relation. */
    public String id() {
        JsonElement id = json.get("id");
        return (id.isJsonObject() ? id.getAsJsonObject().get("relation") : id).getAsString();
    }

    /** Of a pair that is no wildcard, such as the parent in "children". */
    public long target() {
        return number(json.getAsJsonObject("id").get("target"));
    }

    /** Of an observer, a tracker or a transaction. */
    public String kind() {
        return json.get("kind").getAsString();
    }

    /** Where "place" puts the child. */
    public long index() {
        return number(json.get("index"));
    }

    /** 0 for a tag. */
    public long value() {
        return json.has("value") ? number(json.get("value")) : 0;
    }

    public List<String> ids() {
        return list("ids", JsonElement::getAsString);
    }

    public List<Long> entities() {
        return list("entities", Request::number);
    }

    /** Each has an id and a value. */
    public List<Request> values() {
        return parts("values");
    }

    /** The ids of the terms whose match is this: "all", "none" or "any". */
    public List<String> terms(String match) {
        List<String> ids = new ArrayList<>();
        for (Request term : parts("terms")) {
            if (term.json.get("match").getAsString().equals(match)) {
                ids.add(term.id());
            }
        }
        return ids;
    }

    /** The ids whose values follow the entity in each row. */
    public List<String> columns() {
        List<String> ids = new ArrayList<>();
        for (Request term : parts("terms")) {
            if (term.json.has("column")) {
                ids.add(term.id());
            }
        }
        return ids;
    }

    private List<Request> parts(String key) {
        return list(key, item -> new Request(item.getAsJsonObject(), null));
    }

    private <T> List<T> list(String key, Function<JsonElement, T> read) {
        List<T> items = new ArrayList<>();
        for (JsonElement item : json.getAsJsonArray(key)) {
            items.add(read.apply(item));
        }
        return items;
    }
}
