using System.Globalization;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Ecsuite;

/// <summary>Takes the events that the library reports. Each is logged, and runs the reaction.</summary>
internal sealed class Observer(JsonElement observed, Action<ulong> react)
{
    private readonly List<object[]> log = [];

    /// <summary>The value is read for a set or remove event of an id with data.</summary>
    public void Notify(ulong entity, long value = 0) => Notify(entity, value, observed);

    /// <summary>Where a wildcard is observed, an event names its pair.</summary>
    public void Notify(ulong entity, long value, string relation, ulong target) => Notify(
        entity,
        value,
        new JsonObject { ["relation"] = relation, ["target"] = target.ToString(CultureInfo.InvariantCulture) });

    public object[][] Drain()
    {
        object[][] events = [.. log];
        log.Clear();
        return events;
    }

    private void Notify(ulong entity, long value, object id)
    {
        log.Add([entity, id, value]);
        react(entity);
    }
}
