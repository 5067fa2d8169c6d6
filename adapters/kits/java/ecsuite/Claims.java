package ecsuite;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/** What an adapter says of its library, in answer to hello. */
public final class Claims {
    public static final List<String> INTEGERS = List.of("A", "B", "C", "D", "E", "F", "G", "H");
    public static final List<String> TAGS = List.of("T", "U", "V");
    public static final List<String> WIDE_INTEGERS =
            IntStream.range(0, 300).mapToObj(number -> "C" + number).toList();

    private final JsonObject hello = new JsonObject();
    private Games games;

    public Claims(String name, String version) {
        hello.addProperty("protocol", 1);
        hello.addProperty("name", name);
        hello.addProperty("version", version);
        hello.addProperty("build", "Java " + System.getProperty("java.version"));
        hello.addProperty("many_cases", true);
        for (String list : List.of("types", "features", "declarations")) {
            hello.add(list, new JsonArray());
        }
    }

    /** With the version of the jar that is loaded. The artifact is "GROUP/NAME". */
    public static Claims ofMavenArtifact(String name, String artifact) throws IOException {
        Properties pom = new Properties();
        String file = "/META-INF/maven/" + artifact + "/pom.properties";
        try (InputStream lines = Claims.class.getResourceAsStream(file)) {
            pom.load(lines);
        }
        return new Claims(name, pom.getProperty("version"));
    }

    public Claims types(List<String> names) {
        names.forEach(hello.getAsJsonArray("types")::add);
        return this;
    }

    public Claims features(String... names) {
        List.of(names).forEach(hello.getAsJsonArray("features")::add);
        return this;
    }

    /** A choice or limit of the library, and where its own documentation or source says so. */
    public Claims declare(String topic, String value, String source) {
        JsonObject declaration = new JsonObject();
        declaration.addProperty("topic", topic);
        declaration.addProperty("value", value);
        declaration.addProperty("source", source);
        hello.getAsJsonArray("declarations").add(declaration);
        return this;
    }

    /** For a library whose freed worlds leave something behind. It makes a check far slower. */
    public Claims startAnewForEachCase() {
        hello.addProperty("many_cases", false);
        return this;
    }

    /** Lets the library be timed. */
    public Claims games(Games offered) {
        games = offered;
        hello.add("games", games.offer());
        return this;
    }

    Games games() {
        return games;
    }

    JsonObject hello() {
        return hello;
    }
}
